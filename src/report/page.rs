//! The page, section by section.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::Figures;
use super::study::{Group, Study, Subject};
use super::words::{count, measured, percent};
use super::{atlas, charts};
use crate::estimate::{Estimate, Measure};
use crate::square::class::Class;
use crate::verify::Verdict;

pub(super) fn page(study: &Study, figures: &mut Figures) -> Markup {
    let (subjects, groups): (Vec<_>, _) = (study.subjects().collect(), study.groups());
    let sections = [
        ("capacity", "Capacity", capacity(&subjects, &groups, figures)),
        ("atlas", "Atlas of patterns", patterns(&subjects, figures)),
        ("where", "Where the water lies", whereabouts(&subjects, figures)),
        ("records", "Record squares", records(&subjects)),
        ("classes", "Classes and orders", classes(&groups, figures)),
        ("checks", "Published figures", checks(&study.verdicts)),
    ];
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Water retention on magic squares" }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { "Water retention on magic squares" }
                    p.lead {
                        "Treat each number of a magic square as a stone column of that height, "
                        "and pour water on top. "
                        "What stays is the square’s " b { "capacity" }
                        ", and the cells under water form its " b { "pattern" } ". "
                        "Rotations and reflections count as one."
                    }
                    (findings(&subjects, &groups))
                    nav aria-label="Sections" {
                        @for (id, title, _) in &sections { a href={"#" (id)} { (title) } }
                    }
                }
                main {
                    @for (id, title, content) in &sections {
                        section id=(id) { h2 { (title) } (content) } "\n"
                    }
                }
                footer {
                    "Made by " code { "magicwater report" }
                    ". Counts are exact unless they are marked as estimates."
                }
                script type="module" { (PreEscaped(include_str!("page.js"))) }
            }
        }
        "\n"
    }
}

fn findings(subjects: &[Subject], groups: &[Group]) -> Markup {
    html! {
        ul.findings {
            @for Subject { order, census, capacities, details } in subjects {
                @let commonest = census
                    .patterns()
                    .filter_map(|(pattern, found)| Some((found?.total() as u64, pattern)))
                    .max();
                li {
                    "The " b { (count(capacities.total())) } " magic squares of order " (order)
                    " hold " (format!("{:.2}", capacities.mean()))
                    " units on average, and " (percent(capacities.dry_share()))
                    " of them hold nothing. The most is "
                    b { (capacities.maximum()) } ", held by " (details.records.len())
                    " squares. Of the " (census.patterns().count())
                    " possible patterns, " b { (census.patterns_found()) } " occur"
                    @if let Some((squares, pattern)) = commonest {
                        "; the commonest, label " (pattern.label().unwrap_or(0)) ", has "
                        (percent(squares as f64 / capacities.total())) " of the squares"
                    }
                    "."
                }
            }
            @for Group { class, order, capacities, patterns, estimate } in groups {
                @if let Some(estimate) = estimate {
                    li {
                        "Order " (order) " is estimated by sampling: "
                        (measured(estimate.squares, 1.0)) " squares, holding "
                        (measured(estimate.mean_capacity, 1.0)) " on average. The sample met "
                        (count(patterns.0 as f64)) " of the "
                        (count(patterns.1 as f64))
                        " patterns; the rest were not seen, which does not make them impossible."
                    }
                } @else if *class == Class::SemiMagic && *order == 5 {
                    li {
                        "Without the diagonals’ sums, order " (order) " has "
                        (count(capacities.total())) " semi-magic squares. They reach "
                        (capacities.maximum()) ", and show " (patterns.0) " of the " (patterns.1)
                        " patterns."
                    }
                }
            }
        }
    }
}

fn capacity(subjects: &[Subject], groups: &[Group], figures: &mut Figures) -> Markup {
    html! {
        @for group in groups.iter().filter(|group| group.class == Class::Magic) {
            h3 { "Order " (group.order) @if group.estimate.is_some() { ", estimated" } }
            (statistics(group))
            .pair { (histogram(group, false, figures)) (histogram(group, true, figures)) }
        }
        p {
            "The counts as OEIS b-files:"
            @for (index, subject) in subjects.iter().enumerate() {
                (if index > 0 { " · " } else { " " })
                a href={(subject.census.job()) "/b-capacity.txt"} { "order " (subject.order) }
            }
        }
    }
}

fn statistics(Group { capacities, estimate, .. }: &Group) -> Markup {
    let greatest = if estimate.is_some() { "greatest seen" } else { "maximum" };
    let rows = [
        ("mean", format!("{:.2}", capacities.mean())),
        ("standard deviation", format!("{:.2}", capacities.standard_deviation())),
        ("median", capacities.median().to_string()),
        ("mode", capacities.mode().to_string()),
        ("dry", percent(capacities.dry_share())),
        (greatest, capacities.maximum().to_string()),
    ];
    html! { dl.statistics { @for (name, value) in rows { div { dt { (name) } dd { (value) } } } } }
}

fn histogram(group: &Group, logarithmic: bool, figures: &mut Figures) -> Markup {
    let Group { order, capacities, estimate, .. } = group;
    let scale = if logarithmic { "logarithmic" } else { "linear" };
    let mut caption = format!("Magic squares of order {order} by capacity, {scale} scale.");
    if estimate.is_some() && logarithmic {
        caption += &format!(
            " Error bars span two standard errors each way; pale bars rest on fewer than {} draws.",
            Measure::FEW_DRAWS
        );
    }
    let table = format!("magic-{order}{}/capacity.csv", estimate.map_or("", |_| "-estimate"));
    let errors = estimate.map_or(&[][..], |estimate| &estimate.capacities);
    let chart = charts::histogram(capacities, capacities.maximum(), logarithmic, errors);
    figures.show(&format!("capacity-{order}-{scale}"), &caption, &table, &chart)
}

