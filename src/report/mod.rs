//! The report: one page, its figures as SVG files, every number in it as CSV, and the lab.

mod atlas;
mod charts;
mod figures;
mod frame;
mod glyph;
mod growth;
mod idea;
mod lab;
mod listing;
mod opening;
mod page;
mod plot;
mod records;
mod settled;
mod squares;
mod study;
mod tables;
mod words;

use std::path::{Path, PathBuf};

use self::figures::Figures;
use self::study::Study;
use crate::error::Result;
use crate::run::engine::Engine;
use crate::store::files;

/// Writes `index.html` under `out`, with its figures, its tables and `lab.html`, and returns the
/// page's path.
///
/// Whatever takes seconds is computed afresh, and compared with any tables already there. The
/// semi-magic census of order 5, the estimate of order 6, proofs and the growth with order are
/// included if their tables are there.
///
/// ```
/// let folder = tempfile::tempdir()?;
/// let page = magicwater::write_report(&magicwater::Engine::default(), folder.path())?;
/// assert!(std::fs::read_to_string(page)?.contains("275,305,224"));
/// # Ok::<(), magicwater::Error>(())
/// ```
pub fn write_report(engine: &Engine, out: &Path) -> Result<PathBuf> {
    let index = out.join("index.html");
    files::check_writable(&index)?;
    let study = Study::new(engine, out)?;
    let mut figures = Figures::default();
    let page = page::page(&study, &mut figures);

    let mut all = Vec::new();
    for census in study.censuses.iter().filter(|census| !census.job().is_slow()) {
        all.extend(census.files(out));
    }
    all.extend(study.subjects().map(|subject| subject.census.b_file(out)));
    all.extend(tables::all(&study).map(|(name, text)| (out.join("tables").join(name), text)));
    all.extend(
        figures
            .into_files()
            .map(|(name, text)| (out.join("figures").join(name), text.into_bytes())),
    );
    all.push((out.join("lab.html"), lab::page().into_string().into_bytes()));
    all.push((index.clone(), page.into_string().into_bytes()));
    files::write_all(&all)?;
    Ok(index)
}
