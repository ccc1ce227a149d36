//! Figures, which go both into the page and into files of their own.

use maud::{Markup, html};

use crate::draw::document;

pub(super) struct Figure {
    pub width: usize,
    pub height: usize,
    pub content: Markup,
}

impl Figure {
    /// The figure inside the page, described for those who cannot see it.
    pub fn inline(&self, description: &str) -> Markup {
        html! {
            svg viewBox={"0 0 " (self.width) " " (self.height)} role="img"
                aria-label=(description) {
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
