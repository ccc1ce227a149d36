//! Scores as CSV, and as JSON lines. There may be millions, so each is put together here as bytes:
//! only the file's name can need quoting, and the `csv` and `serde_json` crates do that once.

use std::io::{self, Write};

use magicwater::{Body, Island, Pattern, Water, classes, frenicle_index};

pub const HEADER: &str = "file,line,rows,columns,capacity,wet_cells,pattern,label,picture";

/// Up to this order there are at most 512 patterns, and the fields of each are kept.
const KEPT_UP_TO: usize = 5;

/// Adds each piece of text and the number after it.
macro_rules! put {
    ($text:expr, $($before:literal $number:expr),+) => {{
        $( $text.add($before).number($number as i128); )+
    }};
}

/// The fields that depend only on the pattern, by its order and number; empty until first needed.
type Kept = [Vec<Text>; KEPT_UP_TO + 1];

/// Writes the scores of one file.
pub struct Scores {
    csv_name: String,
    json_name: String,
    kept: [Kept; 2],
    text: Text,
}

impl Scores {
    pub fn new(name: &str) -> anyhow::Result<Self> {
        // A leading `./` keeps a spreadsheet from taking the name for a formula or a number.
        let is_plain = name.starts_with(|c: char| c.is_alphabetic() || c == '/')
            || name.starts_with("./")
            || name.starts_with("../");
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record([if is_plain { name.to_owned() } else { format!("./{name}") }])?;
        let mut csv_name = String::from_utf8(writer.into_inner()?)?;
        csv_name.pop();
        let json_name = serde_json::to_string(name)?;
        Ok(Self { csv_name, json_name, kept: Default::default(), text: Text::default() })
    }

    #[inline]
    pub fn csv(&mut self, line: u64, water: &Water, out: &mut impl Write) -> io::Result<()> {
        let (grid, text) = (water.grid(), self.text.add(&self.csv_name));
        put!(text, "," line, "," grid.rows(), "," grid.columns(), "," water.capacity());
        pattern_fields(water, &mut self.kept[0], text, |text| {
            let pattern = water.pattern();
            put!(text, "," water.wet_cells());
            let label = pattern.and_then(Pattern::label).map(|label| label as u64);
            for number in [pattern.and_then(exact_number), label] {
                text.add(",");
                number.into_iter().for_each(|number| text.number(number.into()));
            }
            text.add(",").add(&water.picture().unwrap_or_default()).add("\n");
        });
        text.pass_on_if_long(out)
    }

    pub fn json(&mut self, line: u64, water: &Water, out: &mut impl Write) -> io::Result<()> {
        let (grid, text) = (water.grid(), self.text.add("{\"file\":").add(&self.json_name));
        put!(text, ",\"line\":" line, ",\"rows\":" grid.rows(), ",\"columns\":" grid.columns());
        put!(text, ",\"capacity\":" water.capacity());
        pattern_fields(water, &mut self.kept[1], text, |text| {
            put!(text, ",\"wet_cells\":" water.wet_cells());
            if let Some(number) = water.pattern().and_then(exact_number) {
                put!(text, ",\"pattern\":" number);
            }
            if let Some(picture) = water.picture() {
                text.add(",\"picture\":\"").add(&picture).add("\"");
            }
            if let Some(label) = water.pattern().and_then(Pattern::label) {
                put!(text, ",\"label\":" label);
            }
        });
        text.add(",\"classes\":").list(classes(grid), out, |text, class| {
            text.add("\"").add(class.name()).add("\"");
        })?;
        if let Some(index) = frenicle_index(grid) {
            put!(text, ",\"frenicle_index\":" index);
        }
        text.add(",\"bodies\":").list(water.bodies(), out, |text, body| {
            let Body { lake, first, cells, level, volume, spillway, .. } = body;
            text.add("{\"lake\":").add(if lake { "true" } else { "false" });
            put!(text, ",\"first\":[" first.0, "," first.1, "],\"cells\":" cells);
            put!(text, ",\"level\":" level, ",\"volume\":" volume);
            put!(text, ",\"spillway\":[" spillway.0, "," spillway.1);
            text.add("]}");
        })?;
        text.add(",\"islands\":").list(water.islands(), out, |text, island| {
            let Island { first, cells, .. } = island;
            put!(text, "{\"first\":[" first.0, "," first.1, "],\"cells\":" cells);
            text.add("}");
        })?;
        text.add(",\"levels\":").list(
            water.levels().chunks(grid.columns()),
            out,
            |text, row| {
                text.row(row);
            },
        )?;
        text.add("}\n").pass_on_if_long(out)
    }

