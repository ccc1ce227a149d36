use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use magicwater::Merged;

use super::{Answer, Out, Outcome, census, summary};

#[derive(Args)]
pub struct Merge {
    /// The folder that holds the parts, at any depth; the tables go there too
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Also write each census's capacity counts as an OEIS b-file
    #[arg(long)]
    b_file: bool,
}

impl Merge {
    pub fn run(self, out: Out) -> Outcome {
        let mut summaries = Vec::new();
        for merged in magicwater::merge(&self.folder)? {
            match merged {
                Merged::Census(census) => {
                    census::save(&census, &self.folder, self.b_file)?;
                    summary::census(&census, &self.folder, &mut summaries)?;
                }
                Merged::Estimate(estimate) => {
                    estimate.write(&self.folder)?;
                    summary::estimate(&estimate, &self.folder, &mut summaries)?;
                }
            }
        }
        out.write_all(&summaries)?;
        Ok(Answer::Yes)
    }
}
