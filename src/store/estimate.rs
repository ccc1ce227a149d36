//! The tables of an estimate.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::tables::Tables;
use crate::error::{Error, Result};
use crate::estimate::{Estimate, Evidence, Measure, PatternEstimate, Sampling, weight};
use crate::pattern::{Pattern, PatternRow};
use crate::square::grid::Grid;
use crate::text::table::{Table, to_csv};
use crate::water::Water;

/// The row of `run.csv`.
#[derive(Default, Serialize, Deserialize)]
struct RunRow {
    order: usize,
    seed: u64,
    draws: u64,
    squares_scored: u128,
    patterns_seen: usize,
}

/// A row of `summary.csv`.
#[derive(Default, Serialize, Deserialize)]
struct SummaryRow {
    quantity: String,
    estimate: String,
    standard_error: String,
}

const QUANTITIES: [&str; 3] = ["squares", "mean_capacity", "dry_share"];

/// The first column of `capacity.csv`.
#[derive(Default, Serialize, Deserialize)]
struct CapacityColumn {
    capacity: u8,
}

/// The columns of an estimated number of squares.
#[derive(Default, Serialize, Deserialize)]
struct SquaresColumns {
    squares: String,
    standard_error: Option<String>,
    draws: u64,
    status: String,
}

/// The last columns of `patterns.csv`.
#[derive(Default, Serialize, Deserialize)]
struct ExampleColumns {
    example_capacity: Option<u128>,
    example: Option<String>,
}

/// Values are written to 9 digits, so sums and ratios of them agree to this share.
const ROUNDING: f64 = 1e-7;

fn value_text(measure: Measure) -> String {
    format!("{:.8e}", measure.value)
}

fn error_text(measure: Measure) -> String {
    format!("{:.3e}", measure.standard_error)
}

/// The measure with these fields, if there can be one.
fn measure(value: &str, standard_error: &str, draws: u64) -> Option<Measure> {
    let number = |text: &str| text.parse().ok().filter(|number| (0.0..1e30).contains(number));
    Some(Measure { value: number(value)?, standard_error: number(standard_error)?, draws })
}

impl SquaresColumns {
    fn new(squares: Measure) -> Self {
        let seen = squares.status() != Evidence::NotSeen;
        Self {
            squares: if seen { value_text(squares) } else { "0".to_owned() },
            standard_error: seen.then(|| error_text(squares)),
            draws: squares.draws,
            status: squares.status().to_string(),
        }
    }

    fn measure(&self) -> Option<Measure> {
        measure(&self.squares, self.standard_error.as_deref().unwrap_or("0"), self.draws)
            .filter(|squares| (squares.draws == 0) == (squares.value == 0.0))
    }
}

pub(super) fn folder_name(order: usize) -> String {
    format!("magic-{order}-estimate")
}

fn tables(order: usize, out: &Path) -> Tables<4> {
    let names = ["run.csv", "summary.csv", "capacity.csv", "patterns.csv"];
    Tables::new(&out.join(folder_name(order)), names)
}

fn read_run(table: &Table, order: usize) -> Result<RunRow> {
    match <[(u64, RunRow); 1]>::try_from(table.rows()?) {
        Ok([(_, run)]) if run.order == order => Ok(run),
        _ => Err(table.fault(2, format!("should describe one run at order {order}"))),
    }
}

/// Fails unless the tables found are known to rest on no more than these draws.
fn check_no_better(order: usize, out: &Path, found: &[Option<Table>], draws: u64) -> Result<()> {
    let reason = match found[0].as_ref().map(|run| read_run(run, order)) {
        Some(Ok(run)) if run.draws <= draws => return Ok(()),
        Some(Ok(run)) => format!("its tables rest on {} draws, not {draws}", run.draws),
        Some(Err(why)) => format!("its tables may rest on more draws ({why})"),
        None if found.iter().all(Option::is_none) => return Ok(()),
        None => "its tables may rest on more draws (run.csv is missing)".to_owned(),
    };
    Err(Error::Kept { path: out.join(folder_name(order)), reason })
}

impl Sampling {
    /// Makes sure, before the work, that the tables could be written under `out`.
    pub fn check_writable(self, out: &Path) -> Result<()> {
        tables(self.order, out).check_writable()
    }

    /// Makes sure, before the work, that enough draws could replace any tables under `out`. None
    /// can if those do not say how many draws they rest on.
    #[doc(hidden)]
    pub fn check_replaceable(self, out: &Path) -> Result<()> {
        check_no_better(self.order, out, &tables(self.order, out).read()?, u64::MAX)
    }
}

impl Estimate {
    /// The folder under `out` that holds the tables.
    pub fn folder(&self, out: &Path) -> PathBuf {
        out.join(folder_name(self.order))
    }

    /// Writes `run.csv`, `summary.csv`, `capacity.csv` and `patterns.csv` in the folder under
    /// `out`. If the tables there rest on more draws, it leaves them and gives [`Error::Kept`].
    pub fn write(&self, out: &Path) -> Result<()> {
        tables(self.order, out)
            .replace(&self.texts(), |found| check_no_better(self.order, out, found, self.draws))
    }

