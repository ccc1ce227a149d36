//! One thread's sums by pattern, with an example of each. They are kept up to order 6.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::sums::{Example, Moments, Sums, offer};
use crate::pattern::Pattern;

pub(super) struct PatternSums {
    /// The pattern of each mask.
    patterns: Vec<u16>,
    /// For each pattern, its squares in this draw and the capacity of its example.
    current: Vec<(u32, u8)>,
    /// The patterns met in this draw.
    met: Vec<u16>,
    /// Few of the masks are patterns, and fewer are ever met.
    by_pattern: HashMap<u16, Moments>,
    examples: BTreeMap<u16, Example>,
}

impl PatternSums {
    pub fn new(order: usize) -> Self {
        let masks = 0..1 << (order - 2).pow(2);
        let patterns: Vec<_> =
            masks.map(|mask| Pattern::of_mask(order, mask).number() as u16).collect();
        Self {
            current: vec![(0, 0); patterns.len()],
            patterns,
            met: Vec::new(),
            by_pattern: HashMap::new(),
            examples: BTreeMap::new(),
        }
    }

    /// Counts a square of this draw. `square` gives it in standard form, and is seldom called.
    #[inline]
    pub fn note(&mut self, mask: u16, capacity: u8, square: impl FnOnce() -> Vec<u8>) {
        let pattern = self.patterns[usize::from(mask)];
        let (count, best) = &mut self.current[usize::from(pattern)];
        if *count == 0 {
            self.met.push(pattern);
        }
        *count += 1;
        if capacity >= *best {
            *best = capacity;
            offer(&mut self.examples, pattern, (Reverse(capacity), square()));
        }
    }

    /// Ends a draw whose squares each count `weight` times, which makes `squares` in all.
    pub fn end_draw(&mut self, weight: u64, squares: u64) {
        for pattern in self.met.drain(..) {
            let count = std::mem::take(&mut self.current[usize::from(pattern)].0);
            self.by_pattern.entry(pattern).or_default().note(weight * u64::from(count), squares);
        }
    }

    pub fn finish(self, sums: &mut Sums) {
        sums.by_pattern = self.by_pattern.into_iter().collect();
        sums.examples = self.examples;
    }
}
