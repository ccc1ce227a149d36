//! Shards of a job.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, refuse};

/// One of several near-equal shares of a job. Parse one from `I/N`, with `I` from 0 to `N - 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 0, count: 1 };
    const MAX_COUNT: u64 = 100_000;

    /// Shard `index`, from 0, of `count`.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if !(1..=Self::MAX_COUNT).contains(&count) {
            refuse!("the number of shards must be from 1 to {}", Self::MAX_COUNT);
        }
        if index >= count {
            refuse!(
                "shards are numbered from zero, so the last of {count} is {}/{count}",
                count - 1
            );
        }
        Ok(Self { index, count })
    }

    /// How many of `total` items are this shard's. Items are dealt out in turn, since neighbours
    /// cost about the same.
    pub(crate) fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The job's number for this shard's `nth` item.
    pub(crate) fn item(self, nth: u64) -> u64 {
        nth * self.count + self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => refuse!("write a shard as I/N, such as 0/8"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
