//! Classes of square, each defined by the lines whose sums it fixes.

use std::fmt;
use std::str::FromStr;

use super::line::Line;
use crate::error::{Error, Result, refuse};

/// A kind of square holding the numbers 1 to n², each once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Rows, columns and both main diagonals have the same sum.
    #[default]
    Magic,
    /// Rows and columns have the same sum. Every magic square is one.
    SemiMagic,
    /// Magic, and cells opposite each other through the centre sum to n² + 1.
    Associative,
    /// Magic, and so are the broken diagonals.
    Pandiagonal,
    /// Both associative and pandiagonal.
    Ultramagic,
    /// Magic, and each inner square left by peeling off borders has equal line sums too.
    Concentric,
    /// Any arrangement of the numbers, with no condition on the sums.
    Number,
}

impl Class {
    /// Every class that fixes sums, and so has a census: all but [`Class::Number`].
    pub const ALL: [Self; 6] = [
        Self::Magic,
        Self::SemiMagic,
        Self::Associative,
        Self::Pandiagonal,
        Self::Ultramagic,
        Self::Concentric,
    ];

    /// The name used on the command line and for folders.
    pub fn name(self) -> &'static str {
        match self {
            Self::Magic => "magic",
            Self::SemiMagic => "semi-magic",
            Self::Associative => "associative",
            Self::Pandiagonal => "pandiagonal",
            Self::Ultramagic => "ultramagic",
            Self::Concentric => "concentric",
            Self::Number => "number",
        }
    }

    /// Succeeds if there are squares of this class and order, and otherwise says why not.
    ///
    /// ```
    /// use magicwater::Class;
    ///
    /// assert!(Class::Associative.check_order(8).is_ok());
    /// let none = Class::Associative.check_order(10).unwrap_err();
    /// assert!(none.to_string().starts_with("there are no associative squares of order 10"));
    /// ```
    pub fn check_order(self, order: usize) -> Result<()> {
        use Class::{Associative, Concentric, Number, Pandiagonal, Ultramagic};
        let why = match (self, order) {
            (_, 0) => "a square has at least one cell",
            (Number, _) => return Ok(()),
            (_, 2) => "a corner's two neighbours would have to be equal",
            // Both arguments fix the sum of a quarter of the cells at n² (n² + 1) / 8. The top left
            // quarter equals the bottom right, as each makes half the total with the top right,
            // and the two are complements.
            (Associative | Ultramagic, _) if order % 4 == 2 => {
                "at orders 6, 10, 14 and so on, each quarter would have to sum to a fraction"
            }
            (Pandiagonal, _) if order % 4 == 2 => {
                "at orders 6, 10, 14 and so on, the cells in odd rows and odd columns would have \
                 to sum to a fraction"
            }
            (Pandiagonal | Ultramagic, 3) => "every cell would have to hold 5",
            (Ultramagic, 4) => "each number would need its complement in two different cells",
            (Concentric, 4) => "no border fits round a 2 x 2 square",
            _ => return Ok(()),
        };
        refuse!("there are no {self} squares of order {order}: {why}")
    }

    /// Every line whose sum the class fixes: rows, columns, the two main diagonals, and then the
    /// class's own. This is the one definition of the classes.
    #[inline]
    pub fn lines(self, order: usize) -> impl Iterator<Item = Line> {
        let straight = if self == Self::Number { 0..0 } else { 0..order };
        let straight = straight.clone().map(Line::Row).chain(straight.map(Line::Column));
        let diagonals = !matches!(self, Self::SemiMagic | Self::Number);
        let diagonals = diagonals.then_some([Line::Diagonal, Line::Antidiagonal]);
        straight.chain(diagonals.into_iter().flatten()).chain(self.lines_beyond_magic(order))
    }

    /// The lines that a magic square must get right besides, to be of this class.
    #[inline]
    pub(crate) fn lines_beyond_magic(self, order: usize) -> impl Iterator<Item = Line> {
        let is = |class| self == class || self == Self::Ultramagic;
        let opposite = is(Self::Associative).then(|| opposite_pairs(order));
        let broken = is(Self::Pandiagonal).then(|| broken_diagonals(order));
        let borders = (self == Self::Concentric).then(|| border_pairs(order));
        (opposite.into_iter().flatten())
            .chain(broken.into_iter().flatten())
            .chain(borders.into_iter().flatten())
    }
}

/// Each cell with the one opposite it through the centre.
fn opposite_pairs(order: usize) -> impl Iterator<Item = Line> {
    let (cells, at) = (order * order, move |cell| (cell / order, cell % order));
    let pairs = (0..cells / 2).map(move |cell| Line::Pair(at(cell), at(cells - 1 - cell)));
    pairs.chain((order % 2 == 1).then_some(Line::Centre))
}

fn broken_diagonals(order: usize) -> impl Iterator<Item = Line> {
    (1..order).flat_map(|top| [Line::BrokenDiagonal(top), Line::BrokenAntidiagonal(top - 1)])
}

/// For each border, the two ends of every row, column and main diagonal of the square inside it.
///
/// Borders are peeled off down to one cell or, at even orders, to a 4 x 4 core: no border fits
/// round a 2 x 2. The core's lines then have equal sums already. A concentric square has at least
/// one border, so order 4 keeps the rule, and has no such square.
fn border_pairs(order: usize) -> impl Iterator<Item = Line> {
    let core = if order % 2 == 1 {
        1
    } else if order > 4 {
        4
    } else {
        2
    };
    (0..order.saturating_sub(core) / 2).flat_map(move |near| {
        let far = order - 1 - near;
        let corners = [Line::Pair((near, near), (far, far)), Line::Pair((near, far), (far, near))];
        let ends = move |i| [Line::Pair((i, near), (i, far)), Line::Pair((near, i), (far, i))];
        (near + 1..far).flat_map(ends).chain(corners)
    })
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Class {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut classes = Self::ALL.into_iter().chain([Self::Number]);
        match classes.find(|class| class.name() == name) {
            Some(class) => Ok(class),
            None => refuse!("the classes are {}, number", Self::ALL.map(Self::name).join(", ")),
        }
    }
}
