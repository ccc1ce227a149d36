//! Figures, which go both into the page and into files of their own.

use maud::{Markup, html};

use super::plot::Px;
use crate::draw::document;

/// A place in a figure, and the value there in words.
type Reading = ((Px, Px), String);

pub(super) struct Figure {
    width: usize,
    height: usize,
    content: Markup,
    /// For `readings.js`: `x y words` for each value, joined by `|`.
    readings: Option<String>,
    /// Whether a value belongs to all that is above and below it, as a bar's does.
    has_bars: bool,
}

impl Figure {
    pub fn new(width: usize, height: usize, content: Markup) -> Self {
        Self { width, height, content, readings: None, has_bars: false }
    }

    /// Lets the page give the value nearest to the pointer.
    pub fn with_points(self, readings: impl Iterator<Item = Reading>) -> Self {
        let readings: Vec<_> = readings.map(|((x, y), words)| format!("{x} {y} {words}")).collect();
        Self { readings: Some(readings.join("|")), ..self }
    }

    /// Lets the page give the value of the bar that the pointer is on or over.
    pub fn with_bars(self, readings: impl Iterator<Item = Reading>) -> Self {
        Self { has_bars: true, ..self.with_points(readings) }
    }

    /// The figure inside the page, described for those who cannot see it.
    pub fn inline(&self, description: &str) -> Markup {
        html! {
            svg viewBox={"0 0 " (self.width) " " (self.height)} role="img" aria-label=(description)
                data-readings=[&self.readings] data-bars[self.has_bars] {
                (self.content)
            }
        }
    }
}

/// The files of the figures shown so far.
#[derive(Default)]
pub(super) struct Figures(Vec<(String, String)>);

impl Figures {
    /// Keeps a figure's file, and returns a link to it.
    pub fn keep(&mut self, name: &str, title: &str, figure: &Figure) -> Markup {
        self.0.push((
            format!("{name}.svg"),
            document(figure.width, figure.height, title, &figure.content),
        ));
        html! { a href={"figures/" (name) ".svg"} { "SVG" } }
    }

    /// A figure with its caption, and links to its file and to the table of its numbers.
    pub fn show(&mut self, name: &str, caption: &str, table: &str, figure: &Figure) -> Markup {
        html! {
            figure {
                (figure.inline(caption))
                figcaption {
                    (caption) " " (self.keep(name, caption, figure)) " · " a href=(table) { "CSV" }
                }
            }
        }
    }

    pub fn into_files(self) -> impl Iterator<Item = (String, String)> {
        self.0.into_iter()
    }
}
