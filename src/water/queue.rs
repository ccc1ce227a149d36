//! A priority queue for cells whose heights never fall below the last one taken: a radix heap.
//!
//! A cell waits in the bucket named by the highest digit in which its height differs from the
//! last one taken. It moves at most once per digit, however the heights are spread.

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;

pub(super) struct RisingQueue<'a> {
    heights: &'a [i64],
    lowest: i64,
    /// No waiting cell is less than this far above `lowest`.
    floor: u64,
    /// `DIGITS` buckets for each place, the least significant first.
    buckets: Vec<Vec<u32>>,
    /// For each place, a bit for each bucket in use.
    in_use: Vec<u64>,
}

impl<'a> RisingQueue<'a> {
    pub fn new(heights: &'a [i64]) -> Self {
        let (lowest, highest) =
            heights.iter().fold((i64::MAX, i64::MIN), |(low, high), &h| (low.min(h), high.max(h)));
        let places = place(highest.abs_diff(lowest)) + 1;
        Self {
            heights,
            lowest,
            floor: 0,
            buckets: vec![Vec::new(); places * DIGITS],
            in_use: vec![0; places],
        }
    }

    #[inline]
    pub fn push(&mut self, cell: usize) {
        let key = self.heights[cell].abs_diff(self.lowest);
        let place = place(key ^ self.floor);
        let digit = (key >> (place as u32 * DIGIT_BITS)) as usize % DIGITS;
        self.buckets[place * DIGITS + digit].push(cell as u32);
        self.in_use[place] |= 1 << digit;
    }

    /// A lowest cell and its height. Cells that are no longer `wanted` may be dropped on the way.
    #[inline]
    pub fn pop(&mut self, wanted: impl Fn(usize) -> bool) -> Option<(usize, i64)> {
        loop {
            let place = self.in_use.iter().position(|&in_use| in_use != 0)?;
            let digit = self.in_use[place].trailing_zeros() as usize;
            let bucket = &mut self.buckets[place * DIGITS + digit];
            if place == 0 || bucket.len() == 1 {
                let cell = bucket.pop()? as usize;
                self.in_use[place] ^= u64::from(bucket.is_empty()) << digit;
                self.floor = self.heights[cell].abs_diff(self.lowest);
                return Some((cell, self.heights[cell]));
            }
            let mut cells = std::mem::take(bucket);
            self.in_use[place] ^= 1 << digit;
            let shift = place as u32 * DIGIT_BITS;
            self.floor = (self.floor >> shift >> DIGIT_BITS << DIGIT_BITS | digit as u64) << shift;
            cells.retain(|&cell| wanted(cell as usize));
            cells.drain(..).for_each(|cell| self.push(cell as usize));
            // Small buckets are refilled often, and keep their memory.
            if cells.capacity() <= 4096 {
                self.buckets[place * DIGITS + digit] = cells;
            }
        }
    }
}

/// The place of a number's highest digit.
#[inline]
fn place(number: u64) -> usize {
    ((number | 1).ilog2() / DIGIT_BITS) as usize
}
