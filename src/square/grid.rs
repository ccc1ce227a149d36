//! A rectangle of stone columns.

use std::fmt;

use crate::error::{Result, refuse};

/// A rectangle of whole heights, with from 1 to 2³² - 1 cells.
///
/// It displays in the contest's format:
///
/// ```
/// let grid = magicwater::Grid::from_rows(&[[2, 7, 6], [9, 5, 1], [4, 3, 8]])?;
/// assert_eq!(grid.to_string(), "(2,7,6), (9,5,1), (4,3,8)");
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    rows: usize,
    columns: usize,
    heights: Vec<i64>,
}

impl Grid {
    /// A grid from its heights, row by row.
    pub fn new(columns: usize, heights: Vec<i64>) -> Result<Self> {
        if heights.is_empty() || !heights.len().is_multiple_of(columns) {
            refuse!("{} heights do not make a grid with {columns} columns", heights.len());
        }
        if heights.len() > u32::MAX as usize {
            refuse!("a grid has at most {} cells", u32::MAX);
        }
        Ok(Self { rows: heights.len() / columns, columns, heights })
    }

    /// A grid from rows of equal length.
    pub fn from_rows(rows: &[impl AsRef<[i64]>]) -> Result<Self> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != columns) {
            refuse!("row {} has {} heights, not {columns}", row + 1, rows[row].as_ref().len());
        }
        Self::new(columns, rows.iter().flat_map(AsRef::as_ref).copied().collect())
    }

    /// A square from n² numbers.
    #[inline]
    pub(crate) fn square<T: Copy + Into<i64>>(numbers: &[T]) -> Self {
        let side = (numbers.len() as f64).sqrt() as usize;
        Self {
            rows: side,
            columns: side,
            heights: numbers.iter().map(|&number| number.into()).collect(),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The length of a side, if the grid is square.
    pub fn order(&self) -> Option<usize> {
        (self.rows == self.columns).then_some(self.columns)
    }

    /// The heights, row by row.
    pub fn heights(&self) -> &[i64] {
        &self.heights
    }

    /// The heights on one line, separated by spaces.
    pub(crate) fn to_line(&self) -> String {
        self.heights.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
    }

    /// The cells that are not on the border, numbered row by row.
    pub(crate) fn interior(&self) -> impl Iterator<Item = usize> + use<> {
        let columns = self.columns;
        (1..self.rows() - 1).flat_map(move |row| row * columns + 1..(row + 1) * columns - 1)
    }
}

/// The four cells beside an interior cell.
#[inline(always)]
pub(crate) fn neighbours(cell: usize, columns: usize) -> [usize; 4] {
    [cell - columns, cell - 1, cell + 1, cell + columns]
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (cell, height) in self.heights.iter().enumerate() {
            let before = match cell {
                0 => "(",
                _ if cell % self.columns == 0 => "), (",
                _ => ",",
            };
            write!(f, "{before}{height}")?;
        }
        f.write_str(")")
    }
}
