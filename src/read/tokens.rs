//! The tokenizer: one line as numbers, words, brackets and the ends of rows.

use std::ops::Range;

use super::number::{self, leading_digits};
use super::run::{self, PADDING};

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    /// Some of [`Tokens::numbers`], with nothing but separators between them.
    Numbers(Range<usize>),
    /// A stretch of the text that is no number.
    Word(Range<usize>),
    /// A stretch of dashes or the like.
    Rule(Range<usize>),
    /// `=`, `:` or `<-`.
    Assign,
    Open(Bracket),
    Close,
    Semicolon,
    RowEnd,
    EmptyCell,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bracket {
    Plain,
    /// Straight after a name, as in `array(`.
    Call,
    /// An HTML table or row, or a LaTeX environment.
    Markup,
}

/// The kinds of gap between two numbers, as bits.
const SPACE: u8 = 1;
const TAB: u8 = 2;
const COMMA: u8 = 4;
const QUOTED_COMMA: u8 = 8;
const SEMICOLON: u8 = 16;
const BAR: u8 = 32;
/// One no-break or thin space before three digits, as some countries write thousands.
const FIXED_SPACE: u8 = 64;

/// What has stood between the last token and here.
#[derive(Default)]
struct Gap {
    start: usize,
    kind: u8,
    /// Separators of that kind.
    count: usize,
}

/// The tokens of a line. It is reused from line to line.
#[derive(Default)]
pub(super) struct Tokens {
    pub list: Vec<Token>,
    pub numbers: Vec<i64>,
    pub ends_in_comma: bool,
    pub has_bars: bool,
    /// Whether the line starts with an empty cell, as a header over an index does.
    pub empty_corner: bool,
    /// Whether some gap other than a semicolon comes before more or fewer than three digits.
    pub ungrouped: bool,
    /// The kinds of gap seen, and those that could have been inside a number, such as `1,000`.
    gaps: u8,
    doubtful_gaps: u8,
    /// Numbers with three zeros after the point, and numbers with a point at all.
    three_zeros: usize,
    pointed: usize,
    gap: Gap,
    quoted: bool,
}

impl Tokens {
    /// Whether semicolons end rows, as in `1 2; 3 4`, rather than cells.
    pub fn semicolons_end_rows(&self) -> bool {
        self.gaps & !SEMICOLON != 0
    }

