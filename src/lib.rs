//! Water retention on magic squares.
//!
//! Treat each number as a stone column and pour water on top. What stays is the square's
//! *capacity*, and its wet cells, up to rotation and reflection, are its *pattern*.
//!
//! | To | Start at |
//! |---|---|
//! | tally, list or count every square of order 3, 4 or 5 | [`Job`] |
//! | estimate the same up to order 32 | [`Sampling`] |
//! | split either over machines | [`Shard`], [`merge`] |
//! | draw uniformly random squares | [`RandomSquares`] |
//! | pour water on any grid | [`Water`] |
//! | pour water on many grids of one size | [`Stack`] |
//! | read grids from text | [`Reader`] |
//! | check a contest entry | [`faults`], [`Record`] |
//! | look for a record | [`Search`] |
//! | prove a greatest capacity, list the record squares, or settle a pattern | [`Prover`] |
//! | list patterns or escape paths | [`Pattern`], [`EscapePaths`] |
//! | follow water through obstacles | [`Flow`] |
//! | recompute published figures | [`Claims`] |
//! | make the page and figures | [`write_report`] |
//!
//! Long jobs take an [`Engine`], which sets the threads and vector instructions. It can also cancel
//! them. The library prints nothing.
//!
//! # Features
//!
//! All are on by default. With none, every job runs on the caller's thread, with no clock and no
//! files, so a [`Budget`] must be a count.
//!
//! | Feature | Adds |
//! |---|---|
//! | `threads` | all cores, and budgets of time |
//! | `files` | tables, parts and the file of best squares |
//! | `draw` | drawings as SVG and, with `files`, the report |
//! | `cli` | the `magicwater` command, and the three above |

// What only saving or drawing uses is idle without them. The full build checks for dead code.
#![cfg_attr(not(all(feature = "draw", feature = "files")), allow(dead_code, unused_imports))]

mod bound;
mod census;
#[cfg(feature = "draw")]
mod draw;
mod enumerate;
mod error;
mod estimate;
mod flow;
mod pattern;
#[cfg(test)]
mod plain;
mod prove;
mod read;
#[cfg(all(feature = "draw", feature = "files"))]
mod report;
mod run;
mod sample;
mod search;
mod square;
mod stats;
#[cfg(feature = "files")]
mod store;
mod text;
mod verify;
mod water;
mod weighted;

pub use census::{Batch, Census, Filter, Job, Listed, frenicle_index};
#[cfg(feature = "draw")]
pub use draw::{Drawing, draw_flow};
pub use error::{Error, PartFault, Result};
pub use estimate::{Estimate, Evidence, Measure, PatternEstimate, Sampling};
pub use flow::{Amount, Board, Edge, Flow, Gaps};
pub use pattern::{Mask, Pattern, Patterns};
pub use prove::Prover;
pub use prove::maximum::Maximum;
pub use prove::occurrence::{Occurrence, Occurrences, Refutation};
pub use prove::top::Top;
pub use prove::tree::Cases;
pub use read::{Entry, Layout, Reader};
#[cfg(all(feature = "draw", feature = "files"))]
pub use report::write_report;
pub use run::budget::Budget;
pub use run::engine::{Engine, Simd};
pub use run::shard::Shard;
pub use sample::RandomSquares;
pub use search::{Search, Searching};
pub use square::check::{Fault, classes, faults};
pub use square::class::Class;
pub use square::grid::Grid;
pub use square::line::Line;
pub use square::records::{Record, best_square};
pub use stats::distribution::Distribution;
#[cfg(feature = "files")]
pub use store::collection::Collection;
#[cfg(feature = "files")]
pub use store::growth::growth_table;
#[cfg(feature = "files")]
pub use store::merge::{Merged, merge};
pub use verify::{Claims, Status, Verdict};
pub use water::{Body, EscapePaths, Integer, Island, Method, Stack, Water};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../tests/data/examples-0.1.0.md")]
struct ReleaseExamples;
