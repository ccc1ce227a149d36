use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use anyhow::{Context, bail};
use clap::Args;
use magicwater::{Budget, Collection, Grid, Layout, Record, Water, faults};

use super::options::{self, Threads};
use super::{Answer, Out, Outcome, input, progress, say};

#[derive(Args)]
pub struct Search {
    /// The order, from 3 to 64
    order: usize,
    /// Search for this long
    #[arg(long, value_name = "S", default_value = "10", value_parser = options::seconds)]
    seconds: Duration,
    /// Make this many steps instead; with --seed, the result is then always the same
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    steps: Option<u64>,
    /// The seed [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from this file's best magic square of the order
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Keep the best square of each order in this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Search {
    pub fn run(self, out: Out) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| {
            SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_nanos().into())
        });
        let mut search = magicwater::Search::new(
            self.order,
            self.steps.map_or(Budget::Time(self.seconds), Budget::Count),
            seed,
        )?;
        if let Some(path) = &self.from {
            search = search.starting_from(self.start(path)?)?;
        }
        let collection = self.out.as_deref().map(Collection::open).transpose()?;
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;

        let (bar, mut latest) = (progress::bar(format!("order {}", self.order)), None);
        let found = search.run(
            &progress::moving(&self.threads.engine()?, bar.clone()),
            &INTERRUPTED,
            |square, capacity| {
                bar.set_message(standing(self.order, capacity));
                latest = Some((square.clone(), capacity));
                collection.as_ref().map_or(Ok(()), |collection| collection.offer(square).map(drop))
            },
        );
        bar.finish_and_clear();
        // Even if saving failed, the square is not lost.
        if let Some((square, capacity)) = latest {
            let source = Record::of(self.order)
                .map_or(String::new(), |record| format!(" ({})", record.source));
            say(format_args!(
                "order {}, seed {seed}: {}{source}",
                self.order,
                standing(self.order, capacity)
            ));
            writeln!(out, "{square}")?;
        }
        found?;
        Ok(Answer::Yes)
    }

    /// The file's best square of this order. Other orders may share the file, but all must be magic.
    fn start(&self, path: &Path) -> anyhow::Result<Grid> {
        let (name, mut best) = (input::name(path), None);
        input::each(path, Layout::Entries, |entry| {
            let faults: String = faults(&entry.grid).map(|fault| format!("\n  {fault}")).collect();
            if !faults.is_empty() {
                bail!("{name}: line {} is not a magic square:{faults}", entry.line);
            }
            if entry.grid.columns() == self.order {
                best = best.take().max(Some((Water::on(&entry.grid).capacity(), entry.grid)));
            }
            Ok(())
        })?;
        best.map(|(_, square)| square)
            .with_context(|| format!("{name} has no square of order {}", self.order))
    }
}

fn standing(order: usize, capacity: u128) -> String {
    match Record::of(order).filter(|record| record.capacity > 0) {
        Some(record) => {
            // Rounded down, so that 100% means the record itself.
            let share = capacity * 100_000 / u128::from(record.capacity);
            format!(
                "capacity {capacity}, {}.{:03}% of the record {}",
                share / 1000,
                share % 1000,
                record.capacity
            )
        }
        None => format!("capacity {capacity}"),
    }
}
