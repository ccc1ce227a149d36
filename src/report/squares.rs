//! Squares on the page. Each can be copied as text, and opened in the lab.

use maud::{Markup, html};

use super::figures::Figure;
use super::lab;
use crate::draw::{CELL, STONE, WATER, water_cells};
use crate::pattern::Pattern;
use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::water::Water;

/// Above this order, numbers would be too small to read, and only the water's shape is drawn.
const MAX_NUMBERED: usize = 10;

/// A square with its water.
pub(super) fn square(grid: &Grid, class: Class) -> Markup {
    let (water, order) = (Water::on(grid), grid.columns());
    let figure = if order <= MAX_NUMBERED {
        let (content, width) = water_cells(&water);
        Figure::new(width, CELL * order, content)
    } else {
        Figure::new(order, order, outline(&water))
    };
    let description = format!("A square of order {order} that holds {}", water.capacity());
    html! {
        .square {
            .drawing {
                (figure.inline(&description))
                // It lies unseen over the drawing, so that selecting the one selects the other.
                span.text { (grid) }
            }
            .uses {
                button.copy type="button" hidden { "Copy" }
                a href=(lab::link(grid, class)) { "Open in the lab" }
            }
        }
    }
}

/// The wet cells as one path, a unit to a cell.
fn outline(water: &Water) -> Markup {
    let order = water.grid().columns();
    let wet: Vec<_> = water.depths().map(|depth| depth > 0).collect();
    let (mut path, mut cell) = (String::new(), 0);
    // The border is dry, so no wet stretch passes the end of a row.
    for stretch in wet.chunk_by(PartialEq::eq) {
        if stretch[0] {
            path += &format!("M{} {}h{2}v1h-{2}z", cell % order, cell / order, stretch.len());
        }
        cell += stretch.len();
    }
    html! {
        rect.stone width=(order) height=(order) fill=(STONE) {}
        path.water d=(path) fill=(WATER) {}
    }
}

/// A square of some pattern, turned to lie as the pattern's own picture does.
pub(super) fn turned_to(pattern: Pattern, grid: &Grid) -> Grid {
    let turns = std::iter::successors(Some(grid.clone()), |grid| Some(grid.rotated())).take(4);
    let mut images = turns.flat_map(|grid| [grid.clone(), grid.transposed()]);
    let fits = |image: &Grid| Water::on(image).mask() == Some(pattern.mask());
    images.find(fits).expect("the square has the pattern")
}
