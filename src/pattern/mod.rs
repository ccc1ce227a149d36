//! Patterns: masks of wet cells, up to rotation and reflection.

mod all;
mod mask;
mod shape;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use self::all::Patterns;
pub use self::mask::Mask;
use self::shape::Interior;
use crate::error::{Result, refuse};
use crate::square::symmetry::Symmetry;
use crate::text::table::Flag;

/// Which interior cells of a square are wet, up to rotation and reflection.
///
/// A mask has one bit per interior cell, row by row, bit 0 at the top left. A pattern's number is
/// the least mask among its 8 rotations and reflections.
///
/// ```
/// use magicwater::Pattern;
///
/// let pattern = Pattern::new(5, 3)?;
/// assert_eq!((pattern.picture().as_str(), pattern.orientations()), ("ww./.../...", 8));
/// assert_eq!(Pattern::all(5)?.count(), 102);
/// assert_eq!(Pattern::count(8)?.to_string(), "8590557312");
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    order: usize,
    mask: u128,
}

/// The columns with which every table of patterns starts.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PatternRow {
    label: Option<usize>,
    pattern: u128,
    picture: String,
    wet_cells: u32,
    bodies: usize,
    lake: Flag,
    orientations: usize,
}

impl From<Pattern> for PatternRow {
    fn from(pattern: Pattern) -> Self {
        let (bodies, lake) = pattern.bodies();
        Self {
            label: pattern.label(),
            pattern: pattern.number(),
            picture: pattern.picture(),
            wet_cells: pattern.wet_cells(),
            bodies,
            lake: lake.into(),
            orientations: pattern.orientations(),
        }
    }
}

impl Pattern {
    /// The orders whose masks fit in 128 bits.
    pub(crate) const ORDERS: RangeInclusive<usize> = 3..=13;
    /// The highest order whose labels are kept in a table.
    const MAX_LABELLED: usize = 6;

    /// The pattern with this number, at an order from 3 to 13.
    pub fn new(order: usize, number: u128) -> Result<Self> {
        if !Self::ORDERS.contains(&order) {
            refuse!("patterns are given for orders 3 to 13");
        }
        let cells = (order - 2).pow(2);
        if number >> cells != 0 {
            refuse!(
                "{number} is no pattern of order {order}, whose masks run from 0 to {}",
                (1_u128 << cells) - 1
            );
        }
        let pattern = Self::of_mask(order, number);
        if pattern.mask != number {
            refuse!(
                "mask {number} is not canonical: it reduces to pattern {pattern} ({})",
                pattern.picture()
            );
        }
        Ok(pattern)
    }

    #[inline]
    pub(crate) fn of_mask(order: usize, mask: u128) -> Self {
        let least = |mask| images(order, mask).into_iter().fold(mask, u128::min);
        static OF_ORDER_5: OnceLock<Vec<u16>> = OnceLock::new();
        if order == 5 {
            let table =
                OF_ORDER_5.get_or_init(|| (0..512).map(|mask| least(mask) as u16).collect());
            return Self { order, mask: table[mask as usize].into() };
        }
        Self { order, mask: least(mask) }
    }

    /// The least of its masks.
    pub fn number(self) -> u128 {
        self.mask
    }

    /// The order of the square.
    pub fn order(self) -> usize {
        self.order
    }

    /// Its place, from 1, when its order's patterns are sorted by wet cells and then by number.
    /// Given up to order 6.
    #[inline]
    pub fn label(self) -> Option<usize> {
        static LABELS: [OnceLock<Vec<u16>>; Pattern::MAX_LABELLED + 1] =
            [const { OnceLock::new() }; _];
        let labels = LABELS.get(self.order)?.get_or_init(|| {
            let mut labels = vec![0; 1 << (self.order - 2).pow(2)];
            Patterns::new(self.order)
                .zip(1..)
                .for_each(|(pattern, label)| labels[pattern.mask as usize] = label);
            labels
        });
        Some(labels[self.mask as usize].into())
    }

    /// Its rows joined by `/`, with `w` for wet and `.` for dry.
    pub fn picture(self) -> String {
        self.picture_bytes().map(char::from).collect()
    }

    #[inline]
    pub(crate) fn picture_bytes(self) -> impl Iterator<Item = u8> {
        let side = self.order - 2;
        let rows = (0..side).flat_map(move |row| {
            let bits = (self.mask >> (row * side)) as u16;
            (0..=side).map(move |column| {
                if column == side { b'/' } else { b".w"[usize::from(bits >> column & 1)] }
            })
        });
        rows.take(side * (side + 1) - 1)
    }

    /// Whether an interior cell, numbered row by row, is wet in the least mask.
    pub(crate) fn is_wet(self, cell: usize) -> bool {
        self.mask >> cell & 1 == 1
    }

    /// The number of wet cells.
    pub fn wet_cells(self) -> u32 {
        self.mask.count_ones()
    }

    /// How many different masks it stands for: 1, 2, 4 or 8.
    pub fn orientations(self) -> usize {
        8 / images(self.order, self.mask).iter().filter(|&&image| image == self.mask).count()
    }

    /// The number of connected sets of wet cells, and whether one of them is a lake: a body that
    /// spans the whole interior in both directions.
    pub fn bodies(self) -> (usize, bool) {
        let interior = Interior::of(self.order);
        interior
            .bodies(self.mask)
            .fold((0, false), |(count, lake), body| (count + 1, lake | interior.spans(body)))
    }

    /// Whether it is one lake and nothing else.
    pub fn is_one_lake(self) -> bool {
        let interior = Interior::of(self.order);
        interior.spans(self.mask) && interior.bodies(self.mask).next() == Some(self.mask)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.mask.fmt(f)
    }
}

/// For each byte of a mask and each value of it, those bits after each symmetry.
type ImageTable = Vec<[[u128; 8]; 256]>;

fn image_table(order: usize) -> &'static ImageTable {
    static TABLES: [OnceLock<ImageTable>; *Pattern::ORDERS.end() + 1] =
        [const { OnceLock::new() }; _];
    TABLES[order].get_or_init(|| {
        let side = order - 2;
        let mut table = vec![[[0; 8]; 256]; (side * side).div_ceil(8)];
        for (index, symmetry) in Symmetry::all().enumerate() {
            for cell in 0..side * side {
                let source = symmetry.source(side, cell);
                for byte in (0..256).filter(|byte| byte >> (source % 8) & 1 == 1) {
                    table[source / 8][byte][index] |= 1 << cell;
                }
            }
        }
        table
    })
}

/// A mask after each of the 8 symmetries.
#[inline]
fn images(order: usize, mask: u128) -> [u128; 8] {
    let mut images = [0; 8];
    for (table, byte) in image_table(order).iter().zip(mask.to_le_bytes()) {
        images.iter_mut().zip(&table[usize::from(byte)]).for_each(|(image, bits)| *image |= bits);
    }
    images
}
