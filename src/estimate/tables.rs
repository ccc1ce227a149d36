//! Estimates with their standard errors, and their files.

use std::path::{Path, PathBuf};

use super::Sampling;
use super::sample::{Moments, Sample, weight};
use crate::error::Result;
use crate::pattern::{CsvFields, Pattern, Patterns};
use crate::square::grid::Grid;
use crate::stats::distribution::Distribution;
use crate::store::files;
use crate::store::table::{Table, to_csv};
use crate::water::Water;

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

    /// `not seen`, `few draws` or `ok`.
    pub fn status(self) -> &'static str {
        match self.draws {
            0 => "not seen",
            1..Self::FEW_DRAWS => "few draws",
            _ => "ok",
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

    /// The fields `squares,standard_error,draws,status`.
    fn fields(self) -> (String, Option<String>, u64, &'static str) {
        let error = (self.draws > 0).then(|| format!("{:.3e}", self.standard_error));
        (
            if self.draws > 0 { format!("{:.8e}", self.value) } else { "0".into() },
            error,
            self.draws,
            self.status(),
        )
    }

    fn from_fields((value, standard_error, draws, _): MeasureFields) -> Option<Self> {
        let measure = Self { value, standard_error: standard_error.unwrap_or(0.0), draws };
        let sane = [measure.value, measure.standard_error]
            .iter()
            .all(|number| (0.0..1e30).contains(number));
        (sane && (draws == 0) == (value == 0.0)).then_some(measure)
    }
}

type MeasureFields = (f64, Option<f64>, u64, String);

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

const RUN_HEADER: &str = "order,seed,draws,squares_scored,patterns_seen";
const SUMMARY_HEADER: &str = "quantity,estimate,standard_error";
const QUANTITIES: [&str; 3] = ["squares", "mean_capacity", "dry_share"];
const CAPACITY_HEADER: &str = "capacity,squares,standard_error,draws,status";

fn patterns_header() -> String {
    format!("{},squares,standard_error,draws,status,example_capacity,example", Pattern::CSV_HEADER)
}

impl Estimate {
    pub(super) fn new(order: usize, sample: &Sample) -> Self {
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

    /// The folder under `out` that holds the tables.
    pub fn folder(&self, out: &Path) -> PathBuf {
        out.join(Sampling::folder_name(self.order))
    }

    pub(crate) fn paths(order: usize, out: &Path) -> [PathBuf; 4] {
        ["run.csv", "summary.csv", "capacity.csv", "patterns.csv"]
            .map(|name| out.join(Sampling::folder_name(order)).join(name))
    }

    /// Writes `run.csv`, `summary.csv`, `capacity.csv` and `patterns.csv` in the folder under `out`.
    pub fn write(&self, out: &Path) -> Result<()> {
        let summary = QUANTITIES.iter().zip([self.squares, self.mean_capacity, self.dry_share]);
        let patterns = self.patterns.iter().map(|PatternEstimate { pattern, squares, example }| {
            let example = example.as_ref();
            (
                pattern.csv_fields(),
                squares.fields(),
                example.map(|grid| Water::on(grid).capacity()),
                example.map(Grid::to_line),
            )
        });
        let texts = [
            to_csv(
                RUN_HEADER,
                [(self.order, self.seed, self.draws, self.squares_scored, self.patterns_seen())],
            ),
            to_csv(
                SUMMARY_HEADER,
                summary.map(|(name, m)| {
                    (name, format!("{:.8e}", m.value), format!("{:.3e}", m.standard_error))
                }),
            ),
            to_csv(
                CAPACITY_HEADER,
                self.capacities.iter().map(|squares| squares.fields()).enumerate(),
            ),
            to_csv(&patterns_header(), patterns),
        ];
        files::write_together(
            &Self::paths(self.order, out).into_iter().zip(texts).collect::<Vec<_>>(),
        )
    }

    /// Reads the tables that [`Estimate::write`] left under `out`, and checks that they agree.
    pub fn read(order: usize, out: &Path) -> Result<Self> {
        let possible = Pattern::all(order)?;
        let [run, summary, capacity, patterns] =
            Self::paths(order, out).map(|path| Table::open(&path));
        let (run, summary, capacity, pattern_table) = (run?, summary?, capacity?, patterns?);
        let (seed, draws, squares_scored) =
            match run.rows::<(usize, u64, u64, u128, usize)>(RUN_HEADER)?[..] {
                [(_, (found, seed, draws, scored, _))] if found == order => (seed, draws, scored),
                _ => return Err(run.fault(2, format!("should describe one run at order {order}"))),
            };
        let totals = summary.rows_for(
            SUMMARY_HEADER,
            QUANTITIES,
            |name, (found, value, error): (String, f64, f64)| {
                Measure::from_fields((
                    value,
                    Some(error),
                    if value == 0.0 { 0 } else { draws },
                    String::new(),
                ))
                .filter(|_| found == name)
            },
        )?;
        let rows = 0..capacity.end().saturating_sub(2);
        let capacities = capacity.rows_for(
            CAPACITY_HEADER,
            rows,
            |capacity, (found, fields): (u64, MeasureFields)| {
                Measure::from_fields(fields).filter(|_| found == capacity && found < 256)
            },
        )?;
        type PatternRow = (CsvFields, MeasureFields, Option<u128>, String);
        let patterns = pattern_table.rows_for(
            &patterns_header(),
            possible,
            |pattern, (found, fields, _, line): PatternRow| {
                let squares =
                    Measure::from_fields(fields).filter(|_| found == pattern.csv_fields())?;
                let numbers = line
                    .split_whitespace()
                    .map(|number| number.parse().ok())
                    .collect::<Option<_>>()?;
                let example = Grid::new(order, numbers)
                    .ok()
                    .filter(|grid| Water::on(grid).pattern() == Some(pattern));
                (example.is_some() == (squares.draws > 0)).then_some(PatternEstimate {
                    pattern,
                    squares,
                    example,
                })
            },
        )?;
        let sums = [
            capacities.iter().map(|m| m.value).sum::<f64>(),
            patterns.iter().map(|row| row.squares.value).sum(),
        ];
        for (table, sum) in [&capacity, &pattern_table].into_iter().zip(sums) {
            if capacities.is_empty() || (sum - totals[0].value).abs() > 1e-7 * sum {
                return Err(table.fault(
                    table.end() - 1,
                    "ends a table whose squares do not add up to the total in summary.csv",
                ));
            }
        }
        let dry_share = Measure { draws: capacities[0].draws, ..totals[2] };
        Ok(Self {
            order,
            seed,
            draws,
            squares_scored,
            squares: totals[0],
            mean_capacity: totals[1],
            dry_share,
            capacities,
            patterns,
        })
    }
}
