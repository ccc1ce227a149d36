//! The picture that opens the report: one square from a corner, from above and cut through.

use maud::{Markup, html};

use super::figures::{Figure, Figures};
use super::plot::Px;
use super::squares::square;
use crate::draw::{INK, STONE, WATER};
use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::water::Water;

const LIT_WALL: &str = "#bdb4a3";
const SHADED_WALL: &str = "#998f7d";

pub(super) fn idea(grid: &Grid, figures: &mut Figures) -> Markup {
    let water = Water::on(grid);
    let order = grid.columns();
    let depths: Vec<_> = water.depths().collect();
    // A row with a spillway in it shows what holds the water at its level.
    let spills = |row: usize| water.bodies().any(|body| body.spillway.0 == row);
    let held = |row: usize| depths[row * order..][..order].iter().sum::<u64>();
    let row = (0..order).max_by_key(|&row| (spills(row) && held(row) > 0, held(row))).unwrap_or(0);
    let (solid, title) = (solid(&water), "A magic square as stone columns, with its water");
    html! {
        .idea {
            figure {
                (solid.inline(title))
                figcaption {
                    "Each number is a column of stone. Rain runs off the edge, or is trapped. "
                    (figures.keep("columns", title, &solid))
                }
            }
            figure {
                (cut(&water, row).inline("One row, seen from the side"))
                figcaption {
                    "Row " (row + 1) ", from the side. Water rises to the lowest way out."
                }
            }
            figure {
                (square(grid, Class::Magic))
                figcaption { "From above. The depths add up to " b { (water.capacity()) } "." }
            }
        }
    }
}

/// The columns seen from the bottom right corner. Drawn row by row, the nearer cover the farther.
fn solid(water: &Water) -> Figure {
    /// How far a step along a row or a column goes across the picture, and down it.
    const STEP: (f64, f64) = (36.0, 23.0);
    /// The height of the tallest column.
    const TALLEST: f64 = 84.0;
    /// At order 5, a column in front that is this much taller would cut a number in half.
    const HIDING: i64 = 6;
    let (order, heights) = (water.grid().columns(), water.grid().heights());
    let (side, (across, down)) = (order as f64, STEP);
    let column = |(cell, (&height, &level)): (usize, (&i64, &i64))| {
        let is_hidden = [(0, 1), (1, 0), (1, 1)].iter().any(|(down, right)| {
            let (row, column) = (cell / order + down, cell % order + right);
            row.max(column) < order && water.levels()[row * order + column] >= level + HIDING
        });
        let (row, column) = ((cell / order) as f64, (cell % order) as f64);
        let tall = Px(level as f64 * TALLEST / (side * side));
        // The middle of its top. The sides of water are always hidden by the cells in front.
        let x = (side + column - row) * across + 1.0;
        let y = Px((row + column + 1.0) * down + TALLEST - tall.0);
        let wall = |to: f64| format!("M{x} {}v{tall}l{to} -{down}v-{tall}z", Px(y.0 + down));
        let top = format!("M{} {y}l{across} -{down} {across} {down} -{across} {down}z", x - across);
        let (fill, ink) = if level > height { (WATER, "#fff") } else { (STONE, INK) };
        html! {
            path d=(wall(-across)) fill=(LIT_WALL) {}
            path d=(wall(across)) fill=(SHADED_WALL) {}
            path d=(top) fill=(fill) {}
            @if !is_hidden { text x=(x) y=(Px(y.0 + 3.0)) fill=(ink) stroke="none" { (height) } }
        }
    };
    let content = html! {
        g stroke=(INK) stroke-opacity="0.3" stroke-linejoin="round" text-anchor="middle"
            font-size="14" {
            @for cell in heights.iter().zip(water.levels()).enumerate() { (column(cell)) }
        }
    };
    Figure::new((2.0 * side * across) as usize + 2, (2.0 * side * down + TALLEST) as usize, content)
}

/// One row as a cross-section, with each column's number under it and its depth on its water.
fn cut(water: &Water, row: usize) -> Figure {
    const WIDTH: usize = 36;
    const UNIT: i64 = 7;
    let order = water.grid().columns();
    let ground = (order * order) as i64 * UNIT;
    let content = html! {
        @for column in 0..order {
            @let height = water.grid()[(row, column)];
            @let level = water.levels()[row * order + column];
            @let (x, surface) = (column * WIDTH, ground - level * UNIT);
            @if level > height {
                rect x=(x) y=(surface) width=(WIDTH) height=(level * UNIT) fill=(WATER) {}
                text x=(x + WIDTH / 2) y=(surface + 13) fill="#fff" { "+" (level - height) }
            }
            rect x=(x) y=(ground - height * UNIT) width=(WIDTH) height=(height * UNIT)
                fill=(LIT_WALL) stroke=(SHADED_WALL) {}
            text x=(x + WIDTH / 2) y=(ground + 17) fill="currentColor" { (height) }
        }
    };
    let content = html! { g text-anchor="middle" font-size="13" { (content) } };
    Figure::new(order * WIDTH, ground as usize + 22, content)
}
