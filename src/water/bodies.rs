//! Lakes and ponds: the connected sets of wet cells.

use std::collections::VecDeque;

use bitvec::vec::BitVec;
use serde::Serialize;

use crate::square::grid::{Grid, neighbours};

/// A connected set of wet cells. Positions are (row, column), counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Body {
    /// Whether it spans the whole interior in both directions. If not, it is a pond.
    pub lake: bool,
    /// Its first cell, reading row by row.
    pub first: (usize, usize),
    /// How many cells it covers.
    pub cells: usize,
    /// The level of its surface.
    pub level: i64,
    /// How much water it holds.
    pub volume: u128,
    /// The lowest cell of its wall; among equals, the first.
    pub spillway: (usize, usize),
}

pub(super) fn find(grid: &Grid, levels: &[i64]) -> impl Iterator<Item = Body> {
    let (heights, columns) = (grid.heights(), grid.columns());
    let position = move |cell: usize| (cell / columns, cell % columns);
    let mut unvisited: BitVec =
        levels.iter().zip(heights).map(|(level, height)| level > height).collect();
    let (mut first, mut shore) = (0, VecDeque::new());
    std::iter::from_fn(move || {
        first += unvisited[first..].first_one()?;
        let level = levels[first];
        let (mut cells, mut volume, mut spillway) = (0, 0, usize::MAX);
        let (mut bottom, mut left, mut right) = (0, columns, 0);
        unvisited.set(first, false);
        shore.push_back(first);
        while let Some(cell) = shore.pop_front() {
            let (row, column) = position(cell);
            (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
            cells += 1;
            volume += u128::from(level.abs_diff(heights[cell]));
            for next in neighbours(cell, columns) {
                if unvisited.replace(next, false) {
                    shore.push_back(next);
                } else if heights[next] == level {
                    spillway = spillway.min(next);
                }
            }
        }
        let lake = (position(first).0, bottom, left, right) == (1, grid.rows() - 2, 1, columns - 2);
        Some(Body {
            lake,
            first: position(first),
            cells,
            level,
            volume,
            spillway: position(spillway),
        })
    })
}
