//! Draws, and the whole-number sums kept of them. Sums add exactly, whatever thread or shard made
//! them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::enumerate::{Plan, Scored, Sieve, Walk};
use crate::pattern::Pattern;
use crate::run::random::Random;
use crate::square::bits::ones;

/// One in how many is kept: of each row but the last, of each column step, and of the base squares.
///
/// Any strides are unbiased. These keep about a block of squares at each step, and several first
/// rows, since those differ most in what lies below them.
fn strides(order: usize) -> &'static [usize] {
    match order {
        3 => &[1, 1, 1, 1, 1],
        4 => &[3, 2, 1, 1, 1, 1, 1],
        5 => &[9, 23, 15, 2, 15, 6, 1, 1, 1],
        _ => &[331, 1009, 401, 61, 3, 61, 37, 19, 2, 1, 1],
    }
}

/// How many squares each square met stands for. The tree holds every square twice.
pub(crate) fn weight(order: usize) -> f64 {
    strides(order).iter().map(|&stride| stride as f64).product::<f64>() / 2.0
}

/// Sums, over the draws, of some count made in each.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Moments {
    /// The draws in which the count was not zero.
    pub draws: u64,
    pub sum: u128,
    pub sum_of_squares: u128,
    /// The sum of the count times the draw's number of squares, for the error of a ratio.
    pub sum_of_products: u128,
}

impl Moments {
    fn of(count: u64, squares: u64) -> Self {
        let (count, squares) = (u128::from(count), u128::from(squares));
        Self {
            draws: (count > 0).into(),
            sum: count,
            sum_of_squares: count * count,
            sum_of_products: count * squares,
        }
    }

    fn add(&mut self, other: Self) {
        self.draws += other.draws;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
        self.sum_of_products += other.sum_of_products;
    }
}

/// A square with its capacity. The least one is the highest-holding, so it is the one to keep.
pub(super) type Example = (Reverse<u8>, Vec<u8>);

/// All that is kept of some draws.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub seed: u64,
    pub draws: u64,
    pub squares: Moments,
    pub water: Moments,
    pub by_capacity: BTreeMap<u8, Moments>,
    pub by_pattern: BTreeMap<u16, Moments>,
    pub examples: BTreeMap<u16, Example>,
}

impl Sample {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn join(mut self, other: Self) -> Self {
        self.draws += other.draws;
        self.squares.add(other.squares);
        self.water.add(other.water);
        other
            .by_capacity
            .into_iter()
            .for_each(|(key, moments)| self.by_capacity.entry(key).or_default().add(moments));
        other
            .by_pattern
            .into_iter()
            .for_each(|(key, moments)| self.by_pattern.entry(key).or_default().add(moments));
        for (pattern, example) in other.examples {
            self.offer(pattern, example);
        }
        self
    }

    fn offer(&mut self, pattern: u16, example: Example) {
        if self.examples.get(&pattern).is_none_or(|kept| example < *kept) {
            self.examples.insert(pattern, example);
        }
    }
}

/// One thread's draws.
pub(super) struct Sampler<'a> {
    order: usize,
    walk: Walk<'a>,
    /// The pattern of each mask.
    patterns: Vec<u16>,
    /// For each pattern, its squares in this draw and the capacity of its example.
    current: Vec<(u32, u8)>,
    /// Few of the masks are patterns, and fewer are ever met.
    by_pattern: HashMap<u16, Moments>,
    by_capacity: Vec<Moments>,
    sample: Sample,
}

impl<'a> Sampler<'a> {
    pub fn new(plan: &'a Plan, seed: u64) -> Self {
        let order = plan.order();
        let patterns: Vec<_> = (0..1 << (order - 2).pow(2))
            .map(|mask| Pattern::of_mask(order, mask).number() as u16)
            .collect();
        Self {
            order,
            walk: Walk::new(plan),
            current: vec![(0, 0); patterns.len()],
            patterns,
            by_pattern: HashMap::new(),
            by_capacity: vec![Moments::default(); 256],
            sample: Sample::new(seed),
        }
    }

    /// Makes the draw with this number.
    pub fn draw(&mut self, number: u64) {
        let mut random = Random::new(self.sample.seed, number);
        let sieves: Vec<_> = strides(self.order)
            .iter()
            .map(|&stride| Sieve { stride, skip: random.below(stride) })
            .collect();
        let (mut capacities, mut met) = ([0; 256], Vec::new());
        self.walk.sample(&sieves, &mut |scored: &Scored| {
            for lane in ones(scored.present) {
                let (pattern, capacity) = (
                    self.patterns[usize::from(scored.water.masks[lane])],
                    scored.water.capacities[lane],
                );
                capacities[usize::from(capacity)] += 1;
                let (count, best) = &mut self.current[usize::from(pattern)];
                if *count == 0 {
                    met.push(pattern);
                }
                *count += 1;
                if capacity >= *best {
                    *best = capacity;
                    self.sample.offer(pattern, (Reverse(capacity), scored.square(lane)));
                }
            }
        });

        let squares = capacities.iter().sum();
        self.sample.draws += 1;
        self.sample.squares.add(Moments::of(squares, squares));
        self.sample.water.add(Moments::of(
            capacities.iter().zip(0..).map(|(count, capacity)| count * capacity).sum(),
            squares,
        ));
        for (moments, count) in self.by_capacity.iter_mut().zip(capacities) {
            moments.add(Moments::of(count, squares));
        }
        for pattern in met {
            let count = std::mem::take(&mut self.current[usize::from(pattern)].0);
            self.by_pattern.entry(pattern).or_default().add(Moments::of(count.into(), squares));
        }
    }

    pub fn finish(self) -> Sample {
        let by_capacity =
            (0..=u8::MAX).zip(self.by_capacity).filter(|(_, moments)| moments.draws > 0).collect();
        Sample { by_capacity, by_pattern: self.by_pattern.into_iter().collect(), ..self.sample }
    }
}
