//! From the tokens of each line to rows, by their brackets.

use super::Layout;
use super::blocks::Blocks;
use super::number::{self, complaint};
use super::output::{Fault, Outcome};
use super::rows::Rows;
use super::text::{Text, is_label, is_missing, name_length};
use super::tokens::{Bracket, Token, Tokens};

/// A bracket that is still open.
struct List {
    bracket: Bracket,
    line: u64,
    /// Whether a line break ends a row, as in MATLAB's `[1 2 ⏎ 3 4]`.
    rows_by_line: bool,
    /// The rows that were waiting when it opened.
    rows_before: usize,
    has_numbers: bool,
    has_lists: bool,
    /// The complaint about its first word, should it turn out to hold numbers too.
    word: Option<Fault>,
}

pub(super) struct Lines {
    pub blocks: Blocks,
    open: Vec<List>,
    /// The rows from brackets that have not yet been handed on.
    listed: Rows,
    /// Whether the last row was ruled into cells, so that a rule under it is part of its table.
    in_table: bool,
}

impl Lines {
    const MAX_DEPTH: usize = 64;

    pub fn new(layout: Layout) -> Self {
        Self {
            blocks: Blocks::new(layout),
            open: Vec::new(),
            listed: Rows::default(),
            in_table: false,
        }
    }

    pub fn take(&mut self, line: u64, tokens: &Tokens, text: &[u8]) -> Outcome {
        let mut list = &tokens.list[..];
        if let ([Token::Numbers(_)], [], 0, None) =
            (list, &self.open[..], self.listed.count(), tokens.doubt())
        {
            self.in_table = tokens.has_bars;
            return self.blocks.row(&tokens.numbers, line, None);
        }
        if self.open.is_empty() {
            if let Some(text) = Text::of(line, tokens, text)? {
                self.hand_on()?;
                return self.blocks.text(text);
            }
            if tokens.numbers.is_empty()
                && !list
                    .iter()
                    .any(|token| matches!(token, Token::Open(_) | Token::Close | Token::Word(_)))
            {
                let in_table = if list.is_empty() {
                    text[0] == b'\\'
                } else {
                    self.in_table || tokens.has_bars
                };
                return if in_table || self.listed.count() > 0 {
                    Ok(())
                } else {
                    self.blocks.gap()
                };
            }
            list = &list[name_length(list)..];
            if list.len() < tokens.list.len()
                && list.iter().any(|token| matches!(token, Token::Open(_)))
            {
                self.hand_on()?;
                self.blocks.gap()?;
            }
        }
        if let Some(doubt) = tokens.doubt() {
            return Err(Fault::new(line, doubt));
        }
        self.in_table = tokens.has_bars;
        if self.open.is_empty() && !list.iter().any(|token| matches!(token, Token::Open(_))) {
            self.hand_on()?;
            self.plain(line, list, tokens, text)
        } else {
            self.bracketed(line, list, tokens, text)
        }
    }

    pub fn finish(&mut self) -> Outcome {
        if let Some(list) = self.open.first() {
            return Err(Fault::new(list.line, "opens a bracket that is never closed"));
        }
        self.hand_on()?;
        self.blocks.finish()
    }

    /// A line without brackets: a row, perhaps with a label, or several rows with marks between them.
    fn plain(&mut self, line: u64, list: &[Token], tokens: &Tokens, text: &[u8]) -> Outcome {
        let (label, list) = match list {
            [Token::Word(word), rest @ ..] if is_label(&text[word.clone()]) => {
                (Some(&text[word.clone()]), rest)
            }
            _ => (None, list),
        };
        let ends_row = |token: &Token| {
            *token == Token::RowEnd || (*token == Token::Semicolon && tokens.semicolons_end_rows())
        };
        let several = list.split(ends_row).filter(|row| !row.is_empty()).count() > 1;
        let could_be_thousands = !tokens.ungrouped && list.contains(&Token::Semicolon);
        if several {
            self.blocks.gap()?;
        }
        for row in list.split(ends_row) {
            let mut numbers: Option<std::ops::Range<usize>> = None;
            for token in row {
                match token {
                    Token::Numbers(run) => {
                        numbers = Some(numbers.map_or(run.start, |all| all.start)..run.end)
                    }
                    Token::Semicolon => {}
                    _ => return Err(misplaced(line, token, text)),
                }
            }
            match numbers {
                Some(numbers) if several && (numbers.len() < 3 || could_be_thousands) => {
                    return Err(Fault::new(
                        line,
                        "may have commas or spaces inside its numbers; remove thousands separators and decimal commas",
                    ));
                }
                Some(numbers) => self.blocks.row(&tokens.numbers[numbers], line, label)?,
                None => {}
            }
        }
        if several { self.blocks.gap() } else { Ok(()) }
    }

