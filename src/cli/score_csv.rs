//! Scores as CSV, and as JSON lines. There may be millions, so each is put together here as bytes:
//! only the file's name can need quoting, and the `csv` and `serde_json` crates do that once.

use std::io::{self, Write};

use magicwater::{Body, Island, Pattern, Water, classes, frenicle_index};

pub const HEADER: &str = "file,line,rows,columns,capacity,wet_cells,pattern,label,picture";

/// Up to this order there are at most 512 patterns, and the end of each one's row is kept.
const KEPT_UP_TO: usize = 5;

/// Writes each piece of text and the number after it.
macro_rules! put {
    ($out:expr, $($text:literal $number:expr),+) => {{
        $(
            $out.write_all($text.as_bytes())?;
            $out.write_all(itoa::Buffer::new().format($number).as_bytes())?;
        )+
    }};
}

/// Writes the scores of one file.
pub struct Scores {
    csv_name: Vec<u8>,
    json_name: Vec<u8>,
    /// The end of a CSV row, by order and pattern number; empty until it is first needed.
    ends: [Vec<Vec<u8>>; KEPT_UP_TO + 1],
}

impl Scores {
    pub fn new(name: &str) -> anyhow::Result<Self> {
        // A leading `./` keeps a spreadsheet from taking the name for a formula or a number.
        let is_plain = name.starts_with(|c: char| c.is_alphabetic() || c == '/')
            || name.starts_with("./")
            || name.starts_with("../");
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record([if is_plain { name.to_owned() } else { format!("./{name}") }])?;
        let mut csv_name = writer.into_inner()?;
        csv_name.pop();
        let ends =
            std::array::from_fn(|order| vec![Vec::new(); 1 << order.saturating_sub(2).pow(2)]);
        Ok(Self { csv_name, json_name: serde_json::to_vec(name)?, ends })
    }

    #[inline]
    pub fn csv(&mut self, line: u64, water: &Water, out: &mut impl Write) -> io::Result<()> {
        let grid = water.grid();
        out.write_all(&self.csv_name)?;
        put!(out, "," line, "," grid.rows(), "," grid.columns());
        put_capacity(",", water.capacity(), out)?;
        let Some(pattern) = water.pattern().filter(|pattern| pattern.order() <= KEPT_UP_TO) else {
            return end_of_row(water, out);
        };
        let end = &mut self.ends[pattern.order()][pattern.number() as usize];
        if end.is_empty() {
            end_of_row(water, end)?;
        }
        out.write_all(end)
    }

    pub fn json(&self, line: u64, water: &Water, out: &mut impl Write) -> io::Result<()> {
        let (grid, pattern) = (water.grid(), water.pattern());
        out.write_all(b"{\"file\":")?;
        out.write_all(&self.json_name)?;
        put!(out, ",\"line\":" line, ",\"rows\":" grid.rows(), ",\"columns\":" grid.columns());
        put_capacity(",\"capacity\":", water.capacity(), out)?;
        put!(out, ",\"wet_cells\":" water.wet_cells());
        if let Some(number) = pattern.and_then(exact_number) {
            put!(out, ",\"pattern\":" number);
        }
        if let Some(picture) = water.picture() {
            [",\"picture\":\"", &picture, "\""]
                .iter()
                .try_for_each(|text| out.write_all(text.as_bytes()))?;
        }
        if let Some(label) = pattern.and_then(Pattern::label) {
            put!(out, ",\"label\":" label);
        }
        list(",\"classes\":[", classes(grid), out, |class, out| {
            ["\"", class.name(), "\""].iter().try_for_each(|text| out.write_all(text.as_bytes()))
        })?;
        if let Some(index) = frenicle_index(grid) {
            put!(out, ",\"frenicle_index\":" index);
        }
        list(",\"bodies\":[", water.bodies(), out, |body, out| {
            let Body { lake, first, cells, level, volume, spillway, .. } = body;
            out.write_all(if lake { b"{\"lake\":true" } else { b"{\"lake\":false" })?;
            put!(out, ",\"first\":[" first.0, "," first.1, "],\"cells\":" cells, ",\"level\":" level);
            put_capacity(",\"volume\":", volume, out)?;
            put!(out, ",\"spillway\":[" spillway.0, "," spillway.1);
            out.write_all(b"]}")
        })?;
        list(",\"islands\":[", water.islands(), out, |Island { first, cells, .. }, out| {
            put!(out, "{\"first\":[" first.0, "," first.1, "],\"cells\":" cells);
            out.write_all(b"}")
        })?;
        list(",\"levels\":[", water.levels().chunks(grid.columns()), out, |row, out| {
            list("[", row, out, |&level, out| {
                out.write_all(itoa::Buffer::new().format(level).as_bytes())
            })
        })?;
        out.write_all(b"}\n")
    }
}

fn end_of_row(water: &Water, out: &mut impl Write) -> io::Result<()> {
    let pattern = water.pattern();
    put!(out, "," water.wet_cells());
    for number in
        [pattern.and_then(exact_number), pattern.and_then(Pattern::label).map(|n| n as u64)]
    {
        match number {
            Some(number) => put!(out, "," number),
            None => out.write_all(b",")?,
        }
    }
    [",", &water.picture().unwrap_or_default(), "\n"]
        .iter()
        .try_for_each(|text| out.write_all(text.as_bytes()))
}

/// A pattern's number, at the orders where every number has at most the 15 digits that a
/// spreadsheet keeps. JavaScript, jq, R and pandas keep a little more. At order 9 it is under 2⁴⁹.
fn exact_number(pattern: Pattern) -> Option<u64> {
    (pattern.order() <= 9).then_some(pattern.number() as u64)
}

/// Writes an amount of water. Spelling 128 bits is slow, and seldom needed.
#[inline(always)]
fn put_capacity(text: &str, amount: u128, out: &mut impl Write) -> io::Result<()> {
    out.write_all(text.as_bytes())?;
    match u32::try_from(amount) {
        Ok(amount) => out.write_all(itoa::Buffer::new().format(amount).as_bytes()),
        Err(_) => write!(out, "{amount}"),
    }
}

/// Writes a JSON list, whose opening bracket ends `start`.
#[inline(always)]
fn list<T, W: Write>(
    start: &str,
    items: impl IntoIterator<Item = T>,
    out: &mut W,
    mut write: impl FnMut(T, &mut W) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(start.as_bytes())?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(item, out)?;
    }
    out.write_all(b"]")
}
