//! Exact answers past the census, by branch and bound: the greatest capacity, the squares that hold
//! it, and which patterns occur. `docs/proofs.md` has the argument.
//!
//! | part | job |
//! |---|---|
//! | `exact/` | Every prune, in whole numbers. A proof rests on this. |
//! | `hints/` | Prices and choices, in floating point. They affect only the speed. |
//! | `rankings`, `tree`, `sweep` | The branching, which must only lose no case. |
//! | `maximum`, `top`, `occurrence` | The three questions. |

mod exact;
mod hints;
pub(crate) mod maximum;
pub(crate) mod occurrence;
mod rankings;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod top;
pub(crate) mod tree;

use std::fmt;

use self::exact::MAX_ORDER;
use self::exact::masks::Masks;
use self::exact::outline::{Outline, Rules};
use crate::error::{Error, Result, refuse};
use crate::pattern::Pattern;
use crate::run::engine::Engine;
use crate::run::shard::Shard;
use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::water::Water;

/// Settles questions about all the squares of one class and order, without walking them.
///
/// It displays as the name of its folder, such as `magic-7-proof`.
///
/// ```
/// use magicwater::{Class, Engine, Prover};
///
/// let maximum = Prover::new(7, Class::Magic)?.maximum(&Engine::default())?;
/// assert_eq!((maximum.capacity, maximum.bound), (418, 418));
/// # Ok::<(), magicwater::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prover {
    order: usize,
    class: Class,
}

impl Prover {
    /// A prover for magic, semi-magic or number squares up to order 9, or associative ones up
    /// to order 8.
    pub fn new(order: usize, class: Class) -> Result<Self> {
        let last = match class {
            Class::Magic | Class::SemiMagic | Class::Number => MAX_ORDER,
            Class::Associative => 8,
            // Their squares are too sparse for a bound on averages to find them or rule them out.
            _ => refuse!(
                "proofs are for magic, semi-magic, associative and number squares; {class} squares \
                 have a census up to order 5"
            ),
        };
        if order < 3 {
            refuse!("order {order} is not supported: smaller squares than 3 x 3 have no interior");
        }
        class.check_order(order)?;
        if order > last {
            refuse!(
                "order {order} is out of reach: proofs for {class} squares go up to order {last}; \
                 `search` finds good squares beyond"
            );
        }
        Ok(Self { order, class })
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let classes = Class::ALL.into_iter().chain([Class::Number]);
        classes.flat_map(|class| (3..=MAX_ORDER).flat_map(move |order| Self::new(order, class)))
    }

    /// The order.
    pub fn order(self) -> usize {
        self.order
    }

    /// The class.
    pub fn class(self) -> Class {
        self.class
    }

    /// Whether the greatest capacity takes far more than a second or two.
    pub(crate) fn is_slow(self) -> bool {
        self.order >= if self.class == Class::Associative { 7 } else { MAX_ORDER }
    }

    fn rules(self) -> Rules {
        Rules::new(self.class, self.order)
    }

    /// The pattern and capacity of a square, found by code that the proofs do not use.
    fn judge(self, square: &Grid) -> (Pattern, u16) {
        assert_eq!(self.class.faults(square).next(), None, "a square must be of its class");
        let water = Water::on(square);
        (water.pattern().expect("these orders have patterns"), water.capacity() as u16)
    }
}

impl fmt::Display for Prover {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}-proof", self.class, self.order)
    }
}

/// Steps 1 and 2: the only patterns, among a shard's, that might hold `least`.
fn candidates(engine: &Engine, rules: &Rules, least: u16, shard: Shard) -> Result<Vec<Pattern>> {
    /// Tasks take microseconds, so progress is reported only now and then.
    const TASKS_PER_REPORT: u64 = 64;
    let masks = Masks::new(rules);
    let tasks = shard.share_of(masks.tasks());
    let found = engine.share(tasks, |mine| {
        let mut found = Vec::new();
        for nth in mine {
            if nth % TASKS_PER_REPORT == 0 {
                engine.report(nth as f64 / tasks as f64);
            }
            let patterns = masks.walk(engine.level(), shard.item(nth), least).into_iter();
            let patterns = patterns.take_while(|_| !engine.is_cancelled());
            found
                .extend(patterns.filter(|&p| rankings::might_hold(&Outline::new(rules, p), least)));
        }
        found
    })?;
    if engine.is_cancelled() {
        return Err(Error::Cancelled);
    }
    let mut found = found.concat();
    found.sort_unstable();
    Ok(found)
}
