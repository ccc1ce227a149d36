use serde_json::{Value, json};

use crate::run::{DURER, Folder, column};

#[test]
fn json_has_the_levels_and_the_bodies() {
    let object: Value = Folder::new().feed("score --format json", DURER).out.parse().unwrap();
    assert_eq!((&object["capacity"], &object["levels"][2]), (&json!(5), &json!([9, 9, 9, 12])));
    assert_eq!(
        (&object["bodies"][0]["spillway"], &object["frenicle_index"]),
        (&json!([2, 0]), &json!(175))
    );
}

#[test]
fn totals_are_exact_past_64_bits() {
    let (high, low) = (i64::MAX, i64::MIN);
    let grid = format!("0 {high} {high} 0\n{high} {low} {low} {high}\n0 {high} {high} 0");
    for format in ["text", "csv", "json", "svg"] {
        assert!(
            Folder::new()
                .feed(&format!("score --format {format}"), &grid)
                .out
                .contains("36893488147419103230"),
            "{format}"
        );
    }
}

#[test]
fn methods_refuse_sizes_that_they_cannot_take() {
    let folder = Folder::new();
    folder.write("flat.txt", &"1 1 1 1 1 1 1 1 1 1\n".repeat(10));
    folder.refused(
        "score flat.txt --method paths",
        "flat.txt, line 1: the paths method takes at most 49",
    );
    folder.refused("score flat.txt --method network", "only 5 x 5");
    folder.refused("score absent.txt", "cannot read absent.txt");
}

#[test]
fn colour_is_an_extra_that_no_color_turns_off() {
    let folder = Folder::new();
    folder.write("durer.txt", DURER);
    let coloured = folder
        .command("score durer.txt")
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    let plain = folder.ok("score durer.txt");
    assert!(coloured.stdout.contains(&0x1b) && !plain.contains('\x1b') && plain.contains("6~"));
}

#[cfg(unix)]
#[test]
fn file_names_stay_text() {
    let folder = Folder::new();
    folder.write("=1+1,<b>&\x01", DURER);
    assert_eq!(column(&folder.ok("score --format csv =1+1,<b>&\x01"), "file"), ["./=1+1,<b>&\x01"]);
    assert!(
        folder
            .ok("score --format svg =1+1,<b>&\x01")
            .contains("=1+1,&lt;b&gt;&amp;\u{fffd}, line 1")
    );
}

#[test]
fn a_concentric_square_of_even_order_has_a_magic_core() {
    let square = "36 2 3 7 32 31 4 26 13 12 23 33 9 15 20 21 18 28 27 19 16 17 22 10 \
                  29 14 25 24 11 8 6 35 34 30 5 1";
    assert!(Folder::new().feed("score", square).out.contains("magic, semi-magic, concentric"));
}

#[test]
fn a_pattern_has_a_number_only_where_that_is_exact_and_a_picture_always() {
    for order in [3, 9, 10, 13, 14] {
        // A level rim round one flat lake has the greatest number.
        let (rim, row) = ("9 ".repeat(order), format!("9 {}9\n", "1 ".repeat(order - 2)));
        let text = format!("{rim}\n{}{rim}", row.repeat(order - 2));
        let picture = vec!["w".repeat(order - 2); order - 2].join("/");
        let number = (order <= 9).then(|| (1_u64 << (order - 2).pow(2)) - 1);
        let table = Folder::new().feed("score --format csv", &text).out;
        assert_eq!(column(&table, "picture"), [&*picture]);
        assert_eq!(column(&table, "pattern"), [number.map_or(String::new(), |n| n.to_string())]);
        let object: Value = Folder::new().feed("score --format json", &text).out.parse().unwrap();
        assert_eq!((&object["picture"], &object["pattern"]), (&json!(picture), &json!(number)));
        assert!(Folder::new().feed("score", &text).out.contains(&picture));
    }
}

#[test]
fn an_island_is_reported_and_is_no_spillway() {
    let text = "9 9 9 9 9\n9 1 1 1 9\n9 1 5 1 9\n9 1 1 1 9\n9 9 5 9 9";
    let out = Folder::new().feed("score", text).out;
    assert!(out.contains("spillway at row 5, column 3\nIsland at row 3, column 3: 1 cell\n"));
    let object: Value = Folder::new().feed("score --format json", text).out.parse().unwrap();
    assert_eq!(object["islands"], json!([{"first": [2, 2], "cells": 1}]));
    let grid = text.parse().unwrap();
    assert_eq!(object["bodies"], json!(Vec::from_iter(magicwater::Water::on(&grid).bodies())));
}
