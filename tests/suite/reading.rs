use magicwater::{Layout, Reader};
use proptest::prelude::*;

use crate::run::{DURER, Folder, cases, column, project};

/// The grids in the contest's format and the notes, or the error.
fn read_as(layout: Layout, text: &[u8]) -> Result<(Vec<String>, String), String> {
    let mut reader = Reader::new("text", text, layout);
    let grids = reader
        .by_ref()
        .map(|entry| entry.map(|entry| entry.grid.to_string()))
        .collect::<Result<_, _>>();
    Ok((grids.map_err(|error| error.to_string())?, std::iter::from_fn(|| reader.note()).collect()))
}

fn grids(text: &str) -> Vec<String> {
    read_as(Layout::Auto, text.as_bytes()).unwrap_or_else(|error| panic!("{text}\n{error}")).0
}

/// The samples of a file in which each starts with a line `=== ` and a remark.
fn samples(name: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(project(name)).unwrap();
    let samples = text.split("=== ").skip(1).map(|sample| sample.split_once('\n').unwrap());
    samples.map(|(remark, text)| (remark.to_owned(), text.to_owned())).collect()
}

#[test]
fn saved_files_give_their_expected_results() {
    let expected = std::fs::read_to_string(project("tests/data/inputs/expected.csv")).unwrap();
    let folder = Folder::new();
    for ((file, capacities), error) in column(&expected, "file")
        .iter()
        .zip(column(&expected, "capacities"))
        .zip(column(&expected, "error"))
    {
        std::fs::copy(project("tests/data/inputs").join(file), folder.path(file)).unwrap();
        let command = format!("score --format csv {file}");
        match error.split(';').next().unwrap() {
            "" => {
                assert_eq!(column(&folder.ok(&command), "capacity").join(" "), capacities, "{file}")
            }
            cause => folder.refused(&command, &format!("{file}: {cause}")),
        }
    }
}

#[test]
fn durers_square_is_read_from_every_source_once_or_repeated() {
    for (source, text) in samples("tests/data/durer.txt") {
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(grids(&text.replace('\n', ending)), [DURER], "{source}");
        }
        assert_eq!(grids(&format!("{text}\n{text}\n{text}")), [DURER; 3], "{source}");
    }
}

#[test]
fn doubtful_input_is_refused_with_its_line_and_cause() {
    for (cause, text) in samples("tests/data/refused.txt") {
        let result = read_as(Layout::Auto, text.as_bytes());
        assert!(result.as_ref().is_err_and(|error| error.contains(&cause)), "{cause}: {result:?}");
    }
}

#[test]
fn a_nine_by_nine_stays_whole_though_its_first_row_folds() {
    let lo_shu = [2, 7, 6, 9, 5, 1, 4, 3, 8];
    let row = |shift: usize| {
        (0..9).map(|i| format!("{} ", lo_shu[(i + shift) % 9])).collect::<String>() + "\n"
    };
    assert_eq!(grids(&[0, 3, 6, 1, 4, 7, 2, 5, 8].map(row).concat()).len(), 1);
    assert_eq!(grids(&[0; 9].map(row).concat()).len(), 9);
    assert_eq!(grids("9 9 9 9 9 9 9 9 9\n9 1 1 1 1 1 1 1 9\n9 9 9 9 9 9 9 9 9").len(), 1);
}

#[test]
fn rectangles_stay_whole() {
    for text in [
        "(9,9,9),\n(9,1,9),\n(9,1,9),\n(9,9,9)",
        ",A,B,C\n1,9,9,9\n2,9,1,9\n3,9,1,9\n4,9,9,9",
        "4 3\n9 9 9\n9 1 9\n9 1 9\n9 9 9",
    ] {
        assert_eq!(grids(text), ["(9,9,9), (9,1,9), (9,1,9), (9,9,9)"]);
    }
}

#[test]
fn choices_are_noted_and_a_shape_overrides_them() {
    let text = b"0 1 2\n2 7 6\n9 5 1\n4 3 8";
    let (grids, notes) = read_as(Layout::Auto, text).unwrap();
    assert!(
        grids == ["(2,7,6), (9,5,1), (4,3,8)"]
            && notes.contains("line 1 was skipped as column numbers")
    );
    assert_eq!(read_as(Layout::Shape(3, 4), text).unwrap().0, ["(0,1,2,2), (7,6,9,5), (1,4,3,8)"]);
    assert!(
        read_as(Layout::Shape(3, 3), text)
            .unwrap_err()
            .contains("line 4 starts a last grid of only 3 numbers")
    );
}

const PIECES: [&str; 40] = [
    "1",
    "23",
    "456",
    "-7",
    "12345678",
    "9.0",
    "1e3",
    " ",
    " ",
    ",",
    ",",
    ";",
    "\t",
    "\n",
    "\n",
    "\r",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "|",
    "&",
    "\\\\",
    "\\",
    "\\begin{a}",
    "\\end{a}",
    "<tr>",
    "</tr>",
    "<",
    "a",
    "=",
    ":",
    "\"",
    "-",
    "#",
    "é",
    "│",
    "int64",
];

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn no_text_makes_the_reader_panic_or_lose_numbers_unsaid(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..40)) {
        let text = pieces.concat();
        for layout in [Layout::Auto, Layout::Entries, Layout::Rows, Layout::Shape(2, 3)] {
            let result = read_as(layout, text.as_bytes());
            prop_assert!(result.as_ref().map_or_else(|error| error.starts_with("text: "), |(grids, _)| !grids.is_empty()));
        }
    }

    #[test]
    fn rows_of_numbers_are_kept_or_noted(rows in prop::collection::vec(prop::collection::vec(0..4_u8, 0..5), 1..9)) {
        let text: String = rows.iter().map(|row| row.iter().map(|number| format!("{number} ")).collect::<String>() + "\n").collect();
        if let Ok((grids, notes)) = read_as(Layout::Auto, text.as_bytes()) {
            let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
            prop_assert!(digits(&grids.concat()) == digits(&text) || notes.contains("skipped") || notes.contains("as the size"));
        }
    }

    #[test]
    fn numbers_of_any_length_come_back_exactly(numbers in prop::array::uniform9((any::<i64>(), 0..64_u32)), gap in "( |  |,|, |\t|;| & )") {
        let numbers = numbers.map(|(number, shift): (i64, u32)| (number >> shift).to_string());
        let rows = |gap: &str| numbers.chunks(3).map(|row| row.join(gap)).collect::<Vec<_>>();
        prop_assert_eq!(grids(&rows(&gap).join("\n")), [format!("({})", rows(",").join("), ("))]);
    }
}
