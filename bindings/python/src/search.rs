//! The search for records.

use magicwater::Search;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use crate::arguments::{Choice, budget, class};
use crate::error::Result;
use crate::grids::{AsArray, to_grid};
use crate::waiting;

/// The best square found, if any.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the command's options")]
pub fn search(
    py: Python,
    order: usize,
    kind: &str,
    choice: Option<Choice>,
    seconds: f64,
    steps: Option<u64>,
    until: Option<u128>,
    seed: u64,
    start: Option<PyReadonlyArray2<i64>>,
    threads: Option<usize>,
) -> Result<(Option<AsArray>, Option<PyErr>)> {
    let search = Search::new(order, budget(seconds, steps)?, seed)?.of_class(class(kind)?)?;
    let mut search = search.until(until.unwrap_or(u128::MAX));
    if let Some(choice) = choice {
        search = search.with_pattern(choice.mask(order)?)?;
    }
    if let Some(start) = start {
        search = search.starting_from(to_grid(&start)?)?;
    }
    waiting::run_keeping(py, threads, |engine| Ok(search.find(engine, |_, _| Ok(()))?.map(AsArray)))
}
