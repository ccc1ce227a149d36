//! The census by sampling, for orders up to 32.
//!
//! There are two kinds of draw: [`walked`] for magic squares up to order 6, and [`weighted`] for
//! the rest. Either gives an unbiased count of the squares with any property. Draws are
//! independent, and their spread gives the standard error.

mod figures;
mod measure;
mod patterns;
mod sums;
#[cfg(test)]
mod tests;
mod walked;
mod weighted;

use std::ops::RangeInclusive;

pub use self::figures::{Estimate, PatternEstimate};
pub use self::measure::{Evidence, Measure};
pub(crate) use self::sums::Sums;
use self::walked::WalkedDraws;
pub(crate) use self::walked::weight;
use self::weighted::WeightedDraws;
use crate::enumerate::{self, Plan};
use crate::error::{Error, Result, refuse};
use crate::run::budget::Budget;
use crate::run::engine::Engine;
use crate::run::random::Random;
use crate::run::shard::Shard;
use crate::run::stopwatch::Stopwatch;
use crate::square::class::Class;

/// The highest order whose patterns are tallied. Order 7 has over four million.
pub(crate) const MAX_PATTERN_ORDER: usize = 6;

/// Whether this estimate's draws come from the census's walk, rather than with weights.
pub(crate) fn is_walked(class: Class, order: usize) -> bool {
    class == Class::Magic && order <= enumerate::MAX_ORDER
}

/// One thread's draws, of either kind.
trait Draws {
    /// Makes a draw, and adds it to the sums.
    fn draw(&mut self, random: &mut Random);
    fn finish(self) -> Sums;
}

/// A request to estimate the census of one class and order.
///
/// ```
/// use magicwater::{Budget, Class, Engine, Sampling};
///
/// let estimate = Sampling::new(5, Budget::Count(200), 1)?.run(&Engine::default())?;
/// let squares = estimate.squares;
/// assert!((squares.value - 275_305_224.0).abs() < 4.0 * squares.standard_error);
///
/// let sampling = Sampling::of_class(Class::SemiMagic, 10, Budget::Count(200), 1)?;
/// assert_eq!(sampling.run(&Engine::default())?.log10_squares.value.floor(), 115.0);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub(crate) class: Class,
    pub(crate) order: usize,
    pub(crate) budget: Budget,
    pub(crate) seed: u64,
}

impl Sampling {
    /// Two draws are the fewest that have a spread. The upper limit would take a core for years.
    pub(crate) const DRAWS: RangeInclusive<u64> = 2..=1_000_000_000_000;

    /// Sampling the magic squares of an order from 3 to 32, for a time or a number of draws. A
    /// number of draws and a seed fix the result.
    pub fn new(order: usize, budget: Budget, seed: u64) -> Result<Self> {
        Self::of_class(Class::Magic, order, budget, seed)
    }

    /// Like [`Sampling::new`], for magic, semi-magic or number squares.
    pub fn of_class(class: Class, order: usize, budget: Budget, seed: u64) -> Result<Self> {
        crate::weighted::check(class, order)?;
        if matches!(budget, Budget::Count(draws) if !Self::DRAWS.contains(&draws)) {
            refuse!(
                "the number of draws must be from 2, the fewest that give a standard error, \
                 to 10^12"
            );
        }
        Ok(Self { class, order, budget, seed })
    }

    /// Makes the draws and works out the estimates.
    ///
    /// If it is cancelled, it gives the estimate from the draws made by then, which is the very one
    /// that a budget of so many draws gives. With fewer than two, it gives [`Error::Cancelled`].
    pub fn run(self, engine: &Engine) -> Result<Estimate> {
        let sums = self.sums(engine, Shard::WHOLE, Sums::new(self.seed))?;
        if sums.draws < *Self::DRAWS.start() {
            return Err(Error::Cancelled);
        }
        Ok(Estimate::new(self.class, self.order, &sums))
    }

    /// Adds to a shard's first draws until the budget is spent or the job is cancelled. Either way,
    /// the sums then hold the shard's first draws again, with no gap.
    pub(crate) fn sums(self, engine: &Engine, shard: Shard, first: Sums) -> Result<Sums> {
        let Self { class, order, .. } = self;
        if is_walked(class, order) {
            let plan = Plan::new(order, class, engine.level());
            self.share_draws(engine, shard, first, || WalkedDraws::new(&plan))
        } else {
            let level = engine.level();
            self.share_draws(engine, shard, first, || WeightedDraws::new(order, class, level))
        }
    }

    fn share_draws<D: Draws>(
        self,
        engine: &Engine,
        shard: Shard,
        first: Sums,
        new_draws: impl Fn() -> D + Sync,
    ) -> Result<Sums> {
        let (count, timed) = match self.budget {
            Budget::Count(draws) => (draws, None),
            Budget::Time(time) => (*Self::DRAWS.end(), Some((Stopwatch::start()?, time))),
        };
        let (count, made) = (shard.share_of(count), first.draws);
        let by_thread = engine.share(count.saturating_sub(made), |mine| {
            let mut draws = new_draws();
            // A draw once taken is always made, or it would leave a gap.
            for nth in mine.map(|nth| made + nth) {
                draws.draw(&mut Random::new(self.seed, shard.item(nth)));
                let done = match timed {
                    Some((stopwatch, time)) => stopwatch.share_of(time),
                    None => nth as f64 / count as f64,
                };
                engine.report(done);
                if done >= 1.0 && nth + 1 >= *Self::DRAWS.start() {
                    break;
                }
            }
            draws.finish()
        })?;
        Ok(by_thread.into_iter().fold(first, Sums::join))
    }
}
