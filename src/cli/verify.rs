use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use magicwater::{Claims, Status, Verdict};

use super::options::Machine;
use super::{Answer, Out, Outcome, columns, despite_closed_pipe, progress};

#[derive(Args)]
pub struct Verify {
    /// Also walk all semi-magic squares of order 5, which takes minutes
    #[arg(long)]
    slow: bool,
    /// Check this table instead of the built-in one
    #[arg(long, value_name = "FILE")]
    claims: Option<PathBuf>,
    #[command(flatten)]
    machine: Machine,
}

impl Verify {
    pub fn run(self, out: Out) -> Outcome {
        let claims =
            self.claims.as_deref().map_or_else(|| Ok(Claims::published()), Claims::read)?;
        let verdicts =
            claims.verify(&progress::shown(&self.machine.engine()?, "verify"), self.slow)?;
        despite_closed_pipe(print(&verdicts, out))?;
        let wrong = verdicts.iter().any(|verdict| verdict.status == Status::Mismatch);
        Ok(if wrong { Answer::No } else { Answer::Yes })
    }
}

fn print(verdicts: &[Verdict], out: Out) -> io::Result<()> {
    columns::write(Verdict::HEADER, verdicts.iter().map(Verdict::fields), out)?;
    let [confirmed, consistent, wrong, skipped] =
        [Status::Confirmed, Status::Consistent, Status::Mismatch, Status::Skipped]
            .map(|status| verdicts.iter().filter(|verdict| verdict.status == status).count());
    writeln!(
        out,
        "\n{confirmed} confirmed, {consistent} consistent with an estimate, {wrong} wrong, \
         {skipped} skipped"
    )?;
    if skipped > 0 {
        writeln!(
            out,
            "Semi-magic order 5 was skipped, as it takes minutes: add --slow to run it."
        )?;
    }
    Ok(())
}
