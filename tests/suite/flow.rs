use magicwater::{Amount, Board, Edge, Flow, Gaps};
use proptest::prelude::*;
use serde_json::Value;

use crate::run::{Folder, cases, project};

#[test]
fn the_worked_cases_give_their_results() {
    let cases: Value =
        std::fs::read_to_string(project("tests/data/flow.json")).unwrap().parse().unwrap();
    for case in cases.as_array().unwrap() {
        let command = format!(
            "flow --format json --edge {} --gaps {}",
            case["edge"].as_str().unwrap(),
            case["gaps"].as_str().unwrap()
        );
        let found: Value =
            Folder::new().feed(&command, &case["grid"].to_string()).out.parse().unwrap();
        assert!(
            ["bottom", "spilled", "trapped"].iter().all(|key| found[key] == case[key]),
            "{}",
            case["name"]
        );
    }
}

#[test]
fn a_numpy_print_and_options_give_the_same_grid() {
    let printed = "[ 0.  1.  0.  0.]\n[ 0. -1.  0.  0.]\n[ 0.  0. -1.  0.]\n\
                   [ 0.  0.  0.  0.]\n[ 0.  0.  0.  0.]\n";
    let folder = Folder::new();
    assert_eq!(
        folder.feed("flow", printed).out,
        folder.ok("flow --size 5x4 --source 1 --obstacle 1,1 --obstacle 2,2")
    );
    let drawing = folder.feed("flow --format svg", printed).out;
    assert!(
        ["18.00", "9.00", "4.50"]
            .iter()
            .all(|width| drawing.contains(&format!("stroke-width=\"{width}\"")))
    );
}

#[test]
fn a_deep_galton_board_gives_exact_binomials() {
    let pins: Vec<_> =
        (1..=120).flat_map(|row| (0..row).map(move |pin| (row, 121 - row + 2 * pin))).collect();
    let board = Board::new(121, 241, &[120], &pins).unwrap();
    let flow = Flow::new(&board, Edge::Spill, Gaps::Open).finish();
    assert_eq!(
        [0, 2].map(|column| flow.streams()[column].to_string()),
        [format!("1/{}", 1_u128 << 120), format!("15/{}", 1_u128 << 117)]
    );
}

#[test]
fn bad_boards_are_refused_with_the_position() {
    let folder = Folder::new();
    for (grid, message) in [
        ("0 0\n0 -1", "no source"),
        ("1 0\n0 1", "row 1, column 1"),
        ("1 0\n2 0", "2 at row 1, column 0"),
    ] {
        folder.write("board.txt", grid);
        folder.refused("flow board.txt", message);
    }
    folder.refused("flow --size 3x3 --source 1 --obstacle 3,1", "row 3, column 1 is outside");
    folder.refused("flow --size 3x3 --source 3", "column 3 is outside");
    folder.refused("flow --size 99999999999x3 --source 0", "1 to 4000");
}

/// Follows each half cell by cell; at this depth floats are exact. Gives the bottom row, then
/// spilled and trapped.
fn plain(board: &Board, edge: Edge, gaps: Gaps) -> Vec<f64> {
    let columns = board.columns();
    let mut water: Vec<_> =
        (0..columns + 2).map(|column| f64::from(board.is_source(column))).collect();
    let (spilled, trapped) = (columns, columns + 1);
    for row in 1..board.rows() {
        for from in (0..columns).filter(|&column| board.is_obstacle(row, column)) {
            let ends = [-1, 1].map(|step| {
                let mut column = from;
                loop {
                    column = column.wrapping_add_signed(step);
                    match (
                        column >= columns,
                        board.is_obstacle(row, column),
                        board.is_obstacle(row - 1, column),
                    ) {
                        (true, ..) => break if edge == Edge::Spill { spilled } else { trapped },
                        (_, true, false) => {}
                        (_, below, true) if below || gaps == Gaps::Closed => break trapped,
                        _ => break column,
                    }
                }
            });
            let amount = std::mem::take(&mut water[from]);
            for side in 0..2 {
                water[if edge == Edge::Wall && ends[side] == trapped {
                    ends[1 - side]
                } else {
                    ends[side]
                }] += amount / 2.0;
            }
        }
    }
    water
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn no_water_is_lost_and_each_half_goes_its_way(
        sources in prop::collection::btree_set(0..7_usize, 1..4),
        obstacles in prop::collection::vec((1..12_usize, 0..7_usize), 0..40),
        edge in prop::sample::select(&[Edge::Spill, Edge::Wall][..]),
        gaps in prop::sample::select(&[Gaps::Open, Gaps::Closed][..]),
    ) {
        let board = Board::new(12, 7, &Vec::from_iter(sources.clone()), &obstacles).unwrap();
        let flow = Flow::new(&board, edge, gaps).finish();
        let amounts = flow.streams().iter().chain([flow.spilled(), flow.trapped()]);
        let mut total = Amount::default();
        amounts.clone().for_each(|amount| total += amount);
        prop_assert_eq!(total, Amount::whole(sources.len() as u64));
        prop_assert_eq!(amounts.map(Amount::to_f64).collect::<Vec<_>>(), plain(&board, edge, gaps));
    }
}