    /// Why the line's numbers may have been split or read wrongly.
    pub fn doubt(&self) -> Option<&'static str> {
        if self.doubtful_gaps != 0 && (self.gaps & !SEMICOLON).count_ones() > 1 {
            return Some(
                "mixes separators, so a comma or space may be inside a number; remove thousands separators and decimal commas",
            );
        }
        (self.three_zeros > 0 && self.pointed < self.numbers.len()).then_some(
            "has a number ending in .000 among plain ones, which could mean thousands; remove the point",
        )
    }

    /// Splits a line, to which it adds some padding.
    pub fn scan(&mut self, text: &mut Vec<u8>) {
        self.list.clear();
        self.numbers.clear();
        (self.gaps, self.doubtful_gaps, self.three_zeros, self.pointed) = (0, 0, 0, 0);
        (self.gap, self.has_bars, self.quoted) = (Gap::default(), false, false);
        (self.empty_corner, self.ungrouped) = (false, false);
        let end = text.len();
        text.extend_from_slice(&[b'\n'; PADDING]);
        let mut at = 0;
        while at < end {
            at = self.step(text, at);
        }
        self.ends_in_comma = self.gap.kind == COMMA;
    }

    /// Takes what starts at `at`, and returns where the next thing starts.
    #[inline]
    fn step(&mut self, text: &[u8], at: usize) -> usize {
        let rest = &text[at..];
        if let Some((kind, length)) = separator(rest) {
            self.separate(if kind == COMMA && self.quoted { QUOTED_COMMA } else { kind });
            return at + length;
        }
        let (token, length) = match rest {
            [b'0'..=b'9', ..] => return self.plain_numbers(text, at),
            [b'#' | b'%', b' ' | b'\t' | b'\n' | b'#' | b'%', ..] | [b'/', b'/', ..] => {
                return text.len();
            }
            [b'[', ..] if is_r_label(rest) => {
                let length = span(rest, |byte| byte != b']') + 1;
                (Token::Word(at..at + length), length)
            }
            [b'(' | b'[' | b'{', ..] => (Token::Open(Bracket::Plain), 1),
            [b')' | b']' | b'}', ..] => (Token::Close, 1),
            [b'=' | b':', ..] => (Token::Assign, 1),
            [b'<', b'-', ..] => (Token::Assign, 2),
            [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!', ..] => return at + self.tag(rest, at),
            [b'\\', second, ..] if *second != b'\n' => return at + self.command(rest, at),
            _ => return self.word(text, at),
        };
        self.push(token, at + length);
        at + length
    }

    #[inline]
    fn push(&mut self, token: Token, end: usize) {
        self.empty_corner |= self.list.is_empty()
            && self.gap.kind > SPACE
            && self.gap.count > usize::from(self.gap.kind == BAR);
        if self.gap.kind == SEMICOLON {
            self.list.push(Token::Semicolon);
        }
        self.list.push(token);
        self.gap = Gap { start: end, ..Gap::default() };
    }

    /// The strongest separator in a gap gives it its kind.
    #[inline]
    fn separate(&mut self, kind: u8) {
        self.has_bars |= kind == BAR;
        if kind > self.gap.kind {
            (self.gap.kind, self.gap.count) = (kind, 0);
        }
        self.gap.count += usize::from(kind == self.gap.kind);
    }

    /// Takes a number that fills `word`.
    #[inline]
    fn number(&mut self, value: i64, word: Range<usize>) {
        let Gap { start, kind, count } = self.gap;
        self.numbers.push(value);
        let last = self.numbers.len();
        if let Some(Token::Numbers(run)) = self.list.last_mut() {
            let thousands_space = kind == SPACE && count == 1 && word.len() == 3;
            let seen = if thousands_space && word.start > start + 1 { FIXED_SPACE } else { kind };
            self.gaps |= seen;
            self.ungrouped |= kind != SEMICOLON && word.len() != 3;
            let tight_comma = kind & (COMMA | QUOTED_COMMA) != 0 && word.start == start + 1;
            self.doubtful_gaps |= if tight_comma || thousands_space { seen } else { 0 };
            if kind != SPACE && count > 1 {
                self.list.push(Token::EmptyCell);
            } else if kind != SEMICOLON {
                run.end = last;
                self.gap = Gap { start: word.end, ..Gap::default() };
                return;
            }
        }
        self.push(Token::Numbers(last - 1..last), word.end);
    }

    /// The common case, made fast: plain numbers with spaces, or one comma or tab, after each.
    #[inline]
    fn plain_numbers(&mut self, text: &[u8], at: usize) -> usize {
        let (value, length) = leading_digits(&text[at..]);
        let (mut end, between) = (at + length, text[at + length]);
        let kind = match between {
            b' ' | b'\n' | b')' | b']' | b'}' => SPACE,
            b'\t' => TAB,
            b',' if !self.quoted => COMMA,
            _ => return self.word(text, at),
        };
        self.number(value, at..end);
        let (first, mut three_digits) = (self.numbers.len(), false);
        while text[end] == between
            && (between == b' ' || (kind != SPACE && text[end + 1].is_ascii_digit()))
        {
            let run = run::take(
                text[end..].first_chunk().expect("the line is padded"),
                &mut self.numbers,
            );
            if run.length == 0 {
                break;
            }
            three_digits |= run.has_three_digits;
            self.ungrouped |= run.has_other_lengths;
            end += run.length;
        }
        if let Some(Token::Numbers(run)) =
            self.list.last_mut().filter(|_| self.numbers.len() > first)
        {
            (run.end, self.gap.start) = (self.numbers.len(), end);
            self.gaps |= kind;
            self.doubtful_gaps |=
                if kind == COMMA || (kind == SPACE && three_digits) { kind } else { 0 };
        }
        end
    }

    /// Takes a word, without the quotes or emphasis round it.
    fn word(&mut self, text: &[u8], start: usize) -> usize {
        let ends =
            |at: &usize| separator(&text[*at..]).is_some() || b"()[]{}=:<\\\n".contains(&text[*at]);
        let end = (start + 1..text.len()).find(ends).unwrap_or(text.len());
        let is_wrapping = |byte: u8| b"\"'*$`".contains(&byte);
        let first = start + span(&text[start..end], is_wrapping);
        let range = first
            ..end - text[first..end].iter().rev().take_while(|&&byte| is_wrapping(byte)).count();
        self.quoted ^= text[start..end].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let word = &text[range.clone()];
        if word.is_empty() {
            return end;
        }
        if let Some(Ok(value)) = number::parse(word) {
            self.pointed += usize::from(word.contains(&b'.'));
            self.three_zeros += usize::from(word.ends_with(b".000"));
            self.number(value, range);
        } else if String::from_utf8_lossy(word)
            .chars()
            .all(|c| "-+_~\u{2013}\u{2014}".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c))
        {
            self.push(Token::Rule(range), end);
        } else if text[end] != b'(' || !word.iter().any(u8::is_ascii_alphabetic) {
            self.push(Token::Word(range), end);
        } else if let Some((value, length)) =
            wrapped_number(&text[end..]).filter(|_| word.ends_with(b"64") || word.ends_with(b"32"))
        {
            self.number(value, start..end + length);
            return end + length;
        } else {
            self.push(Token::Open(Bracket::Call), end + 1);
            return end + 1;
        }
        end
    }

    /// Takes an HTML tag, and returns its length. Tables and rows are brackets.
    fn tag(&mut self, rest: &[u8], at: usize) -> usize {
        let length = span(rest, |byte| byte != b'>') + 1;
        let name = &rest[1..2 + span(&rest[2..], |byte| byte.is_ascii_alphabetic())];
        match &name.to_ascii_lowercase()[..] {
            b"table" | b"tr" => self.push(Token::Open(Bracket::Markup), at + length),
            b"/table" | b"/tr" => self.push(Token::Close, at + length),
            b"br" => self.push(Token::RowEnd, at + length),
            b"td" | b"th" => self.separate(BAR),
            _ => {}
        }
        length
    }

    /// Takes a LaTeX command with its arguments, and returns their length. Environments are brackets.
    fn command(&mut self, rest: &[u8], at: usize) -> usize {
        let name = &rest[1..1 + span(&rest[1..], |byte| byte.is_ascii_alphabetic()).max(1)];
        let mut length = 1 + name.len();
        while name[0].is_ascii_alphabetic() || name == b"\\" {
            if let Some((value, argument)) = wrapped_number(&rest[length..]).filter(|_| {
                name.starts_with(b"text") || name.starts_with(b"math") || length > 1 + name.len()
            }) {
                self.number(value, at..at + length + argument);
                return length + argument;
            }
            match rest[length..] {
                [b'(' | b')' | b'[' | b']' | b'|' | b'.', ..]
                    if name == b"left" || name == b"right" =>
                {
                    return length + 1;
                }
                [b'{' | b'[', ..] => length += group(&rest[length..]),
                _ => break,
            }
        }
        match name {
            b"begin" => self.push(Token::Open(Bracket::Markup), at + length),
            b"end" => self.push(Token::Close, at + length),
            b"\\" | b"cr" => self.push(Token::RowEnd, at + length),
            b"hline" | b"toprule" | b"midrule" | b"bottomrule" | b"cline" | b"cellcolor"
            | b"centering" | b"caption" | b"label" => {}
            [letter, ..] if letter.is_ascii_alphabetic() || b",;!".contains(letter) => {
                self.push(Token::Word(at..at + length), at + length)
            }
            _ => {}
        }
        length
    }
}

