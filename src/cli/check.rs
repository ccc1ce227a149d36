use std::collections::BTreeMap;
use std::io::Write;

use clap::Args;
use magicwater::{Layout, Record, Water, faults};

use super::input::{self, Inputs};
use super::{Answer, Out, Outcome, columns};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
}

impl Check {
    pub fn run(self, out: Out) -> Outcome {
        let (mut valid, mut invalid) = (0_u64, 0_u64);
        let mut best: BTreeMap<usize, (u128, String)> = BTreeMap::new();
        for path in self.inputs.paths() {
            let name = input::name(path);
            input::each(path, self.inputs.layout(Layout::Entries), |entry| {
                let (line, order, mut faults) =
                    (entry.line, entry.grid.columns(), faults(&entry.grid).peekable());
                if faults.peek().is_some() {
                    invalid += 1;
                    writeln!(out, "{name}, line {line}: invalid")?;
                    return Ok(faults.try_for_each(|fault| writeln!(out, "  {fault}"))?);
                }
                valid += 1;
                let capacity = Water::on(&entry.grid).capacity();
                if best.get(&order).is_none_or(|&(kept, _)| capacity > kept) {
                    best.insert(order, (capacity, format!("{name}, line {line}")));
                }
                Ok(writeln!(out, "{name}, line {line}: valid, order {order}, capacity {capacity}")?)
            })?;
        }
        writeln!(out, "\n{valid} valid, {invalid} invalid")?;
        if !best.is_empty() {
            writeln!(out)?;
            let rows = best.into_iter().map(|(order, (capacity, place))| {
                let [record, gap, source] = Record::of(order).map_or(
                    ["-", "-", "none known"].map(String::from),
                    |record| {
                        let status = if record.proved { "proved" } else { "best known" };
                        [
                            record.capacity.to_string(),
                            gap(capacity, record),
                            format!("{status}: {}", record.source),
                        ]
                    },
                );
                [order.to_string(), capacity.to_string(), record, gap, place, source]
            });
            columns::write(
                ["order", "best", "record", "gap", "entry", "the record is"],
                rows,
                out,
            )?;
        }
        Ok(if invalid == 0 { Answer::Yes } else { Answer::No })
    }
}

fn gap(capacity: u128, record: &Record) -> String {
    match u128::from(record.capacity).checked_sub(capacity) {
        Some(short) => short.to_string(),
        None => format!("{} over", capacity - u128::from(record.capacity)),
    }
}
