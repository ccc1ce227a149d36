use std::collections::{BTreeSet, HashMap};

use magicwater::{Census, Class, Engine, Estimate, Grid, Job, RandomSquares, Simd, Water};

use crate::run::{Folder, column, project};

fn squares(class: Class, order: usize, count: u64) -> Vec<Grid> {
    RandomSquares::new(class, order, 1).unwrap().get(&Engine::default(), 0..count).unwrap()
}

/// Fails unless the counts are within 4 standard deviations, by chi-square, of being in proportion
/// to `shares`. Neighbours are pooled until they expect at least 10.
#[track_caller]
fn assert_fits(counts: &[f64], shares: &[f64]) {
    assert_eq!(counts.len(), shares.len());
    let scale = counts.iter().sum::<f64>() / shares.iter().sum::<f64>();
    let mut pools = vec![(0.0, 0.0)];
    for (count, share) in counts.iter().zip(shares) {
        let pool = pools.last_mut().unwrap();
        *pool = (pool.0 + count, pool.1 + share * scale);
        if pool.1 >= 10.0 {
            pools.push((0.0, 0.0));
        }
    }
    let (rest, last) = (pools.pop().unwrap(), pools.last_mut().unwrap());
    *last = (last.0 + rest.0, last.1 + rest.1);
    let chi_square: f64 = pools.iter().map(|(found, due)| (found - due).powi(2) / due).sum();
    let freedom = pools.len() as f64 - 1.0;
    println!("chi-square {chi_square:.1} with {freedom} degrees of freedom");
    assert!((chi_square - freedom).abs() < 4.0 * (2.0 * freedom).sqrt());
}

#[test]
fn every_square_of_a_small_class_is_as_likely() {
    let classes = [(Class::Magic, 4, 880), (Class::SemiMagic, 3, 9), (Class::Number, 3, 45_360)];
    for (class, order, all) in classes {
        let mut counts = HashMap::new();
        for square in squares(class, order, (20 * all as u64).max(9000)) {
            *counts.entry(square).or_insert(0.0) += 1.0;
        }
        assert_fits(&Vec::from_iter(counts.into_values()), &vec![1.0; all]);
    }
}

#[test]
fn capacities_follow_the_census() {
    let reports = project("reports");
    let exact = |class, order| {
        Census::read(Job::new(order, class).unwrap(), &reports).unwrap().distribution().unwrap()
    };
    // That estimate was made by the walk, which shares nothing with the draws tested here.
    let order_6 = Estimate::read(6, &reports).unwrap().distribution().unwrap();
    for (class, order, count, expected) in [
        (Class::Magic, 5, 15_000, exact(Class::Magic, 5)),
        (Class::SemiMagic, 4, 5000, exact(Class::SemiMagic, 4)),
        (Class::SemiMagic, 5, 1500, exact(Class::SemiMagic, 5)),
        (Class::Magic, 6, 2000, order_6),
    ] {
        let mut counts = vec![0.0; expected.squares().len()];
        for square in squares(class, order, count) {
            counts[Water::on(&square).capacity() as usize] += 1.0;
        }
        assert_fits(&counts, expected.squares());
    }
}

#[test]
fn successive_squares_share_no_line_and_few_cells() {
    let squares = squares(Class::Magic, 8, 500);
    let lines = |square: &Grid| -> BTreeSet<BTreeSet<i64>> {
        let both = [square.heights(), square.transposed().heights()].concat();
        both.chunks(8).map(|line| line.iter().copied().collect()).collect()
    };
    let mut alike = 0;
    for pair in squares.windows(2) {
        assert!(lines(&pair[0]).is_disjoint(&lines(&pair[1])));
        alike += pair[0].heights().iter().zip(pair[1].heights()).filter(|(a, b)| a == b).count();
    }
    // Unrelated squares agree in about one cell, or a little more in standard form.
    assert!((400..700).contains(&alike), "{alike}");
}

#[test]
fn squares_are_of_their_class_and_pipe_into_score() {
    let folder = Folder::new();
    // As many squares as cells would make one large square, if the lines were taken for rows.
    for (order, class, count) in [(3, "magic", 2), (4, "magic", 16), (8, "magic", 64)]
        .into_iter()
        .chain([(7, "semi-magic", 5), (5, "number", 25), (32, "magic", 1)])
    {
        let lines = folder.ok(&format!("sample {order} --class {class} --count {count}"));
        let scores = folder.feed("score --format csv", &lines).out;
        assert_eq!(column(&scores, "capacity").len(), count, "{class} {order}");
        for line in lines.lines() {
            let numbers = line.split(' ').map(|number| number.parse().unwrap()).collect();
            let square = Grid::new(order, numbers).unwrap();
            assert_eq!(square, square.standard_form());
            assert_eq!(Class::faults(class.parse().unwrap(), &square).count(), 0);
        }
    }
}

#[test]
fn only_the_seed_decides_the_squares() {
    let folder = Folder::new();
    for order in [5, 9] {
        let expected = folder.ok(&format!("sample {order} --count 90 --threads 1"));
        for simd in Simd::available() {
            let fewer = folder.ok(&format!("sample {order} --count 50 --threads 3 --simd {simd}"));
            assert!(expected.starts_with(&fewer) && fewer.lines().count() == 50, "{simd}");
        }
        assert!(!expected.contains(&folder.ok(&format!("sample {order} --seed 1"))));
    }
}

#[test]
fn what_cannot_be_sampled_is_refused() {
    let folder = Folder::new();
    folder.refused("sample 2", "orders 3 to 32");
    folder.refused("sample 33", "orders 3 to 32");
    folder.refused("sample 5 --class pandiagonal", "magic, semi-magic, number");
    assert!(RandomSquares::new(Class::Associative, 5, 0).is_err());
    assert_eq!(folder.ok("sample 8 --count 0"), "");
}

#[test]
fn an_endless_sample_ends_with_its_reader() {
    let mut child = Folder::new().command("sample 8 --count 18446744073709551615");
    let mut child = child.current_dir(project("")).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(0));
}
