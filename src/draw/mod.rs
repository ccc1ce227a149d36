//! Drawings as SVG.

mod flow;
mod water;

use maud::{Markup, html};

pub use self::flow::draw_flow;
pub use self::water::Drawing;
pub(crate) use self::water::{CELL, water_cells};
use crate::error::{Result, refuse};

/// Blue and a warm grey, which also differ in lightness, for colour-blind readers and for print.
pub(crate) const WATER: &str = "#1668b3";
pub(crate) const STONE: &str = "#e4ded3";
pub(crate) const INK: &str = "#1f2328";
/// An orange that stands apart from the blue for all kinds of colour vision.
pub(crate) const ACCENT: &str = "#c2510a";

/// More cells than this are more than a viewer can open.
const MAX_CELLS: usize = 1_000_000;

fn check_size(cells: usize) -> Result<()> {
    if cells > MAX_CELLS {
        refuse!("a drawing has at most 1,000,000 cells; use another format");
    }
    Ok(())
}

/// A file that stands alone, on white.
pub(crate) fn document(width: usize, height: usize, title: &str, content: &Markup) -> String {
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={"0 0 " (width) " " (height)} font-family="Helvetica, Arial, sans-serif"
            font-size="13" fill=(INK) color=(INK) role="img" {
            title { (title) }
            rect width=(width) height=(height) fill="#fff" {}
            (content)
        }
    };
    svg.into_string() + "\n"
}
