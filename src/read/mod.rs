//! Text to grids, however people paste them. `docs/input.md` has the rules.
//!
//! A line becomes tokens, tokens become rows, and rows become grids. No number is dropped without
//! a note, and what could be read in two ways is noted or refused.

mod blocks;
mod headings;
mod lines;
mod number;
mod output;
mod rows;
mod run;
mod text;
mod tokens;

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use self::lines::Lines;
use self::output::Fault;
use self::tokens::Tokens;
use crate::error::{Error, Result, refuse};
use crate::square::grid::Grid;

/// How to tell where one grid ends and the next begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// By brackets and blank lines. A line is a square of its own if it stands alone, or if the
    /// block's first line folds into a square with equal sums.
    #[default]
    Auto,
    /// The same, but any block of lines of n² numbers is one square a line, unless it is square itself.
    Entries,
    /// The same, but a line is never folded into a square.
    Rows,
    /// Every grid has this many rows and columns, however its numbers are laid out.
    Shape(usize, usize),
}

/// A grid that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The grid.
    pub grid: Grid,
    /// The line on which it starts, counted from 1.
    pub line: u64,
}

/// Reads grids one at a time. It ends at the first error; finding no grid at all is an error.
///
/// ```
/// use magicwater::{Layout, Reader};
///
/// let text = "Lo Shu\n2 7 6\n9 5 1\n4 3 8\n\n[[1, 6, 1], [6, 2, 6], [1, 6, 1]]";
/// let entries = Reader::new("example", text.as_bytes(), Layout::Auto).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(entries[1].grid.to_string(), "(1,6,1), (6,2,6), (1,6,1)");
/// assert_eq!(entries[1].line, 6);
/// # Ok::<(), magicwater::Error>(())
/// ```
pub struct Reader<R> {
    name: String,
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    text: Vec<u8>,
    line: u64,
    after_return: bool,
    tokens: Tokens,
    lines: Lines,
    state: State,
}

enum State {
    Reading,
    /// The error waits until the grids before it have been taken.
    Ended(Option<Error>),
}

impl<R: Read> Reader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark. Messages call the input `name`.
    pub fn new(name: &str, source: R, layout: Layout) -> Self {
        Self {
            name: name.to_owned(),
            source: BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(source)),
            text: Vec::new(),
            line: 0,
            after_return: false,
            tokens: Tokens::default(),
            lines: Lines::new(layout),
            state: State::Reading,
        }
    }

    /// Takes the oldest note not yet taken. Notes say how the input was read where there was a choice.
    #[inline]
    pub fn note(&mut self) -> Option<String> {
        let (line, note) = self.lines.blocks.output.notes.pop_front()?;
        Some(format!("{}: line {line} {note}", self.name))
    }

    /// The one grid of the input.
    pub(crate) fn only(mut self) -> Result<Entry> {
        match (self.next().transpose()?, self.next().transpose()?) {
            (Some(entry), None) => Ok(entry),
            _ => refuse!("{} should be one grid", self.name),
        }
    }

    /// Takes in a line, and says whether there was one.
    fn advance(&mut self) -> Result<bool> {
        let more =
            self.read_line().map_err(|cause| Error::reading(Path::new(&self.name))(cause))?;
        self.line += 1;
        let taken = if self.text.last() == Some(&0) {
            Err(Fault::new(
                self.line,
                "has a zero byte, so this is not text; save a spreadsheet as CSV",
            ))
        } else if more {
            self.tokens.scan(&mut self.text);
            self.lines.take(self.line, &self.tokens, &self.text)
        } else {
            (self.text, self.tokens) = Default::default();
            self.lines.finish()
        };
        taken.map_err(|Fault { line, cause }| Error::Line {
            file: self.name.clone(),
            line,
            cause,
        })?;
        if !more && !self.lines.blocks.output.any {
            refuse!("{}: no grid found", self.name);
        }
        Ok(more)
    }

    /// Reads up to a line's end of any kind, or up to and including a zero byte.
    fn read_line(&mut self) -> io::Result<bool> {
        self.text.clear();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let Some(end) = memchr::memchr3(b'\n', b'\r', 0, buffer) else {
                self.text.extend_from_slice(buffer);
                match buffer.len() {
                    0 => return Ok(!self.text.is_empty()),
                    read => self.source.consume(read),
                }
                continue;
            };
            let byte = buffer[end];
            self.text.extend_from_slice(&buffer[..end + usize::from(byte == 0)]);
            self.source.consume(end + 1);
            let second_half = self.after_return && byte == b'\n' && self.text.is_empty();
            self.after_return = byte == b'\r';
            if !second_half {
                return Ok(true);
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Result<Entry>> {
        loop {
            if let Some(entry) = self.lines.blocks.output.entries.pop_front() {
                return Some(Ok(entry));
            }
            if let State::Ended(error) = &mut self.state {
                return error.take().map(Err);
            }
            match self.advance() {
                Ok(true) => {}
                ended => self.state = State::Ended(ended.err()),
            }
        }
    }
}
