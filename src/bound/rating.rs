//! The rating of a shape and an order of walls: the least, over all prices, of its best placing.
//!
//! ```text
//! value(p) = max over placings x of  promise(x) + p · excess(x)
//! rating   = min over prices p of  value(p)
//! ```
//!
//! A square of the class has no excess, so if its levels come in this order, it promises no more
//! than any value(p). With another order of walls it may promise more, so a rating does not bound
//! all the squares of a shape. For paired squares it is only a guide, since it assumes that every
//! wall that can be high is.
//!
//! By duality, the rating is the greatest mean promise of a mixture of placings whose mean excess
//! is 0. `docs/search.md` works through an example.
//!
//! Each placing is a plane that touches value(p) from below. So the rating lies between the least
//! value seen, and the lowest point above all planes so far (Kelley's cutting planes). That point
//! jumps about, so the next prices are tried only part of the way there from the best yet.

use super::placing::Placing;
use super::simplex::{Simplex, dot};

/// How far from their start the prices may go. A shape that wants more is hopeless.
pub(super) const REACH: f64 = 3.0;
/// The least stride, which is the share of the way that the next prices go. A success doubles the
/// stride, and a failure shrinks it.
const LEAST_STRIDE: f64 = 0.02;
const SHRINKING: f64 = 0.8;

/// Work is counted in nanoseconds of a notional machine, so that it is the same on all real ones.
const WORK_PER_LOT: u64 = 20;
const MULTIPLICATIONS_PER_WORK: u64 = 2;
/// A rating ends after this much, with the least value seen, so that a search never stalls.
const MOST_WORK: u64 = 10_000_000;

/// Rates placings, reusing its memory.
#[derive(Default)]
pub(crate) struct Rater {
    simplex: Simplex,
    excess: Vec<f64>,
    next_prices: Vec<f64>,
    /// The work of all its ratings.
    pub work: u64,
}

impl Rater {
    /// Moves `prices` to their best, and returns their value, at most `tolerance` above the rating.
    /// It gives up as soon as a value is under `floor`.
    pub fn rate(
        &mut self,
        placing: &mut Placing,
        prices: &mut [f64],
        floor: f64,
        tolerance: f64,
    ) -> f64 {
        let (work_limit, pricing) = (self.work + MOST_WORK, WORK_PER_LOT * placing.lots() as u64);
        self.excess.resize(prices.len(), 0.0);
        self.work += pricing;
        let promise = placing.price(prices, &mut self.excess);
        let mut least = promise + dot(prices, &self.excess);
        if least < floor {
            return least;
        }
        self.simplex.start(prices, REACH, promise, &self.excess);
        let mut stride = LEAST_STRIDE;
        while least - self.simplex.height() > tolerance && self.work < work_limit {
            let ends = prices.iter().zip(self.simplex.prices());
            self.next_prices.clear();
            self.next_prices.extend(ends.map(|(best, lowest)| best + stride * (lowest - best)));
            self.work += pricing;
            let promise = placing.price(&self.next_prices, &mut self.excess);
            let value = promise + dot(&self.next_prices, &self.excess);
            if value < least {
                (least, stride) = (value, (2.0 * stride).min(1.0));
                prices.copy_from_slice(&self.next_prices);
            } else {
                stride = (SHRINKING * stride).max(LEAST_STRIDE);
            }
            if least < floor {
                break;
            }
            let multiplications = self.simplex.add_plane(promise, &self.excess);
            self.work += multiplications as u64 / MULTIPLICATIONS_PER_WORK;
        }
        least
    }
}
