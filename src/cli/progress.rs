//! The progress bar. It shows only when standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use magicwater::Engine;

const TICKS: u64 = 1000;

/// A bar that clears itself when its last handle is dropped.
pub fn bar(title: impl ToString) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{wide_bar}] {percent}% {elapsed} {msg}")
        .expect("a valid template");
    let bar = ProgressBar::new(TICKS).with_style(style.progress_chars("=> "));
    bar.with_prefix(title.to_string()).with_finish(ProgressFinish::AndClear)
}

/// The engine, moving the bar as it works.
pub fn moving(engine: &Engine, bar: ProgressBar) -> Engine {
    if bar.is_hidden() {
        return engine.clone();
    }
    engine.clone().with_progress(move |share| bar.set_position((share * TICKS as f64) as u64))
}

/// The engine, showing a bar until it is dropped.
pub fn shown(engine: &Engine, title: impl ToString) -> Engine {
    moving(engine, bar(title))
}
