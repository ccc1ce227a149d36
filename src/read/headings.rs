//! The row and column numbers that pandas, R and spreadsheets put round a grid.

use super::output::Output;
use super::rows::{Rows, are_distinct};
use super::text::Text;

/// Drops a first row or column that only counts up, given a second sign: a header one field short,
/// or a square of distinct numbers left over.
pub(super) fn strip(rows: Rows, header: Option<Text>, output: &mut Output) -> Rows {
    if rows.count() < 3 {
        return rows;
    }
    let width = rows.row(1).len();
    let counted_row = counts_up(rows.row(0).iter().copied());
    let counted_column = |top: usize| counts_up(rows.iter().skip(top).map(|(row, _)| row[0]));
    // Over a square, a short header is more likely a title, unless it leaves the corner empty.
    let short_header = header.is_some_and(|text| {
        text.fields + 1 == width
            && !text.has_numbers
            && (text.empty_corner || rows.count() != width)
    });
    let (top, left) = if counted_row && rows.width() + 1 == width && counted_column(1) {
        (1, 1)
    } else if counted_row && rows.width() == width && leaves_square(&rows, 1, 0) {
        (1, 0)
    } else if width > 3 && counted_column(0) && (short_header || leaves_square(&rows, 0, 1)) {
        (0, 1)
    } else {
        if counted_row && rows.count() == width + 1 {
            output.note(
                rows.line(0),
                "counts up like a header, but was read as heights; delete it if it is one",
            );
        } else if header.is_some() && counted_column(0) {
            output.note(rows.line(0), "starts rows that count up like an index, but were read as heights; delete that column if it is one");
        }
        return rows;
    };
    if top == 1 {
        output.note(rows.line(0), "was skipped as column numbers; --shape keeps every number");
    }
    if left == 1 {
        output.note(
            rows.line(top),
            "starts rows whose first numbers were skipped as an index; --shape keeps every number",
        );
    }
    rows.without(top, left)
}

fn counts_up(mut numbers: impl Iterator<Item = i64>) -> bool {
    let first = numbers.next().filter(|first| (0..=1).contains(first));
    first.is_some_and(|first| numbers.zip(first + 1..).all(|(number, next)| number == next))
}

/// Whether, without its top rows and left columns, this is a square of distinct numbers up to n².
fn leaves_square(rows: &Rows, top: usize, left: usize) -> bool {
    let side = rows.count() - top;
    let rest = || rows.iter().skip(top).flat_map(|(row, _)| &row[left..]).copied();
    side >= 3
        && rows.row(1).len() == side + left
        && rest().all(|number| (0..=(side * side) as i64).contains(&number))
        && are_distinct(rest())
}
