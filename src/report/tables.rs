//! The report's numbers that the tables of a census do not already hold.

use super::study::{Group, Study};
use crate::estimate::{Estimate, Measure};
use crate::square::grid::Grid;
use crate::store::table::to_csv;
use crate::verify::Verdict;

/// Each table's file name and text.
pub(super) fn all(study: &Study) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let (mut atlas, mut records, mut cells, mut centres) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for subject in study.subjects() {
        let (order, line) = (subject.order, |square: &Vec<u8>| Grid::square(square).to_line());
        atlas.extend(subject.census.patterns().map(|(pattern, capacities)| {
            let squares = capacities.as_ref().map_or(0.0, |capacities| capacities.total());
            let (share, best) = (
                format!("{:.6e}", squares / subject.capacities.total()),
                subject.details.best.get(&pattern),
            );
            (
                order,
                pattern.label(),
                pattern.number(),
                squares as u64,
                share,
                capacities.map(|c| c.maximum()),
                best.map(line),
            )
        }));
        records.extend(
            subject
                .details
                .records
                .iter()
                .map(|square| (order, subject.capacities.maximum(), line(square))),
        );
        let shares = subject.wet_shares().into_iter().enumerate();
        cells.extend(shares.map(|(cell, share)| {
            (order, cell / (order - 2) + 2, cell % (order - 2) + 2, decimal(share))
        }));
        centres.extend(
            subject
                .by_centre()
                .into_iter()
                .map(|(centre, squares, mean)| (order, centre, squares, decimal(mean))),
        );
    }
    let summary = "class,order,exact,squares,squares_error,patterns_found,patterns_possible,mean,mean_error,\
        standard_deviation,median,mode,minimum,maximum,dry_share,dry_share_error";
    [
        ("summary.csv", to_csv(summary, study.groups().iter().map(summary_row))),
        ("atlas.csv", to_csv("order,label,pattern,squares,share,max_capacity,best_square", atlas)),
        ("records.csv", to_csv("order,capacity,square", records)),
        ("wet-cells.csv", to_csv("order,row,column,wet_share", cells)),
        ("centres.csv", to_csv("order,centre,squares,mean_capacity", centres)),
        (
            "verify.csv",
            to_csv(&Verdict::HEADER.join(","), study.verdicts.iter().map(Verdict::fields)),
        ),
    ]
    .into_iter()
}

fn summary_row(
    Group { class, order, capacities, patterns, estimate }: &Group,
) -> impl serde::Serialize + use<> {
    let error = |of: fn(&Estimate) -> Measure| {
        estimate.map(|estimate| format!("{:.3e}", of(estimate).standard_error))
    };
    let squares = estimate.map_or(capacities.total().to_string(), |estimate| {
        format!("{:.8e}", estimate.squares.value)
    });
    (
        (
            class.name(),
            *order,
            estimate.is_none(),
            squares,
            error(|estimate| estimate.squares),
            *patterns,
        ),
        (
            decimal(capacities.mean()),
            error(|estimate| estimate.mean_capacity),
            decimal(capacities.standard_deviation()),
        ),
        (capacities.median(), capacities.mode(), capacities.minimum(), capacities.maximum()),
        (format!("{:.6e}", capacities.dry_share()), error(|estimate| estimate.dry_share)),
    )
}

fn decimal(number: f64) -> String {
    format!("{number:.6}")
}
