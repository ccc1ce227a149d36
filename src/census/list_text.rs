//! Listed squares as text.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Job;
use super::filter::Filter;
use super::list::{Batch, Listed, MAX_CELLS, Sink};
use crate::error::{Error, Result};
use crate::run::engine::Engine;

const CSV_HEADER: &[u8] = b"capacity,pattern,square\n";

impl Job {
    /// Writes the squares of [`Job::for_each`], at most `limit` of them, one a line.
    pub fn write_list(
        self,
        engine: &Engine,
        filter: &Filter,
        limit: Option<u64>,
        out: &mut dyn Write,
    ) -> Result<()> {
        self.write_lines::<false>(engine, filter, limit, out)
    }

    /// Like [`Job::write_list`], but as CSV with the columns `capacity,pattern,square`.
    pub fn write_list_csv(
        self,
        engine: &Engine,
        filter: &Filter,
        limit: Option<u64>,
        out: &mut dyn Write,
    ) -> Result<()> {
        self.write_lines::<true>(engine, filter, limit, out)
    }

    fn write_lines<const CSV: bool>(
        self,
        engine: &Engine,
        filter: &Filter,
        limit: Option<u64>,
        out: &mut dyn Write,
    ) -> Result<()> {
        filter.check(self.order)?;
        if CSV {
            out.write_all(CSV_HEADER).map_err(Error::Output)?;
        }
        let (mut left, mut written) = (limit.unwrap_or(u64::MAX), Ok(()));
        self.stream(engine, filter, |&mut Lines::<CSV> { ref text, count }| {
            let mut text = &text[..];
            if count as u64 > left {
                let lines = text.split_inclusive(|&byte| byte == b'\n').take(left as usize);
                text = &text[..lines.map(<[u8]>::len).sum()];
            }
            left = left.saturating_sub(count as u64);
            written = out.write_all(text);
            let goes_on = left > 0 && written.is_ok();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written.map_err(Error::Output)
    }
}

impl Batch {
    /// Writes its squares, at most `limit` of them, one a line.
    pub fn write_list(&self, limit: Option<u64>, out: &mut dyn Write) -> Result<()> {
        self.write_lines::<false>(limit, out).map_err(Error::Output)
    }

    /// Like [`Batch::write_list`], but as CSV with the columns `capacity,pattern,square`.
    pub fn write_list_csv(&self, limit: Option<u64>, out: &mut dyn Write) -> Result<()> {
        let written = out.write_all(CSV_HEADER).and_then(|()| self.write_lines::<true>(limit, out));
        written.map_err(Error::Output)
    }

    fn write_lines<const CSV: bool>(
        &self,
        limit: Option<u64>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut line = Lines::<CSV>::with_room(self.order, 1);
        for (square, _) in self.iter().zip(0..limit.unwrap_or(u64::MAX)) {
            line.clear();
            line.push(square);
            out.write_all(&line.text)?;
        }
        Ok(())
    }
}

/// A line for each of some squares.
struct Lines<const CSV: bool> {
    text: Vec<u8>,
    count: usize,
}

impl<const CSV: bool> Sink for Lines<CSV> {
    /// About 128 kB of text, which stays in the cache until it is written.
    const FULL: usize = 2000;

    fn with_room(_order: usize, squares: usize) -> Self {
        Self { text: Vec::with_capacity(squares * LINE_ROOM), count: 0 }
    }

    #[inline(always)]
    fn push(&mut self, square: Listed) {
        if CSV {
            for number in [square.capacity.into(), square.pattern] {
                self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
                self.text.push(b',');
            }
        }
        // The less room a line needs, the faster it is cleared.
        if square.numbers.len() <= MAX_CELLS {
            spell::<LINE_ROOM>(square.numbers, &mut self.text);
        } else {
            spell::<LONG_LINE_ROOM>(square.numbers, &mut self.text);
        }
        self.count += 1;
    }

    fn len(&self) -> usize {
        self.count
    }

    fn clear(&mut self) {
        self.text.clear();
        self.count = 0;
    }
}

/// Room for three bytes a number, and for the rest of the last four-byte spelling.
const LINE_ROOM: usize = (3 * MAX_CELLS + 1).next_multiple_of(16);
/// The same for any square whose numbers have at most two digits.
const LONG_LINE_ROOM: usize = 3 * 99 + 1;

/// Appends a square as a line of text, with no branch on the length of a number.
///
/// Each number is copied as four bytes, and the next overwrites those that it did not need. This
/// is ten times as fast as `itoa`, which would take most of the time of a list.
#[inline(always)]
fn spell<const ROOM: usize>(square: &[u8], text: &mut Vec<u8>) {
    /// Each number's digits and a space, and last how many bytes that is.
    const SPELLINGS: [[u8; 4]; 256] = {
        let (mut spellings, mut number) = ([[0; 4]; 256], 0);
        while number < 100 {
            let (tens, units) = (b'0' + number / 10, b'0' + number % 10);
            spellings[number as usize] =
                if number < 10 { [units, b' ', 0, 2] } else { [tens, units, b' ', 3] };
            number += 1;
        }
        spellings
    };
    let start = text.len();
    text.extend_from_slice(&[0; ROOM]);
    let (line, mut end) = (&mut text[start..][..ROOM], 0);
    for &number in square {
        let spelling = &SPELLINGS[usize::from(number)];
        line[end..][..4].copy_from_slice(spelling);
        end += usize::from(spelling[3]);
    }
    line[end - 1] = b'\n';
    text.truncate(start + end);
}
