//! Saving the tables of a job, and printing their figures whatever became of
//! the tables.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use magicwater::{Census, Error, Estimate, Prover};

use super::{Answer, Out, Outcome, despite_closed_pipe, say, summary};

/// The results of one command. Nothing is printed until all are saved, so that a closed pipe cannot
/// lose any.
pub struct Results<'a> {
    folder: &'a Path,
    summaries: Vec<u8>,
    /// The first error in saving.
    failure: Option<Error>,
}

impl<'a> Results<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, summaries: Vec::new(), failure: None }
    }

    pub fn add_census(&mut self, census: &Census, b_file: bool) {
        let saved = census.write(self.folder);
        let b_file = (b_file && saved.is_ok()).then(|| census.write_b_file(self.folder));
        let place = self.place(saved, census.job().folder(self.folder));
        self.failure = self.failure.take().or(b_file.and_then(Result::err));
        summary::census(census, &place, &mut self.summaries).expect("memory takes any text");
    }

    pub fn add_estimate(&mut self, estimate: &Estimate, replace: bool) {
        let write = if replace { Estimate::overwrite } else { Estimate::write };
        let place = self.place(write(estimate, self.folder), estimate.folder(self.folder));
        summary::estimate(estimate, &place, &mut self.summaries).expect("memory takes any text");
    }

    /// Adds a proof's table, given how saving it went, and what prints its `figures`.
    pub fn add_proof(
        &mut self,
        prover: Prover,
        saved: Result<(), Error>,
        figures: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) {
        let place = self.place(saved, prover.folder(self.folder));
        writeln!(self.summaries, "Order {}, {}: {place}", prover.order(), prover.class())
            .and_then(|()| figures(&mut self.summaries))
            .expect("memory takes any text");
    }

    /// What a summary says of its tables.
    fn place(&mut self, saved: Result<(), Error>, folder: PathBuf) -> String {
        match saved {
            Ok(()) => return format!("tables in {}", folder.display()),
            Err(kept @ Error::Kept { .. }) => say(with_remedy(kept)),
            Err(failure) => _ = self.failure.get_or_insert(failure),
        }
        "not saved".to_owned()
    }

    /// Prints the summaries, and then fails if a table could not be written.
    pub fn print(self, out: Out) -> Outcome {
        let printed = despite_closed_pipe(out.write_all(&self.summaries));
        self.failure.map_or(printed.map_err(Error::Output), Err)?;
        Ok(Answer::Yes)
    }
}

/// The error and, if a saved result was in the way, the options that get round it.
pub fn with_remedy(error: Error) -> anyhow::Error {
    match error {
        Error::Kept { .. } => anyhow!("{error}. Add --replace to replace it."),
        _ => error.into(),
    }
}
