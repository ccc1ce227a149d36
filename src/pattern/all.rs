//! All the possible patterns of an order: listed up to order 7, counted beyond.

use std::io::Write;

use num_bigint::BigUint;

use super::{Pattern, PatternRow, image_table};
use crate::error::{Error, Result, refuse};
use crate::text::table::header;

const MAX_LISTED: usize = 7;
const MAX_COUNTED: usize = 1000;

/// The patterns of an order, in the order of their labels.
#[derive(Clone, Debug)]
pub struct Patterns {
    order: usize,
    /// The table of images, narrowed to the 32 bits that these orders need.
    images: Box<[[[u32; 8]; 256]; 4]>,
    wet_cells: usize,
    /// The next mask to try. It has `wet_cells` bits.
    mask: u32,
}

impl Patterns {
    pub(crate) fn new(order: usize) -> Self {
        let mut images = Box::new([[[0; 8]; 256]; 4]);
        for (narrow, wide) in images.iter_mut().zip(image_table(order)) {
            *narrow = wide.map(|images| images.map(|image| image as u32));
        }
        Self { order, images, wet_cells: 0, mask: 0 }
    }

    #[inline]
    fn is_least(&self, mask: u32) -> bool {
        let [a, b, c, d] =
            std::array::from_fn(|byte| &self.images[byte][usize::from(mask.to_le_bytes()[byte])]);
        (0..8).fold(true, |least, i| least & (a[i] | b[i] | c[i] | d[i] >= mask))
    }

    /// Writes the patterns as CSV, or only those that are one lake and nothing else.
    pub fn write_csv(self, only_lakes: bool, out: &mut dyn Write) -> Result<()> {
        // No field ever needs quoting, and order 7 has millions of rows.
        let mut text = format!("{}\n", header::<PatternRow>()).into_bytes();
        let mut digits = itoa::Buffer::new();
        let mut number = |text: &mut Vec<u8>, number: usize, end: u8| {
            text.extend_from_slice(digits.format(number as u32).as_bytes());
            text.push(end);
        };
        for (pattern, label) in
            self.zip(1..).filter(|(pattern, _)| !only_lakes || pattern.is_one_lake())
        {
            let (bodies, lake) = pattern.bodies();
            number(&mut text, label, b',');
            number(&mut text, pattern.mask as usize, b',');
            pattern.picture_bytes().for_each(|byte| text.push(byte));
            text.push(b',');
            number(&mut text, pattern.wet_cells() as usize, b',');
            number(&mut text, bodies, b',');
            text.extend_from_slice(if lake { b"TRUE," } else { b"FALSE," });
            number(&mut text, pattern.orientations(), b'\n');
            if text.len() >= 1 << 16 {
                out.write_all(&text).map_err(Error::Output)?;
                text.clear();
            }
        }
        out.write_all(&text).map_err(Error::Output)
    }
}

impl Iterator for Patterns {
    type Item = Pattern;

    fn next(&mut self) -> Option<Pattern> {
        let cells = (self.order - 2).pow(2);
        while self.wet_cells <= cells {
            let mask = self.mask;
            // The next larger number with as many bits (Gosper's method).
            let carried = mask + (mask & mask.wrapping_neg());
            self.mask = carried | (mask ^ carried) >> 2 >> (mask.trailing_zeros() % 32);
            if mask == 0 || self.mask >> cells != 0 {
                self.wet_cells += 1;
                self.mask = (1 << self.wet_cells) - 1;
            }
            if self.is_least(mask) {
                return Some(Pattern { order: self.order, mask: mask.into() });
            }
        }
        None
    }
}

impl Pattern {
    /// Every possible pattern of an order from 3 to 7, by label.
    pub fn all(order: usize) -> Result<Patterns> {
        if !(3..=MAX_LISTED).contains(&order) {
            refuse!(
                "patterns can be listed, and lakes counted, for orders 3 to {MAX_LISTED}: smaller \
                 squares have no interior, and order 8 has billions"
            );
        }
        Ok(Patterns::new(order))
    }

    /// The pattern with this label, at an order from 3 to 7: see [`Pattern::label`].
    pub fn with_label(order: usize, label: usize) -> Result<Self> {
        if order > MAX_LISTED {
            refuse!("labels are given up to order {MAX_LISTED}: name the pattern by its picture");
        }
        match Self::all(order)?.nth(label.wrapping_sub(1)) {
            Some(pattern) => Ok(pattern),
            None => refuse!("the labels of order {order} run from 1 to {}", Self::count(order)?),
        }
    }

    /// The number of possible patterns of an order from 3 to 1,000, by Burnside's lemma: the mean,
    /// over the 8 symmetries, of the number of masks that each leaves unchanged.
    pub fn count(order: usize) -> Result<BigUint> {
        if !(3..=MAX_COUNTED).contains(&order) {
            refuse!("patterns can be counted for orders 3 to {MAX_COUNTED}");
        }
        let side = order - 2;
        let cells = side * side;
        let (quarter_turn, half_turn) = (cells.div_ceil(4), cells.div_ceil(2));
        let (mirror, diagonal) = (side * side.div_ceil(2), side * (side + 1) / 2);
        let cycles =
            [cells, quarter_turn, half_turn, quarter_turn, mirror, mirror, diagonal, diagonal];
        Ok(cycles.iter().map(|&cycles| BigUint::from(1_u8) << cycles).sum::<BigUint>() / 8_u8)
    }
}
