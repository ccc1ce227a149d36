use std::io::Write;

use anyhow::Context;
use clap::{Args, ValueEnum};
use magicwater::{Drawing, Layout, Method, Water};
use serde::ser::{SerializeMap, Serializer};

use super::input::{self, Inputs};
use super::options::one_of;
use super::score_csv::{self, Fields};
use super::{Answer, Out, Outcome, explain};

#[derive(Args)]
pub struct Score {
    #[command(flatten)]
    inputs: Inputs,
    /// How to find the levels; all agree, and auto is the fastest for each grid
    #[arg(long, default_value = "auto", value_parser = one_of::<Method>(["auto", "flood", "relax", "paths", "network"]))]
    method: Method,
    /// The form of the result
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The grid, its levels, and each lake and pond
    Text,
    /// A row for each grid
    Csv,
    /// An object a line, with the levels
    Json,
    /// One drawing of all the grids
    Svg,
}

impl Score {
    pub fn run(self, out: Out) -> Outcome {
        let (mut drawing, mut fields, mut first) = (Drawing::default(), Fields::default(), true);
        for path in self.inputs.paths() {
            let name = input::name(path);
            let name_field = score_csv::name_field(&name)?;
            input::each(path, self.inputs.layout(Layout::Auto), |entry| {
                let place = || format!("{name}, line {}", entry.line);
                let water = Water::by(self.method, &entry.grid).with_context(place)?;
                match (self.format, std::mem::take(&mut first)) {
                    (Format::Text, false) => writeln!(out)?,
                    (Format::Csv, true) => writeln!(out, "{}", score_csv::HEADER)?,
                    _ => {}
                }
                match self.format {
                    Format::Text => explain::water(&place(), &water, out)?,
                    Format::Csv => {
                        out.write_all(&name_field)?;
                        out.write_all(fields.of(entry.line, &water))?;
                    }
                    Format::Json => json(&name, entry.line, &water, out)
                        .map_err(std::io::Error::from)
                        .and_then(|()| writeln!(out))?,
                    Format::Svg => drawing.add(&place(), &water)?,
                }
                Ok(())
            })?;
        }
        if self.format == Format::Svg {
            out.write_all(drawing.finish().as_bytes())?;
        }
        Ok(Answer::Yes)
    }
}

fn json(name: &str, line: u64, water: &Water, out: Out) -> serde_json::Result<()> {
    let grid = water.grid();
    let mut serializer = serde_json::Serializer::new(out);
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("file", name)?;
    object.serialize_entry("line", &line)?;
    object.serialize_entry("rows", &grid.rows())?;
    object.serialize_entry("columns", &grid.columns())?;
    object.serialize_entry("capacity", &water.capacity())?;
    object.serialize_entry("wet_cells", &water.wet_cells())?;
    if let Some(pattern) = water.pattern() {
        object.serialize_entry("pattern", &pattern.number())?;
        object.serialize_entry("picture", &pattern.picture())?;
        pattern.label().map_or(Ok(()), |label| object.serialize_entry("label", &label))?;
    }
    object.serialize_entry(
        "classes",
        &magicwater::classes(grid).iter().map(|class| class.name()).collect::<Vec<_>>(),
    )?;
    magicwater::frenicle_index(grid)
        .map_or(Ok(()), |index| object.serialize_entry("frenicle_index", &index))?;
    object.serialize_entry("bodies", &Bodies(water))?;
    object.serialize_entry("levels", &water.levels().chunks(grid.columns()).collect::<Vec<_>>())?;
    object.end()
}

/// The bodies, written as they are found: a large grid has millions.
struct Bodies<'a>(&'a Water<'a>);

impl serde::Serialize for Bodies<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.bodies())
    }
}
