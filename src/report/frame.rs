//! What the report and the lab have in common: the head of a page, and its colours.

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(super) fn frame(title: &str, style: &str, body: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("frame.css"))) (PreEscaped(style)) }
            }
            body { (body) }
        }
        "\n"
    }
}
