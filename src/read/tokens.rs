//! A line as numbers, words, brackets and the ends of rows.

use std::ops::Range;

use super::digits;
use super::markup::{self, Mark, Markup, span};
use super::number::{self, leading_digits};
use super::source::Piece;

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    /// Some of [`Tokens::numbers`], with nothing but separators between them.
    Numbers(Range<usize>),
    /// Short for `Open`, `Numbers`, `Close`, as in `(2,7,6)`: files have millions of them.
    Row(Range<usize>),
    /// A stretch of the text that is no number.
    Word(Range<usize>),
    /// A stretch of dashes or the like.
    Rule(Range<usize>),
    /// `=`, `:`, `<-` or `->`.
    Assign,
    Open(Bracket),
    Close,
    Semicolon,
    RowEnd,
    EmptyCell,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Bracket {
    #[default]
    Plain,
    /// Straight after a name, as in `array(`.
    Call,
    /// A table of HTML or a wiki, a row of HTML, or a LaTeX environment.
    Markup,
}

/// The kinds of gap between two numbers, as bits, the weakest first.
const SPACE: u8 = 1;
const TAB: u8 = 2;
const COMMA: u8 = 4;
const QUOTED_COMMA: u8 = 8;
const SEMICOLON: u8 = 16;
const BAR: u8 = 32;
/// One no-break or thin space before three digits, as some countries write thousands.
const FIXED_SPACE: u8 = 64;

/// What has stood since the last token: its strongest kind of separator, and how many of those.
#[derive(Clone, Copy, Default)]
struct Gap {
    bytes: usize,
    kind: u8,
    count: usize,
}

impl Gap {
    /// Whether it leaves an empty cell at an end of the line. One bar there is only a frame.
    fn is_empty_edge(self) -> bool {
        self.kind > SPACE && self.count > usize::from(self.kind == BAR)
    }
}

/// How a line is punctuated.
#[derive(Default)]
pub(super) struct Punctuation {
    pub has_bars: bool,
    pub has_comment: bool,
    /// Whether it starts with an empty cell, as a header over an index does.
    pub empty_corner: bool,
    /// The separators other than spaces that stand before a word.
    pub before_words: usize,
    /// Whether some gap other than a semicolon comes before more or fewer than three digits.
    pub ungrouped: bool,
    /// The kinds of gap seen, and those that could have been inside a number, such as `1,000`.
    gaps: u8,
    doubtful_gaps: u8,
    /// Whether a comma has a space after it, and whether one that has none is unlike `1,000`.
    spaced_comma: bool,
    tight_comma: bool,
    /// Numbers with three zeros after the point, and numbers with a point at all.
    three_zeros: usize,
    pointed: usize,
    quoted: bool,
    gap: Gap,
}

/// The tokens of a piece of text. It is reused from one to the next.
#[derive(Default)]
pub(super) struct Tokens {
    pub list: Vec<Token>,
    pub numbers: Vec<i64>,
    pub marks: Punctuation,
    markup: Markup,
}

impl Tokens {
    /// Whether semicolons end rows, as in `1 2; 3 4`, rather than cells.
    pub fn semicolons_end_rows(&self) -> bool {
        self.marks.gaps & !SEMICOLON != 0
    }

    /// The one byte that separates the numbers, if that is all that the line has between them.
    pub fn separator(&self) -> Option<u8> {
        match self.marks.gaps {
            0 | SPACE => Some(b' '),
            TAB => Some(b'\t'),
            COMMA if !self.marks.spaced_comma => Some(b','),
            _ => None,
        }
    }

    pub fn ends_in_comma(&self) -> bool {
        self.marks.gap.kind == COMMA
    }

    pub fn has_empty_edge(&self) -> bool {
        self.marks.empty_corner || self.marks.gap.is_empty_edge()
    }

