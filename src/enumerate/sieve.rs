//! Thinning one level of the walk, for sampling.

use std::iter::StepBy;
use std::ops::Range;

/// Keeps every `stride`th item of a stream that arrives in runs. With a uniformly random first
/// `skip`, each item is kept with probability exactly `1 / stride`.
#[derive(Clone, Copy)]
pub(crate) struct Sieve {
    pub stride: usize,
    pub skip: usize,
}

impl Sieve {
    /// Keeps everything.
    pub const OPEN: Self = Self { stride: 1, skip: 0 };

    /// Which of the next `count` items to keep.
    pub(super) fn keep(&mut self, count: usize) -> StepBy<Range<usize>> {
        let kept = (self.skip..count).step_by(self.stride);
        // The next item to keep lies this far into the next run.
        self.skip = self.skip + kept.len() * self.stride - count;
        kept
    }

    /// The items to keep, moved to the front of the run.
    pub(super) fn thin<'a>(&mut self, items: &'a mut [u32]) -> &'a [u32] {
        if self.stride == 1 {
            return items;
        }
        let kept = self.keep(items.len());
        let count = kept.len();
        for (to, from) in kept.enumerate() {
            items[to] = items[from];
        }
        &items[..count]
    }
}
