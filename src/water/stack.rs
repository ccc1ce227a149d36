//! Water on many grids of one size, as an array library holds them.
//!
//! The stack is cut into tasks for the threads, and a task into groups for the vector lanes. Grids
//! that are large, left over or slow to settle are poured one by one.

use super::integer::Integer;
use super::lanes::{self, Group, LANES};
use super::{Water, flood};
use crate::error::{Error, Result, refuse};
use crate::run::engine::Engine;
use crate::square::grid::Grid;

/// A task has about this many cells, which outweighs the cost of starting threads.
const TASK_CELLS: usize = 1 << 19;

/// Grids of one size, one after another and each row by row, with heights of any integer type.
///
/// ```
/// use magicwater::{Engine, Stack};
///
/// let heights: [u8; 18] = [1, 6, 1, 6, 2, 6, 1, 6, 1, 2, 7, 6, 9, 5, 1, 4, 3, 8];
/// let stack = Stack::new(3, 3, &heights)?;
/// assert_eq!(stack.capacities(&Engine::default())?, [4, 0]);
/// assert_eq!(stack.levels(&Engine::default())?[4], 6);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Stack<'a, T> {
    rows: usize,
    columns: usize,
    heights: &'a [T],
}

/// One grid's water, wherever it was found.
enum Poured<'a, T: Integer> {
    InLane(&'a Group<T>, usize),
    Alone(Water<'a>),
}

impl<'a, T: Integer> Stack<'a, T> {
    /// Any number of grids, even none, with this many rows and columns.
    pub fn new(rows: usize, columns: usize, heights: &'a [T]) -> Result<Self> {
        let cells = rows.saturating_mul(columns);
        if !(1..=u32::MAX as usize).contains(&cells) {
            refuse!("a grid has from 1 to {} cells, not {rows} x {columns}", u32::MAX);
        }
        if !heights.len().is_multiple_of(cells) {
            refuse!("{} heights do not make grids of {rows} x {columns}", heights.len());
        }
        Ok(Self { rows, columns, heights })
    }

    /// What each grid holds. It fails if one holds 2⁶³ or more, as only 64-bit heights can.
    pub fn capacities(self, engine: &Engine) -> Result<Vec<i64>> {
        self.gather(engine, 1, |poured, slot| {
            let capacity = poured.capacity();
            let Ok(narrow) = capacity.try_into() else {
                refuse!("a grid holds {capacity}, too much for an array of 64 bits: score it alone")
            };
            slot[0] = narrow;
            Ok(())
        })
    }

    /// What all the grids hold together, on one thread. For one grid, that is its capacity, however
    /// great.
    pub fn total_capacity(self, engine: &Engine) -> Result<u128> {
        let mut total = 0;
        self.pour(engine, |_, poured| {
            total += poured.capacity();
            Ok(())
        })?;
        Ok(total)
    }

    /// The level of each cell, laid out as the heights are.
    pub fn levels(self, engine: &Engine) -> Result<Vec<T>> {
        self.gather(engine, self.cells(), |poured, slots| {
            let slots = slots.iter_mut();
            match poured {
                Poured::InLane(group, lane) => {
                    slots.zip(group.levels(lane)).for_each(|(slot, level)| *slot = level)
                }
                Poured::Alone(water) => {
                    slots.zip(water.levels()).for_each(|(slot, &at)| *slot = T::from_height(at))
                }
            }
            Ok(())
        })
    }

    fn cells(self) -> usize {
        self.rows * self.columns
    }

    /// Has `write` fill `width` slots for each grid, on all threads.
    fn gather<R: Copy + Default + Send>(
        self,
        engine: &Engine,
        width: usize,
        write: impl Fn(Poured<T>, &mut [R]) -> Result<()> + Sync,
    ) -> Result<Vec<R>> {
        let mut results = vec![R::default(); self.heights.len() / self.cells() * width];
        let task = |(heights, slots): (&[T], &mut [R])| {
            let part = Stack { rows: self.rows, columns: self.columns, heights };
            part.pour(engine, |grid, poured| write(poured, &mut slots[grid * width..][..width]))
        };
        // Whole groups, for the grids that are small enough to form them.
        let step = if self.cells() <= lanes::MAX_CELLS { LANES } else { 1 };
        let grids = TASK_CELLS.div_ceil(self.cells()).next_multiple_of(step);
        if results.len() <= grids * width {
            // Even asking how many cores there are costs more than a small grid does.
            task((self.heights, &mut results))?;
        } else {
            let tasks =
                self.heights.chunks(grids * self.cells()).zip(results.chunks_mut(grids * width));
            engine.map(tasks.collect(), task)?.into_iter().collect::<Result<()>>()?;
        }
        Ok(results)
    }

    /// Shows each grid's water, with its place in the stack, on the caller's thread.
    fn pour(
        self,
        engine: &Engine,
        mut visit: impl FnMut(usize, Poured<T>) -> Result<()>,
    ) -> Result<()> {
        let Self { rows, columns, heights } = self;
        let cells = self.cells();
        let suits_lanes = rows.min(columns) >= 3 && cells <= lanes::MAX_CELLS;
        let mut group = None;
        for (grids, first) in heights.chunks(LANES * cells).zip((0..).step_by(LANES)) {
            if engine.is_cancelled() {
                return Err(Error::Cancelled);
            }
            if suits_lanes && grids.len() == LANES * cells {
                let group = group.get_or_insert_with(|| Group::new(rows, columns));
                if group.pour(engine.level(), grids) {
                    (0..LANES)
                        .try_for_each(|lane| visit(first + lane, Poured::InLane(group, lane)))?;
                    continue;
                }
            }
            for (heights, place) in grids.chunks(cells).zip(first..) {
                let grid = Grid::new(columns, heights.iter().map(|h| h.to_height()).collect())?;
                visit(place, Poured::Alone(alone(engine, &grid)?))?;
            }
        }
        Ok(())
    }
}

impl<T: Integer> Poured<'_, T> {
    fn capacity(&self) -> u128 {
        match self {
            Self::InLane(group, lane) => group.capacity(*lane),
            Self::Alone(water) => water.capacity(),
        }
    }
}

