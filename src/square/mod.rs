//! Grids, the classes of square with their constraints, and the checks of those.

pub(crate) mod bits;
pub(crate) mod check;
pub(crate) mod class;
pub(crate) mod grid;
pub(crate) mod line;
pub(crate) mod records;
pub(crate) mod symmetry;
