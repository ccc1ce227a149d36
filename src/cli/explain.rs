//! A scored grid, explained in text.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use magicwater::{Body, Island, Water, classes, frenicle_index};

use super::Out;

pub fn water(place: &str, water: &Water, out: Out) -> io::Result<()> {
    let grid = water.grid();
    writeln!(out, "{place}: {} x {}, capacity {}", grid.rows(), grid.columns(), water.capacity())?;
    writeln!(out, "\nHeights (~ marks a wet cell)")?;
    table(water, |cell| grid.heights()[cell].into(), out)?;
    if water.wet_cells() > 0 {
        writeln!(out, "\nLevels")?;
        table(water, |cell| water.levels()[cell].into(), out)?;
        writeln!(out, "\nDepths")?;
        table(water, |cell| water.levels()[cell].abs_diff(grid.heights()[cell]).into(), out)?;
    }
    writeln!(out)?;
    let at = |(row, column): (usize, usize)| format!("row {}, column {}", row + 1, column + 1);
    let area = |cells: usize| format!("{cells} cell{}", if cells == 1 { "" } else { "s" });
    for Body { lake, first, cells, level, volume, spillway, .. } in water.bodies() {
        write!(out, "{} at {}: {}, ", if lake { "Lake" } else { "Pond" }, at(first), area(cells))?;
        writeln!(out, "level {level}, volume {volume}, spillway at {}", at(spillway))?;
    }
    for Island { first, cells, .. } in water.islands() {
        writeln!(out, "Island at {}: {}", at(first), area(cells))?;
    }
    if let Some(pattern) = water.pattern() {
        let label = pattern.label().map_or(String::new(), |label| format!(", label {label}"));
        writeln!(out, "Pattern {pattern} ({}){label}", pattern.picture())?;
    } else if let Some(picture) = water.picture() {
        writeln!(out, "Pattern {picture}")?;
    }
    let classes: Vec<_> = classes(grid).iter().map(|class| class.name()).collect();
    writeln!(
        out,
        "Classes: {}",
        if classes.is_empty() { "none".to_owned() } else { classes.join(", ") }
    )?;
    frenicle_index(grid).map_or(Ok(()), |index| writeln!(out, "Frénicle index {index}"))
}

/// A number for each cell, in columns, with the wet cells marked.
fn table(water: &Water, number: impl Fn(usize) -> i128, out: Out) -> io::Result<()> {
    static WET: std::sync::LazyLock<[String; 2]> = std::sync::LazyLock::new(|| {
        let coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let style = if coloured { AnsiColor::BrightBlue.on_default().bold() } else { Style::new() };
        [format!("{style}"), format!("~{style:#}")]
    });
    let (cells, columns, mut digits) =
        (water.levels().len(), water.grid().columns(), itoa::Buffer::new());
    let (least, greatest) = (0..cells)
        .map(&number)
        .fold((0, 0), |(least, greatest), n| (n.min(least), n.max(greatest)));
    let width = 1 + least.to_string().len().max(greatest.to_string().len());
    for (cell, depth) in water.depths().enumerate() {
        let (text, last) = (digits.format(number(cell)), (cell + 1) % columns == 0);
        let [before, after] =
            if depth > 0 { [&*WET[0], &*WET[1]] } else { ["", if last { "\n" } else { " " }] };
        for part in [
            &[b' '; 24][..width - text.len()],
            before.as_bytes(),
            text.as_bytes(),
            after.as_bytes(),
        ] {
            out.write_all(part)?;
        }
    }
    Ok(())
}