/// [`Water::on`], except that the flood of a large grid can be cancelled.
fn alone<'a>(engine: &Engine, grid: &'a Grid) -> Result<Water<'a>> {
    if grid.heights().len() <= Water::RELAX_UP_TO {
        return Ok(Water::on(grid));
    }
    let levels = flood::levels_unless(grid, || engine.is_cancelled());
    Ok(Water::with(grid, levels.ok_or(Error::Cancelled)?))
}

#[cfg(test)]
mod tests {
    use std::fmt::Debug;
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::plain;
    use crate::run::engine::Simd;
    use crate::run::random::Random;

    /// Compares a stack with plain code, on every instruction set.
    fn agrees<T: Integer + Debug + Into<i128>>(rows: usize, columns: usize, heights: &[T]) {
        let (mut levels, mut capacities) = (Vec::new(), Vec::new());
        for grid in heights.chunks(rows * columns) {
            // Water goes only by order, so ranks stand for heights of any type.
            let mut sorted = grid.to_vec();
            sorted.sort();
            let rank = |height: &T| sorted.partition_point(|other| other < height) as i64;
            let ranks = plain::levels(&grid.iter().map(rank).collect::<Vec<_>>(), columns);
            let found: Vec<_> = ranks.iter().map(|&rank| sorted[rank as usize]).collect();
            let depths = found.iter().zip(grid).map(|(&level, &h)| level.into() - h.into());
            capacities.push(depths.sum::<i128>());
            levels.extend(found);
        }
        let narrow: Option<Vec<i64>> = capacities.iter().map(|&c| c.try_into().ok()).collect();
        let stack = Stack::new(rows, columns, heights).unwrap();
        for simd in Simd::available() {
            let engine = Engine::default().with_simd(simd);
            assert_eq!(stack.levels(&engine).unwrap(), levels, "{simd}");
            assert_eq!(stack.capacities(&engine).ok(), narrow, "{simd}");
            assert_eq!(stack.total_capacity(&engine).unwrap() as i128, capacities.iter().sum());
        }
    }

