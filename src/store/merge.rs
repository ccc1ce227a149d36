//! Joining the parts that shards wrote.

use std::collections::BTreeMap;
use std::path::Path;

use crate::census::{Census, Job};
use crate::error::{Error, Result, refuse};
use crate::estimate::{Estimate, Sampling};
use crate::run::shard::Part;

/// A whole job, joined from its parts.
#[derive(Debug)]
pub enum Merged {
    /// An exact census.
    Census(Census),
    /// An estimate.
    Estimate(Estimate),
}

/// Joins the parts found anywhere under a folder, one result for each job. It refuses parts that
/// are missing, repeated, damaged or of different runs, and names them.
///
/// ```
/// use magicwater::{Class, Engine, Job, Merged, Shard};
///
/// let (job, engine, folder) = (Job::new(4, Class::Magic)?, Engine::default(), tempfile::tempdir()?);
/// for index in 0..3 {
///     job.write_shard(&engine, Shard::new(index, 3)?, folder.path())?;
/// }
/// let [Merged::Census(census)] = &magicwater::merge(folder.path())?[..] else { panic!() };
/// assert_eq!(census, &job.census(&engine)?);
/// # Ok::<(), magicwater::Error>(())
/// ```
pub fn merge(folder: &Path) -> Result<Vec<Merged>> {
    let mut jobs: BTreeMap<String, Vec<Part>> = BTreeMap::new();
    let mut faults = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry.map_err(|error| Error::reading(folder)(error.into()))?.into_path();
        if path.extension().is_some_and(|extension| extension == Part::EXTENSION) {
            match Part::read(&path) {
                Ok(part) => jobs.entry(part.name.clone()).or_default().push(part),
                Err(error) => faults.push(error.to_string()),
            }
        }
    }
    if faults.is_empty() {
        faults.extend(jobs.values().flat_map(|parts| faults_of(parts)));
    }
    if !faults.is_empty() {
        refuse!("{}", faults.join("\n"));
    }
    if jobs.is_empty() {
        refuse!("no parts (*.{}) under {}: --shard writes them", Part::EXTENSION, folder.display());
    }
    jobs.iter().map(|(name, parts)| join(name, parts)).collect()
}

fn join(name: &str, parts: &[Part]) -> Result<Merged> {
    if let Some(job) = Job::all().find(|job| job.to_string() == name) {
        return Census::join(job, parts).map(Merged::Census);
    }
    match Sampling::ORDERS.into_iter().find(|&order| Sampling::folder_name(order) == name) {
        Some(order) => Estimate::join(order, parts).map(Merged::Estimate),
        None => Err(Part::damaged(&parts[0].path)),
    }
}

/// Why these parts do not make exactly one whole.
fn faults_of(parts: &[Part]) -> Vec<String> {
    let first = &parts[0];
    let describe = |part: &Part| {
        format!("{} ({}, {} shards)", part.path.display(), part.job, part.shard.count)
    };
    let other_run = |part: &&Part| (&part.job, part.shard.count) != (&first.job, first.shard.count);
    if let Some(part) = parts.iter().find(other_run) {
        return vec![format!(
            "mismatched parts: {} is not of the same run as {}",
            describe(part),
            describe(first)
        )];
    }
    let mut faults = Vec::new();
    let mut found: Vec<Option<&Part>> = vec![None; first.shard.count as usize];
    for part in parts {
        if let Some(earlier) = found[part.shard.index as usize].replace(part) {
            faults.push(format!(
                "shard {} is repeated: {} and {}",
                part.shard,
                earlier.path.display(),
                part.path.display()
            ));
        }
    }
    let missing = (0..found.len()).filter(|&index| found[index].is_none());
    let missing: Vec<_> = missing.map(|index| format!("{index}/{}", found.len())).collect();
    if !missing.is_empty() {
        faults.push(format!(
            "{} is missing {} of its shards: {}",
            first.name,
            missing.len(),
            missing.join(", ")
        ));
    }
    faults
}
