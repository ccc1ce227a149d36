//! Estimates, and random squares.

use magicwater::{Measure, RandomSquares, Sampling};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arguments::{budget, class};
use crate::error::Result;
use crate::waiting;

/// A value, its standard error, its draws and its status.
type Figure = (f64, f64, u64, String);

fn figure(measure: Measure) -> Figure {
    (measure.value, measure.standard_error, measure.draws, measure.status().to_string())
}

/// Python gets this as a dictionary.
#[derive(IntoPyObject)]
pub struct Figures {
    draws: u64,
    summary: Vec<(&'static str, Option<Figure>)>,
    capacities: Vec<Figure>,
    shares: Vec<Figure>,
    patterns: Vec<(u128, Figure)>,
}

#[pyfunction]
pub fn estimate(
    py: Python,
    order: usize,
    kind: &str,
    seconds: f64,
    draws: Option<u64>,
    seed: u64,
    threads: Option<usize>,
) -> Result<(Figures, Option<PyErr>)> {
    let sampling = Sampling::of_class(class(kind)?, order, budget(seconds, draws)?, seed)?;
    let (found, interrupt) = waiting::run_keeping(py, threads, |engine| sampling.run(engine))?;
    let summary = [
        ("squares", Some(found.squares)),
        ("log10_squares", Some(found.log10_squares)),
        ("mean_capacity", Some(found.mean_capacity)),
        ("dry_share", Some(found.dry_share)),
        ("standard_deviation", found.standard_deviation),
        ("mean_wet_cells", found.mean_wet_cells),
        ("mean_bodies", found.mean_bodies),
    ];
    let patterns = found.patterns.iter().map(|row| (row.pattern.number(), figure(row.squares)));
    let figures = Figures {
        draws: found.draws,
        summary: summary.map(|(name, measure)| (name, measure.map(figure))).into(),
        capacities: found.capacities.into_iter().map(figure).collect(),
        shares: found.shares.into_iter().map(figure).collect(),
        patterns: patterns.collect(),
    };
    Ok((figures, interrupt))
}

/// The numbers of some random squares, as a flat array.
#[pyfunction]
pub fn sample<'py>(
    py: Python<'py>,
    order: usize,
    kind: &str,
    count: u64,
    seed: u64,
    threads: Option<usize>,
) -> Result<(Bound<'py, PyArray1<i64>>, Option<PyErr>)> {
    let random = RandomSquares::new(class(kind)?, order, seed)?;
    let (numbers, interrupt) = waiting::run_keeping(py, threads, |engine| {
        let mut numbers = Vec::new();
        for square in random.get(engine, 0..count)? {
            numbers.extend_from_slice(square.heights());
        }
        Ok(numbers)
    })?;
    Ok((PyArray1::from_vec(py, numbers), interrupt))
}
