//! Grids from text.

use magicwater::{Layout, Reader};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::error::Result;
use crate::grids::AsArray;
use crate::waiting;

/// The grids, and the reader's notes on what it had doubts about.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    name: &str,
    text: &[u8],
    shape: Option<(usize, usize)>,
) -> Result<(Bound<'py, PyList>, Vec<String>)> {
    let layout = shape.map_or(Layout::Auto, |(rows, columns)| Layout::Shape(rows, columns));
    let (grids, notes) = waiting::run(py, None, |engine| {
        let mut reader = Reader::new(name, text, layout);
        let entries = reader.by_ref().take_while(|_| !engine.is_cancelled());
        let grids = entries.map(|entry| Ok(entry?.grid)).collect::<magicwater::Result<Vec<_>>>()?;
        Ok((grids, std::iter::from_fn(|| reader.note()).collect()))
    })?;
    let arrays = PyList::empty(py);
    for grid in grids {
        py.check_signals()?;
        arrays.append(AsArray(grid))?;
    }
    Ok((arrays, notes))
}
