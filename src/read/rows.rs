//! Rows of numbers that may become a grid.

use super::output::{Fault, Outcome};
use crate::square::class::Class;
use crate::square::line::Line;

/// The most cells in a grid: a little over 16,000 x 16,000.
const MAX_CELLS: usize = 1 << 28;

#[derive(Default)]
pub(super) struct Rows {
    /// The numbers of the rows, and then those of a row not yet ended.
    pub numbers: Vec<i64>,
    /// Where each row ends, and its line.
    ends: Vec<(usize, u64)>,
}

impl Rows {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn row(&self, row: usize) -> &[i64] {
        &self.numbers[self.start(row)..self.ends[row].0]
    }

    pub fn line(&self, row: usize) -> u64 {
        self.ends[row].1
    }

    pub fn iter(&self) -> impl Iterator<Item = (&[i64], u64)> {
        (0..self.count()).map(|row| (self.row(row), self.line(row)))
    }

    /// The length of the first row.
    pub fn width(&self) -> usize {
        self.ends.first().map_or(0, |&(end, _)| end)
    }

    fn start(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.ends[before].0)
    }

    pub fn extend(&mut self, numbers: &[i64], line: u64) -> Outcome {
        if self.numbers.len() + numbers.len() > MAX_CELLS {
            return Err(Fault::new(
                line,
                format!("takes a grid past the limit of {MAX_CELLS} cells"),
            ));
        }
        if self.numbers.capacity() == 0 {
            // Most grids are small squares.
            self.numbers.reserve(numbers.len().min(32).pow(2));
            self.ends.reserve(numbers.len().min(32));
        }
        self.numbers.extend_from_slice(numbers);
        Ok(())
    }

    /// Ends the row, unless it is empty.
    pub fn end_row(&mut self, line: u64) {
        if self.numbers.len() > self.start(self.count()) {
            self.ends.push((self.numbers.len(), line));
        }
    }

    pub fn push(&mut self, numbers: &[i64], line: u64) -> Outcome {
        self.extend(numbers, line)?;
        self.end_row(line);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.numbers.clear();
        self.ends.clear();
    }

    /// The same rows without the first `rows` of them, and without the first `columns` of each.
    pub fn without(mut self, rows: usize, columns: usize) -> Self {
        let (mut from, mut to) = (self.start(rows), 0);
        self.ends.drain(..rows);
        for (end, _) in &mut self.ends {
            self.numbers.copy_within(from + columns..*end, to);
            to += *end - from - columns;
            from = std::mem::replace(end, to);
        }
        self.numbers.truncate(to);
        self
    }

    /// Fails unless all rows are equally long. The commonest length is taken to be the right one.
    pub fn must_be_even(&self) -> Outcome {
        let mut lengths: Vec<_> = self.iter().map(|(row, _)| row.len()).collect();
        lengths.sort_unstable();
        let usual =
            lengths.chunk_by(usize::eq).max_by_key(|equal| equal.len()).map_or(0, |equal| equal[0]);
        let Some(odd) = (0..self.count()).find(|&row| self.row(row).len() != usual) else {
            return Ok(());
        };
        let (line, length) = (self.line(odd), self.row(odd).len());
        let shared = self.iter().filter(|&(_, other)| other == line).count() > 1;
        let place = if shared { format!(" in row {}", odd + 1) } else { String::new() };
        Err(Fault::new(
            line,
            format!(
                "has {length} number{}, not {usual}{place}",
                if length == 1 { "" } else { "s" }
            ),
        ))
    }
}

/// The side of the square, of order 3 or more, that this many numbers fill.
#[inline]
pub(super) fn square_side(count: usize) -> Option<usize> {
    Some((count as f64).sqrt() as usize).filter(|&side| side >= 3 && side * side == count)
}

/// Whether the numbers fold into a square with equal row and column sums.
pub(super) fn has_equal_sums(numbers: &[i64]) -> bool {
    square_side(numbers.len()).is_some_and(|side| {
        let sum = |line: Line| line.cells(side).map(|cell| i128::from(numbers[cell])).sum::<i128>();
        let first = sum(Line::Row(0));
        Class::SemiMagic.lines(side).all(|line| sum(line) == first)
    })
}

pub(super) fn are_distinct(numbers: impl IntoIterator<Item = i64>) -> bool {
    let mut seen = hashbrown::HashSet::new();
    numbers.into_iter().all(|number| seen.insert(number))
}
