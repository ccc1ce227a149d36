//! What a census or an estimate prints in the terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::HumanCount;
use magicwater::{
    Census, Class, Distribution, Estimate, Evidence, Maximum, Measure, Occurrences, Top,
};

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
    histogram(&capacities, 0, "squares", |squares| HumanCount(squares as u64).to_string(), out)
}

pub fn estimate(estimate: &Estimate, place: &str, out: &mut dyn Write) -> io::Result<()> {
    let Estimate { class, order, draws, seed, dry_share: dry, .. } = estimate;
    let caveat = |measure: &Measure| match measure.status() {
        Evidence::Enough => String::new(),
        thin => format!(" ({thin})"),
    };
    writeln!(out, "Order {order}, {class}, estimated: {place}")?;
    let (draws, met) = (HumanCount(*draws), HumanCount(estimate.squares_scored as u64));
    writeln!(out, "  draws     {draws} with seed {seed}, meeting {met} squares")?;
    let Some(capacities) = estimate.distribution() else {
        return writeln!(out, "  No square was met: make more draws.\n");
    };
    writeln!(out, "  effective {} draws", HumanCount(estimate.effective_draws()))?;
    let (squares, error) = (estimate.squares_text(6), 100.0 * estimate.relative_error());
    if *class == Class::Number {
        writeln!(out, "  squares   {squares}, known exactly")?;
    } else {
        writeln!(out, "  squares   {squares} ± {error:.4}%{}", caveat(&estimate.squares))?;
    }
    let by_share = !estimate.shares.is_empty();
    if !by_share {
        let seen = HumanCount(estimate.patterns_seen() as u64);
        writeln!(out, "  patterns  {seen} of {} seen", HumanCount(estimate.patterns.len() as u64))?;
    }
    if !by_share || dry.draws > 0 {
        let (share, error) = (100.0 * dry.value, 100.0 * dry.standard_error);
        writeln!(out, "  dry       {share:.5}% ± {error:.5}%{}", caveat(dry))?;
    }
    let means = [
        ("mean", Some(estimate.mean_capacity)),
        ("spread", estimate.standard_deviation),
        ("wet cells", estimate.mean_wet_cells),
        ("bodies", estimate.mean_bodies),
    ];
    for (name, mean) in means {
        let Some(mean @ Measure { value, standard_error, .. }) = mean else { continue };
        // A mean of 0, as at order 3, rests on all the draws that met a square.
        let caveat = caveat(if mean.draws == 0 { &estimate.squares } else { &mean });
        writeln!(out, "  {name:<9} {value:.4} ± {standard_error:.4}{caveat}")?;
    }
    if by_share {
        // With thousands of capacities about equally common, the mode would be mere noise.
        writeln!(out, "  median    {}", capacities.median())?;
    } else {
        writeln!(out, "  mode      {}", capacities.mode())?;
    }
    writeln!(out, "  greatest  {} seen", capacities.maximum())?;
    writeln!(out, "  Each ± is one standard error.")?;
    let (heading, least) = if by_share { ("share", capacities.minimum()) } else { ("squares", 0) };
    histogram(&capacities, least, heading, |squares| format!("{squares:.2e}"), out)
}

pub fn maximum(maximum: &Maximum, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "  maximum   {}, proved", maximum.capacity)?;
    writeln!(out, "  square    {}\n", maximum.square)
}

pub fn top(top: &Top, out: &mut dyn Write) -> io::Result<()> {
    let mut by_capacity = BTreeMap::<_, (u64, usize)>::new();
    for (&(_, capacity), squares) in &top.joint {
        let (total, patterns) = by_capacity.entry(capacity).or_default();
        (*total, *patterns) = (*total + squares, *patterns + 1);
    }
    writeln!(out, "  {:>8}  {:>15}  {:>8}", "capacity", "squares", "patterns")?;
    by_capacity.into_iter().rev().try_for_each(|(capacity, (squares, patterns))| {
        writeln!(out, "  {capacity:>8}  {:>15}  {patterns:>8}", HumanCount(squares).to_string())
    })
}

pub fn occurrences(table: &Occurrences, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = ["occur", "impossible", "open"].into_iter().zip(table.counts());
    rows.try_for_each(|(name, count)| writeln!(out, "  {name:<10}  {}", HumanCount(count as u64)))
}

/// Bars for the capacities from `least` up.
fn histogram(
    capacities: &Distribution,
    least: usize,
    heading: &str,
    number: impl Fn(f64) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    const BARS: usize = 16;
    const LONGEST: f64 = 40.0;
    let (squares, greatest) = (&capacities.squares()[least..], capacities.maximum());
    let span = squares.len().div_ceil(BARS);
    let bars: Vec<f64> = squares.chunks(span).map(|squares| squares.iter().sum()).collect();
    let tallest = bars.iter().copied().fold(0.0, f64::max);
    let width = "capacity".len().max(format!("{greatest}-{greatest}").len());
    writeln!(out, "\n  {:>width$}  {heading:>15}", "capacity")?;
    for (low, squares) in (least..).step_by(span).zip(bars) {
        let high = greatest.min(low + span - 1);
        let range = if low == high { low.to_string() } else { format!("{low}-{high}") };
        let bar = "#".repeat((LONGEST * squares / tallest).round() as usize);
        let line = format!("  {range:>width$}  {:>15}  {bar}", number(squares));
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)
}
