//! Arguments that several calls share.

use std::time::Duration;

use magicwater::{Budget, Class, Mask, Pattern};
use pyo3::prelude::*;

use crate::error::{Raised, Result};

pub fn class(kind: &str) -> Result<Class> {
    kind.parse().map_err(|why| Raised::value(format!("there is no kind {kind:?}: {why}")))
}

/// A count, if there is one, and else a time.
pub fn budget(seconds: f64, count: Option<u64>) -> Result<Budget> {
    match (count, Duration::try_from_secs_f64(seconds)) {
        (Some(count), _) => Ok(Budget::Count(count)),
        (None, Ok(time)) => Ok(Budget::Time(time)),
        (None, Err(_)) => Err(Raised::value(format!("{seconds} is no number of seconds"))),
    }
}

/// A pattern, as the user named it.
#[derive(FromPyObject)]
pub enum Choice {
    Label(usize),
    /// Its number or its picture.
    Text(String),
}

impl Choice {
    pub fn mask(&self, order: usize) -> Result<Mask> {
        Ok(match self {
            Self::Label(label) => Pattern::with_label(order, *label)?.mask(),
            Self::Text(text) => Mask::parse(order, text)?,
        })
    }

    pub fn pattern(&self, order: usize) -> Result<Pattern> {
        let pattern = self.mask(order)?.pattern();
        pattern.ok_or_else(|| Raised::value("patterns have numbers up to order 13"))
    }
}

/// A pattern's number, label and picture.
#[pyfunction]
pub fn pattern(order: usize, choice: Choice) -> Result<(u128, Option<usize>, String)> {
    let pattern = choice.pattern(order)?;
    Ok((pattern.number(), pattern.label(), pattern.picture()))
}
