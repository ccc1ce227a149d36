//! All that the page shows of one grid. Numbers that could pass 2⁵³ travel as text.

use std::cmp::Reverse;

use magicwater::{Class, Fault, Grid, Line, Water, classes};
use serde::Serialize;

use crate::catalogue::Scored;
use crate::code::Code;

/// The most faults that are spelled out.
const MAX_FAULTS: usize = 40;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    square: Code,
    /// In the contest's format.
    text: String,
    /// The class that it is judged by.
    class: &'static str,
    rows: usize,
    columns: usize,
    heights: Vec<String>,
    depths: Vec<String>,
    capacity: String,
    /// The largest first.
    bodies: Vec<Pool>,
    islands: usize,
    /// Of the rows, of the columns and, in a square, of the main diagonal and the antidiagonal.
    sums: Vec<Sum>,
    faults: Vec<Blame>,
    fault_count: usize,
    classes: Vec<&'static str>,
    /// The picture of its wet cells, as it lies.
    mask: Option<String>,
    pattern: Option<String>,
    label: Option<usize>,
    scored: Option<Scored>,
}

/// A lake or pond. Cells are numbered row by row.
#[derive(Serialize)]
struct Pool {
    lake: bool,
    cells: Vec<usize>,
    level: String,
    volume: String,
    spillway: usize,
}

#[derive(Serialize)]
struct Sum {
    line: String,
    sum: String,
    /// How far it is from what the class asks, with its sign. Nothing if the class is content.
    excess: Option<String>,
}

/// A fault in words, and the cells that it is about.
#[derive(Serialize)]
struct Blame {
    text: String,
    cells: Vec<usize>,
}

impl View {
    pub fn new(grid: &Grid, class: Class) -> Self {
        let (water, faults) = (Water::on(grid), class.faults(grid).collect::<Vec<_>>());
        let mut bodies: Vec<_> = water.bodies().collect();
        bodies.sort_by_key(|body| Reverse(body.cells));
        let pool = |body: magicwater::Body| Pool {
            lake: body.lake,
            cells: water.cells_of(&body),
            level: body.level.to_string(),
            volume: body.volume.to_string(),
            spillway: cell(grid, body.spillway),
        };
        Self {
            square: Code::new(grid),
            text: grid.to_string(),
            class: class.name(),
            rows: grid.rows(),
            columns: grid.columns(),
            heights: grid.heights().iter().map(i64::to_string).collect(),
            depths: water.depths().map(|depth| depth.to_string()).collect(),
            capacity: water.capacity().to_string(),
            bodies: bodies.into_iter().map(pool).collect(),
            islands: water.islands().count(),
            sums: sums(grid, &faults),
            faults: faults.iter().take(MAX_FAULTS).map(|fault| blame(grid, fault)).collect(),
            fault_count: faults.len(),
            classes: classes(grid).into_iter().map(Class::name).collect(),
            mask: water.mask().map(|mask| mask.to_string()),
            pattern: water.pattern().map(|pattern| pattern.to_string()),
            label: water.pattern().and_then(|pattern| pattern.label()),
            scored: Scored::new(grid),
        }
    }
}

fn cell(grid: &Grid, (row, column): (usize, usize)) -> usize {
    row * grid.columns() + column
}

fn sums(grid: &Grid, faults: &[Fault]) -> Vec<Sum> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let cells = |line| -> Vec<usize> {
        match line {
            // A `Line` knows its cells only in a square.
            Line::Column(column) => (0..rows).map(|row| cell(grid, (row, column))).collect(),
            _ => line.cells(columns).collect(),
        }
    };
    let sum = |line: Line| Sum {
        line: line.to_string(),
        sum: cells(line).iter().map(|&at| i128::from(grid.heights()[at])).sum::<i128>().to_string(),
        excess: faults.iter().find_map(|fault| match fault {
            Fault::Sum { line: wrong, found, expected } if *wrong == line => {
                Some(format!("{:+}", found - expected))
            }
            _ => None,
        }),
    };
    let diagonals = [Line::Diagonal, Line::Antidiagonal].into_iter().filter(|_| rows == columns);
    (0..rows)
        .map(Line::Row)
        .chain((0..columns).map(Line::Column))
        .chain(diagonals)
        .map(sum)
        .collect()
}

fn blame(grid: &Grid, fault: &Fault) -> Blame {
    let cells = match *fault {
        Fault::OutOfRange { at, .. } | Fault::Repeated { at, .. } => vec![cell(grid, at)],
        Fault::Sum { line, .. } => line.cells(grid.columns()).collect(),
        _ => Vec::new(),
    };
    Blame { text: fault.to_string(), cells }
}
