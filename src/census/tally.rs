//! Step 7. One thread's count of squares by mask and capacity.

use crate::enumerate::{KEYS, Scored, water_of_key};

/// A dense table with a count for every key. Masks are reduced to patterns once, at the end.
pub(super) struct Tally {
    /// Narrow counts keep the busy part of the table in the fastest cache...
    recent: Box<[u32; KEYS]>,
    /// ...and are moved here before they can overflow.
    totals: Vec<u64>,
    batches: u32,
}

impl Tally {
    const BATCHES_PER_MOVE: u32 = 1 << 22;

    pub fn new() -> Self {
        Self { recent: bytemuck::zeroed_box(), totals: Vec::new(), batches: 0 }
    }

    #[inline]
    pub fn add(&mut self, scored: &Scored) {
        let recent = &mut *self.recent;
        // Neighbouring lanes often hold the same key, and would wait for each other: take every
        // eighth.
        for first in 0..8 {
            for keys in scored.water.keys.as_chunks::<8>().0 {
                let count = &mut recent[usize::from(keys[first])];
                *count = count.wrapping_add(1);
            }
        }
        self.batches += 1;
        if self.batches == Self::BATCHES_PER_MOVE {
            self.move_to_totals();
        }
    }

    #[cold]
    fn move_to_totals(&mut self) {
        self.totals.resize(KEYS, 0);
        for (total, recent) in self.totals.iter_mut().zip(self.recent.iter_mut()) {
            *total += u64::from(std::mem::take(recent));
        }
        self.batches = 0;
    }

    /// Each mask and capacity met, with its number of squares.
    pub fn into_counts(mut self) -> impl Iterator<Item = (u16, usize, u64)> {
        self.move_to_totals();
        self.totals.into_iter().enumerate().filter(|&(_, squares)| squares > 0).filter_map(
            |(key, squares)| {
                water_of_key(key as u16).map(|(mask, capacity)| (mask, capacity, squares))
            },
        )
    }
}
