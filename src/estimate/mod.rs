//! The census by sampling, for order 6 and for checking against the exact orders.
//!
//! A draw walks the census's own steps, but after each keeps only every k-th child, from a random
//! start. Every square is then met with the same known probability, so a count divided by it is
//! unbiased. Draws are independent, and their spread gives the standard error.

mod sample;
mod tables;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use self::sample::{Sample, Sampler};
pub use self::tables::{Estimate, Measure, PatternEstimate};
use crate::enumerate::{MAX_ORDER, Plan};
use crate::error::{Result, refuse};
use crate::run::budget::Budget;
use crate::run::engine::Engine;
use crate::run::shard::{Part, Shard};
use crate::square::class::Class;
use crate::store::files;

/// A request to estimate the census of the magic squares of one order.
///
/// ```
/// use magicwater::{Budget, Engine, Sampling};
///
/// let estimate = Sampling::new(5, Budget::Count(200), 1)?.run(&Engine::default())?;
/// let squares = estimate.squares;
/// assert!((squares.value - 275_305_224.0).abs() < 4.0 * squares.standard_error);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    order: usize,
    budget: Budget,
    seed: u64,
}

impl Sampling {
    pub(crate) const ORDERS: RangeInclusive<usize> = 3..=MAX_ORDER;
    /// Two draws are the fewest that have a spread. The upper limit would take a core for years.
    const DRAWS: RangeInclusive<u64> = 2..=1_000_000_000_000;

    /// Sampling at an order from 3 to 6, for a time or a number of draws. A number of draws and a
    /// seed fix the result.
    pub fn new(order: usize, budget: Budget, seed: u64) -> Result<Self> {
        if !Self::ORDERS.contains(&order) {
            refuse!(
                "order {order} is not supported: estimates are for orders 3 to 6; smaller squares have no interior, and larger ones too many series to sift"
            );
        }
        if matches!(budget, Budget::Count(draws) if !Self::DRAWS.contains(&draws)) {
            refuse!(
                "the number of draws must be from 2, the fewest that give a standard error, to 10^12"
            );
        }
        Ok(Self { order, budget, seed })
    }

    pub(crate) fn folder_name(order: usize) -> String {
        format!("magic-{order}-estimate")
    }

    /// Makes sure, before the work, that the tables could be written under `out`.
    pub fn check_writable(self, out: &Path) -> Result<()> {
        Estimate::paths(self.order, out).iter().try_for_each(|path| files::check_writable(path))
    }

    /// Makes the draws and works out the estimates.
    pub fn run(self, engine: &Engine) -> Result<Estimate> {
        Ok(Estimate::new(self.order, &self.sample(engine, Shard::WHOLE)?))
    }

    /// Makes one shard of the draws, and writes its part under `out` for [`merge`](crate::merge) to
    /// find. Returns the part's path.
    pub fn write_shard(self, engine: &Engine, shard: Shard, out: &Path) -> Result<PathBuf> {
        let name = Self::folder_name(self.order);
        files::check_writable(&shard.path(out, &name))?;
        let budget = match self.budget {
            Budget::Count(draws) => format!("--draws {draws}"),
            Budget::Time(time) => format!("--seconds {}", time.as_secs_f64()),
        };
        let job = format!("estimate {} {budget} --seed {}", self.order, self.seed);
        Part::write(out, name, job, shard, &self.sample(engine, shard)?)
    }

    fn sample(self, engine: &Engine, shard: Shard) -> Result<Sample> {
        let plan = Plan::new(self.order, Class::Magic, engine.level());
        let draws = shard.share_of(if let Budget::Count(draws) = self.budget {
            draws
        } else {
            *Self::DRAWS.end()
        });
        let start = Instant::now();
        let samples = engine.share(draws, |mine| {
            let mut sampler = Sampler::new(&plan, self.seed);
            // A draw once taken is always made, so that the draws made are the first ones.
            for nth in mine {
                sampler.draw(shard.item(nth));
                let done = match self.budget {
                    Budget::Count(_) => nth as f64 / draws as f64,
                    Budget::Time(time) => start.elapsed().div_duration_f64(time).min(1.0),
                };
                engine.report(done);
                if done >= 1.0 && nth > 0 {
                    break;
                }
            }
            sampler.finish()
        })?;
        Ok(samples.into_iter().fold(Sample::new(self.seed), Sample::join))
    }
}

impl Estimate {
    pub(crate) fn join(order: usize, parts: &[Part]) -> Result<Self> {
        let first = parts[0].counts()?;
        let sample = parts[1..]
            .iter()
            .try_fold(first, |sample: Sample, part| part.counts().map(|more| sample.join(more)))?;
        Ok(Self::new(order, &sample))
    }
}
