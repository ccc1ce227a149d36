//! The census by sampling, for order 6 and for checking against the exact orders.
//!
//! A draw walks the census's own steps, but after each keeps only every k-th child, from a random
//! start. Every square is then met with the same known probability, so a count divided by it is
//! unbiased. Draws are independent, and their spread gives the standard error.

mod figures;
mod sample;

use std::ops::RangeInclusive;

pub use self::figures::{Estimate, Evidence, Measure, PatternEstimate};
use self::sample::Sampler;
pub(crate) use self::sample::{Sample, weight};
use crate::enumerate::{MAX_ORDER, Plan};
use crate::error::{Error, Result, refuse};
use crate::run::budget::Budget;
use crate::run::engine::Engine;
use crate::run::shard::Shard;
use crate::run::stopwatch::Stopwatch;
use crate::square::class::Class;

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
    pub(crate) order: usize,
    pub(crate) budget: Budget,
    pub(crate) seed: u64,
}

impl Sampling {
    pub(crate) const ORDERS: RangeInclusive<usize> = 3..=MAX_ORDER;
    /// Two draws are the fewest that have a spread. The upper limit would take a core for years.
    pub(crate) const DRAWS: RangeInclusive<u64> = 2..=1_000_000_000_000;

    /// Sampling at an order from 3 to 6, for a time or a number of draws. A number of draws and a
    /// seed fix the result.
    pub fn new(order: usize, budget: Budget, seed: u64) -> Result<Self> {
        Self::check_order(order)?;
        if matches!(budget, Budget::Count(draws) if !Self::DRAWS.contains(&draws)) {
            refuse!(
                "the number of draws must be from 2, the fewest that give a standard error, \
                 to 10^12"
            );
        }
        Ok(Self { order, budget, seed })
    }

    pub(crate) fn check_order(order: usize) -> Result<()> {
        let why = match order {
            _ if Self::ORDERS.contains(&order) => return Ok(()),
            0..=2 => "smaller squares have no interior",
            _ => "larger squares have too many series to sift",
        };
        Err(Error::Order { order, reason: format!("estimates are for orders 3 to 6; {why}") })
    }

    /// Makes the draws and works out the estimates.
    ///
    /// If it is cancelled, it gives the estimate from the draws made by then, which is the very one
    /// that a budget of so many draws gives. With fewer than two, it gives [`Error::Cancelled`].
    pub fn run(self, engine: &Engine) -> Result<Estimate> {
        let sample = self.sample(engine, Shard::WHOLE, Sample::new(self.seed))?;
        if sample.draws < *Self::DRAWS.start() {
            return Err(Error::Cancelled);
        }
        Ok(Estimate::new(self.order, &sample))
    }

    /// Adds to a shard's first draws until the budget is spent or the job is cancelled. Either way,
    /// the sample then holds the shard's first draws again, with no gap.
    pub(crate) fn sample(self, engine: &Engine, shard: Shard, first: Sample) -> Result<Sample> {
        let plan = Plan::new(self.order, Class::Magic, engine.level());
        let (draws, timed) = match self.budget {
            Budget::Count(draws) => (draws, None),
            Budget::Time(time) => (*Self::DRAWS.end(), Some((Stopwatch::start()?, time))),
        };
        let (draws, made) = (shard.share_of(draws), first.draws);
        let samples = engine.share(draws.saturating_sub(made), |mine| {
            let mut sampler = Sampler::new(&plan, self.seed);
            // A draw once taken is always made, or it would leave a gap.
            for nth in mine.map(|nth| made + nth) {
                sampler.draw(shard.item(nth));
                let done = match timed {
                    Some((stopwatch, time)) => stopwatch.share_of(time),
                    None => nth as f64 / draws as f64,
                };
                engine.report(done);
                if done >= 1.0 && nth + 1 >= *Self::DRAWS.start() {
                    break;
                }
            }
            sampler.finish()
        })?;
        Ok(samples.into_iter().fold(first, Sample::join))
    }
}
