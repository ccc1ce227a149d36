use magicwater::{EscapePaths, Pattern};

use crate::run::{Folder, column, project};

#[test]
fn burnsides_count_matches_the_listing_and_orientations_cover_every_mask() {
    for order in 3..=7 {
        let (mut count, mut masks, mut last) = (0_u64, 0, None);
        for pattern in Pattern::all(order).unwrap() {
            let place = Some((pattern.wet_cells(), pattern.number()));
            assert!(place > last);
            (count, masks, last) = (count + 1, masks + pattern.orientations(), place);
        }
        assert_eq!(
            (Pattern::count(order).unwrap(), masks),
            (count.into(), 1 << (order - 2).pow(2))
        );
    }
}

#[test]
fn the_listing_is_the_start_of_the_census_table() {
    let table = std::fs::read_to_string(project("reports/magic-5/patterns.csv")).unwrap();
    let listing = Folder::new().ok("patterns 5");
    assert_eq!(listing.lines().count(), 103);
    assert!(
        table
            .lines()
            .zip(listing.lines())
            .all(|(row, start)| row.starts_with(&format!("{start},")))
    );
}

#[test]
fn lakes_keep_their_labels() {
    assert_eq!(column(&Folder::new().ok("patterns 4 --lakes"), "label"), ["5", "6"]);
    assert_eq!(Folder::new().ok("patterns 6 --lakes --count"), "1051\n");
}

#[test]
fn paths_are_counted_and_listed() {
    let totals: Vec<_> = (3..=8).map(|order| EscapePaths::new(order).unwrap().count()).collect();
    assert_eq!(totals, [4, 40, 284, 2384, 29644, 577_048]);
    let listing = Folder::new().ok("paths 5");
    assert_eq!(listing.lines().filter(|row| row.starts_with("c3,20,c3 ")).count(), 20);
    assert_eq!(column(&listing, "path").len(), 284);
}

#[test]
fn orders_past_the_limits_are_refused() {
    let folder = Folder::new();
    folder.refused("patterns 8", "orders 3 to 7");
    folder.refused("patterns 1001 --count", "3 to 1000");
    folder.refused("paths 10", "orders 3 to 9");
}

#[test]
fn pictures_and_numbers_name_the_same_patterns() {
    use magicwater::{Mask, Pattern};
    for pattern in Pattern::all(6).unwrap() {
        let turned: String = pattern.picture().chars().rev().collect();
        let mask = Mask::parse(6, &turned).unwrap();
        assert_eq!((mask.to_string(), mask.pattern()), (turned, Some(pattern)));
        assert_eq!(mask.canonical(), Mask::parse(6, &pattern.to_string()).unwrap());
    }
    assert_eq!(Mask::parse(3, "...\r\n. W .\r\n...\r\n").unwrap().to_string(), "w");
    for (text, cause) in [("w../.../...", "border"), ("w./..", "not 2"), ("x", "not 'x'")] {
        assert!(Mask::parse(3, text).unwrap_err().to_string().contains(cause));
    }
}
