//! Estimates with their standard errors.

use std::fmt;

use super::sample::{Moments, Sample, weight};
use crate::pattern::{Pattern, Patterns};
use crate::square::grid::Grid;
use crate::stats::distribution::Distribution;

/// How far a [`Measure`] can be trusted. It displays as `not seen`, `few draws` or `ok`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Evidence {
    /// No draw met such a square.
    NotSeen,
    /// Fewer than [`Measure::FEW_DRAWS`] did.
    FewDraws,
    /// Enough did for the standard error to hold.
    Enough,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::NotSeen => "not seen",
            Self::FewDraws => "few draws",
            Self::Enough => "ok",
        })
    }
}

/// An estimated quantity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measure {
    /// The estimate. It is 0 for what was not seen, which need not be impossible.
    pub value: f64,
    /// One standard error.
    pub standard_error: f64,
    /// The draws that met such a square.
    pub draws: u64,
}

impl Measure {
    /// An error bar that rests on fewer draws than this is not to be trusted.
    pub const FEW_DRAWS: u64 = 30;

    /// How far it can be trusted.
    pub fn status(self) -> Evidence {
        match self.draws {
            0 => Evidence::NotSeen,
            1..Self::FEW_DRAWS => Evidence::FewDraws,
            _ => Evidence::Enough,
        }
    }

    /// The mean over the draws of a count, scaled up.
    fn total(moments: Moments, draws: u64, weight: f64) -> Self {
        let (sum, n) = (moments.sum as f64, draws as f64);
        let variance = (moments.sum_of_squares as f64 - sum * sum / n).max(0.0) / (n - 1.0);
        Self {
            value: weight * sum / n,
            standard_error: weight * (variance / n).sqrt(),
            draws: moments.draws,
        }
    }

    /// A count per square, with its error by the delta method.
    fn ratio(moments: Moments, squares: Moments, draws: u64) -> Self {
        let (total, n) = ((squares.sum as f64).max(1.0), draws as f64);
        let value = moments.sum as f64 / total;
        let residuals = moments.sum_of_squares as f64
            - 2.0 * value * moments.sum_of_products as f64
            + value * value * squares.sum_of_squares as f64;
        Self {
            value,
            standard_error: (residuals.max(0.0) * n / (n - 1.0)).sqrt() / total,
            draws: moments.draws,
        }
    }
}

/// The squares of one pattern.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatternEstimate {
    /// The pattern.
    pub pattern: Pattern,
    /// How many squares have it.
    pub squares: Measure,
    /// The highest-holding square that was met with it, in Frénicle standard form.
    pub example: Option<Grid>,
}

/// The census of one order, estimated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The order.
    pub order: usize,
    /// The seed of the draws.
    pub seed: u64,
    /// The number of draws.
    pub draws: u64,
    /// How many squares the draws met.
    pub squares_scored: u128,
    /// The number of squares.
    pub squares: Measure,
    /// Their mean capacity.
    pub mean_capacity: Measure,
    /// The share of them that hold nothing.
    pub dry_share: Measure,
    /// The squares of each capacity, from 0 to the greatest seen.
    pub capacities: Vec<Measure>,
    /// Every possible pattern, by label.
    pub patterns: Vec<PatternEstimate>,
}

impl Estimate {
    pub(crate) fn new(order: usize, sample: &Sample) -> Self {
        let total = |moments: Option<&Moments>| {
            Measure::total(moments.copied().unwrap_or_default(), sample.draws, weight(order))
        };
        let ratio = |moments| Measure::ratio(moments, sample.squares, sample.draws);
        let greatest = sample.by_capacity.keys().max().copied().unwrap_or(0);
        let pattern = |pattern: Pattern| {
            let number = pattern.number() as u16;
            let example = sample.examples.get(&number).map(|(_, square)| Grid::square(square));
            PatternEstimate { pattern, squares: total(sample.by_pattern.get(&number)), example }
        };
        Self {
            order,
            seed: sample.seed,
            draws: sample.draws,
            squares_scored: sample.squares.sum,
            squares: total(Some(&sample.squares)),
            mean_capacity: ratio(sample.water),
            dry_share: ratio(sample.by_capacity.get(&0).copied().unwrap_or_default()),
            capacities: (0..=greatest)
                .map(|capacity| total(sample.by_capacity.get(&capacity)))
                .collect(),
            patterns: Patterns::new(order).map(pattern).collect(),
        }
    }

    /// How many patterns the draws met.
    pub fn patterns_seen(&self) -> usize {
        self.patterns.iter().filter(|row| row.example.is_some()).count()
    }

    /// The statistics of the estimated capacities, unless no square was met.
    pub fn distribution(&self) -> Option<Distribution> {
        Distribution::new(self.capacities.iter().map(|squares| squares.value))
    }
}
