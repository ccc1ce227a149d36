use std::io::Write;

use clap::Args;
use magicwater::Pattern;

use super::{Answer, Out, Outcome};

#[derive(Args)]
#[command(after_help = "Example: magicwater patterns 5 --lakes")]
pub struct Patterns {
    /// The order: up to 7 for a list or for lakes, up to 1000 for a count
    order: usize,
    /// Only the patterns that are one lake and nothing else
    #[arg(long)]
    lakes: bool,
    /// Print only their number
    #[arg(long)]
    count: bool,
}

impl Patterns {
    pub fn run(self, out: Out) -> Outcome {
        match (self.count, self.lakes) {
            (true, true) => writeln!(
                out,
                "{}",
                Pattern::all(self.order)?.filter(|pattern| pattern.is_one_lake()).count()
            )?,
            (true, false) => writeln!(out, "{}", Pattern::count(self.order)?)?,
            (false, lakes) => Pattern::all(self.order)?.write_csv(lakes, out)?,
        }
        Ok(Answer::Yes)
    }
}
