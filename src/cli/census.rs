use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use magicwater::{Class, Job, Shard};

use super::options::{self, Machine};
use super::{Answer, Out, Outcome, progress, summary};

#[derive(Args)]
pub struct Census {
    /// The orders, from 3 to 5
    #[arg(value_name = "ORDER", default_values_t = [4, 5])]
    orders: Vec<usize>,
    /// The class of square
    #[arg(long, default_value_t, value_parser = options::class())]
    class: Class,
    /// The tables go in DIR/CLASS-ORDER/
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// Also write the capacity counts as an OEIS b-file
    #[arg(long, conflicts_with = "shard")]
    b_file: bool,
    /// Do only share I, from 0, of N, and leave its part in DIR/shards/ for `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    machine: Machine,
}

impl Census {
    pub fn run(self, out: Out) -> Outcome {
        let engine = self.machine.engine()?;
        let jobs = self
            .orders
            .iter()
            .map(|&order| Job::new(order, self.class))
            .collect::<Result<Vec<_>, _>>()?;
        if let Some(shard) = self.shard {
            let write =
                |job: &Job| job.write_shard(&progress::shown(&engine, job), shard, &self.out);
            for path in jobs.iter().map(write).collect::<Result<Vec<_>, _>>()? {
                writeln!(out, "{}", path.display())?;
            }
            return Ok(Answer::Yes);
        }
        jobs.iter().try_for_each(|job| job.check_writable(&self.out))?;
        // All tables are saved before anything is printed, so a closed pipe cannot lose any.
        let mut censuses = Vec::new();
        for job in jobs {
            let census = job.census(&progress::shown(&engine, job))?;
            save(&census, &self.out, self.b_file)?;
            censuses.push(census);
        }
        censuses.iter().try_for_each(|census| summary::census(census, &self.out, out))?;
        Ok(Answer::Yes)
    }
}

pub fn save(census: &magicwater::Census, folder: &Path, b_file: bool) -> magicwater::Result<()> {
    census.write(folder)?;
    if b_file { census.write_b_file(folder) } else { Ok(()) }
}
