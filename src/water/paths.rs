//! Escape paths, and water as the least obstruction over them.

use crate::error::{Result, refuse};
use crate::square::grid::{Grid, neighbours};

/// The number of paths grows about thirtyfold with each order; order 9 has this many inner cells.
const MAX_INTERIOR: usize = 49;

/// The escape paths of a square.
///
/// An escape path starts at an interior cell, ends at the first border cell that it reaches, and
/// never touches an earlier cell of itself side-on. Cells are numbered row by row from 0.
///
/// ```
/// let mut paths = magicwater::EscapePaths::new(5)?;
/// assert_eq!(paths.count_from(12), 20);
/// assert_eq!(paths.count(), 284);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct EscapePaths {
    columns: usize,
    interior: Vec<bool>,
    /// For each cell, how many cells of the path it is or lies beside.
    touches: Vec<u8>,
    path: Vec<usize>,
}

impl EscapePaths {
    /// The paths of a square of order 3 to 9.
    pub fn new(order: usize) -> Result<Self> {
        if !(3..=9).contains(&order) {
            refuse!(
                "escape paths are for orders 3 to 9: smaller squares have no interior, and \
                 larger ones have too many paths"
            );
        }
        Ok(Self::of(&Grid::square(&vec![0; order * order])))
    }

    fn of(grid: &Grid) -> Self {
        let cells = grid.heights().len();
        let mut interior = vec![false; cells];
        grid.interior().for_each(|cell| interior[cell] = true);
        Self { columns: grid.columns(), interior, touches: vec![0; cells], path: Vec::new() }
    }

    /// The interior cells.
    pub fn starts(&self) -> Vec<usize> {
        (0..self.interior.len()).filter(|&cell| self.interior[cell]).collect()
    }

    /// Visits each path from a cell. Only interior cells have any.
    pub fn visit_from(&mut self, start: usize, mut visit: impl FnMut(&[usize])) {
        if self.interior.get(start) == Some(&true) {
            self.touches[start] += 1;
            self.step(start, &mut visit);
            self.touches[start] -= 1;
        }
    }

    /// The number of paths from a cell.
    pub fn count_from(&mut self, start: usize) -> u64 {
        let mut count = 0;
        self.visit_from(start, |_| count += 1);
        count
    }

    /// The number of paths from all cells.
    pub fn count(&mut self) -> u64 {
        self.starts().into_iter().map(|start| self.count_from(start)).sum()
    }

    fn step(&mut self, cell: usize, visit: &mut impl FnMut(&[usize])) {
        self.path.push(cell);
        if self.interior[cell] {
            let beside = neighbours(cell, self.columns);
            beside.iter().for_each(|&next| self.touches[next] += 1);
            for next in beside {
                if self.touches[next] == 1 {
                    self.step(next, visit);
                }
            }
            beside.iter().for_each(|&next| self.touches[next] -= 1);
        } else {
            visit(&self.path);
        }
        self.path.pop();
    }
}

pub(super) fn levels(grid: &Grid) -> Result<Vec<i64>> {
    let interior = grid.rows().saturating_sub(2) * grid.columns().saturating_sub(2);
    if interior > MAX_INTERIOR {
        refuse!(
            "the paths method takes at most {MAX_INTERIOR} interior cells (order 9), and this \
             grid has {interior}: its paths are too many to try"
        );
    }
    let (heights, mut paths) = (grid.heights(), EscapePaths::of(grid));
    let mut levels = heights.to_vec();
    for start in grid.interior() {
        levels[start] = i64::MAX;
        paths.visit_from(start, |path| {
            let obstruction =
                path.iter().fold(i64::MIN, |highest, &cell| highest.max(heights[cell]));
            levels[start] = levels[start].min(obstruction);
        });
    }
    Ok(levels)
}
