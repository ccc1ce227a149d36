use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::bail;
use clap::Args;
use magicwater::{Budget, Class, Collection, Grid, Layout, Record, Water, best_square};

use super::options::{self, Threads};
use super::pattern_choice::PatternChoice;
use super::{Answer, Out, Outcome, despite_closed_pipe, input, progress, say, signals};

#[derive(Args)]
#[command(after_help = "Example: magicwater search 10 --seconds 5 --out best.txt")]
pub struct Search {
    /// The order, from 3 to 64
    order: usize,
    /// The class of square
    #[arg(long, value_name = "C", default_value = "magic")]
    #[arg(value_parser = options::one_of::<Class>(magicwater::Search::CLASSES.map(Class::name)))]
    class: Class,
    #[command(flatten)]
    pattern: PatternChoice,
    /// Search for this long
    #[arg(long, value_name = "S", default_value = "10", value_parser = options::seconds)]
    seconds: Duration,
    /// Make this many steps instead; with --seed, the result is then always the same
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    steps: Option<u64>,
    /// End early, once a square holds this much
    #[arg(long, value_name = "CAPACITY")]
    until: Option<u128>,
    /// The seed [default: from the clock]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from this file's best square of the order, class and pattern
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Keep the best square of each order and class in this file; `-` only prints it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Log each improvement, with its time, on standard error
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Search {
    pub fn run(self, out: Out) -> Outcome {
        let seed = self.seed.unwrap_or_else(|| {
            SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.subsec_nanos().into())
        });
        let budget = self.steps.map_or(Budget::Time(self.seconds), Budget::Count);
        let search = magicwater::Search::new(self.order, budget, seed)?.of_class(self.class)?;
        let mut search = search.until(self.until.unwrap_or(u128::MAX));
        let mask = self.pattern.mask(self.order)?;
        let has_pattern = mask.is_some();
        if let Some(mask) = mask {
            search = search.with_pattern(mask)?;
        }
        if let Some(path) = &self.from {
            search = self.starting_from(&search, path)?;
        }
        let path = self.out.as_deref().filter(|&path| path != Path::new("-"));
        let collection = path.map(|path| Collection::open_for(self.class, path)).transpose()?;
        let collection = collection.map(|file| if has_pattern { file.by_pattern() } else { file });
        let engine = signals::stoppable(self.threads.engine()?)?;

        let title = match self.class {
            Class::Magic => format!("order {}", self.order),
            class => format!("{class}, order {}", self.order),
        };
        let (bar, began) = (progress::bar(&title), Instant::now());
        let mut latest = None;
        let ended = search.find(&progress::moving(&engine, bar.clone()), |square, capacity| {
            bar.set_message(format!("capacity {capacity}"));
            if self.log {
                let seconds = began.elapsed().as_secs_f64();
                bar.suspend(|| say(format_args!("{seconds:.3} s: capacity {capacity}")));
            }
            latest = Some((square.clone(), capacity));
            collection.as_ref().map_or(Ok(()), |file| file.offer(square).map(drop))
        });
        bar.finish_and_clear();

        // Even if saving failed, the square is not lost.
        let Some((square, capacity)) = latest else {
            ended?;
            let none = "no square with this pattern was found; there may still be one";
            say(format_args!("{title}, seed {seed}: {none}"));
            return Ok(Answer::No);
        };
        let comparison = if has_pattern { String::new() } else { self.comparison(capacity) };
        say(format_args!("{title}, seed {seed}: capacity {capacity}{comparison}"));
        let printed = despite_closed_pipe(writeln!(out, "{square}"));
        ended?;
        printed?;
        Ok(Answer::Yes)
    }

    /// The search, starting from the best of a file's squares that suit it. Squares of other
    /// orders, classes and patterns may share the file, but all must hold the numbers 1 to n².
    fn starting_from(
        &self,
        search: &magicwater::Search,
        path: &Path,
    ) -> anyhow::Result<magicwater::Search> {
        let (name, mut best, mut unsuited) = (input::name(path), None, None);
        let faults = |class: Class, grid: &Grid| -> String {
            class.faults(grid).map(|fault| format!("\n  {fault}")).collect()
        };
        input::each(path, Layout::Entries, |entry| {
            let (line, grid) = (entry.line, entry.grid);
            if !faults(Class::Number, &grid).is_empty() {
                bail!(
                    "{name}: line {line} is no {} square:{}",
                    self.class,
                    faults(self.class, &grid)
                );
            }
            if grid.columns() == self.order {
                match search.clone().starting_from(grid.clone()) {
                    Ok(_) => best = best.take().max(Some((Water::on(&grid).capacity(), grid))),
                    Err(why) => unsuited = Some((line, why, faults(self.class, &grid))),
                }
            }
            Ok(())
        })?;
        match (best, unsuited) {
            (Some((_, square)), _) => Ok(search.clone().starting_from(square)?),
            (None, Some((line, why, faults))) if faults.is_empty() => {
                bail!("{name}: line {line}: {why}")
            }
            (None, Some((line, _, faults))) => {
                bail!("{name}: line {line} is no {} square:{faults}", self.class)
            }
            (None, None) => bail!("{name} has no square of order {}", self.order),
        }
    }

    /// How a capacity stands to the published record, and to the project's best.
    fn comparison(&self, capacity: u128) -> String {
        let record = Record::of_class(self.class, self.order).map(|record| {
            let name = if record.proved { "proved maximum" } else { "published record" };
            // Rounded down, so that 100% means the record itself.
            let share = (capacity * 100_000).checked_div(record.capacity.into()).unwrap_or(100_000);
            let (whole, part) = (share / 1000, share % 1000);
            format!(", {whole}.{part:03}% of the {name} {} ({})", record.capacity, record.source)
        });
        let is_proved =
            Record::of_class(self.class, self.order).is_some_and(|record| record.proved);
        let best = best_square(self.class, self.order).filter(|_| !is_proved);
        let best =
            best.map(|best| format!("; the project's best is {}", Water::on(best).capacity()));
        record.into_iter().chain(best).collect()
    }
}
