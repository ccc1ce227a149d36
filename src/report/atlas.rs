//! The atlas of patterns: cards for the page, and a poster for a paper.

use maud::{Markup, html};

use super::charts::histogram;
use super::figures::Figure;
use super::glyph::glyph;
use super::squares::{square, turned_to};
use super::study::Subject;
use super::words::{count, percent};
use crate::draw::WATER;
use crate::pattern::Pattern;
use crate::square::class::Class;
use crate::square::grid::Grid;
use crate::stats::distribution::Distribution;

/// The fill of a pattern that never occurs.
const ABSENT: &str = "#8c8c8c";
/// Each card's `data-` attributes that it can be sorted by, with their names on the buttons.
const SORTINGS: [(&str, &str); 3] =
    [("label", "label"), ("squares", "frequency"), ("greatest", "greatest capacity")];

fn thumbnail(pattern: Pattern, wet_fill: &str) -> Markup {
    Figure::new(60, 60, glyph(pattern, (0.0, 0.0), 60.0, wet_fill)).inline(&pattern.picture())
}

/// What every card starts with: the pattern's picture, and both its names.
fn face(pattern: Pattern, wet_fill: &str) -> Markup {
    html! {
        (thumbnail(pattern, wet_fill))
        b { "label " (pattern.label().unwrap_or(0)) }
        span.faint { "pattern " (pattern) }
    }
}

/// The cards of patterns that have no square to show.
pub(super) fn absent_cards(patterns: impl IntoIterator<Item = Pattern>) -> Markup {
    html! { .cards.absent { @for pattern in patterns { .face { (face(pattern, ABSENT)) } } } }
}

/// Every pattern's card. Those that occur open to show more, and can be sorted.
pub(super) fn cards(subject: &Subject) -> Markup {
    let (found, absent): (Vec<_>, Vec<_>) =
        subject.census.patterns().partition(|(_, capacities)| capacities.is_some());
    html! {
        .atlas id={"atlas-" (subject.order)} {
            // Shown by the script, since without it they would do nothing.
            .sorting hidden role="group"
                aria-label={"Sort the patterns of order " (subject.order)} {
                "Sort by "
                @for (key, name) in SORTINGS {
                    button type="button" data-key=(key) aria-pressed=(key == "label") { (name) }
                }
            }
            .cards {
                @for (pattern, capacities) in &found {
                    @if let Some(capacities) = capacities { (card(subject, *pattern, capacities)) }
                }
            }
            h4 { "The " (absent.len()) " that never occur" }
            (absent_cards(absent.iter().map(|&(pattern, _)| pattern)))
        }
    }
}

fn card(subject: &Subject, pattern: Pattern, capacities: &Distribution) -> Markup {
    let (order, label, greatest) =
        (subject.order, pattern.label().unwrap_or(0), capacities.maximum());
    let (bodies, lake) = pattern.bodies();
    let chart = histogram(capacities, subject.capacities.maximum(), false, &[]);
    html! {
        details name={"order-" (order)} data-label=(label) data-squares=(capacities.total())
            data-greatest=(greatest) {
            summary.face {
                (face(pattern, WATER))
                span { (count(capacities.total())) }
                span { (percent(capacities.total() / subject.capacities.total())) }
                span { "holds " @if greatest > 0 { (capacities.minimum()) "–" } (greatest) }
            }
            .opened {
                p {
                    "Its picture is " code { (pattern.picture()) }
                    ". Wet cells: " (pattern.wet_cells())
                    ". Lakes: " (usize::from(lake)) ". Ponds: " (bodies - usize::from(lake))
                    ". List its squares with "
                    code { "magicwater list " (order) " --pattern " (pattern) } ", and add "
                    code { "--capacity " (greatest) } " for the highest-holding ones."
                }
                figure {
                    (chart.inline("Squares of this pattern by capacity"))
                    figcaption { "Its squares by capacity." }
                }
                @if let Some(best) = subject.details.best.get(&pattern) {
                    figure.example {
                        (square(&turned_to(pattern, &Grid::square(best)), Class::Magic))
                        figcaption { "A highest-holding square, with " (greatest) "." }
                    }
                }
            }
        }
    }
}

/// All the patterns on one sheet, the commonest first.
pub(super) fn poster(subject: &Subject) -> Figure {
    const ACROSS: usize = 15;
    const PITCH: (usize, usize) = (62, 82);
    let squares = |capacities: &Option<Distribution>| {
        capacities.as_ref().map_or(0, |capacities| capacities.total() as u64)
    };
    let mut patterns: Vec<_> = subject
        .census
        .patterns()
        .map(|(pattern, capacities)| (pattern, squares(&capacities)))
        .collect();
    patterns.sort_by_key(|&(_, squares)| std::cmp::Reverse(squares));
    let (found, absent) = patterns.split_at(subject.census.patterns_found());
    let heading = format!(
        "{} patterns occur: label, and share of all {} squares",
        found.len(),
        count(subject.capacities.total())
    );
    let groups =
        [(heading, found, WATER), (format!("{} never occur", absent.len()), absent, ABSENT)];
    let mut top = 0;
    let content = html! {
        @for (heading, group, fill) in groups {
            text x="22" y=(top + 26) font-size="15" font-weight="bold" { (heading) }
            @for (place, &(pattern, squares)) in group.iter().enumerate() {
                @let (x, y) = (22 + place % ACROSS * PITCH.0, top + 38 + place / ACROSS * PITCH.1);
                (glyph(pattern, (x as f64, y as f64), 44.0, fill))
                g text-anchor="middle" font-size="10" {
                    text x=(x + 22) y=(y + 57) font-weight="bold" { (pattern.label().unwrap_or(0)) }
                    @if squares > 0 {
                        text x=(x + 22) y=(y + 69) {
                            (percent(squares as f64 / subject.capacities.total()))
                        }
                    }
                }
            }
            @let () = top += 32 + group.len().div_ceil(ACROSS) * PITCH.1;
        }
    };
    Figure::new(26 + PITCH.0 * patterns.len().clamp(7, ACROSS), top, content)
}
