//! The contest's rules, and the classes that a square belongs to.

use std::fmt;

use bitvec::bitvec;

use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::square::line::Line;

/// One way in which a grid fails to be a magic square. Rows and columns are counted from 0, and
/// displayed from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The grid has this many rows and this other number of columns.
    NotSquare(usize, usize),
    /// A number lies outside 1 to n².
    OutOfRange {
        /// The number.
        number: i64,
        /// Its row and column.
        at: (usize, usize),
    },
    /// A number appears again.
    Repeated {
        /// The number.
        number: i64,
        /// The row and column of the repeat.
        at: (usize, usize),
    },
    /// A number from 1 to n² does not appear.
    Missing(i64),
    /// A line has the wrong sum.
    Sum {
        /// The line.
        line: Line,
        /// Its sum.
        found: i128,
        /// The sum that it should have.
        expected: i128,
    },
}

/// Every fault that keeps a grid from being a magic square of the numbers 1 to n².
///
/// ```
/// let grid = magicwater::Grid::from_rows(&[[7, 2, 6], [9, 5, 1], [4, 3, 8]])?;
/// let faults: Vec<_> = magicwater::faults(&grid).map(|fault| fault.to_string()).collect();
/// assert_eq!(faults[0], "column 1 sums to 20, 5 more than 15");
/// assert_eq!(faults.len(), 3);
/// # Ok::<(), magicwater::Error>(())
/// ```
pub fn faults(grid: &Grid) -> impl Iterator<Item = Fault> {
    Class::Magic.faults(grid)
}

impl Class {
    /// Every fault that keeps a grid from being a square of this class.
    pub fn faults(self, grid: &Grid) -> impl Iterator<Item = Fault> {
        let not_square = Fault::NotSquare(grid.rows(), grid.columns());
        let of_square = move |order| {
            let numbers = grid.heights();
            let sums = self.lines(order).filter_map(move |line| sum_fault(numbers, order, line));
            number_faults(numbers, order).chain(sums)
        };
        let not_square = grid.order().is_none().then_some(not_square);
        not_square.into_iter().chain(grid.order().into_iter().flat_map(of_square))
    }
}

fn number_faults(numbers: &[i64], order: usize) -> impl Iterator<Item = Fault> {
    let mut seen = bitvec![0; numbers.len()];
    // One pass over the cells, and then one over the numbers that they should have held.
    (0..2 * numbers.len()).filter_map(move |cell| {
        let Some(&number) = numbers.get(cell) else {
            let index = cell - numbers.len();
            return (!seen[index]).then_some(Fault::Missing(index as i64 + 1));
        };
        let at = || (cell / order, cell % order);
        if !(1..=numbers.len() as i64).contains(&number) {
            return Some(Fault::OutOfRange { number, at: at() });
        }
        seen.replace(number as usize - 1, true).then(|| Fault::Repeated { number, at: at() })
    })
}

#[inline]
fn sum_fault(numbers: &[i64], order: usize, line: Line) -> Option<Fault> {
    let found = line.cells(order).map(|cell| i128::from(numbers[cell])).sum();
    let expected = line.total(order).into();
    (found != expected).then_some(Fault::Sum { line, found, expected })
}

/// The classes of [`Class::ALL`] that a grid belongs to. It has none unless it is a square of the
/// numbers 1 to n².
pub fn classes(grid: &Grid) -> Vec<Class> {
    match faults(grid).next() {
        None => {}
        Some(Fault::Sum { line: Line::Diagonal | Line::Antidiagonal, .. }) => {
            return vec![Class::SemiMagic];
        }
        Some(_) => return Vec::new(),
    }
    let (numbers, order) = (grid.heights(), grid.columns());
    let has = |class: &Class| {
        class.lines_beyond_magic(order).all(|line| sum_fault(numbers, order, line).is_none())
    };
    Class::ALL.into_iter().filter(has).collect()
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotSquare(rows, columns) => {
                write!(f, "the grid is {rows} x {columns}, not square")
            }
            Self::OutOfRange { number, at } => {
                write!(f, "{number} at row {}, column {} is out of range", at.0 + 1, at.1 + 1)
            }
            Self::Repeated { number, at } => {
                write!(f, "{number} is repeated at row {}, column {}", at.0 + 1, at.1 + 1)
            }
            Self::Missing(number) => write!(f, "{number} is missing"),
            Self::Sum { line, found, expected } => {
                let than = if found > expected { "more" } else { "less" };
                write!(
                    f,
                    "{line} sums to {found}, {} {than} than {expected}",
                    found.abs_diff(*expected)
                )
            }
        }
    }
}
