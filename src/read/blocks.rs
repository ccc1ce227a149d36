//! From rows to grids: blank lines, squares written one a line, and size lines.

use std::collections::VecDeque;

use super::number::complaint;
use super::output::{Fault, Outcome, Output};
use super::rows::{Rows, are_distinct, has_equal_sums, square_side};
use super::text::Text;
use super::{Layout, headings};
use crate::square::grid::Grid;

/// Rows with no blank line between them.
#[derive(Default)]
struct Block {
    rows: Rows,
    /// The text just above it.
    header: Option<Text>,
    /// The complaint about its first row's label, should the next row have none.
    label: Option<Fault>,
    /// Its size line, and the number of rows that this promises.
    promised: Option<(u64, usize)>,
    /// Set once its lines are known to be squares, which are then passed straight on.
    one_a_line: bool,
}

pub(super) struct Blocks {
    pub output: Output,
    layout: Layout,
    block: Block,
    /// Blocks of one width that may yet join into a square, and their number of rows.
    held: VecDeque<Rows>,
    held_rows: usize,
}

impl Blocks {
    pub fn new(layout: Layout) -> Self {
        let mut output = Output::default();
        output.expects_interior = layout != Layout::Rows;
        Self { output, layout, block: Block::default(), held: VecDeque::new(), held_rows: 0 }
    }

    #[inline]
    pub fn row(&mut self, numbers: &[i64], line: u64, label: Option<&[u8]>) -> Outcome {
        let is_first = self.block.rows.count() == 0 && !self.block.one_a_line;
        match (label, self.block.label.is_some()) {
            (Some(label), false) if is_first => {
                self.block.label = Some(Fault::new(line, complaint(label)))
            }
            (Some(label), false) => return Err(Fault::new(line, complaint(label))),
            (None, true) => return self.block.label.take().map_or(Ok(()), Err),
            _ => {}
        }
        if let Some(text) = self.block.header.filter(|_| is_first) {
            text.must_not_be_row(numbers.len())?;
        }
        if let Layout::Shape(rows, columns) = self.layout {
            return self.pour(numbers, line, rows, columns);
        }
        if self.block.one_a_line {
            return self.square(numbers, line);
        }
        self.take_size_line(numbers.len());
        let Block { rows, promised, .. } = &mut self.block;
        rows.push(numbers, line)?;
        if promised.is_some_and(|(_, count)| count == rows.count()) {
            return self.gap();
        }
        // One row more than would make the block square settles it, so memory stays constant.
        if rows.count() == rows.width() + 1
            && promised.is_none()
            && self.is_one_a_line(&self.block.rows)
        {
            self.release(0)?;
            let rows = std::mem::take(&mut self.block.rows);
            self.squares(&rows)?;
            self.block.one_a_line = true;
        }
        Ok(())
    }

    /// Rows that brackets have made into a grid.
    pub fn grid(&mut self, rows: Rows) -> Outcome {
        if let Layout::Shape(height, columns) = self.layout {
            return rows
                .iter()
                .try_for_each(|(numbers, line)| self.pour(numbers, line, height, columns));
        }
        self.gap()?;
        self.release(0)?;
        self.output.add_rows(rows)
    }

    pub fn text(&mut self, text: Text) -> Outcome {
        text.must_not_be_row(self.block.rows.width())?;
        if text.has_numbers || text.fields == self.block.rows.width() {
            self.output.note(text.line, "was skipped as text");
        }
        self.gap()?;
        self.block.header = Some(text);
        Ok(())
    }

    /// Ends the block.
    pub fn gap(&mut self) -> Outcome {
        if matches!(self.layout, Layout::Shape(..)) {
            (self.block.header, self.block.label) = (None, None);
            return Ok(());
        }
        let Block { mut rows, header, label, promised, .. } = std::mem::take(&mut self.block);
        if rows.count() == 0 {
            return Ok(());
        }
        if let Some(label) = label {
            if rows.count() == 1 && square_side(rows.width()).is_none() {
                return Err(label);
            }
            self.output.note(label.line, "starts rows whose first words were skipped as labels");
        }
        if let Some((line, count)) = promised {
            if rows.count() != count {
                return Err(Fault::new(
                    line,
                    format!("gives a size of {count} rows, but {} follow", rows.count()),
                ));
            }
            self.release(0)?;
            return if count == 1 { self.emit(rows) } else { self.output.add_rows(rows) };
        }
        rows = headings::strip(rows, header, &mut self.output);
        self.hold(rows)
    }

    pub fn finish(&mut self) -> Outcome {
        self.gap()?;
        if let (Layout::Shape(rows, columns), left @ 1..) =
            (self.layout, self.block.rows.numbers.len())
        {
            let cause = format!(
                "starts a last grid of only {left} numbers, where {rows} x {columns} were asked for"
            );
            return Err(Fault::new(self.block.rows.line(0), cause));
        }
        self.release(0)
    }

