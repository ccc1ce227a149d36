use magicwater::{
    Budget, Census, Class, Engine, Estimate, Evidence, Job, Measure, Sampling, Water, faults,
};

use crate::run::{Folder, column, project};

#[test]
fn intervals_cover_the_exact_values_of_order_5_about_95_times_in_100() {
    const SEEDS: u64 = 400;
    let census = Census::read(Job::new(5, Class::Magic).unwrap(), &project("reports")).unwrap();
    let exact = census.distribution().unwrap();
    let patterns: Vec<_> = census
        .patterns()
        .map(|(_, capacities)| capacities.map_or(0.0, |found| found.total()))
        .collect();
    // Squares, mean, dry share, capacities and patterns: the intervals that cover, and all that are
    // trusted.
    let mut tallies = [(0.0, 0.0); 5];
    for seed in 0..SEEDS {
        let estimate =
            Sampling::new(5, Budget::Count(200), seed).unwrap().run(&Engine::default()).unwrap();
        let mut judge = |kind: usize, measure: Measure, exact: f64| {
            if measure.status() == Evidence::Enough {
                tallies[kind].0 +=
                    f64::from((measure.value - exact).abs() <= 1.96 * measure.standard_error);
                tallies[kind].1 += 1.0;
            }
        };
        judge(0, estimate.squares, exact.total());
        judge(1, estimate.mean_capacity, exact.mean());
        judge(2, estimate.dry_share, exact.dry_share());
        estimate
            .capacities
            .iter()
            .zip(exact.squares())
            .for_each(|(&measure, &exact)| judge(3, measure, exact));
        estimate
            .patterns
            .iter()
            .zip(&patterns)
            .for_each(|(row, &exact)| judge(4, row.squares, exact));
    }
    let coverage = tallies.map(|(covered, all)| covered / all);
    println!("coverage {coverage:.3?}");
    assert!(coverage.iter().all(|share| (0.92..0.98).contains(share)));
}

#[test]
fn the_committed_estimate_agrees_with_minos_count_and_its_examples_are_magic() {
    let estimate = Estimate::read(6, &project("reports")).unwrap();
    assert!(
        (estimate.squares.value - 17_753_889_197_660_635_632.0).abs()
            < 3.0 * estimate.squares.standard_error
    );
    for row in &estimate.patterns {
        assert!(row.example.iter().all(|square| faults(square).count() == 0
            && Water::on(square).pattern() == Some(row.pattern)));
    }
}

#[test]
fn thin_evidence_is_marked() {
    let folder = Folder::new();
    assert!(folder.ok("estimate 6 --draws 3").contains("(few draws)"));
    let table = folder.read("reports/magic-6-estimate/patterns.csv");
    let rows = column(&table, "status").into_iter().zip(column(&table, "example"));
    let kinds: std::collections::BTreeSet<_> =
        rows.map(|(status, example)| (status, example.is_empty())).collect();
    assert_eq!(
        Vec::from_iter(kinds),
        [("few draws".to_owned(), false), ("not seen".to_owned(), true)]
    );
}

#[test]
fn even_no_time_gives_an_estimate_with_an_error() {
    let folder = Folder::new();
    folder.ok("estimate 4 --seconds 0 --threads 1");
    assert!(!folder.read("reports/magic-4-estimate/summary.csv").contains("NaN"));
    folder.refused("estimate 6 --draws 1", "from 2");
    folder.refused("estimate 33", "orders 3 to 32");
    folder.refused("estimate 7 --class associative", "magic, semi-magic, number");
    folder.refused("estimate 6 --seconds nan", "number of seconds");
}
