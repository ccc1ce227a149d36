use super::transversals::Transversals;
use super::*;
use crate::plain;
use crate::run::engine::{Engine, Simd};

fn level(simd: Simd) -> Level {
    Engine::default().with_simd(simd).level()
}

/// The number of connected sets of wet cells.
fn bodies(wet: &[bool], order: usize) -> i16 {
    let (mut left, mut bodies) = (wet.to_vec(), 0);
    while let Some(first) = left.iter().position(|&wet| wet) {
        let mut next = vec![first];
        while let Some(cell) = next.pop() {
            if std::mem::take(&mut left[cell]) {
                next.extend([cell - 1, cell + 1, cell - order, cell + order]);
            }
        }
        bodies += 1;
    }
    bodies
}

#[test]
fn drawn_squares_are_of_their_class_and_rightly_scored() {
    for (class, order) in CLASSES.into_iter().flat_map(|class| ORDERS.map(move |n| (class, n))) {
        let (mut drawer, random) =
            (Drawer::new(order, class, Level::new()), &mut Random::new(1, 0));
        while drawer.draw(random) == 0.0 {}
        assert!(plain::is_of_class(&drawer.square(random), class), "{class} {order}");
        let mut pours = 0;
        drawer.pour(random, |poured| {
            pours += 1;
            // The plain flood is slow, so large orders get one square from each of two decks.
            let lanes = if order <= 8 { DECK } else { usize::from(pours <= 2) };
            for lane in (0..lanes).map(|nth| (nth + order) % DECK) {
                let square = Vec::from_iter(poured.square(lane).into_iter().map(i64::from));
                assert!(plain::is_of_class(&square, class), "{class} {order}");
                let levels = plain::levels(&square, order);
                let depths = Vec::from_iter(levels.iter().zip(&square).map(|(a, b)| a - b));
                let wet = Vec::from_iter(depths.iter().map(|&depth| depth > 0));
                assert_eq!(i64::from(poured.capacities[lane]), depths.iter().sum::<i64>());
                assert_eq!(poured.wet_cells[lane], wet.iter().filter(|&&wet| wet).count() as i16);
                assert_eq!(poured.bodies[lane], bodies(&wet, order));
                if order <= 6 {
                    let bits = 0..(order - 2).pow(2);
                    let mask = Vec::from_iter(bits.map(|bit| poured.masks()[lane] >> bit & 1 == 1));
                    let bytes = Vec::from_iter(square.iter().map(|&number| number as u8));
                    assert_eq!(plain::pattern(&mask), plain::water(&bytes).0);
                }
            }
        });
        assert_eq!(pours * DECK, squares_poured(order));
    }
}

#[test]
fn every_vector_level_draws_the_same_bits() {
    for order in [4, 7, 10, 21] {
        let draws = |simd| {
            let mut drawer = Drawer::new(order, Class::Magic, level(simd));
            let draw = |number| {
                let (random, mut water) = (&mut Random::new(1, number), Vec::new());
                let weight = drawer.draw(random);
                if weight > 0.0 {
                    drawer.pour(random, |poured| water.push((poured.capacities, poured.bodies)));
                }
                (weight.to_bits(), water)
            };
            (0..10).map(draw).collect::<Vec<_>>()
        };
        let expected = draws(Simd::default());
        assert!(Simd::available().into_iter().all(|simd| draws(simd) == expected), "{order}");
    }
}

/// Each right choice must come back with the weight 1 / (all choices), on average.
#[test]
fn a_step_weighs_every_right_choice_alike_and_takes_no_other() {
    const ORDER: usize = 5;
    const TAKES: usize = 20_000;
    let (mut transversals, random) = (Transversals::new(ORDER), &mut Random::new(1, 0));
    let mut grid: Vec<i16> = (1..=25).collect();
    let mut dead_ends = 0;
    for open in (2..=ORDER).cycle().take(24) {
        shuffle(&mut grid, random);
        let choices = open.pow(ORDER as u32 - 1);
        let column = |choice: usize| -> [i16; ORDER] {
            let digit = |row: usize| (choice * open + open - 1) / open.pow(row as u32) % open;
            std::array::from_fn(|row| grid[row * ORDER + digit(row)])
        };
        let right = (0..choices).map(column).filter(|column| column.iter().sum::<i16>() == 65);
        let mut weights = Vec::from_iter(right.map(|column| (column, 0.0)));

        let chance =
            fearless_simd::dispatch!(Level::new(), simd => transversals.count(simd, &grid, open));
        assert_eq!(chance == 0.0, weights.is_empty());
        dead_ends += usize::from(weights.is_empty());
        for _ in 0..TAKES.min(TAKES * weights.len()) {
            let mut child = grid.clone();
            let weight = chance / transversals.take(&mut child, open, random);
            let taken = std::array::from_fn(|row| child[row * ORDER + open - 1]);
            weights.iter_mut().find(|(column, _)| *column == taken).unwrap().1 += weight;
        }
        let tolerance = 6.0 * (weights.len() as f64 / TAKES as f64).sqrt();
        for (column, weight) in weights {
            let ratio = weight / TAKES as f64 * choices as f64;
            assert!((ratio - 1.0).abs() < tolerance, "{column:?}: {ratio}");
        }
    }
    assert!((1..12).contains(&dead_ends));
}
