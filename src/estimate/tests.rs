//! The error bars of weighted draws, against every exact figure that there is. Magic squares are
//! drawn with weights here even at the orders where an estimate would use the walk.
//!
//! `SEEDS=600 cargo test --lib coverage -- --nocapture` gives the figures in `docs/sampling.md`.

use std::collections::BTreeMap;

use super::*;
use crate::pattern::Pattern;

/// For each kind of figure, the 95% intervals that covered the exact value, and all of them.
#[derive(Default)]
struct Coverage(BTreeMap<&'static str, (u32, u32)>);

impl Coverage {
    /// A figure that is marked as resting on few draws makes no promise, and is left out.
    fn judge(&mut self, kind: &'static str, measure: Measure, exact: f64) {
        if measure.status() == Evidence::Enough {
            let (covered, all) = self.0.entry(kind).or_default();
            *covered += u32::from((measure.value - exact).abs() <= 1.96 * measure.standard_error);
            *all += 1;
        }
    }

    /// Each kind must be covered 95 times in 100, to within what so many seeds can tell.
    fn check(&self, job: &str, kinds: usize) {
        let shares =
            self.0.iter().map(|(kind, &(covered, all))| (kind, covered as f64 / all as f64));
        let shares: BTreeMap<_, _> = shares.collect();
        println!("{job}: {shares:.3?}");
        // So few draws have a skewed mean, which costs about two points.
        let slack = 0.02 + 3.0 * (0.95 * 0.05 / seeds() as f64).sqrt();
        assert!(shares.len() == kinds && shares.values().all(|share| (share - 0.95).abs() < slack));
    }
}

fn seeds() -> u64 {
    std::env::var("SEEDS").map_or(100, |seeds| seeds.parse().unwrap())
}

/// An estimate for each seed, from so few draws that heavy tails would show.
fn estimates(class: Class, order: usize, draws: u64) -> impl Iterator<Item = Estimate> {
    let engine = Engine::default().with_threads(1).unwrap();
    (0..seeds()).map(move |seed| {
        let sampling = Sampling::of_class(class, order, Budget::Count(draws), seed).unwrap();
        let new_draws = || WeightedDraws::new(order, class, engine.level());
        let sums = sampling.share_draws(&engine, Shard::WHOLE, Sums::new(seed), new_draws).unwrap();
        Estimate::from_draws(false, class, order, &sums)
    })
}

/// The committed census, as rows of pattern, capacity and squares.
fn census(class: Class, order: usize) -> Vec<(Pattern, f64, f64)> {
    let path = format!("{}/reports/{class}-{order}/joint.csv", env!("CARGO_MANIFEST_DIR"));
    let rows = csv::Reader::from_path(path).unwrap().into_deserialize().map(Result::unwrap);
    let pattern = |number: u16| Pattern::of_mask(order, number.into());
    rows.map(|(number, capacity, squares)| (pattern(number), capacity, squares)).collect()
}

#[test]
fn coverage_of_the_censuses_of_orders_4_and_5() {
    let (magic, semi_magic) = (Class::Magic, Class::SemiMagic);
    for (class, order, draws) in
        [(magic, 4, 400), (magic, 5, 200), (semi_magic, 4, 200), (semi_magic, 5, 100)]
    {
        let census = census(class, order);
        let sum = |of: &dyn Fn(Pattern, f64) -> f64| -> f64 {
            census.iter().map(|&(pattern, capacity, squares)| squares * of(pattern, capacity)).sum()
        };
        let total = sum(&|_, _| 1.0);
        let mean = sum(&|_, capacity| capacity) / total;
        let spread = (sum(&|_, capacity| (capacity - mean).powi(2)) / total).sqrt();
        let dry = sum(&|_, capacity| f64::from(capacity == 0.0)) / total;
        let wet_cells = sum(&|pattern, _| pattern.wet_cells().into()) / total;
        let bodies = sum(&|pattern, _| pattern.bodies().0 as f64) / total;

        let mut coverage = Coverage::default();
        for estimate in estimates(class, order, draws) {
            coverage.judge("count", estimate.squares, total);
            coverage.judge("mean", estimate.mean_capacity, mean);
            coverage.judge("spread", estimate.standard_deviation.unwrap(), spread);
            coverage.judge("dry share", estimate.dry_share, dry);
            coverage.judge("wet cells", estimate.mean_wet_cells.unwrap(), wet_cells);
            coverage.judge("bodies", estimate.mean_bodies.unwrap(), bodies);
            for (&squares, own) in estimate.capacities.iter().zip(0..) {
                let exact = sum(&|_, capacity| f64::from(capacity == f64::from(own)));
                coverage.judge("capacities", squares, exact);
            }
            for row in &estimate.patterns {
                let exact = sum(&|pattern, _| f64::from(pattern == row.pattern));
                coverage.judge("patterns", row.squares, exact);
            }
        }
        coverage.check(&format!("{class} {order}"), 8);
    }
}

#[test]
fn coverage_of_the_counts_of_order_6() {
    let counts = [
        (Class::Magic, 17_753_889_197_660_635_632.0),
        (Class::SemiMagic, 94_590_660_245_399_996_601_600.0),
    ];
    for (class, count) in counts {
        let mut coverage = Coverage::default();
        for estimate in estimates(class, 6, 100) {
            coverage.judge("count", estimate.squares, count);
        }
        coverage.check(&format!("{class} 6"), 1);
    }
}
