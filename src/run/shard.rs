//! Shards of a job, and the part files that hold their results.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, refuse};
use crate::store::files;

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

    /// Where this shard's part of the job `name` is kept.
    pub(crate) fn path(self, out: &Path, name: &str) -> PathBuf {
        out.join("shards").join(format!(
            "{name}.{}-of-{}.{}",
            self.index,
            self.count,
            Part::EXTENSION
        ))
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

/// The first line of a part file.
#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    /// The folder that the whole job fills.
    name: String,
    /// Everything that the parts of one job must agree on.
    job: String,
    shard: u64,
    shards: u64,
}

/// A shard's result: a line of header, a line of counts, and a line with the CRC-32 of those two.
pub(crate) struct Part {
    pub path: PathBuf,
    pub name: String,
    pub job: String,
    pub shard: Shard,
    counts: String,
}

impl Part {
    pub const EXTENSION: &str = "part";
    /// Must rise when the layout changes, and also when shards would hold other squares or draws.
    const FORMAT: u32 = 1;

    pub fn write(
        out: &Path,
        name: String,
        job: String,
        shard: Shard,
        counts: &impl Serialize,
    ) -> Result<PathBuf> {
        let path = shard.path(out, &name);
        let header =
            Header { format: Self::FORMAT, name, job, shard: shard.index, shards: shard.count };
        let lines = [serde_json::to_string(&header), serde_json::to_string(counts)];
        let body = lines.map(|line| line.expect("counts are plain data")).join("\n");
        let text = format!("{body}\n{:08x}\n", crc32fast::hash(body.as_bytes()));
        files::write_together(&[(path.clone(), text.into_bytes())])?;
        Ok(path)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(Error::reading(path))?;
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.lines().collect();
        let first: serde_json::Value =
            lines.first().and_then(|line| line.parse().ok()).unwrap_or_default();
        if let Some(format) =
            first["format"].as_u64().filter(|&format| format != u64::from(Self::FORMAT))
        {
            refuse!(
                "{} has format version {format}, and this program reads version {}",
                path.display(),
                Self::FORMAT
            );
        }
        let whole = lines.len() == 3
            && lines[2] == format!("{:08x}", crc32fast::hash(lines[..2].join("\n").as_bytes()));
        let (true, Ok(Header { name, job, shard, shards, .. })) =
            (whole, serde_json::from_value(first))
        else {
            return Err(Self::damaged(path));
        };
        let shard = Shard::new(shard, shards).map_err(|_| Self::damaged(path))?;
        Ok(Self { path: path.to_owned(), name, job, shard, counts: lines[1].to_owned() })
    }

    pub fn counts<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.counts).map_err(|_| Self::damaged(&self.path))
    }

    pub fn damaged(path: &Path) -> Error {
        Error::Invalid(format!("{} is truncated or damaged: run that shard again", path.display()))
    }
}
