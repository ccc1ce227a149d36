//! A priority queue for cells whose heights never fall below the last one taken: a radix heap.
//!
//! A cell waits in the bucket named by the highest digit in which its height differs from the
//! last one taken. It moves at most once per digit, however the heights are spread.

const DIGIT_BITS: u32 = 6;
const DIGITS: usize = 1 << DIGIT_BITS;

pub(super) struct RisingQueue {
    lowest: i64,
    /// No waiting cell is less than this far above `lowest`.
    floor: u64,
    /// `DIGITS` buckets for each place, the least significant first.
    buckets: Vec<Vec<u32>>,
    /// For each place, a bit for each bucket in use.
    in_use: Vec<u64>,
}

impl RisingQueue {
    /// A queue for heights from `lowest` to `range` above it.
    pub fn new(lowest: i64, range: u64) -> Self {
        let places = place(range) + 1;
        Self {
            lowest,
            floor: 0,
            buckets: vec![Vec::new(); places * DIGITS],
            in_use: vec![0; places],
        }
    }

    #[inline]
    pub fn push(&mut self, cell: u32, height: i64) {
        let key = height.wrapping_sub(self.lowest) as u64;
        let place = place(key ^ self.floor);
        let digit = (key >> (place as u32 * DIGIT_BITS)) as usize % DIGITS;
        self.buckets[place * DIGITS + digit].push(cell);
        self.in_use[place] |= 1 << digit;
    }

    pub fn extend(&mut self, cells: &[u32], heights: &[i64]) {
        for cells in cells.chunks(32) {
            // Loaded first, so that the waits for memory overlap.
            let mut loaded = [0; 32];
            loaded
                .iter_mut()
                .zip(cells)
                .for_each(|(height, &cell)| *height = heights[cell as usize]);
            cells.iter().zip(loaded).for_each(|(&cell, height)| self.push(cell, height));
        }
    }

    /// A lowest cell and its height.
    #[inline]
    pub fn pop(&mut self, heights: &[i64]) -> Option<(u32, i64)> {
        loop {
            let place = self.in_use.iter().position(|&in_use| in_use != 0)?;
            let digit = self.in_use[place].trailing_zeros() as usize;
            let bucket = &mut self.buckets[place * DIGITS + digit];
            if place == 0 || bucket.len() == 1 {
                let cell = bucket.pop()?;
                self.in_use[place] ^= u64::from(bucket.is_empty()) << digit;
                self.floor = heights[cell as usize].abs_diff(self.lowest);
                return Some((cell, heights[cell as usize]));
            }
            let mut cells = std::mem::take(bucket);
            self.in_use[place] ^= 1 << digit;
            let shift = place as u32 * DIGIT_BITS;
            self.floor = (self.floor >> shift >> DIGIT_BITS << DIGIT_BITS | digit as u64) << shift;
            self.extend(&cells, heights);
            // Small buckets are refilled often, and keep their memory.
            if cells.capacity() <= 4096 {
                cells.clear();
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