    fn random_stacks_agree<T: Integer + Debug + Into<i128>>() {
        let mut random = Random::new(1, 0);
        for (rows, columns) in [(1, 1), (2, 7), (3, 3), (5, 5), (6, 6), (9, 4), (21, 22)] {
            for (grids, bits) in [(0, 64), (1, 64), (2 * LANES + 3, 64), (LANES, 2), (LANES, 40)] {
                let height = |_| T::from_height(random.bits() as i64 >> (64 - bits));
                agrees(rows, columns, &(0..grids * rows * columns).map(height).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn stacks_agree_with_plain_code_over_the_whole_range_of_a_type() {
        random_stacks_agree::<i8>();
        random_stacks_agree::<u16>();
        random_stacks_agree::<i32>();
        random_stacks_agree::<i64>();
        random_stacks_agree::<u64>();
    }

    #[test]
    fn the_deepest_group_fits_its_sums() {
        let side = lanes::MAX_CELLS.isqrt();
        let is_inside = |place: usize| (1..side - 1).contains(&(place % side));
        let height = |cell| if is_inside(cell) && is_inside(cell / side) { 0 } else { u16::MAX };
        let heights: Vec<_> = (0..LANES * side * side).map(height).collect();
        let capacities = Stack::new(side, side, &heights).unwrap().capacities(&Engine::default());
        assert_eq!(capacities.unwrap(), [(side as i64 - 2).pow(2) * 65_535; LANES]);
    }

    #[test]
    fn a_winding_channel_is_left_to_the_flood() {
        // Stairs down to the left, along which a sweep in either direction gains a step or two.
        // Each flight joins the next at alternate ends.
        const SIDE: usize = 40;
        let inside = 1..SIDE - 1;
        let mut grid = vec![9_i8; SIDE * SIDE];
        for (row, column) in inside.clone().flat_map(|row| inside.clone().map(move |c| (row, c))) {
            let (flight, across) = ((row + column) / 4, (row + column) % 4);
            let is_end = if flight % 2 == 0 {
                row == 1 || column == SIDE - 2
            } else {
                column == 1 || row == SIDE - 2
            };
            if across < 2 || is_end {
                grid[row * SIDE + column] = 0;
            }
        }
        grid[1] = 1;
        let heights = grid.repeat(LANES);
        assert!(!Group::new(SIDE, SIDE).pour(Engine::default().level(), &heights));
        agrees(SIDE, SIDE, &heights);
    }

    #[test]
    fn tasks_keep_their_order_and_can_be_cancelled() {
        let well = |grid: usize| [0, 999, 0, 999, (grid % 997) as u16, 999, 0, 999, 0];
        let heights: Vec<_> = (0..TASK_CELLS / 3).flat_map(well).collect();
        let stack = Stack::new(3, 3, &heights).unwrap();
        let capacities = stack.capacities(&Engine::default().with_threads(3).unwrap()).unwrap();
        assert!(capacities.into_iter().eq((0..TASK_CELLS as i64 / 3).map(|grid| 999 - grid % 997)));

        let cancelled = Engine::default().with_cancel(Arc::new(AtomicBool::new(true)));
        assert!(matches!(stack.levels(&cancelled), Err(Error::Cancelled)));
        let large = Grid::new(30, (0..900).collect()).unwrap();
        assert!(matches!(alone(&cancelled, &large), Err(Error::Cancelled)));
    }

    #[test]
    fn heights_must_make_whole_grids() {
        assert!(Stack::new(0, 3, &[0_u16; 0]).is_err());
        assert!(Stack::new(2, 2, &[0_u16; 6]).is_err());
        assert!(Stack::new(usize::MAX, 2, &[0_u16; 0]).is_err());
    }
}
