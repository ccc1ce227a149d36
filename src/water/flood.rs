//! Water by priority flood: the sea rises from outside, always over the lowest cell of the shore.
//!
//! A cell's level is the height of the sea when it first gets there. Cells below the sea are
//! flooded at once; only higher ones wait in the queue.

use std::collections::VecDeque;

use bitvec::{bitvec, slice::BitSlice};

use super::queue::RisingQueue;
use crate::grid::Grid;

pub(super) fn levels(grid: &Grid) -> Vec<i64> {
    let mut levels = grid.heights().to_vec();
    let (rows, columns) = (grid.rows(), grid.columns());
    if rows < 3 || columns < 3 {
        return levels;
    }
    // A spare row above and below lets border cells look at their neighbours like any other.
    let mut unreached = bitvec![0; levels.len() + 2 * columns];
    let mut shore = RisingQueue::new(grid.heights());
    for row in 0..rows {
        let first = row * columns;
        if row == 0 || row == rows - 1 {
            (first + 1..first + columns - 1).for_each(|cell| shore.push(cell));
        } else {
            unreached[columns..][first + 1..first + columns - 1].fill(true);
            shore.push(first);
            shore.push(first + columns - 1);
        }
    }
    let mut flooded = VecDeque::new();
    while let Some((spillway, sea)) = shore.pop(|cell| open_sides(&unreached, cell, columns) != 0) {
        flooded.push_back(spillway);
        while let Some(cell) = flooded.pop_front() {
            let beside = [cell, cell + columns - 1, cell + columns + 1, cell + 2 * columns];
            for side in crate::bits::ones(open_sides(&unreached, cell, columns)) {
                unreached.set(beside[side], false);
                let next = beside[side] - columns;
                if levels[next] <= sea {
                    levels[next] = sea;
                    flooded.push_back(next);
                } else {
                    shore.push(next);
                }
            }
        }
    }
    levels
}

/// A bit for each unreached neighbour: above, left, right, below.
#[inline]
fn open_sides(unreached: &BitSlice, cell: usize, columns: usize) -> u64 {
    let side = |index: usize| u64::from(unreached[index]);
    side(cell) | side(cell + columns - 1) << 1 | side(cell + columns + 1) << 2 | side(cell + 2 * columns) << 3
}
