//! What a census or an estimate prints in the terminal.

use std::io::{self, Write};

use indicatif::HumanCount;
use magicwater::{Census, Distribution, Estimate, Evidence, Measure};

/// `place` says where the tables are.
pub fn census(census: &Census, place: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "Order {}, {}: {place}", census.job().order(), census.job().class())?;
    let Some(capacities) = census.distribution() else {
        return writeln!(out, "  There are no such squares, so the tables are empty.\n");
    };
    let count = |capacity: usize| HumanCount(capacities.squares()[capacity] as u64);
    writeln!(out, "  squares   {}", HumanCount(census.squares()))?;
    writeln!(
        out,
        "  patterns  {} of {} occur",
        census.patterns_found(),
        census.patterns().count()
    )?;
    writeln!(out, "  dry       {} ({:.2}%)", count(0), 100.0 * capacities.dry_share())?;
    writeln!(out, "  mean      {:.3}", capacities.mean())?;
    writeln!(out, "  mode      {}", capacities.mode())?;
    writeln!(out, "  maximum   {}, held by {}", capacities.maximum(), count(capacities.maximum()))?;
    histogram(&capacities, |squares| HumanCount(squares as u64).to_string(), out)
}

pub fn estimate(estimate: &Estimate, place: &str, out: &mut dyn Write) -> io::Result<()> {
    let Estimate { order, draws, seed, squares, mean_capacity: mean, dry_share: dry, .. } =
        estimate;
    let caveat = |measure: &Measure| match measure.status() {
        Evidence::Enough => String::new(),
        thin => format!(" ({thin})"),
    };
    writeln!(out, "Order {order}, magic, estimated: {place}")?;
    writeln!(
        out,
        "  draws     {} with seed {seed}, meeting {} squares",
        HumanCount(*draws),
        HumanCount(estimate.squares_scored as u64)
    )?;
    let Some(capacities) = estimate.distribution() else {
        return writeln!(out, "  No square was met: make more draws.\n");
    };
    writeln!(
        out,
        "  squares   {:.6e} ± {:.4}%{}",
        squares.value,
        100.0 * squares.standard_error / squares.value,
        caveat(squares)
    )?;
    writeln!(
        out,
        "  patterns  {} of {} seen",
        HumanCount(estimate.patterns_seen() as u64),
        HumanCount(estimate.patterns.len() as u64)
    )?;
    writeln!(
        out,
        "  dry       {:.5}% ± {:.5}%{}",
        100.0 * dry.value,
        100.0 * dry.standard_error,
        caveat(dry)
    )?;
    writeln!(out, "  mean      {:.4} ± {:.4}{}", mean.value, mean.standard_error, caveat(squares))?;
    writeln!(out, "  mode      {}", capacities.mode())?;
    writeln!(out, "  greatest  {} seen", capacities.maximum())?;
    writeln!(out, "  Each ± is one standard error.")?;
    histogram(&capacities, |squares| format!("{squares:.2e}"), out)
}

fn histogram(
    capacities: &Distribution,
    number: impl Fn(f64) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    const BARS: usize = 16;
    const LONGEST: f64 = 40.0;
    let span = capacities.squares().len().div_ceil(BARS);
    let bars: Vec<f64> =
        capacities.squares().chunks(span).map(|squares| squares.iter().sum()).collect();
    let tallest = bars.iter().copied().fold(0.0, f64::max);
    writeln!(out, "\n  {:>8}  {:>15}", "capacity", "squares")?;
    for (low, squares) in (0..).step_by(span).zip(bars) {
        let high = capacities.maximum().min(low + span - 1);
        let range = if low == high { low.to_string() } else { format!("{low}-{high}") };
        let bar = "#".repeat((LONGEST * squares / tallest).round() as usize);
        writeln!(out, "{}", format!("  {range:>8}  {:>15}  {bar}", number(squares)).trim_end())?;
    }
    writeln!(out)
}
