//! How much work a draw spends on each of its steps.
//!
//! Any effort gives unbiased weights. These were tuned for the least variance in a given time.
//! Changing them changes what a seed draws, so parts made before and after must not be merged, and
//! the ceilings in `sample` must be measured again.

use super::odds;

/// A diagonal's tries are enough for each square of a deck to expect this many hits.
const HITS_PER_SQUARE: f64 = 8.0;
/// The fewest open columns at which a grid has a choice of children worth branching on.
const FIRST_BRANCH: usize = 3;

/// The work of one draw.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The random deals...
    pub deals: usize,
    /// ...and how many grids each pass of balancing starts from. At low orders most lead nowhere.
    pub starts: usize,
    /// How many children a grid has when 3, 4 and 5 of its columns are open. Otherwise it has one.
    /// The last columns have few ways to be right, and how few is a matter of luck, which the
    /// branches average out. At high orders even the last have many.
    branches: [usize; 3],
    /// The most orders of lines that are tried for each diagonal.
    pub diagonal_tries: usize,
    /// The orders of lines in which a deck has water poured on it.
    pub pours: usize,
}

impl Effort {
    pub fn at(order: usize) -> Self {
        let (deals, starts, branches) = match order {
            ..=4 => (64, 32, [2, 1, 1]),
            5 => (32, 8, [2, 3, 2]),
            6 => (16, 4, [2, 3, 3]),
            7 => (16, 2, [2, 3, 3]),
            8 => (16, 2, [3, 3, 2]),
            9 | 10 => (24, 1, [4, 4, 2]),
            11..=13 => (32, 1, [4, 3, 2]),
            14..=19 => (48, 1, [4, 2, 1]),
            _ => (64, 1, [3, 1, 1]),
        };
        let diagonal_tries = (HITS_PER_SQUARE * odds(order)) as usize;
        Self { deals, starts, branches, diagonal_tries, pours: order / 2 }
    }

    /// How many children a grid has when so many of its columns are open.
    pub fn children(&self, open: usize) -> usize {
        let branches = open.checked_sub(FIRST_BRANCH).and_then(|index| self.branches.get(index));
        branches.copied().unwrap_or(1)
    }
}
