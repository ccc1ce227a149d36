//! Estimates from weighted draws: their files, and the committed table of all orders.

use magicwater::{Budget, Class, Engine, Estimate, Record, Sampling, Simd, Water};

use crate::run::{Folder, column, project, tree};

fn estimate(class: Class, order: usize, draws: u64) -> Estimate {
    let sampling = Sampling::of_class(class, order, Budget::Count(draws), 1).unwrap();
    sampling.run(&Engine::default()).unwrap()
}

fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).iter().map(|text| text.parse().unwrap_or(f64::NAN)).collect()
}

#[test]
fn above_order_6_there_are_logarithms_and_shares() {
    let folder = Folder::new();
    assert!(folder.ok("estimate 16 --draws 50").contains("e414 ± "));
    let files = tree(&folder.path("reports/magic-16-estimate")).into_keys();
    let files = Vec::from_iter(files.map(|file| file.display().to_string()));
    assert_eq!(files, ["capacity.csv", "run.csv", "summary.csv"]);
    let [capacities, run, summary] =
        [0, 1, 2].map(|nth| folder.read(&format!("reports/magic-16-estimate/{}", files[nth])));
    assert!(capacities.starts_with("capacity,share,standard_error,draws,status\n"));
    assert!((numbers(&capacities, "share").iter().sum::<f64>() - 1.0).abs() < 1e-7);
    assert_eq!(
        column(&summary, "quantity").join(" "),
        "log10_squares mean_capacity dry_share standard_deviation mean_wet_cells mean_bodies"
    );
    assert_eq!(column(&summary, "status").join(","), "ok,ok,not seen,ok,ok,ok");
    assert!((45.0..50.0).contains(&numbers(&run, "effective_draws")[0]));
}

#[test]
fn too_few_effective_draws_are_marked() {
    let folder = Folder::new();
    // Weights vary so much at this order that 32 draws tell less than 30 equal ones would.
    assert!(folder.ok("estimate 7 --draws 32").contains("% (few draws)"));
    let summary = folder.read("reports/magic-7-estimate/summary.csv");
    assert_eq!(column(&summary, "status")[..2], ["few draws"; 2]);
}

#[test]
fn number_squares_have_their_exact_count_and_the_mean_of_order_3() {
    let small = estimate(Class::Number, 3, 3000);
    assert!((small.squares.value - 45_360.0).abs() < 1e-6 && small.squares.standard_error == 0.0);
    // The centre is wet if it is the least of five numbers. The gap to the next is then 10/6.
    let (mean, bodies) = (small.mean_capacity, small.mean_bodies.unwrap());
    assert!((mean.value - 1.0 / 3.0).abs() < 4.0 * mean.standard_error);
    assert!((bodies.value - 0.2).abs() < 4.0 * bodies.standard_error);
    // 900! is 6.75268e2269.
    assert_eq!(estimate(Class::Number, 30, 2).squares_text(4), "8.4409e2268");
}

/// No exact figure is known here, so the errors are set against the spread of many estimates.
#[test]
fn errors_at_order_8_match_the_spread_between_seeds() {
    const SEEDS: u64 = 100;
    let figures = |seed| {
        let sampling = Sampling::new(8, Budget::Count(100), seed).unwrap();
        let estimate = sampling.run(&Engine::default()).unwrap();
        let extras = [estimate.standard_deviation, estimate.mean_wet_cells, estimate.mean_bodies];
        let [spread, wet, bodies] = extras.map(Option::unwrap);
        [estimate.log10_squares, estimate.mean_capacity, spread, wet, bodies, estimate.shares[200]]
    };
    let all = Vec::from_iter((0..SEEDS).map(figures));
    for kind in 0..all[0].len() {
        let mean = all.iter().map(|figures| figures[kind].value).sum::<f64>() / SEEDS as f64;
        let found: f64 = all.iter().map(|figures| (figures[kind].value - mean).powi(2)).sum();
        let claimed: f64 = all.iter().map(|figures| figures[kind].standard_error.powi(2)).sum();
        assert!((0.8..1.25).contains(&(found / claimed).sqrt()), "{kind}: {found} {claimed}");
    }
}

