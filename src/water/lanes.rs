//! Water on several grids at once, by relaxation. Each grid has one lane of every vector.
//!
//! ```text
//! in the stack                        in lanes
//! grid 0    a0 a1 a2 ..               cell a0    of grid 0, 1, 2 .. 15
//! grid 1    a0 a1 a2 ..       ->      cell a1    of grid 0, 1, 2 .. 15
//! ```
//!
//! A level is always one of the heights, and is found by comparing alone. So the lanes keep the
//! heights' own type, and only the sums need a wider one. The loops over lanes are plain, and the
//! compiler turns them into the instructions of each set that `dispatch!` offers.

use fearless_simd::{Level, dispatch};

use super::integer::Integer;
use super::network::Height;
use super::relax::sweep;

/// The grids of a group. More would wait longer for the slowest of them to settle.
pub(super) const LANES: usize = 16;
/// Up to this many cells, a group fits the second-level cache and its depths fit their sums.
pub(super) const MAX_CELLS: usize = 64 * 64;

/// One cell of each grid.
#[derive(Clone, Copy)]
struct Lanes<T>([T; LANES]);

impl<T: Copy> Lanes<T> {
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(T, T) -> T) -> Self {
        for lane in 0..LANES {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<T: Integer> Height for Lanes<T> {
    #[inline(always)]
    fn lower(self, other: Self) -> Self {
        self.zip(other, T::min)
    }

    #[inline(always)]
    fn higher(self, other: Self) -> Self {
        self.zip(other, T::max)
    }
}

/// The water on [`LANES`] grids of one size. Its memory serves one group after another.
pub(super) struct Group<T: Integer> {
    rows: usize,
    columns: usize,
    heights: Vec<Lanes<T>>,
    levels: Vec<Lanes<T>>,
    capacities: [T::Sum; LANES],
}

impl<T: Integer> Group<T> {
    pub fn new(rows: usize, columns: usize) -> Self {
        assert!(rows >= 3 && columns >= 3 && rows * columns <= MAX_CELLS);
        let heights = vec![Lanes([T::default(); LANES]); rows * columns];
        Self { rows, columns, levels: heights.clone(), heights, capacities: Default::default() }
    }

    /// Pours water on a whole group of grids, and says whether it settled. It gives up on long
    /// winding channels, along which a sweep gains only one bend.
    pub fn pour(&mut self, level: Level, grids: &[T]) -> bool {
        let cells = self.heights.len();
        let grids: [&[T]; LANES] = std::array::from_fn(|lane| &grids[lane * cells..][..cells]);
        for (cell, heights) in self.heights.iter_mut().enumerate() {
            for (height, grid) in heights.0.iter_mut().zip(&grids) {
                *height = grid[cell];
            }
        }
        dispatch!(level, _simd => self.settle())
    }

    #[inline(always)]
    fn settle(&mut self) -> bool {
        let Self { rows, columns, .. } = *self;
        let (heights, levels) = (&self.heights[..], &mut self.levels[..]);
        let interior = |row: usize| row * columns + 1..(row + 1) * columns - 1;
        levels.copy_from_slice(heights);
        for row in 1..rows - 1 {
            levels[interior(row)].fill(Lanes([T::MAX; LANES]));
        }
        // Random heights need about half as many sweeps.
        for sweeps in 0..2 * (rows + columns) {
            let mut changed = Lanes([T::default(); LANES]);
            sweep(
                heights,
                levels,
                columns,
                sweeps % 2 == 1,
                #[inline(always)]
                |old, new| changed = changed.zip(old.zip(new, T::bitxor), T::bitor),
            );
            if changed.0 != [T::default(); LANES] {
                continue;
            }
            let mut capacities = [T::Sum::default(); LANES];
            for row in 1..rows - 1 {
                for (level, height) in levels[interior(row)].iter().zip(&heights[interior(row)]) {
                    for (lane, capacity) in capacities.iter_mut().enumerate() {
                        *capacity += level.0[lane].depth_over(height.0[lane]);
                    }
                }
            }
            self.capacities = capacities;
            return true;
        }
        false
    }

    /// What one grid holds, once the water has settled.
    pub fn capacity(&self, lane: usize) -> u128 {
        self.capacities[lane].into()
    }

    /// The levels of one grid, once the water has settled.
    pub fn levels(&self, lane: usize) -> impl Iterator<Item = T> {
        self.levels.iter().map(move |levels| levels.0[lane])
    }
}
