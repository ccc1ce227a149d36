use std::io::Write;
use std::ops::RangeInclusive;

use clap::{Args, ValueEnum};
use magicwater::{Class, Engine, Filter, Job, Prover};

use super::options::{self, Machine};
use super::pattern_choice::PatternChoice;
use super::{Answer, Out, Outcome, progress};

#[derive(Args)]
#[command(after_help = "Example: magicwater list 5 --capacity 69")]
pub struct List {
    /// The order, from 3 to 5; or 6 or 7, for capacities near the greatest
    order: usize,
    /// The class of square
    #[arg(long, default_value_t, value_parser = options::class())]
    class: Class,
    /// Only squares that hold A, or from A to B inclusive; either end may be left out
    #[arg(long, value_name = "A[..B]", value_parser = capacities, allow_hyphen_values = true)]
    capacity: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    pattern: PatternChoice,
    /// Only squares with this number in the centre
    #[arg(long, value_name = "V", alias = "center")]
    centre: Option<usize>,
    /// Stop after this many squares
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    /// Print only the number of squares
    #[arg(long)]
    count: bool,
    /// How to print the squares
    #[arg(long, value_enum, default_value_t, conflicts_with = "count")]
    format: ListFormat,
    #[command(flatten)]
    machine: Machine,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum ListFormat {
    /// The numbers of one square a line
    #[default]
    Text,
    /// The columns capacity, pattern and square
    Csv,
}

impl List {
    pub fn run(self, out: Out) -> Outcome {
        let (engine, pattern) = (self.machine.engine()?, self.pattern.pattern(self.order)?);
        let filter = Filter { capacity: self.capacity.clone(), pattern, centre: self.centre };
        // Where neither can list, the census gives the reason.
        if let (true, Ok(prover)) =
            (self.order > Job::MAX_ORDER, Prover::new(self.order, self.class))
        {
            return self.top(prover, &engine, &filter, out);
        }
        let job = Job::new(self.order, self.class)?;
        match self.format {
            _ if self.count => {
                self.print_count(job.count(&progress::shown(&engine, job), &filter)?, out)?
            }
            ListFormat::Text => job.write_list(&engine, &filter, self.limit, out)?,
            ListFormat::Csv => job.write_list_csv(&engine, &filter, self.limit, out)?,
        }
        Ok(Answer::Yes)
    }

    fn top(&self, prover: Prover, engine: &Engine, filter: &Filter, out: Out) -> Outcome {
        let shown = || progress::shown(engine, prover);
        if self.count {
            let count = prover.top(&shown(), filter)?.squares();
            self.print_count(count, out)?;
        } else {
            let squares = prover.squares(&shown(), filter)?;
            match self.format {
                ListFormat::Text => squares.write_list(self.limit, out)?,
                ListFormat::Csv => squares.write_list_csv(self.limit, out)?,
            }
        }
        Ok(Answer::Yes)
    }

    fn print_count(&self, count: u64, out: Out) -> std::io::Result<()> {
        writeln!(out, "{}", count.min(self.limit.unwrap_or(count)))
    }
}

fn capacities(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    let ends = match text.split_once("..") {
        Some((low, high)) => (end(low, 0), end(high, usize::MAX)),
        None => (text.parse(), text.parse()),
    };
    match ends {
        (Ok(low), Ok(high)) => Ok(low..=high),
        _ => Err("give a capacity such as 69, or a range such as 60..69, 60.. or ..5"),
    }
}
