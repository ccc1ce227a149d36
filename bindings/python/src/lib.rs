//! The compiled half of the Python package: it calls the core, and returns plain values.
//!
//! The other half, in `python/magicwater`, checks arguments and gives results their classes.
//! `_native.pyi` there has the types of everything here.

mod arguments;
mod census;
mod error;
mod estimate;
mod grids;
mod prove;
mod read;
mod search;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::arguments::pattern;
    #[pymodule_export]
    use crate::census::{Batches, census, squares};
    #[pymodule_export]
    use crate::estimate::{estimate, sample};
    #[pymodule_export]
    use crate::grids::{capacity, check, draw, levels, record, water};
    #[pymodule_export]
    use crate::prove::{maximum, occurrence, occurrences};
    #[pymodule_export]
    use crate::read::read;
    #[pymodule_export]
    use crate::search::search;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
