//! The library's only clock.

use std::time::{Duration, Instant};

use crate::error::{Result, refuse};

/// Measures wall time, for a job with a time budget.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    /// Starts now. Without the `threads` feature it refuses, since the platform may have no clock
    /// (in a browser, asking for one panics). So start it only for a time budget.
    pub fn start() -> Result<Self> {
        if !cfg!(feature = "threads") {
            refuse!("a time budget needs the feature `threads`: give a count instead");
        }
        Ok(Self(Instant::now()))
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    /// The share of `time` that has passed, from 0 to 1. It is 1 as soon as the time is up.
    pub fn share_of(self, time: Duration) -> f64 {
        let elapsed = self.elapsed();
        if elapsed >= time { 1.0 } else { elapsed.div_duration_f64(time) }
    }
}