    /// Like [`Estimate::write`], but replaces whatever tables are there.
    pub fn overwrite(&self, out: &Path) -> Result<()> {
        tables(self.order, out).replace(&self.texts(), |_| Ok(()))
    }

    fn texts(&self) -> [Vec<u8>; 4] {
        let &Self { order, seed, draws, squares_scored, .. } = self;
        let run =
            RunRow { order, seed, draws, squares_scored, patterns_seen: self.patterns_seen() };
        let summary = QUANTITIES.iter().zip([self.squares, self.mean_capacity, self.dry_share]);
        let summary = summary.map(|(&quantity, measure)| SummaryRow {
            quantity: quantity.to_owned(),
            estimate: value_text(measure),
            standard_error: error_text(measure),
        });
        let capacities = (0..=u8::MAX).zip(&self.capacities).map(|(capacity, &squares)| {
            (CapacityColumn { capacity }, SquaresColumns::new(squares))
        });
        let patterns = self.patterns.iter().map(|row| {
            let example = ExampleColumns {
                example_capacity: row.example.as_ref().map(|grid| Water::on(grid).capacity()),
                example: row.example.as_ref().map(Grid::to_line),
            };
            (PatternRow::from(row.pattern), SquaresColumns::new(row.squares), example)
        });
        [to_csv([run]), to_csv(summary), to_csv(capacities), to_csv(patterns)]
    }

    /// Like [`Estimate::read`], but gives nothing if none of the tables is there.
    #[cfg(feature = "draw")]
    pub(crate) fn read_if_there(order: usize, out: &Path) -> Result<Option<Self>> {
        let any = tables(order, out).read()?.iter().any(Option::is_some);
        any.then(|| Self::read(order, out)).transpose()
    }

    /// Reads the tables that [`Estimate::write`] left under `out`, and checks that they are of one
    /// run.
    pub fn read(order: usize, out: &Path) -> Result<Self> {
        Sampling::check_order(order)?;
        let tables = tables(order, out);
        let [run, summary, capacities, patterns] = &tables.require(tables.read()?)?;
        let RunRow { seed, draws, squares_scored, patterns_seen, .. } = read_run(run, order)?;
        let totals = summary.rows_for(QUANTITIES, |quantity, row: SummaryRow| {
            let total = measure(&row.estimate, &row.standard_error, draws)?;
            let draws = if total.value == 0.0 { 0 } else { draws };
            (row.quantity == quantity).then_some(Measure { draws, ..total })
        })?;
        let by_capacity = read_capacities(capacities)?;
        let estimate = Self {
            order,
            seed,
            draws,
            squares_scored,
            squares: totals[0],
            mean_capacity: totals[1],
            dry_share: Measure { draws: by_capacity[0].draws, ..totals[2] },
            capacities: by_capacity,
            patterns: read_patterns(patterns, order)?,
        };

        // The tables carry no mark of their run, but each can be worked out in part from another.
        let agree = |a: f64, b: f64| (a - b).abs() <= ROUNDING * a;
        let total = estimate.squares.value;
        let sums = [
            estimate.capacities.iter().map(|squares| squares.value).sum(),
            estimate.patterns.iter().map(|row| row.squares.value).sum(),
        ];
        for (table, sum) in [capacities, patterns].into_iter().zip(sums) {
            if !agree(sum, total) {
                let cause = "ends a table whose squares do not add up to the total in summary.csv";
                return Err(table.fault(table.end() - 1, cause));
            }
        }
        let mean = estimate.distribution().map_or(0.0, |capacities| capacities.mean());
        if !agree(mean, estimate.mean_capacity.value) {
            return Err(summary.fault(3, "is not the mean of capacity.csv"));
        }
        if !agree(total, weight(order) * squares_scored as f64 / draws as f64)
            || patterns_seen != estimate.patterns_seen()
        {
            return Err(run.fault(2, "describes another run than the tables beside it"));
        }
        Ok(estimate)
    }
}

/// A row for each capacity from 0, which is always there.
fn read_capacities(table: &Table) -> Result<Vec<Measure>> {
    // The header is line 1, and capacity 0 is line 2.
    let capacities = 0..table.end().saturating_sub(2).max(1);
    table.rows_for(capacities, |capacity, (found, squares): (CapacityColumn, SquaresColumns)| {
        squares.measure().filter(|_| u64::from(found.capacity) == capacity)
    })
}

fn read_patterns(table: &Table, order: usize) -> Result<Vec<PatternEstimate>> {
    type Row = (PatternRow, SquaresColumns, ExampleColumns);
    table.rows_for(Pattern::all(order)?, |pattern, (found, squares, example): Row| {
        let squares = squares.measure().filter(|_| found == pattern.into())?;
        let numbers = example.example.iter().flat_map(|line| line.split_whitespace());
        let numbers = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let example = Grid::new(order, numbers).ok();
        let example = example.filter(|grid| Water::on(grid).pattern() == Some(pattern));
        let is_right = example.is_some() == (squares.draws > 0);
        is_right.then_some(PatternEstimate { pattern, squares, example })
    })
}
