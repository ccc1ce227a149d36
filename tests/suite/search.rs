use std::sync::atomic::AtomicBool;

use magicwater::{Budget, Engine, Grid, Layout, Method, Reader, Search, Water, faults};

use crate::run::{DURER, Folder, project};

fn squares(text: &str) -> Vec<Grid> {
    let squares: Vec<_> = Reader::new("text", text.as_bytes(), Layout::Entries)
        .map(|entry| entry.unwrap().grid)
        .collect();
    assert!(squares.iter().all(|square| faults(square).count() == 0));
    squares
}

fn capacities(text: &str) -> Vec<u128> {
    squares(text).iter().map(|square| Water::on(square).capacity()).collect()
}

#[test]
fn the_kept_squares_are_magic_and_hold_what_the_docs_say_by_two_methods() {
    let kept = squares(&std::fs::read_to_string(project("data/best-squares.txt")).unwrap());
    let docs = std::fs::read_to_string(project("docs/search.md")).unwrap().replace([',', '*'], "");
    assert!(kept.iter().map(Grid::columns).eq(4..=28));
    for square in kept {
        let row =
            docs.lines().find(|row| row.starts_with(&format!("| {} |", square.columns()))).unwrap();
        for method in [Method::Flood, Method::Relax] {
            assert!(
                row.ends_with(&format!("| {} |", Water::by(method, &square).unwrap().capacity())),
                "{row}"
            );
        }
    }
}

#[test]
fn every_order_has_a_square_however_short_the_search() {
    for order in 3..=64 {
        let square = Search::new(order, Budget::Count(3), 0)
            .unwrap()
            .run(&Engine::default(), &AtomicBool::new(false), |_, _| Ok(()))
            .unwrap();
        assert_eq!((square.order(), faults(&square).next()), (Some(order), None));
    }
    assert_eq!(squares(&Folder::new().ok("search 50 --seconds 0")).len(), 1);
    Folder::new().refused("search 65", "orders 3 to 64");
}

#[test]
fn steps_and_a_seed_fix_the_result_for_any_threads() {
    let [one, three] = [1, 3].map(|threads| {
        Folder::new().ok(&format!("search 13 --steps 1000000 --seed 5 --threads {threads}"))
    });
    assert_eq!(one, three);
    assert!(capacities(&one)[0] > 7400);
}

#[test]
fn small_orders_reach_the_maxima_that_the_census_proves() {
    for (order, maximum) in [(4, 15), (5, 69)] {
        assert_eq!(
            capacities(&Folder::new().ok(&format!("search {order} --steps 300000 --seed 1"))),
            [maximum]
        );
    }
}

#[test]
fn a_start_is_never_made_worse_and_must_be_magic() {
    let folder = Folder::new();
    let kept = std::fs::read_to_string(project("data/best-squares.txt")).unwrap();
    folder.write("kept.txt", &kept);
    assert!(
        capacities(&folder.ok("search 12 --steps 100000 --from kept.txt"))[0]
            >= capacities(&kept)[8]
    );
    folder.refused("search 29 --from kept.txt", "no square of order 29");
    folder.write("wrong.txt", &DURER.replace("16,3", "3,16"));
    folder.refused("search 4 --from wrong.txt", "column 2 sums to 47, 13 more than 34");
}

#[test]
fn the_out_file_only_ever_gains() {
    let folder = Folder::new();
    let others = "# mine\n2 7 6\n9 5 1\n4 3 8\n";
    folder.write("best.txt", &format!("{others}{DURER}\n"));
    let best = folder.ok("search 4 --steps 100000 --seed 1 --out best.txt");
    assert_eq!(folder.read("best.txt"), format!("{others}{best}"));
    folder.ok("search 4 --steps 0 --out best.txt");
    let five = folder.ok("search 5 --steps 0 --out best.txt");
    assert_eq!(folder.read("best.txt"), format!("{others}{best}{five}"));
    for foreign in ["Dear diary\n", "1 2 3\n4 5 6\n7 8 9\n", "(2,7,6), (9,5,1), (4,3"] {
        folder.write("other.txt", foreign);
        folder.refused("search 4 --steps 9 --out other.txt", "left as it is");
        assert_eq!(folder.read("other.txt"), foreign);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_and_keeps_the_best_so_far() {
    let folder = Folder::new();
    let child = folder.command("search 9 --seconds 600 --out best.txt").spawn().unwrap();
    while !folder.path("best.txt").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout == folder.read("best.txt").as_bytes());
}