    /// Why the numbers may have been split or read wrongly: `1,000 2,000`, `1,000, 2,000`, `1.000
    /// 9`.
    #[inline]
    pub fn doubt(&self) -> Option<&'static str> {
        let marks = &self.marks;
        let kinds = marks.gaps & !SEMICOLON;
        let two_commas = marks.spaced_comma && !marks.tight_comma;
        if marks.doubtful_gaps != 0 && (kinds & kinds.wrapping_sub(1) != 0 || two_commas) {
            return Some(
                "mixes separators, so a comma or space may be inside a number; remove thousands \
                 separators and decimal commas",
            );
        }
        (marks.three_zeros > 0 && marks.pointed < self.numbers.len()).then_some(
            "has a number ending in .000 among plain ones, which could mean thousands; remove the \
             point",
        )
    }

    /// Splits a piece, and says how many bytes that took.
    #[inline]
    pub fn scan(&mut self, piece: &Piece) -> usize {
        let carries_on = !piece.starts_line && matches!(self.list.last(), Some(Token::Numbers(_)));
        self.list.clear();
        self.numbers.clear();
        if piece.starts_line {
            self.marks = Punctuation::default();
        } else if self.marks.has_comment {
            return piece.length;
        } else if carries_on {
            self.list.push(Token::Numbers(0..0));
        }
        // A name is never parted from its value.
        let is_name = |list: &[Token]| matches!(list, [.., Token::Word(_) | Token::Assign]);
        let mut at = 0;
        while at < piece.length || (piece.text[at] != b'\n' && is_name(&self.list)) {
            at = self.step(piece, at);
        }
        at
    }

    /// Takes what starts at `at`, and returns where the next thing starts.
    #[inline(always)]
    fn step(&mut self, piece: &Piece, at: usize) -> usize {
        let rest = &piece.text[at..];
        let (token, length) = match rest {
            [b'0'..=b'9', ..] => return self.plain_numbers(piece, at),
            [b'(' | b'[' | b'{', b'0'..=b'9', ..] => match self.row(piece, at) {
                Some(end) => return end,
                None => return self.other(piece.text, at),
            },
            [b' ', ..] => return at + self.separate(SPACE, 1),
            [b',', ..] if !self.marks.quoted => return at + self.separate(COMMA, 1),
            [b')' | b']' | b'}', ..] => (Token::Close, 1),
            [b'=' | b':', ..] => (Token::Assign, 1),
            [b'<', b'-', ..] | [b'-', b'>', ..] => (Token::Assign, 2),
            _ => return self.other(piece.text, at),
        };
        self.push(token);
        at + length
    }

    fn other(&mut self, text: &[u8], at: usize) -> usize {
        let rest = &text[at..];
        let is_value = self.list.last() == Some(&Token::Assign) && self.marks.gap.kind <= SPACE;
        let Some((mark, length)) = self.markup.read(rest, self.list.is_empty(), is_value) else {
            return match (separator(rest), rest[0]) {
                (Some((COMMA, _)), _) => at + self.separate(QUOTED_COMMA, 1),
                (Some((kind, length)), _) => at + self.separate(kind, length),
                (None, b'(' | b'[' | b'{') => {
                    self.push(Token::Open(Bracket::Plain));
                    at + 1
                }
                _ => self.word(text, at),
            };
        };
        match mark {
            Mark::Nothing => {}
            Mark::Comment => self.marks.has_comment = true,
            Mark::Space => drop(self.separate(SPACE, length)),
            Mark::Cell => drop(self.separate(BAR, length)),
            Mark::Number(value) => self.number(value, 0),
            Mark::Word => self.push(Token::Word(at..at + length)),
            Mark::Open => self.push(Token::Open(Bracket::Markup)),
            Mark::Close => self.push(Token::Close),
            Mark::RowEnd => self.push(Token::RowEnd),
        }
        at + length
    }

    #[inline(always)]
    fn push(&mut self, token: Token) {
        let gap = std::mem::take(&mut self.marks.gap);
        if gap.kind > SPACE {
            let is_first = self.list.is_empty();
            self.marks.empty_corner |= is_first && gap.is_empty_edge();
            self.marks.before_words += usize::from(!is_first && matches!(token, Token::Word(_)));
            self.list.extend((gap.kind == SEMICOLON).then_some(Token::Semicolon));
        }
        self.list.push(token);
    }

    /// Adds a separator to the gap, and returns its length.
    #[inline(always)]
    fn separate(&mut self, kind: u8, length: usize) -> usize {
        let gap = &mut self.marks.gap;
        self.marks.has_bars |= kind == BAR;
        if kind > gap.kind {
            (gap.kind, gap.count) = (kind, 0);
        }
        gap.count += usize::from(kind == gap.kind);
        gap.bytes += length;
        length
    }

    /// Takes a number that is written with `length` bytes.
    #[inline(always)]
    fn number(&mut self, value: i64, length: usize) {
        self.numbers.push(value);
        let (last, marks) = (self.numbers.len(), &mut self.marks);
        if let Some(Token::Numbers(run)) = self.list.last_mut() {
            let Gap { bytes, kind, count } = marks.gap;
            let thousands_space = kind == SPACE && count == 1 && length == 3;
            let seen = if thousands_space && bytes > 1 { FIXED_SPACE } else { kind };
            let tight_comma = kind & (COMMA | QUOTED_COMMA) != 0 && bytes == 1;
            marks.gaps |= seen;
            marks.doubtful_gaps |= if tight_comma || thousands_space { seen } else { 0 };
            marks.ungrouped |= kind != SEMICOLON && length != 3;
            marks.spaced_comma |= kind == COMMA && bytes > 1;
            marks.tight_comma |= tight_comma && length != 3;
            if kind != SPACE && count > 1 {
                self.list.push(Token::EmptyCell);
            } else if kind != SEMICOLON {
                (run.end, marks.gap) = (last, Gap::default());
                return;
            }
        }
        self.push(Token::Numbers(last - 1..last));
    }

    /// The common case, made fast: plain numbers with spaces, or one comma or tab, after each.
    #[inline(always)]
    fn plain_numbers(&mut self, piece: &Piece, at: usize) -> usize {
        let (value, length) = leading_digits(&piece.text[at..]);
        let kind = match piece.text[at + length] {
            b' ' | b'\n' | b')' | b']' | b'}' => SPACE,
            b'\t' => TAB,
            b',' if !self.marks.quoted => COMMA,
            _ => return self.word(piece.text, at),
        };
        self.number(value, length);
        let end = self.more_numbers(piece, at + length, kind);
        if let Some(Token::Numbers(run)) = self.list.last_mut() {
            run.end = self.numbers.len();
        }
        end
    }

    /// Takes the plain numbers that follow `end`, each after this kind of gap.
    #[inline(always)]
    fn more_numbers(&mut self, piece: &Piece, mut end: usize, kind: u8) -> usize {
        let between = [b' ', b'\t', b','][kind.ilog2() as usize];
        while piece.text[end] == between
            && (kind == SPACE || piece.text[end + 1].is_ascii_digit())
            && end < piece.length
        {
            let taken = digits::take(window(piece, end), between, &mut self.numbers);
            if taken.length == 0 {
                break;
            }
            let is_doubtful = kind == COMMA || (kind == SPACE && taken.has_three_digits);
            self.marks.gaps |= kind;
            self.marks.doubtful_gaps |= if is_doubtful { kind } else { 0 };
            self.marks.ungrouped |= taken.has_other_lengths;
            self.marks.tight_comma |= kind == COMMA && taken.has_other_lengths;
            end += taken.length;
        }
        end
    }

    /// Takes a whole row such as `(2,7,6)`, if one starts here.
    #[inline(always)]
    fn row(&mut self, piece: &Piece, at: usize) -> Option<usize> {
        let first = self.numbers.len();
        let taken = digits::take(window(piece, at), b',', &mut self.numbers);
        let end = self.more_numbers(piece, at + taken.length, COMMA);
        if !matches!(piece.text[end], b')' | b']' | b'}') || self.numbers.len() < first + 2 {
            self.numbers.truncate(first);
            return None;
        }
        self.marks.gaps |= COMMA;
        self.marks.doubtful_gaps |= COMMA;
        self.marks.tight_comma = true;
        self.push(Token::Row(first..self.numbers.len()));
        Some(end + 1)
    }

    /// Takes a word, without the quotes or emphasis round it.
    fn word(&mut self, text: &[u8], start: usize) -> usize {
        let ends =
            |&at: &usize| separator(&text[at..]).is_some() || b"()[]{}=:<\\\n".contains(&text[at]);
        let end = (start + 1..text.len()).find(ends).unwrap_or(text.len());
        let is_wrapping = |byte: u8| b"\"'*$`".contains(&byte);
        let first = start + span(&text[start..end], is_wrapping);
        let after = text[first..end].iter().rev().take_while(|&&byte| is_wrapping(byte)).count();
        let (range, word) = (first..end - after, &text[first..end - after]);
        self.marks.quoted ^= text[start..end].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let is_dash = |c: char| "-+_~–—".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
        // A call must start with a letter: `-np.array(` and `2*f(` would change the numbers.
        let is_call = text[end] == b'(' && word.first().is_some_and(u8::is_ascii_alphabetic);
        self.marks.gap.bytes += first - start;
        if let Some(Ok(value)) = number::parse(word) {
            self.marks.pointed += usize::from(word.contains(&b'.'));
            self.marks.three_zeros += usize::from(word.ends_with(b".000"));
            self.number(value, word.len());
            self.marks.gap.bytes = after;
        } else if let Some((value, length)) = markup::argument(&text[end..]).filter(|_| is_call) {
            // `np.int64(16)` and `Integer(16)` are 16, but `sqrt(16)` is not.
            let name =
                word.rsplit(|&byte| byte == b'.').next().unwrap_or(word).to_ascii_lowercase();
            match ["int", "uint", "float"].iter().any(|kind| name.starts_with(kind.as_bytes())) {
                true => self.number(value, 0),
                false => self.push(Token::Word(first..end + length)),
            }
            return end + length;
        } else if is_call {
            self.push(Token::Open(Bracket::Call));
            return end + 1;
        } else if !String::from_utf8_lossy(word).chars().all(is_dash) {
            self.push(Token::Word(range));
        } else if !word.is_empty() {
            self.push(Token::Rule(range));
        }
        end
    }
}

#[inline(always)]
fn window<'a>(piece: &Piece<'a>, at: usize) -> &'a [u8; digits::PADDING] {
    piece.text[at..].first_chunk().expect("the text is padded")
}

/// The kind and length of the separator at the start of `rest`.
#[inline(always)]
fn separator(rest: &[u8]) -> Option<(u8, usize)> {
    Some(match rest {
        [b' ' | b'>' | 0x0b | 0x0c | 0x1a, ..] => (SPACE, 1),
        [b'\t', ..] => (TAB, 1),
        [b',', ..] => (COMMA, 1),
        [b';', ..] => (SEMICOLON, 1),
        [b'|', b'|', ..] | [b'!', b'!', ..] => (BAR, 2),
        [b'|' | b'&', ..] => (BAR, 1),
        [0xc2..=0xff, ..] => match rest[..3].utf8_chunks().next()?.valid().chars().next()? {
            c @ ('│' | '┃' | '║' | '┆') => (BAR, c.len_utf8()),
            c if c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}' => (SPACE, c.len_utf8()),
            _ => return None,
        },
        _ => return None,
    })
}