    fn bracketed(
        &mut self,
        line: u64,
        mut list: &[Token],
        tokens: &Tokens,
        text: &[u8],
    ) -> Outcome {
        while let [token, rest @ ..] = list {
            list = rest;
            match (token, rest, self.open.last_mut()) {
                // A setting, such as `nrow=4` or `"order": 4`.
                (Token::Word(_), [Token::Assign, Token::Numbers(run), rest @ ..], _)
                    if run.len() == 1 =>
                {
                    self.blocks.output.note(line, "has a named number, which was skipped");
                    list = rest;
                }
                (
                    Token::Word(_),
                    [Token::Assign, Token::Word(_), rest @ ..] | [Token::Assign, rest @ ..],
                    _,
                ) => list = rest,
                (Token::Numbers(run), [Token::Assign, Token::Open(_), ..], None)
                    if run.len() == 1 =>
                {
                    self.blocks
                        .output
                        .note(line, "starts with a number and a colon, which were skipped");
                    list = &rest[1..];
                }
                (Token::Open(bracket), ..) => self.open(*bracket, line)?,
                (Token::Close, _, Some(_)) => self.close(line)?,
                (Token::Numbers(_), _, None | Some(List { has_lists: true, .. })) => {
                    return Err(beside_lists(line));
                }
                (Token::Numbers(run), _, Some(inner)) => {
                    inner.has_numbers = true;
                    self.listed.extend(&tokens.numbers[run.clone()], line)?;
                }
                (Token::Word(word), _, Some(inner))
                    if !is_missing(&text[word.clone()])
                        && number::parse(&text[word.clone()]).is_none() =>
                {
                    inner.word.get_or_insert_with(|| misplaced(line, token, text));
                }
                (Token::Word(word), _, None)
                    if is_label(&text[word.clone()]) || text[word.clone()] == *b"." => {}
                (Token::Rule(_), ..) if tokens.numbers.is_empty() => {}
                (Token::Semicolon, _, None) => self.hand_on()?,
                (Token::Semicolon, ..) if !tokens.semicolons_end_rows() => {}
                (Token::Semicolon | Token::RowEnd, ..) => self.listed.end_row(line),
                _ => return Err(misplaced(line, token, text)),
            }
        }
        // A whole entry on one line is finished, even with a comma after it.
        let is_entry = self.listed.count() > 1
            && self.listed.count() == self.listed.width()
            && self.listed.line(0) == line;
        match self.open.last() {
            Some(inner) if inner.rows_by_line && !tokens.ends_in_comma => self.listed.end_row(line),
            None if !tokens.ends_in_comma || is_entry => self.hand_on()?,
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, bracket: Bracket, line: u64) -> Outcome {
        if self.open.len() == Self::MAX_DEPTH {
            return Err(Fault::new(
                line,
                format!("has brackets more than {} deep", Self::MAX_DEPTH),
            ));
        }
        if self.open.last().is_some_and(|outer| outer.has_numbers) {
            return Err(beside_lists(line));
        }
        // A list of lists is a grid of its own, apart from any rows that went before it.
        if self.open.len() == 1 && !self.open[0].has_lists {
            self.hand_on()?;
            self.open[0].rows_before = 0;
        }
        let rows_by_line = bracket != Bracket::Markup
            && self.open.iter().all(|outer| outer.bracket == Bracket::Call);
        self.open.push(List {
            bracket,
            line,
            rows_by_line,
            rows_before: self.listed.count(),
            has_numbers: false,
            has_lists: false,
            word: None,
        });
        Ok(())
    }

    /// A list of numbers is a row. A list of rows, or one with row ends inside, is a grid.
    fn close(&mut self, line: u64) -> Outcome {
        let Some(list) = self.open.pop() else { return Ok(()) };
        if let Some(fault) = list.word.filter(|_| list.has_numbers) {
            return Err(fault);
        }
        if let Some(outer) = self.open.last_mut() {
            outer.has_lists |= list.has_numbers || list.has_lists;
        }
        self.listed.end_row(line);
        let rows = self.listed.count() - list.rows_before.min(self.listed.count());
        let wraps_row = list.has_lists && list.bracket == Bracket::Plain;
        if rows > 1 || (rows == 1 && wraps_row) {
            if list.rows_before > 0 {
                return Err(Fault::new(line, "mixes rows and whole grids in one list"));
            }
            self.blocks.grid(std::mem::take(&mut self.listed))?;
        }
        Ok(())
    }

    /// Passes on the rows of brackets that no outer bracket has claimed.
    #[inline]
    fn hand_on(&mut self) -> Outcome {
        let several = self.listed.count() > 1;
        if several {
            self.blocks.gap()?;
        }
        self.listed.iter().try_for_each(|(row, line)| self.blocks.row(row, line, None))?;
        self.listed.clear();
        if several { self.blocks.gap() } else { Ok(()) }
    }
}

fn beside_lists(line: u64) -> Fault {
    Fault::new(line, "has numbers both inside and beside brackets; keep only the grid's own")
}

fn misplaced(line: u64, token: &Token, text: &[u8]) -> Fault {
    let cause = match token {
        Token::Word(word) | Token::Rule(word) => complaint(&text[word.clone()]),
        Token::EmptyCell => "has an empty cell".to_owned(),
        Token::Close => "closes a bracket that was never opened".to_owned(),
        _ => "has = or : among its numbers".to_owned(),
    };
    Fault::new(line, cause)
}