fn patterns(subjects: &[Subject], figures: &mut Figures) -> Markup {
    html! {
        p {
            "Each drawing is a square’s interior, with the wet cells blue. Under it are its "
            "label, its number of squares, their share of all squares, and their range of "
            "capacity. Choose a pattern to see more."
        }
        @for subject in subjects {
            @let order = subject.order;
            @let title = format!("The patterns of order {order}");
            h3 { "Order " (order) }
            p.links {
                "All on one sheet: "
                (figures.keep(&format!("atlas-{order}"), &title, &atlas::poster(subject)))
                " · " a href={"magic-" (order) "/patterns.csv"} { "patterns as CSV" }
                " · " a href="tables/atlas.csv" { "shares and best squares as CSV" }
            }
            (atlas::cards(subject))
        }
    }
}

fn whereabouts(subjects: &[Subject], figures: &mut Figures) -> Markup {
    let mut heat_map = |subject: &Subject| {
        let (order, chart) = (subject.order, charts::heat_map(subject));
        figures.show(
            &format!("heat-map-{order}"),
            &format!("Order {order}: squares by pattern and capacity."),
            &format!("magic-{order}/joint.csv"),
            &chart,
        )
    };
    let mut heat_maps: Vec<_> = subjects.iter().map(&mut heat_map).collect();
    html! {
        .pair {
            // The last heat map is tall enough to stand beside all the rest.
            @let tall = heat_maps.pop().unwrap_or_default();
            div {
                @for heat_map in heat_maps { (heat_map) }
                @for subject in subjects { (by_cell(subject, figures)) }
            }
            (tall)
        }
    }
}

/// How often each cell is wet and, at odd orders, what the number in the centre does.
fn by_cell(subject: &Subject, figures: &mut Figures) -> Markup {
    let order = subject.order;
    let mut show = |name: &str, caption: &str, chart| {
        let (caption, table) = (format!("Order {order}: {caption}."), format!("tables/{name}.csv"));
        figures.show(&format!("{name}-{order}"), &caption, &table, &chart)
    };
    let wet = "how often each cell is wet, over all 8 orientations of every square";
    let centre = "mean capacity by the number in the centre";
    html! {
        (show("wet-cells", wet, charts::wet_cells(subject)))
        @if order % 2 == 1 { (show("centres", centre, charts::centres(subject))) }
    }
}

fn records(subjects: &[Subject]) -> Markup {
    html! {
        p {
            "Wet cells are blue, with the depth of water under their number. "
            a href="tables/records.csv" { "CSV" }
        }
        @for Subject { order, capacities, details, .. } in subjects {
            h3 {
                "Order " (order) ": the " (details.records.len()) " squares that hold "
                (capacities.maximum())
            }
            .squares { @for square in &details.records { (atlas::square(square)) } }
        }
    }
}

fn classes(groups: &[Group], figures: &mut Figures) -> Markup {
    let header =
        ["class", "order", "squares", "patterns", "mean", "standard deviation", "dry", "maximum"];
    let rows = groups.iter().map(|Group { class, order, capacities, patterns, estimate }| {
        let either =
            |exact: String, estimated: fn(&Estimate) -> String| estimate.map_or(exact, estimated);
        let seen = if estimate.is_some() { " seen" } else { "" };
        [
            class.to_string(),
            order.to_string(),
            either(count(capacities.total()), |estimate| measured(estimate.squares, 1.0)),
            format!("{} of {}{seen}", count(patterns.0 as f64), count(patterns.1 as f64)),
            either(format!("{:.2}", capacities.mean()), |estimate| {
                measured(estimate.mean_capacity, 1.0)
            }),
            format!("{:.2}", capacities.standard_deviation()),
            either(percent(capacities.dry_share()), |estimate| {
                format!("({})%", measured(estimate.dry_share, 100.0))
            }),
            format!("{}{seen}", capacities.maximum()),
        ]
    });
    let caption = "Capacity by class and order: the line is the range, the band one standard \
        deviation each way, and the dot the mean. An estimated mean has a box of two standard \
        errors each way, which may be as thin as a line.";
    html! {
        .alone {
            (figures.show("classes", caption, "tables/summary.csv", &charts::comparison(groups)))
        }
        (table("Classes and orders", "numbers", header, rows))
        p.links {
            "Each ± is one standard error. Classes with no squares are left out. "
            a href="tables/summary.csv" { "CSV" }
        }
    }
}

fn checks(verdicts: &[Verdict]) -> Markup {
    let rows = verdicts.iter().map(Verdict::fields);
    html! {
        p {
            "Each published figure beside the one found here. Semi-magic order 5 is taken from "
            "its saved tables, or else skipped. "
            a href="tables/verify.csv" { "CSV" }
        }
        (table("Published figures", "claims", Verdict::HEADER, rows))
    }
}

fn table<const N: usize>(
    name: &str,
    class: &str,
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Markup {
    html! {
        .scroll tabindex="0" role="region" aria-label=(name) {
            table class=(class) {
                thead { tr { @for name in header { th scope="col" { (name) } } } }
                tbody { @for row in rows { tr { @for cell in row { td { (cell) } } } } }
            }
        }
    }
}