    /// Fills grids of a fixed shape.
    fn pour(&mut self, mut numbers: &[i64], line: u64, rows: usize, columns: usize) -> Outcome {
        let cells = rows.saturating_mul(columns);
        if cells == 0 {
            return Err(Fault::new(line, "cannot go into a grid with no cells"));
        }
        while !numbers.is_empty() {
            let filling = &mut self.block.rows;
            let (now, later) = numbers.split_at(numbers.len().min(cells - filling.numbers.len()));
            filling.push(now, line)?;
            if filling.numbers.len() == cells {
                self.output.add_numbers(
                    columns,
                    std::mem::take(&mut filling.numbers),
                    filling.line(0),
                )?;
                filling.clear();
            }
            numbers = later;
        }
        Ok(())
    }

    /// If the last line was one or two numbers that give the size of a grid this wide, takes it as that.
    fn take_size_line(&mut self, width: usize) {
        let last = match (self.block.rows.count(), self.held.back()) {
            (1, _) if self.block.promised.is_none() => &self.block.rows,
            (0, Some(held)) if held.count() == 1 => held,
            _ => return,
        };
        let wide = width as i64;
        let count = match *last.row(0) {
            _ if width < 3 => return,
            [side] if side == wide => side,
            [side] if square_side(width) == usize::try_from(side).ok() && side > 0 => 1,
            [rows, columns] | [columns, rows] if columns == wide && rows > 0 => rows,
            _ => return,
        };
        self.block.promised = Some((last.line(0), count as usize));
        self.output.note(last.line(0), "was read as the size of the grid below it");
        if self.block.rows.count() == 0 {
            self.held.pop_back();
            self.held_rows -= 1;
        }
        self.block.rows.clear();
    }

    /// Keeps a block until it is known whether it joins its neighbours into a square.
    fn hold(&mut self, rows: Rows) -> Outcome {
        let (count, width) = (rows.count(), rows.width());
        if let Some(last) = self.held.back() {
            if last.width() == width
                && last.count() >= 3
                && count >= 3
                && last.count() + count == width
            {
                self.output.note(
                    rows.line(0),
                    "starts a new grid, though it would make a square with the one above; --shape joins them",
                );
            }
            let joins = last.width() == width && (last.count() < 3 || count < 3);
            self.release(if joins { width.saturating_sub(count) } else { 0 })?;
        }
        self.held_rows += count;
        self.held.push_back(rows);
        if self.held_rows == width && self.held.len() > 1 {
            let mut square = Rows::default();
            self.held
                .iter()
                .flat_map(Rows::iter)
                .try_for_each(|(row, line)| square.push(row, line))?;
            self.output
                .note(square.line(0), "starts a square whose rows were joined across blank lines");
            self.held = VecDeque::from([square]);
        }
        // A lone short line waits, as it may be the size of what follows.
        if self.held_rows >= width && (count, width) != (1, 1) { self.release(0) } else { Ok(()) }
    }

    /// Emits the oldest held blocks until at most `keep` rows are held.
    fn release(&mut self, keep: usize) -> Outcome {
        while self.held_rows > keep
            && let Some(rows) = self.held.pop_front()
        {
            self.held_rows -= rows.count();
            self.emit(rows)?;
        }
        Ok(())
    }

    fn emit(&mut self, rows: Rows) -> Outcome {
        if self.is_one_a_line(&rows) {
            return self.squares(&rows);
        }
        let (first, width) = (rows.row(0), rows.width());
        let could_fold = rows.count() != width
            && square_side(width).is_some()
            && first.iter().all(|number| (0..=width as i64).contains(number));
        if could_fold && are_distinct(first.iter().copied()) {
            self.output.note(
                rows.line(0),
                "starts one grid, though each line could be a square; --shape reads it that way",
            );
        }
        self.output.add_rows(rows)
    }

    fn is_one_a_line(&self, rows: &Rows) -> bool {
        if self.layout == Layout::Rows
            || !rows.iter().all(|(row, _)| square_side(row.len()).is_some())
        {
            return false;
        }
        let is_square = rows.count() == rows.width() && rows.must_be_even().is_ok();
        // A level rim has equal sums too, but is no magic square.
        let folds = has_equal_sums(rows.row(0)) && are_distinct(rows.row(0).iter().copied());
        match is_square {
            true => folds && !has_equal_sums(&rows.numbers),
            false => folds || rows.count() == 1 || self.layout == Layout::Entries,
        }
    }

    fn squares(&mut self, rows: &Rows) -> Outcome {
        if rows.count() > 1 && self.layout == Layout::Auto {
            self.output.note(
                rows.line(0),
                "starts a block that was read as one square a line; --shape reads it otherwise",
            );
        }
        rows.iter().try_for_each(|(numbers, line)| self.square(numbers, line))
    }

    #[inline]
    fn square(&mut self, numbers: &[i64], line: u64) -> Outcome {
        if square_side(numbers.len()).is_none() {
            return Err(Fault::new(
                line,
                format!(
                    "has {} numbers, which make no square as the lines above it do",
                    numbers.len()
                ),
            ));
        }
        self.output.add(Grid::square(numbers), line);
        Ok(())
    }
}
