//! Scores as CSV. There may be millions of rows, so the numbers are spelled here: none needs quoting.

use magicwater::{Pattern, Water};

pub const HEADER: &str = "file,line,rows,columns,capacity,wet_cells,pattern,label";

/// A file's name as a field. A leading `./` keeps a spreadsheet from taking it for a formula or a number.
pub fn name_field(name: &str) -> anyhow::Result<Vec<u8>> {
    let is_plain = name.starts_with(|c: char| c.is_alphabetic() || c == '/')
        || name.starts_with("./")
        || name.starts_with("../");
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([if is_plain { name.to_owned() } else { format!("./{name}") }])?;
    let mut field = writer.into_inner()?;
    field.pop();
    Ok(field)
}

/// The fields after the name, written from the last digit back, three digits at a time.
pub struct Fields {
    text: [u8; 512],
    start: usize,
    /// Each number under 1,000, after the count of its significant digits.
    spellings: Vec<[u8; 4]>,
}

impl Default for Fields {
    fn default() -> Self {
        let spell = |n: usize| {
            [
                1 + u8::from(n > 9) + u8::from(n > 99),
                b'0' + (n / 100) as u8,
                b'0' + (n / 10 % 10) as u8,
                b'0' + (n % 10) as u8,
            ]
        };
        Self { text: [b'\n'; 512], start: 0, spellings: (0..1000).map(spell).collect() }
    }
}

impl Fields {
    #[inline]
    pub fn of(&mut self, line: u64, water: &Water) -> &[u8] {
        let (grid, pattern) = (water.grid(), water.pattern());
        self.start = self.text.len() - 1;
        self.put(pattern.and_then(Pattern::label).map(|label| label as u128));
        self.put(pattern.map(Pattern::number));
        self.put(Some(water.wet_cells() as u128));
        self.put(Some(water.capacity()));
        self.put(Some(grid.columns() as u128));
        self.put(Some(grid.rows() as u128));
        self.put(Some(line.into()));
        &self.text[self.start..]
    }

    #[inline(always)]
    fn put(&mut self, number: Option<u128>) {
        let (mut start, mut left) = (self.start, number);
        while let Some(number) = left {
            // Dividing 128 bits is slow, and seldom needed.
            let (rest, last) = u64::try_from(number).map_or_else(
                |_| (number / 1000, (number % 1000) as u64),
                |n| ((n / 1000).into(), n % 1000),
            );
            let spelling = self.spellings[last as usize];
            self.text[start - 4..start].copy_from_slice(&spelling);
            left = Some(rest).filter(|&rest| rest > 0);
            start -= if rest > 0 { 3 } else { spelling[0].into() };
        }
        self.text[start - 1] = b',';
        self.start = start - 1;
    }
}
