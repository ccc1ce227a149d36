use proptest::prelude::*;

use super::*;
use crate::plain;

#[test]
fn the_network_is_right_on_every_surface_of_two_heights() {
    /// A bit for each of 64 surfaces.
    #[derive(Clone, Copy)]
    struct High(u64);
    impl network::Height for High {
        fn lower(self, other: Self) -> Self {
            Self(self.0 & other.0)
        }
        fn higher(self, other: Self) -> Self {
            Self(self.0 | other.0)
        }
    }
    let cells: Vec<_> = (0..25).filter(|cell| ![0, 4, 20, 24].contains(cell)).collect();
    for first in (0..1_u64 << 21).step_by(64) {
        let mut high = [High(0); 25];
        for (bit, &cell) in cells.iter().enumerate() {
            high[cell].0 =
                (0..64).fold(0, |lanes, lane| lanes | ((first + lane) >> bit & 1) << lane);
        }
        // A level is low where low cells lead to the border, and no such path has over nine steps.
        let interior = [6, 7, 8, 11, 12, 13, 16, 17, 18];
        let mut drained: Vec<_> =
            (0..25).map(|cell| if interior.contains(&cell) { 0 } else { !high[cell].0 }).collect();
        for cell in interior.repeat(9) {
            drained[cell] = !high[cell].0
                & (drained[cell - 1] | drained[cell + 1] | drained[cell - 5] | drained[cell + 5]);
        }
        assert_eq!(
            network::levels(&high).map(|level| level.0),
            interior.map(|cell| !drained[cell])
        );
    }
}

fn grids(sides: std::ops::Range<usize>) -> impl Strategy<Value = Grid> {
    let spread = prop_oneof![
        Just(0..=1),
        Just(-5..=5),
        Just(0..=5000),
        Just(i64::MIN..=i64::MAX),
        Just(i64::MAX - 3..=i64::MAX)
    ];
    (sides.clone(), sides, spread).prop_flat_map(|(rows, columns, heights)| {
        prop::collection::vec(heights, rows * columns)
            .prop_map(move |heights| Grid::new(columns, heights).unwrap())
    })
}

