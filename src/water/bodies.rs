//! Lakes, ponds and islands.
//!
//! Water joins only across the sides of cells, so land joins at corners too: no water passes
//! between two dry cells that touch at one.

use std::collections::VecDeque;

use hashbrown::HashSet;
use serde::Serialize;

use super::drainage::Drainage;
use crate::square::grid::{Grid, neighbours};

/// A connected set of wet cells. Positions are (row, column), counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Body {
    /// Whether it spans the whole interior in both directions. If not, it is a pond.
    pub lake: bool,
    /// Its first cell, reading row by row.
    pub first: (usize, usize),
    /// How many cells it covers.
    pub cells: usize,
    /// The level of its surface.
    pub level: i64,
    /// How much water it holds.
    pub volume: u128,
    /// The cell of its wall over which more water would leave the grid; among several, the first.
    pub spillway: (usize, usize),
}

/// Dry cells that water cuts off from the border. Positions are (row, column), counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Island {
    /// Its first cell, reading row by row.
    pub first: (usize, usize),
    /// How many cells it covers.
    pub cells: usize,
}

fn wet_cells(grid: &Grid, levels: &[i64]) -> Vec<bool> {
    levels.iter().zip(grid.heights()).map(|(level, height)| level > height).collect()
}

pub(super) fn bodies<'a>(grid: &'a Grid, levels: &'a [i64]) -> impl Iterator<Item = Body> {
    let (heights, columns) = (grid.heights(), grid.columns());
    // Cells are counted in 32 bits, where dividing is quicker.
    let position = move |cell: usize| {
        ((cell as u32 / columns as u32) as usize, (cell as u32 % columns as u32) as usize)
    };
    let (mut unvisited, mut drainage) = (wet_cells(grid, levels), Drainage::new(grid, levels));
    let (mut first, mut shore, mut brim) = (0, VecDeque::with_capacity(16), Vec::new());
    std::iter::from_fn(move || {
        first += unvisited[first..].iter().position(|&wet| wet)?;
        let (level, mut cells, mut volume) = (levels[first], 0, 0);
        let (mut bottom, mut left, mut right) = (0, columns, 0);
        unvisited[first] = false;
        shore.push_back(first);
        // The brim is nearly always one cell, which then needs no list.
        let mut met = None;
        brim.clear();
        while let Some(cell) = shore.pop_front() {
            let (row, column) = position(cell);
            (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
            cells += 1;
            volume += u128::from(level.abs_diff(heights[cell]));
            for next in neighbours(cell, columns) {
                if std::mem::take(&mut unvisited[next]) {
                    shore.push_back(next);
                } else if heights[next] == level && *met.get_or_insert(next) != next {
                    brim.push(next);
                }
            }
        }
        let lake = (position(first).0, bottom, left, right) == (1, grid.rows() - 2, 1, columns - 2);
        let mut spillway = met.expect("something holds the water at its level");
        if !brim.is_empty() {
            brim.push(spillway);
            spillway = drainage.spillway(first, &mut brim);
        }
        let spillway = position(spillway);
        Some(Body { lake, first: position(first), cells, level, volume, spillway })
    })
}

pub(super) fn cells_of(grid: &Grid, levels: &[i64], body: &Body) -> Vec<usize> {
    let first = body.first.0 * grid.columns() + body.first.1;
    let (mut cells, mut met, mut visited) = (vec![first], HashSet::<_>::from([first]), 0);
    while let Some(&cell) = cells.get(visited) {
        let is_new = |&next: &usize| levels[next] > grid.heights()[next] && met.insert(next);
        cells.extend(neighbours(cell, grid.columns()).into_iter().filter(is_new));
        visited += 1;
    }
    cells
}

pub(super) fn islands(grid: &Grid, levels: &[i64]) -> impl Iterator<Item = Island> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let (mut passed, mut next, mut pending) = (wet_cells(grid, levels), 0, VecDeque::new());
    let mut stretches_of_land = std::iter::from_fn(move || {
        next += passed[next..].iter().position(|&passed| !passed)?;
        let (first, mut cells) = ((next / columns, next % columns), 0);
        passed[next] = true;
        pending.push_back(first);
        while let Some((row, column)) = pending.pop_front() {
            cells += 1;
            for row in row.saturating_sub(1)..rows.min(row + 2) {
                for column in column.saturating_sub(1)..columns.min(column + 2) {
                    if !std::mem::replace(&mut passed[row * columns + column], true) {
                        pending.push_back((row, column));
                    }
                }
            }
        }
        Some(Island { first, cells })
    });
    // The border is dry and all of a piece, so the first is the mainland.
    stretches_of_land.next();
    stretches_of_land
}
