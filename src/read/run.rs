//! Runs of plain numbers, read 64 bytes at a time with no branch on their lengths.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

/// The bytes that [`take`] may look at. A line is padded with this many line ends.
pub(super) const PADDING: usize = 72;

pub(super) struct Run {
    /// The bytes up to the end of its last number.
    pub length: usize,
    /// Whether some of its numbers have three digits, and whether some have not.
    pub has_three_digits: bool,
    pub has_other_lengths: bool,
}

/// Appends the numbers of up to 8 digits that follow each other in a window. The window starts with a
/// separator, and each number has that before it: once, or any number of times if it is a space.
#[inline]
pub(super) fn take(window: &[u8; PADDING], numbers: &mut Vec<i64>) -> Run {
    dispatch!(Level::baseline(), simd => {
        let bytes = u8x64::from_slice(simd, &window[..64]);
        let (digits, gaps) = ((bytes - b'0').simd_le(9).to_bitmask(), bytes.simd_eq(window[0]).to_bitmask());
        let eight_digits = [1, 2, 4].iter().fold(digits, |run, shift| run & run << shift);
        let empty_cells = if window[0] == b' ' { 0 } else { gaps & gaps << 1 };
        let stops = !(digits | gaps) | empty_cells | (digits & eight_digits << 1);
        // A bit for the first digit of each number, and one for the byte after each that is whole.
        let starts = digits & !(digits << 1);
        let ends = digits << 1 & (gaps | bytes.simd_eq(b'\n').to_bitmask()) & (stops ^ stops.wrapping_sub(1));

        if digits & digits << 1 & digits << 2 == 0 {
            // Squares up to order 9: find the value that would start at every byte, and pick.
            let (first, second) = (bytes - b'0', u8x64::from_slice(simd, &window[1..65]) - b'0');
            let twice = first + first;
            let values = *second.simd_le(9).select(twice + twice + twice + twice + twice + second, first);
            numbers.extend(positions(starts, ends.count_ones()).map(|start| i64::from(values[start])));
        } else {
            let value = |start: usize| short_value(window[start..].first_chunk().expect("the window is padded"));
            numbers.extend(positions(starts, ends.count_ones()).map(value));
        }
        let three_digits = starts << 3 & digits << 2 & ends;
        let length = ends.checked_ilog2().unwrap_or(0) as usize;
        Run { length, has_three_digits: three_digits != 0, has_other_lengths: three_digits != ends }
    })
}

/// The positions of the first `count` set bits. Knowing the count spares `extend` a check for room.
#[inline(always)]
fn positions(mut bits: u64, count: u32) -> impl Iterator<Item = usize> {
    (0..count).map(move |_| {
        let position = bits.trailing_zeros() as usize % 64;
        bits &= bits.wrapping_sub(1);
        position
    })
}

/// The value of up to 8 leading digits, with no branch on how many there are.
#[inline(always)]
fn short_value(bytes: &[u8; 8]) -> i64 {
    const EACH: u64 = u64::MAX / 255;
    let bytes = u64::from_le_bytes(*bytes);
    // Of the bytes that can follow a number here, only digits have this bit.
    let length = (!bytes & (EACH * 0x10)).trailing_zeros() / 8;
    // Shift the other bytes out, then join neighbours into 2, 4 and 8 digits.
    let digits = bytes.wrapping_shl(64 - 8 * length) & (EACH * 0x0f);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}
