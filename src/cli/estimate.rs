use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use magicwater::{Budget, Sampling, Shard};

use super::options::{self, Machine};
use super::{Answer, Out, Outcome, progress, summary};

#[derive(Args)]
pub struct Estimate {
    /// The order, from 3 to 6
    order: usize,
    /// Sample for this long
    #[arg(long, value_name = "S", default_value = "10", value_parser = options::seconds)]
    seconds: Duration,
    /// Make this many draws instead, which gives the same result on any machine
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    draws: Option<u64>,
    /// The seed of the draws
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The tables go in DIR/magic-ORDER-estimate/
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    /// Do only share I, from 0, of N, and leave its part in DIR/shards/ for `merge`
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    machine: Machine,
}

impl Estimate {
    pub fn run(self, out: Out) -> Outcome {
        let sampling = Sampling::new(
            self.order,
            self.draws.map_or(Budget::Time(self.seconds), Budget::Count),
            self.seed,
        )?;
        let engine = self.machine.engine()?;
        let engine = || progress::shown(&engine, format!("order {}", self.order));
        if let Some(shard) = self.shard {
            let path = sampling.write_shard(&engine(), shard, &self.out)?;
            writeln!(out, "{}", path.display())?;
        } else {
            sampling.check_writable(&self.out)?;
            let estimate = sampling.run(&engine())?;
            estimate.write(&self.out)?;
            summary::estimate(&estimate, &self.out, out)?;
        }
        Ok(Answer::Yes)
    }
}