#[test]
fn threads_vector_levels_and_shards_change_nothing() {
    for job in ["9 --draws 90", "5 --class semi-magic --draws 90", "12 --class number --draws 9"] {
        let folder = Folder::new();
        folder.ok(&format!("estimate {job} --threads 1 --out whole"));
        for (index, simd) in Simd::available().into_iter().cycle().take(11).enumerate() {
            let options = format!("--threads 3 --simd {simd} --shard {index}/11 --out parts");
            folder.ok(&format!("estimate {job} {options}"));
        }
        folder.ok("merge parts");
        let mut merged = tree(&folder.path("parts"));
        merged.retain(|path, _| !path.starts_with("shards"));
        assert!(merged == tree(&folder.path("whole")), "{job}");
    }
}

#[test]
fn tables_read_back_and_a_better_estimate_is_kept() {
    for (class, order) in [(Class::Magic, 7), (Class::SemiMagic, 5), (Class::Number, 6)] {
        let (folder, made) = (Folder::new(), estimate(class, order, 60));
        made.write(&folder.path("first")).unwrap();
        let read = Estimate::read_of_class(class, order, &folder.path("first")).unwrap();
        assert_eq!((read.class, read.effective_draws()), (class, made.effective_draws()));
        assert!((read.log10_squares.value - made.log10_squares.value).abs() < 1e-8);
        for square in read.patterns.iter().filter_map(|row| row.example.as_ref()) {
            assert!(class.faults(square).count() == 0 && *square == square.standard_form());
            assert!(Water::on(square).capacity() < read.capacities.len() as u128);
        }

        let before = tree(&folder.path("first"));
        let command = format!("estimate {order} --class {class} --draws 10 --out first");
        assert!(folder.feed(&command, "").err.contains("rest on 60 draws"));
        assert!(tree(&folder.path("first")) == before);

        // Tables of two runs are not taken for one.
        folder.ok(&command.replace("first", "second"));
        for name in ["run.csv", "summary.csv", "capacity.csv"] {
            let [own, other] =
                ["first", "second"].map(|out| format!("{out}/{class}-{order}-estimate/{name}"));
            let text = folder.read(&own);
            folder.write(&own, &folder.read(&other));
            assert!(Estimate::read_of_class(class, order, &folder.path("first")).is_err());
            folder.write(&own, &text);
        }
    }
}

#[test]
fn growth_has_a_row_for_each_order_that_has_results() {
    let folder = Folder::new();
    folder.refused("growth", "no census or estimate");
    for command in ["census 4", "estimate 7 --draws 50", "estimate 7 --class number --draws 50"] {
        folder.ok(command);
    }
    let table = folder.ok("growth");
    assert_eq!(column(&table, "order"), ["4", "7"]);
    assert_eq!(column(&table, "mean")[0], "4.93409");
    assert_eq!(column(&table, "best_known"), ["15", "418"]);
    assert!(numbers(&table, "number_mean")[1] > 0.0);
}

#[test]
fn the_committed_table_agrees_with_the_published_counts() {
    let table = std::fs::read_to_string(project("reports/tables/growth.csv")).unwrap();
    assert!(numbers(&table, "order").into_iter().eq((3..=32).map(f64::from)));
    let (counts, errors) =
        (numbers(&table, "log10_squares"), numbers(&table, "log10_squares_error"));
    // Each count's digits, their standard error, and its power of 10. Trump gives 99% intervals.
    let published: [(usize, f64, f64, f64); 6] = [
        (6, 1.775_388_92, 0.0, 19.0),
        (7, 3.79809, 0.00050 / 2.576, 34.0),
        (8, 5.2225, 0.0018 / 2.576, 54.0),
        (9, 7.8448, 0.0038 / 2.576, 79.0),
        (10, 2.4149, 0.0012 / 2.576, 110.0),
        (30, 6.56, 0.29, 2056.0),
    ];
    for (order, digits, error, power) in published {
        let own = 10_f64.powf(counts[order - 3] - power);
        let own_error = own * errors[order - 3] * std::f64::consts::LN_10;
        assert!((own - digits).abs() < 3.0 * own_error.hypot(error), "order {order}");
    }
    for (order, best) in (3..).zip(numbers(&table, "best_known")) {
        assert!(Record::of(order).is_none_or(|record| best >= record.capacity as f64));
    }
}
