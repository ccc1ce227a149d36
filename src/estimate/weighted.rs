//! Sums of [weighted draws](crate::weighted), for all that the walk cannot reach.
//!
//! Floats would add up differently in different orders, so each weight becomes a whole number. It
//! is rounded up or down at random, with the chances that keep its mean.
//!
//! The sums cannot overflow. At order 32, a draw has 2^9 squares, a weight is near 2^12 and a
//! capacity is under 2^19. A draw's count is then under 2^41, and 10^12 of their squares add up to
//! less than 2^122.

use fearless_simd::Level;
use hashbrown::HashMap;

use super::patterns::PatternSums;
use super::sums::{Moments, Sums, squared_unit};
use super::{Draws, MAX_PATTERN_ORDER};
use crate::run::random::Random;
use crate::square::class::Class;
use crate::square::symmetry::standardise;
use crate::weighted::{self, Drawer};

/// The whole number that stands for a weight of 1. Rounding to it adds a variance under 10^-5.
const WEIGHT_STEPS: f64 = 256.0;

/// The logarithm of how many squares of the class a mean count of 1 stands for.
pub(super) fn log10_weight(order: usize, class: Class) -> f64 {
    let counted = WEIGHT_STEPS * weighted::squares_poured(order) as f64;
    weighted::log10_unit(order, class) - counted.log10()
}

pub(super) struct WeightedDraws {
    order: usize,
    drawer: Drawer,
    patterns: Option<PatternSums>,
    /// The capacities of this draw's squares.
    capacities: Vec<u32>,
    by_capacity: HashMap<u32, Moments>,
    sums: Sums,
}

impl WeightedDraws {
    pub fn new(order: usize, class: Class, level: Level) -> Self {
        Self {
            order,
            drawer: Drawer::new(order, class, level),
            patterns: (order <= MAX_PATTERN_ORDER).then(|| PatternSums::new(order)),
            capacities: Vec::new(),
            by_capacity: HashMap::new(),
            sums: Sums::default(),
        }
    }

    /// Pours water on the last draw. Notes capacities and patterns, and returns the total numbers
    /// of wet cells and of bodies.
    fn pour(&mut self, random: &mut Random) -> (u64, u64) {
        let (mut wet_cells, mut bodies) = (0, 0);
        self.capacities.clear();
        self.drawer.pour(random, |poured| {
            self.capacities.extend(poured.capacities);
            wet_cells += poured.wet_cells.iter().map(|&cells| cells as u64).sum::<u64>();
            bodies += poured.bodies.iter().map(|&bodies| bodies as u64).sum::<u64>();
            let Some(patterns) = &mut self.patterns else { return };
            for (lane, mask) in poured.masks().into_iter().enumerate() {
                let capacity = poured.capacities[lane].try_into().expect("under 256 up to order 6");
                patterns.note(mask, capacity, || {
                    let mut square: Vec<_> = poured.square(lane).iter().map(|&v| v as u8).collect();
                    standardise::<1>(square.as_chunks_mut().0);
                    square
                });
            }
        });
        (wet_cells, bodies)
    }
}

impl Draws for WeightedDraws {
    fn draw(&mut self, random: &mut Random) {
        self.sums.draws += 1;
        let exact = self.drawer.draw(random) * WEIGHT_STEPS;
        let weight = exact as u64 + u64::from(random.unit() < exact.fract());
        if weight == 0 {
            return;
        }
        let (wet_cells, bodies) = self.pour(random);
        let squares = weight * self.capacities.len() as u64;

        let (mut water, mut squared) = (0, 0);
        self.capacities.sort_unstable();
        for equal in self.capacities.chunk_by(|a, b| a == b) {
            let (capacity, count) = (equal[0], weight * equal.len() as u64);
            self.by_capacity.entry(capacity).or_default().note(count, squares);
            water += count * u64::from(capacity);
            squared += u128::from(count) * u128::from(capacity).pow(2);
        }
        // Rounded at random, like the weight.
        let unit = squared_unit(self.order);
        let squared = ((squared + random.below(unit as usize) as u128) / u128::from(unit)) as u64;

        let Sums { squares: all, water: all_water, weighted, .. } = &mut self.sums;
        all.note(squares, squares);
        all_water.note(water, squares);
        weighted.squares_scored += self.capacities.len() as u128;
        weighted.squared_water.note(squared, squares);
        weighted.water_by_squared += u128::from(water) * u128::from(squared);
        weighted.wet_cells.note(weight * wet_cells, squares);
        weighted.bodies.note(weight * bodies, squares);
        if let Some(patterns) = &mut self.patterns {
            patterns.end_draw(weight, squares);
        }
    }

    fn finish(mut self) -> Sums {
        self.sums.by_capacity = self.by_capacity.into_iter().collect();
        if let Some(patterns) = self.patterns {
            patterns.finish(&mut self.sums);
        }
        self.sums
    }
}
