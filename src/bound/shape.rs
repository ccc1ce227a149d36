//! A shape: which cells are meant to be wet, before any number is placed.

use std::ops::Range;

use crate::square::bits::ones;
use crate::square::symmetry::Symmetry;
use crate::water::Water;

/// The wet cells of a square, a word per row.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    pub rows: Vec<u64>,
    /// Nudges to the order in which bodies get their walls: a cell, and how much its body is favoured.
    pub favours: Vec<(u8, u8, i8)>,
}

impl Shape {
    pub fn new(order: usize, wet: impl Fn(usize, usize) -> bool) -> Self {
        let row =
            |row| (0..order).fold(0, |bits, column| bits | u64::from(wet(row, column)) << column);
        let mut shape = Self { rows: (0..order).map(row).collect(), favours: Vec::new() };
        shape.dry_border();
        shape
    }

    pub fn of(water: &Water) -> Self {
        let (order, depths): (_, Vec<_>) = (water.grid().columns(), water.depths().collect());
        Self::new(order, |row, column| depths[row * order + column] > 0)
    }

    pub fn order(&self) -> usize {
        self.rows.len()
    }

    pub fn is_wet(&self, row: usize, column: usize) -> bool {
        self.rows[row] >> column & 1 == 1
    }

    pub fn dry_border(&mut self) {
        let last = self.order() - 1;
        (self.rows[0], self.rows[last]) = (0, 0);
        self.rows.iter_mut().for_each(|row| *row &= (1 << last) - 2);
    }

    /// The least of its rows in any orientation.
    pub fn identity(&self) -> Vec<u64> {
        Symmetry::all().map(|symmetry| self.turned(symmetry).rows).min().unwrap_or_default()
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let order = self.order();
        Self::new(order, |row, column| {
            let source = symmetry.source(order, row * order + column);
            self.is_wet(source / order, source % order)
        })
    }
}

/// A connected set of wet cells.
#[derive(Clone, Default)]
pub(crate) struct Body {
    /// A word per row of the square.
    pub rows: Vec<u64>,
    /// The rows that are not empty.
    pub span: Range<usize>,
}

impl Body {
    /// Becomes the body of `wet` that holds these cells of one row.
    pub fn flood(&mut self, wet: &[u64], row: usize, seed: u64) {
        self.rows.clear();
        self.rows.resize(wet.len(), 0);
        self.span = row..row + 1;
        self.rows[row] = runs_through(wet[row], seed);
        let mut waiting = 1_u64 << row;
        while waiting != 0 {
            let row = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            for next in [row - 1, row + 1] {
                let reached = self.rows[row] & wet[next] & !self.rows[next];
                if reached != 0 {
                    self.rows[next] |= runs_through(wet[next], reached);
                    self.span = self.span.start.min(next)..self.span.end.max(next + 1);
                    waiting |= 1 << next;
                }
            }
        }
    }

    pub fn size(&self) -> u32 {
        self.rows[self.span.clone()].iter().map(|row| row.count_ones()).sum()
    }

    /// Each row of its wall.
    #[inline]
    pub fn wall(&self) -> impl Iterator<Item = (usize, u64)> {
        let at = |row: usize| self.rows.get(row).copied().unwrap_or(0);
        (self.span.start - 1..=self.span.end).map(move |row| {
            (row, (at(row) << 1 | at(row) >> 1 | at(row.wrapping_sub(1)) | at(row + 1)) & !at(row))
        })
    }

    /// The cells of its wall, numbered row by row.
    pub fn wall_cells(&self) -> impl Iterator<Item = usize> {
        self.wall().flat_map(move |(row, bits)| {
            ones(bits).map(move |column| row * self.rows.len() + column)
        })
    }
}

/// The runs of set bits in `row` that hold a bit of `seeds`.
#[inline]
fn runs_through(row: u64, mut seeds: u64) -> u64 {
    let mut runs = 0;
    while seeds != 0 {
        let below = (seeds & seeds.wrapping_neg()) - 1;
        // Bit 0 is border and dry, so every run has a gap below it. A carry finds the run's other end.
        let start = 2 << (!row & below).ilog2();
        runs |= row & !row.wrapping_add(start);
        seeds &= !runs;
    }
    runs
}
