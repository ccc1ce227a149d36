//! Distributions of capacities.

pub(crate) mod distribution;
pub(crate) mod huge;