    /// Writes what is still held.
    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.text.0)
    }
}

/// Adds the fields that `write` makes of the pattern. At small orders it makes each only once.
#[inline(always)]
fn pattern_fields(water: &Water, kept: &mut Kept, text: &mut Text, write: impl Fn(&mut Text)) {
    let Some(pattern) = water.pattern().filter(|pattern| pattern.order() <= KEPT_UP_TO) else {
        return write(text);
    };
    let (kept, number) = (&mut kept[pattern.order()], pattern.number() as usize);
    if kept.len() <= number {
        kept.resize_with(number + 1, Text::default);
    }
    if kept[number].0.is_empty() {
        write(&mut kept[number]);
    }
    text.0.extend_from_slice(&kept[number].0);
}

/// A pattern's number, at the orders where every number has at most the 15 digits that a
/// spreadsheet keeps. JavaScript, jq, R and pandas keep a little more. At order 9 it is under 2⁴⁹.
fn exact_number(pattern: Pattern) -> Option<u64> {
    (pattern.order() <= 9).then_some(pattern.number() as u64)
}

/// Output that has not been passed on yet.
#[derive(Default)]
struct Text(Vec<u8>);

impl Text {
    /// It is passed on whenever this much is waiting.
    const MOST_HELD: usize = 1 << 16;

    #[inline(always)]
    fn add(&mut self, text: &str) -> &mut Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// Most numbers here have one or two digits. Copying two bytes and then dropping any spare one
    /// needs no branch on which, and no call to copy.
    #[inline(always)]
    fn number(&mut self, number: i128) {
        if let 0..100 = number {
            self.0.extend_from_slice(&two_digits(number as u8));
            self.0.truncate(self.0.len() - usize::from(number < 10));
        } else if let Ok(number) = i64::try_from(number) {
            self.add(itoa::Buffer::new().format(number));
        } else {
            self.add(&number.to_string());
        }
    }

    /// Adds a JSON list of numbers. If all are small, room is made for them at once.
    #[inline(always)]
    fn row(&mut self, numbers: &[i64]) {
        let mut end = self.0.len();
        let start = end;
        if numbers.iter().all(|number| (0..100).contains(number)) {
            self.0.resize(end + 3 * numbers.len(), 0);
            let room = &mut self.0[..];
            for &number in numbers {
                let [first, second] = two_digits(number as u8);
                room[end..end + 3].copy_from_slice(&[b',', first, second]);
                end += 3 - usize::from(number < 10);
            }
            self.0.truncate(end);
        } else {
            numbers.iter().for_each(|&number| put!(self, "," number));
        }
        self.0[start] = b'[';
        self.add("]");
    }

    /// Adds a JSON list.
    #[inline(always)]
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        out: &mut impl Write,
        write: impl Fn(&mut Self, T),
    ) -> io::Result<()> {
        self.add("[");
        for item in items {
            self.pass_on_if_long(out)?;
            write(self, item);
            self.add(",");
        }
        self.0.pop_if(|last| *last == b',');
        self.add("]");
        Ok(())
    }

    #[inline(always)]
    fn pass_on_if_long(&mut self, out: &mut impl Write) -> io::Result<()> {
        if self.0.len() > Self::MOST_HELD {
            out.write_all(&self.0)?;
            self.0.clear();
        }
        Ok(())
    }
}

/// The digits of a number under 100. One under 10 is followed by a spare byte.
#[inline(always)]
fn two_digits(number: u8) -> [u8; 2] {
    let (tens, ones) = (b'0' + number / 10, b'0' + number % 10);
    [if number < 10 { ones } else { tens }, ones]
}