/// The kind and length of the separator at the start of `rest`.
#[inline(always)]
fn separator(rest: &[u8]) -> Option<(u8, usize)> {
    Some(match rest {
        [b' ' | b'>' | 0x0b | 0x0c | 0x1a, ..] => (SPACE, 1),
        [b'\t', ..] => (TAB, 1),
        [b',', ..] => (COMMA, 1),
        [b';', ..] => (SEMICOLON, 1),
        [b'|', b'|', ..] => (BAR, 2),
        [b'|' | b'&', ..] => (BAR, 1),
        [0xc2..=0xff, ..] => match rest[..3].utf8_chunks().next()?.valid().chars().next()? {
            c @ ('│' | '┃' | '║' | '┆') => (BAR, c.len_utf8()),
            c if c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}' => (SPACE, c.len_utf8()),
            _ => return None,
        },
        _ => return None,
    })
}

fn span(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| byte != b'\n' && belongs(byte)).count()
}

/// The length of the bracketed group at the start of `rest`, or of the line if it is not closed.
fn group(rest: &[u8]) -> usize {
    let mut depth = 0;
    let closes = |byte: &u8| {
        depth += i64::from(b"{[".contains(byte)) - i64::from(b"}]".contains(byte));
        depth == 0 || *byte == b'\n'
    };
    rest.iter().position(closes).map_or(rest.len(), |end| end + 1)
}

/// The value and length of one number in brackets, as in `int64(16)` or `\textbf{16}`.
fn wrapped_number(rest: &[u8]) -> Option<(i64, usize)> {
    let inside = rest.strip_prefix(b"(").or(rest.strip_prefix(b"{"))?;
    let length = span(inside, |byte| !b"(){},".contains(&byte));
    let value = number::parse(&inside[..length])?.ok()?;
    b")}".contains(&inside[length]).then_some((value, length + 2))
}

/// Whether `rest` starts like `[3,]` or `[,3]`, or like `[3] 16`.
fn is_r_label(rest: &[u8]) -> bool {
    let (inside, after) =
        rest[1..].split_at(span(&rest[1..], |byte| byte.is_ascii_digit() || byte == b','));
    let commas = inside.iter().filter(|&&byte| byte == b',').count();
    let spaced = after.starts_with(b"] ")
        && after[1..].trim_ascii_start().first().is_some_and(|byte| b"-0123456789".contains(byte));
    match inside {
        [b',', _, ..] => commas == 1 && after[0] == b']',
        [_, .., b','] => commas == 1 && spaced,
        _ => !inside.is_empty() && commas == 0 && spaced,
    }
}
