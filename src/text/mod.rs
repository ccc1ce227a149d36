//! Values to text and back, with no files.

pub(crate) mod table;
