//! Squares stacked so that one vector holds the same cell of them all, and orders of their lines.

use std::ops::Deref;

use super::{MAX_ORDER, shuffle};
use crate::run::random::Random;
use crate::water::network::Height;

/// The squares in a deck: as many as the widest vector has 16-bit lanes.
pub(super) const DECK: usize = 32;

/// One cell of every square in a deck.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct DeckCell(pub [i16; DECK]);

impl DeckCell {
    #[inline(always)]
    pub fn splat(value: i16) -> Self {
        Self([value; DECK])
    }

    /// Combines two cells lane by lane. In a `#[simd]` function this compiles to vector code.
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(i16, i16) -> i16) -> Self {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = combine(*own, other);
        }
        self
    }
}

impl Height for DeckCell {
    #[inline(always)]
    fn lower(self, other: Self) -> Self {
        self.zip(other, i16::min)
    }

    #[inline(always)]
    fn higher(self, other: Self) -> Self {
        self.zip(other, i16::max)
    }
}

/// [`DECK`] squares of one order, a square to a lane.
pub(super) struct Deck {
    pub order: usize,
    /// Row by row.
    pub cells: Vec<DeckCell>,
}

impl Deck {
    pub fn new(order: usize) -> Self {
        Self { order, cells: vec![DeckCell::default(); order * order] }
    }

    /// Fills every lane with the numbers in a random order.
    pub fn deal(&mut self, random: &mut Random) {
        let mut numbers: Vec<_> = (1..=self.cells.len() as i16).collect();
        for lane in 0..DECK {
            shuffle(&mut numbers, random);
            self.cells.iter_mut().zip(&numbers).for_each(|(cell, &number)| cell.0[lane] = number);
        }
    }

    /// Fills one lane with a square, given as the number in each cell, its lines in these orders.
    #[inline]
    pub fn put(
        &mut self,
        lane: usize,
        rows: &LineOrder,
        columns: &LineOrder,
        number: impl Fn(usize) -> i16,
    ) {
        assert!(lane < DECK);
        for (cells, &row) in self.cells.chunks_exact_mut(self.order).zip(rows.iter()) {
            for (cell, &column) in cells.iter_mut().zip(columns.iter()) {
                cell.0[lane] = number(usize::from(row) * self.order + usize::from(column));
            }
        }
    }

    /// Becomes a copy of another deck, with its lines in these orders.
    pub fn rearrange(&mut self, other: &Self, rows: &LineOrder, columns: &LineOrder) {
        for (cells, &row) in self.cells.chunks_exact_mut(self.order).zip(rows.iter()) {
            for (cell, &column) in cells.iter_mut().zip(columns.iter()) {
                *cell = other.cells[usize::from(row) * self.order + usize::from(column)];
            }
        }
    }

    /// One lane's square, row by row.
    pub fn square(&self, lane: usize) -> Vec<i16> {
        self.cells.iter().map(|cell| cell.0[lane]).collect()
    }
}

/// An order of the rows or the columns: for each place, the line that goes there.
#[derive(Clone, Copy)]
pub(super) struct LineOrder {
    lines: [u8; MAX_ORDER],
    order: usize,
}

impl LineOrder {
    /// Every line in its own place.
    fn unchanged(order: usize) -> Self {
        Self { lines: std::array::from_fn(|line| line as u8), order }
    }

    /// Any order, uniformly.
    pub fn random(order: usize, random: &mut Random) -> Self {
        let mut this = Self::unchanged(order);
        shuffle(&mut this.lines[..order], random);
        this
    }

    /// Uniformly, an order in which opposite lines stay opposite. Given to rows and columns alike,
    /// it keeps the numbers of each diagonal on that diagonal.
    pub fn keeping_diagonals(order: usize, random: &mut Random) -> Self {
        let mut this = Self::unchanged(order);
        shuffle(&mut this.lines[..order / 2], random);
        let flips = random.bits();
        for near in 0..order / 2 {
            let pair = [this.lines[near], order as u8 - 1 - this.lines[near]];
            let flip = (flips >> near & 1) as usize;
            (this.lines[near], this.lines[order - 1 - near]) = (pair[flip], pair[1 - flip]);
        }
        this
    }

    /// This order, and then another applied to the result.
    pub fn then(&self, next: &Self) -> Self {
        let mut both = *self;
        for (line, &place) in both.lines.iter_mut().zip(next.iter()) {
            *line = self.lines[usize::from(place)];
        }
        both
    }
}

impl Deref for LineOrder {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.lines[..self.order]
    }
}
