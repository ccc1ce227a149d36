//! Results on disk: tables, parts and the file of best squares.

pub(crate) mod collection;
pub(crate) mod files;
pub(crate) mod merge;
pub(crate) mod table;
