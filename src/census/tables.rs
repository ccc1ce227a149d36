//! The files of a census.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Census, Job, Row};
use crate::enumerate;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::store::files;
use crate::store::table::{Table, to_csv};

const JOINT_HEADER: &str = "pattern,capacity,squares";

impl Job {
    /// The folder under `out` that holds this job's tables.
    pub fn folder(self, out: &Path) -> PathBuf {
        out.join(self.to_string())
    }

    /// Makes sure, before the work, that the tables could be written under `out`.
    pub fn check_writable(self, out: &Path) -> Result<()> {
        self.paths(out).iter().try_for_each(|path| files::check_writable(path))
    }

    pub(crate) fn paths(self, out: &Path) -> [PathBuf; 3] {
        ["joint.csv", "capacity.csv", "patterns.csv"].map(|name| self.folder(out).join(name))
    }
}

impl Census {
    /// Writes `joint.csv`, `capacity.csv` and `patterns.csv` in the job's folder under `out`.
    pub fn write(&self, out: &Path) -> Result<()> {
        files::write_together(&self.files(out))
    }

    /// Writes the capacity counts beside the tables as `b-capacity.txt`, an OEIS b-file.
    pub fn write_b_file(&self, out: &Path) -> Result<()> {
        files::write_together(&[self.b_file(out)])
    }

    pub(crate) fn b_file(&self, out: &Path) -> (PathBuf, Vec<u8>) {
        let lines = self
            .capacities()
            .into_iter()
            .enumerate()
            .map(|(capacity, squares)| format!("{capacity} {squares}\n"));
        (self.job.folder(out).join("b-capacity.txt"), lines.collect::<String>().into_bytes())
    }

    /// Reads the tables that [`Census::write`] left under `out`, and checks that they agree.
    pub fn read(job: Job, out: &Path) -> Result<Self> {
        let table = Table::open(&job.paths(out)[0])?;
        let mut joint = BTreeMap::new();
        for (line, (pattern, capacity, squares)) in table.rows::<Row>(JOINT_HEADER)? {
            let pattern = Pattern::new(job.order, pattern.into())
                .map_err(|why| table.fault(line, format!("is wrong: {why}")))?;
            let cell = (pattern, usize::from(capacity));
            if joint.last_key_value().is_some_and(|(last, _)| *last >= cell) {
                return Err(table.fault(line, "is repeated or out of order"));
            }
            if !(1..1 << 40).contains(&squares) || (capacity == 0) != (pattern.number() == 0) {
                return Err(table.fault(line, "is no possible row of a census"));
            }
            joint.insert(cell, squares);
        }
        let census = Self { job, joint };
        if job.is_slow()
            && (census.squares() == 0
                || !census.squares().is_multiple_of(enumerate::semi_magic_arrangements(job.order)))
        {
            return Err(table.fault(
                table.end() - 1,
                format!(
                    "ends a table of {} squares, which is no census of {job}",
                    census.squares()
                ),
            ));
        }
        census.check_saved(out, "joint.csv beside it")?;
        Ok(census)
    }

    /// Fails if a table of this job under `out` differs from this census, which came from `source`.
    pub(crate) fn check_saved(&self, out: &Path, source: &str) -> Result<()> {
        let mut saved = self.files(out).into_iter().filter(|(path, _)| path.exists());
        saved.try_for_each(|(path, text)| Table::open(&path)?.must_equal(&text, source))
    }

    pub(crate) fn files(&self, out: &Path) -> Vec<(PathBuf, Vec<u8>)> {
        let patterns = self.patterns().map(|(pattern, capacities)| {
            let capacities = capacities.as_ref();
            (
                pattern.csv_fields(),
                capacities.map_or(0, |capacities| capacities.total() as u64),
                capacities.map(|capacities| capacities.minimum()),
                capacities.map(|capacities| capacities.maximum()),
                capacities.map(|capacities| format!("{:.6}", capacities.mean())),
            )
        });
        let texts = [
            to_csv(JOINT_HEADER, self.rows()),
            to_csv("capacity,squares", self.capacities().into_iter().enumerate()),
            to_csv(
                &format!("{},squares,min_capacity,max_capacity,mean_capacity", Pattern::CSV_HEADER),
                patterns,
            ),
        ];
        self.job.paths(out).into_iter().zip(texts).collect()
    }
}
