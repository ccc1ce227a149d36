//! Telling titles, headers, names and labels from data.

use super::number;
use super::output::{Fault, Outcome};
use super::tokens::{Bracket, Token, Tokens};

/// Words that stand where a number is missing, and so never make a title.
const MISSING: [&str; 14] = [
    "na", "n/a", "#n/a", "nan", "null", "none", "nil", "inf", "?", "..", "...", "…", "⋮", "\\vdots",
];

/// A line that is skipped as a title, a header or a remark.
#[derive(Clone, Copy)]
pub(super) struct Text {
    pub line: u64,
    pub fields: usize,
    pub has_numbers: bool,
    pub empty_corner: bool,
    /// Whether so much of it starts with digits that it could be a row with typing errors.
    like_row: bool,
}

impl Text {
    /// The line as text, if it has at least as many words as numbers, or a word and at most two.
    pub fn of(line: u64, tokens: &Tokens, text: &[u8]) -> Result<Option<Self>, Fault> {
        // Words with digits in them, such as `V1` or a mistyped `l6`, are not counted as words.
        let (mut numbers, mut words, mut mixed, mut digit_led, mut depth) =
            (tokens.numbers.len(), 0, 0, 0, 0);
        let mut is_plain = true;
        for token in &tokens.list {
            is_plain &= !matches!(token, Token::Open(_) | Token::Assign);
            depth += i64::from(matches!(token, Token::Open(_))) - i64::from(*token == Token::Close);
            let Token::Word(word) = token else { continue };
            let word = &text[word.clone()];
            match String::from_utf8_lossy(word).find(char::is_numeric) {
                _ if is_missing(word) => {}
                None => words += 1,
                Some(_) if number::parse(word).is_some() => numbers += 1,
                Some(first) => {
                    (mixed, digit_led) = (mixed + 1, digit_led + usize::from(first == 0))
                }
            }
        }
        let Some(first) = tokens.list.first() else { return Ok(None) };
        if let Token::Word(word) = first
            && let word = &text[word.clone()]
            && ((word.starts_with(b"[,") && word != b"[,1]")
                || (word == b"Columns" && numbers == 2))
        {
            return Err(Fault::new(
                line,
                "heads a matrix printed in slices of columns; print it wider, or save it as CSV",
            ));
        }
        let is_text = (words + mixed > 0 && words >= numbers)
            || (numbers <= 2 && (words > 0 || *first == Token::Open(Bracket::Call)));
        let is_open = |token: Option<&Token>| matches!(token, Some(Token::Open(_)));
        let opens_grid =
            depth > 0 && (numbers > 0 || is_open(Some(first)) || is_open(tokens.list.last()));
        Ok((is_text && !opens_grid).then_some(Self {
            line,
            fields: numbers + words + mixed,
            has_numbers: numbers > 0,
            empty_corner: tokens.empty_corner,
            like_row: is_plain && (numbers + digit_led >= 2 || matches!(first, Token::Numbers(_))),
        }))
    }

    /// Fails if it could be one of the rows of this width beside it.
    pub fn must_not_be_row(self, width: usize) -> Outcome {
        if self.like_row && self.fields == width {
            let cause = "has words among its numbers, and as many cells as the row beside it; mend it, or start it with # if it is a title";
            return Err(Fault::new(self.line, cause));
        }
        Ok(())
    }
}

pub(super) fn is_missing(word: &[u8]) -> bool {
    MISSING.iter().any(|missing| word.eq_ignore_ascii_case(missing.as_bytes()))
}

pub(super) fn is_label(word: &[u8]) -> bool {
    (word[0].is_ascii_alphabetic() || word[0] == b'[' || word[0] >= 0xc3)
        && !is_missing(word)
        && number::parse(word).is_none()
}

/// How many tokens make up a name at the start of a line, such as `int a[4][4] =` or `Square 2:`.
pub(super) fn name_length(list: &[Token]) -> usize {
    let (mut depth, mut numbers, mut length) = (0, 0, 0);
    for (index, token) in list.iter().enumerate().take_while(|_| matches!(list[0], Token::Word(_)))
    {
        match token {
            Token::Open(_) => depth += 1,
            Token::Close => depth -= 1,
            Token::Numbers(run) => numbers += run.len(),
            Token::Assign if depth == 0 && numbers <= 2 => length = index + 1,
            _ => {}
        }
    }
    length
}
