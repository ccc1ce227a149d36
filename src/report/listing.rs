//! Tables on the page.

use maud::{Markup, html};

/// A table that scrolls sideways if it must. Its first column names the rows, and stays in sight.
pub(super) fn table<const N: usize>(
    name: &str,
    class: &str,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Markup {
    html! {
        .scroll tabindex="0" role="region" aria-label=(name) {
            table class=(class) {
                thead { tr { @for name in header { th scope="col" { (name) } } } }
                tbody {
                    @for row in rows {
                        tr { th scope="row" { (row[0]) } @for cell in &row[1..] { td { (cell) } } }
                    }
                }
            }
        }
    }
}

/// A table of numbers that is folded away under its name.
pub(super) fn folded<const N: usize>(
    name: &str,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Markup {
    html! { details.folded { summary { (name) } (table(name, "numbers", header, rows)) } }
}
