//! Water retention on magic squares.

mod bits;
mod budget;
mod census;
mod class;
mod distribution;
mod engine;
mod enumerate;
mod error;
mod estimate;
mod files;
mod grid;
mod merge;
mod pattern;
mod random;
mod shard;
mod symmetry;
mod table;
mod water;

pub use budget::Budget;
pub use census::{Census, Filter, Job, frenicle_index};
pub use class::Class;
pub use distribution::Distribution;
pub use engine::{Engine, Simd};
pub use error::{Error, Result};
pub use estimate::{Estimate, Measure, PatternEstimate, Sampling};
pub use grid::Grid;
pub use merge::{Merged, merge};
pub use pattern::{Pattern, Patterns};
pub use shard::Shard;
pub use water::{Body, EscapePaths, Method, Water};
