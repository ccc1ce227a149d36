//! What the reader's stages produce: grids, notes and faults.

use std::collections::VecDeque;

use super::Entry;
use super::rows::{Rows, has_equal_sums};
use crate::square::grid::Grid;

/// What is wrong with a line, worded to follow "line N".
pub(super) struct Fault {
    pub line: u64,
    pub cause: String,
}

impl Fault {
    pub fn new(line: u64, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

pub(super) type Outcome = Result<(), Fault>;

#[derive(Default)]
pub(super) struct Output {
    pub entries: VecDeque<Entry>,
    /// Whether there has been a grid.
    pub any: bool,
    /// Whether a grid without an interior is a surprise.
    pub expects_interior: bool,
    pub notes: VecDeque<(u64, String)>,
    /// How often each note has been called for.
    counts: Vec<(&'static str, usize)>,
}

impl Output {
    /// After this many notes of a kind, the reader has made its point.
    const NOTES_OF_A_KIND: usize = 3;

    /// Says how a line was read, worded to follow "line N".
    pub fn note(&mut self, line: u64, note: &'static str) {
        let kind =
            self.counts.iter().position(|&(known, _)| known == note).unwrap_or(self.counts.len());
        if kind == self.counts.len() {
            self.counts.push((note, 0));
        }
        self.counts[kind].1 += 1;
        match self.counts[kind].1 {
            ..Self::NOTES_OF_A_KIND => self.notes.push_back((line, note.to_owned())),
            Self::NOTES_OF_A_KIND => {
                self.notes.push_back((line, format!("{note} (later lines like it get no note)")))
            }
            _ => {}
        }
    }

    #[inline]
    pub fn add(&mut self, grid: Grid, line: u64) {
        self.entries.push_back(Entry { grid, line });
        self.any = true;
    }

    pub fn add_numbers(&mut self, columns: usize, numbers: Vec<i64>, line: u64) -> Outcome {
        self.add(
            Grid::new(columns, numbers)
                .map_err(|why| Fault::new(line, format!("starts no grid: {why}")))?,
            line,
        );
        Ok(())
    }

    /// Adds the rows as one grid, with a note if they look like something else.
    pub fn add_rows(&mut self, mut rows: Rows) -> Outcome {
        rows.must_be_even()?;
        let (count, width, line) = (rows.count(), rows.width(), rows.line(0));
        if self.expects_interior && (count < 3 || width < 3) {
            self.note(line, "starts a grid with fewer than 3 rows or columns, which holds nothing; --shape regroups the numbers");
        } else if self.expects_interior
            && count > width
            && has_equal_sums(&rows.numbers[..width * width])
        {
            self.note(line, "starts one tall grid with a square at its top; to separate squares, use blank lines or --shape");
        }
        rows.numbers.shrink_to_fit();
        self.add_numbers(width, rows.numbers, line)
    }
}