fn agree(grid: &Grid, methods: &[Method]) {
    let expected = plain::levels(grid.heights(), grid.columns());
    for &method in methods {
        assert_eq!(Water::by(method, grid).unwrap().levels(), expected, "{method:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn all_four_methods_agree_at_order_5(grid in grids(5..6)) {
        agree(&grid, &[Method::Network, Method::Paths, Method::Flood, Method::Relax]);
    }

    #[test]
    fn methods_agree_on_small_rectangles(grid in grids(1..8)) {
        agree(&grid, &[Method::Auto, Method::Paths, Method::Flood, Method::Relax]);
    }

    #[test]
    fn methods_agree_on_larger_rectangles(grid in grids(8..36)) {
        agree(&grid, &[Method::Auto, Method::Flood, Method::Relax]);
    }

    #[test]
    fn an_owned_water_and_a_mask_say_the_same(grid in grids(3..16)) {
        let water = Water::on(&grid).into_owned();
        prop_assert_eq!(water.grid(), &grid);
        prop_assert_eq!(water.mask().map(|mask| mask.canonical().to_string()), water.picture());
        let Some(mask) = water.mask() else { return Ok(()) };
        for cell in grid.interior() {
            let is_wet = mask.is_wet(cell / grid.columns(), cell % grid.columns());
            prop_assert_eq!(is_wet, water.levels()[cell] > grid.heights()[cell]);
        }
    }

    #[test]
    fn bodies_account_for_all_the_water(grid in grids(3..12)) {
        let water = Water::on(&grid);
        prop_assert_eq!(water.bodies().map(|body| body.volume).sum::<u128>(), water.capacity());
        prop_assert_eq!(water.bodies().map(|body| body.cells).sum::<usize>(), water.wet_cells());
        for Body { spillway: (row, column), level, .. } in water.bodies() {
            prop_assert_eq!(grid.heights()[row * grid.columns() + column], level);
        }
        if let Some(pattern) = water.pattern() {
            let is_wet = |cell: usize| water.levels()[cell] > grid.heights()[cell];
            let wet: Vec<_> = grid.interior().map(is_wet).collect();
            prop_assert_eq!(pattern.number(), plain::pattern(&wet));
            let has_lake = water.bodies().any(|body| body.lake);
            prop_assert_eq!(pattern.bodies(), (water.bodies().count(), has_lake));
        }
    }
}

#[test]
fn a_large_flood_agrees_with_relaxing() {
    let mut random = crate::run::random::Random::new(1, 0);
    for bits in [2, 12, 20, 64] {
        let grid =
            Grid::new(300, (0..300 * 400).map(|_| (random.bits() >> (64 - bits)) as i64).collect())
                .unwrap();
        assert!(Water::on(&grid).levels() == Water::by(Method::Relax, &grid).unwrap().levels());
    }
}

/// The cells that steps through `passable` cells reach from one, by sides or by corners too.
fn reach(grid: &Grid, from: usize, corners: bool, passable: impl Fn(usize) -> bool) -> Vec<usize> {
    let columns = grid.columns();
    let touch = |a: usize, b: usize| {
        let (down, across) =
            ((a / columns).abs_diff(b / columns), (a % columns).abs_diff(b % columns));
        down + across == 1 || (corners && (down, across) == (1, 1))
    };
    let (mut reached, mut done) = (vec![from], 0);
    while let Some(&cell) = reached.get(done) {
        let near = cell.saturating_sub(columns + 1)..grid.heights().len().min(cell + columns + 2);
        let new =
            near.filter(|&next| touch(cell, next) && passable(next) && !reached.contains(&next));
        reached.extend(new.collect::<Vec<_>>());
        done += 1;
    }
    reached
}

#[test]
fn spillways_and_islands_are_as_defined_whatever_the_ties() {
    let mut random = crate::run::random::Random::new(2, 0);
    let (mut passed_over, mut islands) = (0, 0);
    for round in 0..4000 {
        // Few heights, and a high border with few gaps, so that ties, islands and dead ends abound.
        let (rows, columns) = (3 + round % 8, 3 + round / 8 % 9);
        let is_border = |cell: usize| {
            [0, rows - 1].contains(&(cell / columns))
                || [0, columns - 1].contains(&(cell % columns))
        };
        let choices =
            [[0, 0, 0, 0, 0, 0, 2, 3], [0, 0, 1, 2, 2, 2, 3, 3], [0, 0, 0, 2, 2, 2, 2, 3]];
        let height = |cell| match is_border(cell) {
            true => [2, 3, 3, 3, 3, 3, 3, 3][random.bits() as usize % 8],
            false => choices[round % 3][random.bits() as usize % 8],
        };
        let grid = Grid::new(columns, (0..rows * columns).map(height).collect()).unwrap();
        let (water, heights) = (Water::on(&grid), grid.heights());
        let is_wet = |cell: usize| water.levels()[cell] > heights[cell];
        let position = |cell: usize| (cell / columns, cell % columns);

        for Body { first, level, spillway, .. } in water.bodies() {
            let body = reach(&grid, first.0 * columns + first.1, false, is_wet);
            let wall = body.iter().flat_map(|&cell| crate::square::grid::neighbours(cell, columns));
            let brim = wall.filter(|&cell| heights[cell] == level);
            let is_open = |cell: usize| heights[cell] <= level && !body.contains(&cell);
            let drains =
                |&cell: &usize| reach(&grid, cell, false, is_open).into_iter().any(is_border);
            assert_eq!(Some(spillway), brim.clone().filter(drains).min().map(position), "{grid}");
            passed_over += usize::from(Some(spillway) != brim.min().map(position));
        }
        let lands = (0..rows * columns).filter(|&cell| !is_wet(cell));
        let lands = lands.map(|cell| reach(&grid, cell, true, |next| !is_wet(next)));
        let expected: Vec<_> = lands
            .filter(|land| land.iter().all(|&cell| cell >= land[0] && !is_border(cell)))
            .map(|land| Island { first: position(land[0]), cells: land.len() })
            .collect();
        assert_eq!(water.islands().collect::<Vec<_>>(), expected, "{grid}");
        islands += expected.len();
    }
    assert!(passed_over > 500 && islands > 100, "{passed_over} {islands}");
}
