//! Distributions of capacities.

pub(crate) mod distribution;
