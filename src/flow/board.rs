//! The sources and obstacles that water flows through.

use bitvec::{bitvec, vec::BitVec};

use crate::error::{Result, refuse};
use crate::square::grid::Grid;

/// A grid with sources in its top row and obstacles anywhere. Positions count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    sources: BitVec,
    obstacles: BitVec,
}

impl Board {
    /// An amount has up to a bit for each row above it, so the work grows with the cube of the
    /// side.
    const MAX_SIDE: usize = 4000;

    /// A board of up to 4,000 x 4,000, from its sources' columns and its obstacles' rows and
    /// columns.
    pub fn new(
        rows: usize,
        columns: usize,
        sources: &[usize],
        obstacles: &[(usize, usize)],
    ) -> Result<Self> {
        let mut board = Self::empty(rows, columns)?;
        for &column in sources {
            if column >= columns {
                refuse!(
                    "the source in column {column} is outside the grid, whose columns are 0 to {}",
                    columns - 1
                );
            }
            if board.sources.replace(column, true) {
                refuse!("the source in column {column} is given twice");
            }
        }
        for &(row, column) in obstacles {
            if row >= rows || column >= columns {
                refuse!(
                    "the obstacle at row {row}, column {column} is outside the grid, whose \
                     rows are 0 to {} and columns 0 to {}",
                    rows - 1,
                    columns - 1
                );
            }
            if row == 0 && board.sources[column] {
                refuse!("the obstacle at row 0, column {column} is on a source");
            }
            board.obstacles.set(row * columns + column, true);
        }
        board.with_source()
    }

    /// A board from a grid of 0 (free), 1 (a source, in the top row) and -1 (an obstacle).
    pub fn from_grid(grid: &Grid) -> Result<Self> {
        let mut board = Self::empty(grid.rows(), grid.columns())?;
        for (cell, &value) in grid.heights().iter().enumerate().filter(|&(_, &value)| value != 0) {
            let position = || {
                format!(
                    "row {}, column {} (counting from 0)",
                    cell / grid.columns(),
                    cell % grid.columns()
                )
            };
            match value {
                -1 => board.obstacles.set(cell, true),
                1 if cell < grid.columns() => board.sources.set(cell, true),
                1 => refuse!("the source at {} is below the top row", position()),
                _ => refuse!(
                    "{value} at {} is not 0 (free), 1 (source) or -1 (obstacle)",
                    position()
                ),
            }
        }
        board.with_source()
    }

    fn empty(rows: usize, columns: usize) -> Result<Self> {
        if ![rows, columns].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            refuse!(
                "a flow grid has 1 to {} rows and columns, not {rows} x {columns}",
                Self::MAX_SIDE
            );
        }
        Ok(Self { sources: bitvec![0; columns], obstacles: bitvec![0; rows * columns] })
    }

    fn with_source(self) -> Result<Self> {
        if self.sources.not_any() {
            refuse!("there is no source: the top row (row 0) needs at least one 1");
        }
        Ok(self)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.obstacles.len() / self.columns()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.sources.len()
    }

    /// Whether the top row has a source in this column.
    pub fn is_source(&self, column: usize) -> bool {
        self.sources.get(column).is_some_and(|bit| *bit)
    }

    /// Whether a cell holds an obstacle.
    pub fn is_obstacle(&self, row: usize, column: usize) -> bool {
        column < self.columns()
            && row < self.rows()
            && self.obstacles[row * self.columns() + column]
    }
}
