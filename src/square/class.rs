//! Classes of square, each defined by sets of cells that must reach a fixed sum.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, refuse};

/// A kind of square holding the numbers 1 to n², each once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

/// Cells, numbered row by row, whose numbers must add up to `total`.
pub(crate) struct Sum {
    pub cells: Vec<usize>,
    pub total: u64,
}

/// The sum of every line of a magic square.
pub(crate) const fn magic_sum(order: usize) -> u64 {
    let order = order as u64;
    order * (order * order + 1) / 2
}

/// The cells of line `index` of a square: rows come first, then columns, the main diagonal and
/// the antidiagonal.
pub(crate) fn line(order: usize, index: usize) -> impl Iterator<Item = usize> {
    let (first, step) = match index / order {
        0 => (index * order, 1),
        1 => (index - order, order),
        _ if index == 2 * order => (0, order + 1),
        _ => (order - 1, order - 1),
    };
    (0..order).map(move |place| first + place * step)
}

impl Class {
    /// Every class.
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
        }
    }

    /// What a magic square must satisfy besides, to be of this class.
    pub(crate) fn extra_sums(self, order: usize) -> Box<dyn Iterator<Item = Sum>> {
        let last = order * order - 1;
        let pair = move |a, b| Sum { cells: vec![a, b], total: last as u64 + 2 };
        let opposites = (0..=last / 2).map(move |cell| pair(cell, last - cell));
        let broken_diagonals = (0..order).flat_map(move |shift| {
            [1, order - 1].map(|slope| Sum {
                cells: (0..order).map(|row| row * order + (shift + slope * row) % order).collect(),
                total: magic_sum(order),
            })
        });
        let border_ends = (0..(order - 1) / 2).flat_map(move |near| {
            let far = order - 1 - near;
            let at = move |row: usize, column: usize| row * order + column;
            (near + 1..far)
                .flat_map(move |i| [pair(at(i, near), at(i, far)), pair(at(near, i), at(far, i))])
                .chain([pair(at(near, near), at(far, far)), pair(at(near, far), at(far, near))])
        });
        match self {
            Self::Magic | Self::SemiMagic => Box::new(std::iter::empty()),
            Self::Associative => Box::new(opposites),
            Self::Pandiagonal => Box::new(broken_diagonals),
            Self::Ultramagic => Box::new(opposites.chain(broken_diagonals)),
            Self::Concentric => Box::new(border_ends),
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Class {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|class| class.name() == name) {
            Some(class) => Ok(class),
            None => refuse!("the classes are {}", Self::ALL.map(Self::name).join(", ")),
        }
    }
}
