//! The exact census: every square of a class, tallied by pattern and capacity.

mod details;
mod filter;
mod list;
mod list_text;
mod tally;

use std::collections::BTreeMap;
use std::fmt;

pub(crate) use self::details::Details;
pub use self::filter::Filter;
pub use self::list::{Batch, Listed, frenicle_index};
use self::tally::Tally;
use crate::enumerate::{Plan, Scored, Walk};
use crate::error::{Error, Result, refuse};
use crate::pattern::{Pattern, Patterns};
use crate::run::engine::Engine;
use crate::run::shard::Shard;
use crate::square::class::Class;
use crate::stats::distribution::Distribution;

/// The squares of one class and order, each counted once up to rotation and reflection.
///
/// It displays as the name of its folder, such as `magic-5`.
///
/// ```
/// use magicwater::{Class, Engine, Job};
///
/// let census = Job::new(4, Class::Magic)?.census(&Engine::default())?;
/// assert_eq!(census.squares(), 880);
/// assert_eq!(census.capacities()[0], 137);
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Job {
    order: usize,
    class: Class,
}

impl Job {
    /// The highest order that has a census. Past it, lists come from a [`Prover`](crate::Prover).
    pub const MAX_ORDER: usize = 5;

    /// The squares of a class at order 3, 4 or 5.
    pub fn new(order: usize, class: Class) -> Result<Self> {
        if class == Class::Number {
            refuse!("number squares have no census: there are 2.6e12 of order 4 already");
        }
        let why = match (order, class) {
            (3..=Self::MAX_ORDER, _) => return Ok(Self { order, class }),
            (0..=2, _) => "smaller squares have no interior",
            (6, Class::Magic) => {
                "order 6 has about 1.8e19 magic squares, which `estimate 6` samples"
            }
            (_, Class::Associative | Class::Pandiagonal | Class::Ultramagic) if order % 4 == 2 => {
                &format!("at orders 6, 10, 14 and so on there are no {class} squares at all")
            }
            (_, Class::Magic | Class::SemiMagic) => {
                &format!("larger orders have far too many {class} squares to walk")
            }
            _ => &format!("{class} squares are sifted from the magic ones, which are too many"),
        };
        let reason = format!("every square can be walked at orders 3, 4 and 5 only; {why}");
        Err(Error::Order { order, reason })
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (3..=5).flat_map(|order| Class::ALL.map(|class| Self { order, class }))
    }

    /// The order.
    pub fn order(self) -> usize {
        self.order
    }

    /// The class.
    pub fn class(self) -> Class {
        self.class
    }

    /// Whether it takes minutes rather than a second or so.
    pub(crate) fn is_slow(self) -> bool {
        self.order == 5 && self.class == Class::SemiMagic
    }

    /// Walks every square and tallies its water.
    pub fn census(self, engine: &Engine) -> Result<Census> {
        self.tally(engine, Shard::WHOLE)
    }

    /// The census of one shard's squares alone. The counts of all the shards add up to the whole.
    pub fn tally(self, engine: &Engine, shard: Shard) -> Result<Census> {
        let mut joint = BTreeMap::new();
        for tally in self.walk(engine, shard, Tally::new, Tally::add)? {
            for (mask, capacity, squares) in tally.into_counts() {
                *joint.entry((Pattern::of_mask(self.order, mask.into()), capacity)).or_default() +=
                    squares;
            }
        }
        Ok(Census::new(self, joint))
    }

    /// Shows every square of a shard to one of the threads' private states, and returns those.
    fn walk<T: Send>(
        self,
        engine: &Engine,
        shard: Shard,
        start: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &Scored) + Sync,
    ) -> Result<Vec<T>> {
        let plan = Plan::new(self.order, self.class, engine.level());
        let tasks = plan.tasks();
        let count = shard.share_of(tasks.len() as u64);
        let states = engine.share(count, |mine| {
            let (mut walk, mut state) = (Walk::new(&plan), start());
            let visit = &mut |scored: &Scored| add(&mut state, scored);
            for nth in mine {
                engine.report(nth as f64 / count as f64);
                walk.task(tasks[shard.item(nth) as usize], visit);
            }
            walk.finish(visit);
            state
        })?;
        if engine.is_cancelled() { Err(Error::Cancelled) } else { Ok(states) }
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.class, self.order)
    }
}

/// How many squares have each pattern and capacity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    job: Job,
    joint: BTreeMap<(Pattern, usize), u64>,
}

impl Census {
    pub(crate) fn new(job: Job, joint: BTreeMap<(Pattern, usize), u64>) -> Self {
        Self { job, joint }
    }

    /// Which squares were walked.
    pub fn job(&self) -> Job {
        self.job
    }

    /// The number of squares.
    pub fn squares(&self) -> u64 {
        self.joint.values().sum()
    }

    /// Each pattern and capacity that occur together, with the number of squares, in that order.
    pub fn joint(&self) -> impl Iterator<Item = (Pattern, usize, u64)> {
        self.joint.iter().map(|(&(pattern, capacity), &squares)| (pattern, capacity, squares))
    }

    /// The number of squares of each capacity, from 0 to the maximum.
    pub fn capacities(&self) -> Vec<u64> {
        by_capacity(self.joint.iter())
    }

    /// The statistics of the capacities, unless there are no squares.
    pub fn distribution(&self) -> Option<Distribution> {
        distribution(self.joint.iter())
    }

    /// Every possible pattern by label, with the capacities of its squares if it has any.
    pub fn patterns(&self) -> impl Iterator<Item = (Pattern, Option<Distribution>)> {
        Patterns::new(self.job.order).map(|pattern| {
            (pattern, distribution(self.joint.range((pattern, 0)..(pattern, usize::MAX))))
        })
    }

    /// How many of the possible patterns occur.
    pub fn patterns_found(&self) -> usize {
        self.patterns().filter(|(_, capacities)| capacities.is_some()).count()
    }
}

/// A pattern and a capacity, with their number of squares.
type Count<'a> = (&'a (Pattern, usize), &'a u64);

fn by_capacity<'a>(cells: impl Iterator<Item = Count<'a>>) -> Vec<u64> {
    let mut counts = Vec::new();
    for (&(_, capacity), squares) in cells {
        counts.resize(counts.len().max(capacity + 1), 0);
        counts[capacity] += squares;
    }
    counts
}

fn distribution<'a>(cells: impl Iterator<Item = Count<'a>>) -> Option<Distribution> {
    Distribution::new(by_capacity(cells).into_iter().map(|squares| squares as f64))
}
