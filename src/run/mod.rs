//! How a job is run: threads, budgets, shards and random numbers.

pub(crate) mod budget;
pub(crate) mod engine;
pub(crate) mod random;
pub(crate) mod shard;
pub(crate) mod stopwatch;
pub(crate) mod stream;
mod threads;
