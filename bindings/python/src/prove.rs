//! The proofs.

use magicwater::{Occurrence, Prover};
use pyo3::prelude::*;

use crate::arguments::{Choice, class};
use crate::error::Result;
use crate::grids::AsArray;
use crate::waiting;

/// The best square, and a capacity that no square exceeds.
#[pyfunction]
pub fn maximum(
    py: Python,
    order: usize,
    kind: &str,
    threads: Option<usize>,
) -> Result<((AsArray, u16), Option<PyErr>)> {
    let prover = Prover::new(order, class(kind)?)?;
    waiting::run_keeping(py, threads, |engine| {
        prover.maximum(engine).map(|maximum| (AsArray(maximum.square), maximum.bound))
    })
}

/// A pattern's status, with an example if it occurs and the reason if it cannot.
#[pyfunction]
pub fn occurrence(
    py: Python,
    order: usize,
    kind: &str,
    choice: Choice,
    threads: Option<usize>,
) -> Result<(&'static str, Option<AsArray>, Option<String>)> {
    let (prover, pattern) = (Prover::new(order, class(kind)?)?, choice.pattern(order)?);
    waiting::run(py, threads, |engine| {
        let occurrence = prover.occurrence(engine, pattern)?;
        let reason = match occurrence {
            Occurrence::Impossible(cases) => Some(prover.explain(engine, pattern, cases)?),
            _ => None,
        };
        let (status, example) = split(occurrence);
        Ok((status, example, reason.map(|reason| reason.to_string())))
    })
}

/// A pattern's label, number, picture, status and example.
type Row = (Option<usize>, u128, String, &'static str, Option<AsArray>);

#[pyfunction]
pub fn occurrences(
    py: Python,
    order: usize,
    kind: &str,
    threads: Option<usize>,
) -> Result<(Vec<Row>, Option<PyErr>)> {
    let prover = Prover::new(order, class(kind)?)?;
    waiting::run_keeping(py, threads, |engine| {
        let rows = prover.occurrences(engine)?.patterns.into_iter().map(|(pattern, occurrence)| {
            let (status, example) = split(occurrence);
            (pattern.label(), pattern.number(), pattern.picture(), status, example)
        });
        Ok(rows.collect())
    })
}

fn split(occurrence: Occurrence) -> (&'static str, Option<AsArray>) {
    match occurrence {
        Occurrence::Occurs(example) => ("occurs", Some(AsArray(example))),
        Occurrence::Impossible(_) => ("impossible", None),
        Occurrence::Open => ("open", None),
    }
}
