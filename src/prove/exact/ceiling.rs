//! Step 3's bound: every cell buys its own number.
//!
//! Take a price for each line, a cost u(v) for each number, and a weight w ≥ 0 for water. In any
//! square of the class,
//!
//! ```text
//! w × capacity = Σ u(v) - Σ price × total + w Σ size × level + Σ (worth × number - u(number))
//!                numbers  lines               bodies           cells
//! ```
//!
//! where a cell's worth is the prices of its lines, less w if it is wet. Giving each unknown its
//! best allowed value makes a *ceiling*. Any other value has a *loss*, and the left side is exactly
//! the ceiling less the losses. With w = 0, a negative ceiling says that there is no square at all.

use super::case::Case;
use super::outline::Outline;
use super::set::{highest, members};
use super::{Price, needed};

/// The weight of water, a price for each line, and a cost for each number from 0.
pub(in crate::prove) struct Prices {
    pub water: Price,
    pub lines: Vec<Price>,
    pub numbers: Vec<Price>,
}

/// A case's bound at some prices, in parts.
pub(in crate::prove) struct Ceiling {
    /// How much a square may lose, and still hold what is wanted.
    pub slack: i64,
    /// The worth of each cell.
    pub worths: Vec<i64>,
    weight: i64,
    costs: Vec<i64>,
    /// The most that each cell can earn.
    best: Vec<i64>,
}

impl Ceiling {
    /// Every unknown of the case must have a value.
    pub fn new(outline: &Outline, case: &Case, prices: &Prices, least: u16) -> Self {
        let (cells, levels) = case.allowed.split_at(outline.rules.cells);
        let weight = prices.water.parts().max(0);
        let mut worths = outline.worths(weight);
        let totals = outline.rules.add_prices(&prices.lines, &mut worths);
        let costs: Vec<_> = prices.numbers.iter().map(|cost| cost.parts()).collect();
        let best_of = |(&values, worth): (_, &i64)| {
            let earnings = members(values).map(|number| worth * number as i64 - costs[number]);
            earnings.max().expect("the cell has a value")
        };
        let best: Vec<_> = cells.iter().zip(&worths).map(best_of).collect();
        let bodies = outline.bodies.iter().zip(levels);
        let water: i64 = bodies.map(|(body, &values)| body.size * highest(values) as i64).sum();
        let bought: i64 = costs[1..=cells.len()].iter().sum();
        let ceiling = bought - totals + weight * water + best.iter().sum::<i64>();
        Self { slack: ceiling - needed(least, weight), worths, weight, costs, best }
    }

    /// What is lost by putting an allowed number in a cell.
    #[inline]
    pub fn loss(&self, cell: usize, number: usize) -> i64 {
        self.best[cell] - (self.worths[cell] * number as i64 - self.costs[number])
    }

    /// Strikes out each value that alone loses more than the slack: all of them, if it is negative.
    pub fn narrow(&self, outline: &Outline, case: &mut Case) {
        let cells = outline.rules.cells;
        for (unknown, values) in case.allowed.iter_mut().enumerate() {
            let top = highest(*values);
            for value in members(*values) {
                let loss = match unknown.checked_sub(cells) {
                    None => self.loss(unknown, value),
                    Some(body) => outline.bodies[body].size * (top - value) as i64 * self.weight,
                };
                if loss > self.slack {
                    *values ^= 1 << value;
                }
            }
        }
    }
}
