//! Water retention on magic squares.
//!
//! Treat each number as a stone column and pour water on top. What stays is the square's
//! *capacity*, and its wet cells, up to rotation and reflection, are its *pattern*.
//!
//! | To | Start at |
//! |---|---|
//! | tally, list or count every square of order 3, 4 or 5 | [`Job`] |
//! | estimate the same at order 6 | [`Sampling`] |
//! | split either over machines | [`Shard`], [`merge`] |
//! | pour water on any grid | [`Water`] |
//! | read grids from text | [`Reader`] |
//! | check a contest entry | [`faults`], [`Record`] |
//! | look for a record | [`Search`] |
//! | list patterns or escape paths | [`Pattern`], [`EscapePaths`] |
//! | follow water through obstacles | [`Flow`] |
//! | recompute published figures | [`Claims`] |
//! | make the page and figures | [`write_report`] |
//!
//! Long jobs take an [`Engine`], which sets the threads and vector instructions. The library prints
//! nothing.

mod bits;
mod budget;
mod census;
mod check;
mod class;
mod collection;
mod distribution;
mod draw;
mod engine;
mod enumerate;
mod error;
mod estimate;
mod files;
mod flow;
mod grid;
mod merge;
mod pattern;
#[cfg(test)]
mod plain;
mod random;
mod read;
mod records;
mod report;
mod search;
mod shard;
mod symmetry;
mod table;
mod verify;
mod water;

pub use budget::Budget;
pub use census::{Census, Filter, Job, frenicle_index};
pub use check::{Fault, Line, classes, faults};
pub use class::Class;
pub use collection::Collection;
pub use distribution::Distribution;
pub use draw::{Drawing, draw_flow};
pub use engine::{Engine, Simd};
pub use error::{Error, Result};
pub use estimate::{Estimate, Measure, PatternEstimate, Sampling};
pub use flow::{Amount, Board, Edge, Flow, Gaps};
pub use grid::Grid;
pub use merge::{Merged, merge};
pub use pattern::{Pattern, Patterns};
pub use read::{Entry, Layout, Reader};
pub use records::Record;
pub use report::write_report;
pub use search::Search;
pub use shard::Shard;
pub use verify::{Claims, Status, Verdict};
pub use water::{Body, EscapePaths, Method, Water};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
