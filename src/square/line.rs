//! Lines: the sets of cells whose sum a class of square fixes.

use std::fmt;

/// Cells of a square whose numbers must average (n² + 1) / 2. Every class is defined by a list of
/// these. Rows and columns are counted from 0, and displayed from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// From the top left to the bottom right.
    Diagonal,
    /// From the top right to the bottom left.
    Antidiagonal,
    /// Down and to the right from this column of the top row, wrapping round.
    BrokenDiagonal(usize),
    /// Down and to the left from this column of the top row, wrapping round.
    BrokenAntidiagonal(usize),
    /// Two cells, each as its row and column, that must sum to n² + 1.
    Pair((usize, usize), (usize, usize)),
    /// The centre cell of a square of odd order.
    Centre,
}

/// The sum of every row of a semi-magic square.
pub(crate) const fn magic_sum(order: usize) -> u64 {
    let order = order as u64;
    order * (order * order + 1) / 2
}

impl Line {
    /// Its cells in a square of this order, numbered row by row from 0. None comes twice.
    #[inline]
    pub fn cells(self, order: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        let length = match self {
            Self::Pair(..) => 2,
            Self::Centre => 1,
            _ => order,
        };
        (0..length).map(move |place| {
            let (row, column) = match self {
                Self::Row(row) => (row, place),
                Self::Column(column) => (place, column),
                Self::Diagonal => (place, place),
                Self::Antidiagonal => (place, order - 1 - place),
                Self::BrokenDiagonal(top) => (place, (top + place) % order),
                Self::BrokenAntidiagonal(top) => (place, (top + order - place) % order),
                Self::Pair(first, second) => [first, second][place],
                Self::Centre => (order / 2, order / 2),
            };
            row * order + column
        })
    }

    /// What its numbers must add up to.
    #[inline]
    pub fn total(self, order: usize) -> u64 {
        self.cells(order).len() as u64 * ((order * order) as u64 + 1) / 2
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(column) => write!(f, "column {}", column + 1),
            Self::Diagonal => f.write_str("the main diagonal"),
            Self::Antidiagonal => f.write_str("the antidiagonal"),
            Self::BrokenDiagonal(top) => {
                write!(f, "the broken diagonal from the top of column {}", top + 1)
            }
            Self::BrokenAntidiagonal(top) => {
                write!(f, "the broken antidiagonal from the top of column {}", top + 1)
            }
            Self::Pair(first, second) => {
                let [a, b, c, d] = [first.0, first.1, second.0, second.1].map(|index| index + 1);
                write!(f, "the pair at row {a}, column {b} and row {c}, column {d}")
            }
            Self::Centre => f.write_str("the centre"),
        }
    }
}
