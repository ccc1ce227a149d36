//! The search for magic squares that hold much water.
//!
//! The wet/dry shape decides the score. So shapes are searched first, rated by a linear programme
//! that allows for the magic condition, and only the best are filled with numbers. `docs/search.md`
//! has the method.

mod construct;
mod filling;
mod moves;
mod planner;
mod shapes;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use self::filling::Filling;
use self::planner::{Campaign, Finding, Kind, STEPS_PER_MOVE, SWAPS_PER_STEP, Trial};
use self::shapes::Sculptor;
use crate::bound::prices::Zones;
use crate::error::{Result, refuse};
use crate::run::budget::Budget;
use crate::run::engine::Engine;
use crate::square::check::faults;
use crate::square::grid::Grid;

/// The share of the budget after which promising shapes are filled rather than new ones sought.
const CLOSING: f64 = 0.9;
/// In a search bounded by steps, the trials that are planned at once and run side by side.
const ROUND: usize = 8;

/// A search for a magic square of great capacity.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use magicwater::{Budget, Engine, Search, Water};
///
/// let search = Search::new(6, Budget::Count(200_000), 1)?;
/// let best = search.run(&Engine::default(), &AtomicBool::new(false), |_, _| Ok(()))?;
/// assert_eq!(magicwater::faults(&best).count(), 0);
/// assert!(Water::on(&best).capacity() > 180);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    order: usize,
    budget: Budget,
    seed: u64,
    start: Option<Grid>,
}

impl Search {
    /// A row of a shape is one machine word.
    const ORDERS: RangeInclusive<usize> = 3..=64;

    /// A search at an order from 3 to 64, for a time or a number of steps. A step is about a
    /// microsecond's work. A number of steps and a seed fix the result.
    pub fn new(order: usize, budget: Budget, seed: u64) -> Result<Self> {
        if !Self::ORDERS.contains(&order) {
            refuse!("order {order} is not supported: the search is for orders 3 to 64");
        }
        Ok(Self { order, budget, seed, start: None })
    }

    /// Starts from a magic square of the search's order. The result then holds no less.
    pub fn starting_from(self, square: Grid) -> Result<Self> {
        if let Some(fault) = faults(&square).next() {
            refuse!("the square to start from is not magic: {fault}");
        }
        if square.columns() != self.order {
            refuse!(
                "the square to start from is of order {}, not {}",
                square.columns(),
                self.order
            );
        }
        Ok(Self { start: Some(square), ..self })
    }

    /// Searches until the budget is spent or `stop` is set, and returns the best square.
    ///
    /// `improved` gets the first square and each better one, with its capacity. All have passed
    /// [`faults`]. If it fails, the search ends with its error.
    pub fn run(
        &self,
        engine: &Engine,
        stop: &AtomicBool,
        mut improved: impl FnMut(&Grid, u128) -> Result<()> + Send,
    ) -> Result<Grid> {
        let start = self.start.clone().unwrap_or_else(|| construct::magic_square(self.order));
        assert_eq!(faults(&start).next(), None, "the classical constructions are magic");
        let mut campaign = Campaign::new(self.seed, start, self.start.is_some());
        improved(&campaign.best, campaign.capacity)?;
        let record = |campaign: &mut Campaign, finding| {
            if campaign.record(finding) {
                improved(&campaign.best, campaign.capacity)
            } else {
                Ok(())
            }
        };
        let workshop = Workshop::new(self.order, engine, stop);
        match self.budget {
            // There is only one square of order 3.
            _ if self.order == 3 => {}
            Budget::Count(steps) => workshop.for_steps(steps, &mut campaign, record)?,
            Budget::Time(time) => workshop.for_time(time, &mut campaign, record)?,
        }
        Ok(campaign.best)
    }
}

/// Runs the trials of one search.
struct Workshop<'a> {
    engine: &'a Engine,
    stop: &'a AtomicBool,
    /// Prices on the two outer lines of each side, which are nearly always the ones that bind.
    quick: Zones,
    /// Prices on all lines or, where that would be slow and they are all but free, on five a side.
    thorough: Zones,
}

impl<'a> Workshop<'a> {
    fn new(order: usize, engine: &'a Engine, stop: &'a AtomicBool) -> Self {
        let depth = if order <= 16 { order } else { 5 };
        Self { engine, stop, quick: Zones::new(order, 2), thorough: Zones::new(order, depth) }
    }

    /// Runs trials in rounds, and records them in a fixed order, so that threads change nothing.
    fn for_steps(
        &self,
        steps: u64,
        campaign: &mut Campaign,
        mut record: impl FnMut(&mut Campaign, Finding) -> Result<()>,
    ) -> Result<()> {
        let (pool, mut left) = (self.engine.pool()?, steps);
        let stopped = || self.stop.load(Ordering::Relaxed);
        while left > 0 && !stopped() {
            let done = 1.0 - left as f64 / steps as f64;
            self.engine.report(done);
            let mut trials: Vec<_> = (0..ROUND).map(|_| campaign.plan(done > CLOSING)).collect();
            for trial in &mut trials {
                trial.steps = trial.steps.min(left);
                left -= trial.steps;
            }
            let findings: Vec<_> = pool.install(|| {
                trials.into_par_iter().map(|trial| self.run(trial, &stopped)).collect()
            });
            findings.into_iter().try_for_each(|finding| record(campaign, finding))?;
        }
        Ok(())
    }

    /// Gives each thread its next trial as soon as it is free.
    fn for_time(
        &self,
        time: Duration,
        campaign: &mut Campaign,
        record: impl FnMut(&mut Campaign, Finding) -> Result<()> + Send,
    ) -> Result<()> {
        let (shared, failed, began) =
            (Mutex::new((campaign, record)), AtomicBool::new(false), Instant::now());
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let done = || began.elapsed().div_duration_f64(time).min(1.0);
        let stopped =
            || self.stop.load(Ordering::Relaxed) || failed.load(Ordering::Relaxed) || done() >= 1.0;
        let results = self.engine.pool()?.broadcast(|_| {
            while !stopped() {
                self.engine.report(done());
                let trial = lock().0.plan(done() > CLOSING);
                let finding = self.run(trial, &stopped);
                let (campaign, record) = &mut *lock();
                record(campaign, finding).inspect_err(|_| failed.store(true, Ordering::Relaxed))?;
            }
            Ok(())
        });
        results.into_iter().collect()
    }

    fn run(&self, Trial { kind, steps, mut random }: Trial, stop: &dyn Fn() -> bool) -> Finding {
        match kind {
            Kind::Sculpt { start, heat, parent } => {
                let sculptor = Sculptor::new(&self.quick, &self.thorough, stop);
                Finding::Shape {
                    rated: sculptor.anneal(start, heat, steps / STEPS_PER_MOVE, &mut random),
                    parent,
                }
            }
            Kind::Fill(rated) => {
                let mut filling = Filling::new(&self.thorough, &rated, &mut random);
                Finding::Square(filling.anneal(steps * SWAPS_PER_STEP, &mut random, stop))
            }
        }
    }
}
