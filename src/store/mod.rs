//! Results on disk: tables, parts and the file of best squares.
//!
//! Jobs know nothing of files. Their calls that write and read, such as `Census::write`, are
//! defined here.

mod census;
pub(crate) mod collection;
mod estimate;
mod estimate_parts;
mod estimate_rows;
pub(crate) mod files;
pub(crate) mod growth;
mod lock;
pub(crate) mod merge;
mod part;
pub(crate) mod proof;
mod squares_text;
mod tables;
