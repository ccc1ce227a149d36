//! CSV tables, to and from rows.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// A table's text. The header is there even when there are no rows.
pub(crate) fn to_csv(header: &str, rows: impl IntoIterator<Item = impl Serialize>) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new()
        .has_headers(false)
        .from_writer(format!("{header}\n").into_bytes());
    for row in rows {
        writer.serialize(row).expect("plain rows can be written to memory");
    }
    writer.into_inner().expect("memory needs no flush")
}

/// The text of a table, for reading its rows and blaming its lines.
pub(crate) struct Table {
    name: String,
    text: String,
}

impl Table {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).map_err(Error::reading(path))?;
        Ok(Self::new(&path.display().to_string(), &encoding_rs::UTF_8.decode(&bytes).0))
    }

    pub fn fault(&self, line: u64, cause: impl Into<String>) -> Error {
        Error::Line { file: self.name.clone(), line, cause: cause.into() }
    }

    /// The line after the last.
    pub fn end(&self) -> u64 {
        self.text.trim_end().lines().count() as u64 + 1
    }

    /// Each row with its line. The header must be exactly this one.
    pub fn rows<R: DeserializeOwned>(&self, header: &str) -> Result<Vec<(u64, R)>> {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let mut records = reader.records().map_while(Result::ok);
        let names: Vec<_> = header.split(',').collect();
        if records.next().is_none_or(|first| first != names) {
            return Err(self.fault(1, format!("should be the header {header}")));
        }
        let parse = |record: csv::StringRecord| {
            let line = record.position().map_or(0, csv::Position::line);
            if record.len() != names.len() {
                return Err(
                    self.fault(line, format!("has {} fields, not {}", record.len(), names.len()))
                );
            }
            let row = record.deserialize(None).map_err(|error| match error.kind() {
                csv::ErrorKind::Deserialize { err, .. } => {
                    self.fault(line, format!("has a bad field: {}", err.kind()))
                }
                _ => self.fault(line, error.to_string()),
            })?;
            Ok((line, row))
        };
        records.map(parse).collect()
    }

    /// One row for each of the `items`, in turn. `read` gives nothing for a row that does not fit its item.
    pub fn rows_for<I, R: DeserializeOwned, T>(
        &self,
        header: &str,
        items: impl IntoIterator<Item = I>,
        read: impl Fn(I, R) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut rows = self.rows(header)?.into_iter();
        let read = |item| {
            let (line, row) = rows
                .next()
                .ok_or_else(|| self.fault(self.end(), "is missing: the table ends too soon"))?;
            read(item, row).ok_or_else(|| self.fault(line, "is not the row that belongs there"))
        };
        let all = items.into_iter().map(read).collect::<Result<_>>()?;
        rows.next().map_or(Ok(all), |(line, _)| Err(self.fault(line, "is one row too many")))
    }

    /// Fails at the first line that is not as `expected`, which is what `source` gives.
    pub fn must_equal(&self, expected: &[u8], source: &str) -> Result<()> {
        let expected = String::from_utf8_lossy(expected);
        let (mut found, mut expected) = (self.text.trim_end().lines(), expected.lines());
        for line in 1.. {
            match (found.next(), expected.next()) {
                (None, None) => break,
                (found, expected) if found == expected => {}
                (_, Some(row)) => {
                    return Err(self.fault(line, format!("should be {row}, according to {source}")));
                }
                (_, None) => {
                    return Err(
                        self.fault(line, format!("should not be there, according to {source}"))
                    );
                }
            }
        }
        Ok(())
    }
}
