use std::fs::read_to_string;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use magicwater::{
    Budget, Class, Engine, Grid, Layout, Mask, Method, Reader, Record, Search, Water, best_square,
    faults,
};

use crate::run::{DURER, Folder, column, project};

fn grids(text: &str) -> Vec<Grid> {
    Reader::new("text", text.as_bytes(), Layout::Entries).map(|entry| entry.unwrap().grid).collect()
}

fn squares(text: &str) -> Vec<Grid> {
    let squares = grids(text);
    assert!(squares.iter().all(|square| faults(square).count() == 0));
    squares
}

fn capacities(text: &str) -> Vec<u128> {
    squares(text).iter().map(|square| Water::on(square).capacity()).collect()
}

#[test]
fn the_kept_squares_are_of_their_classes_and_hold_what_the_docs_say_by_two_methods() {
    let docs = read_to_string(project("docs/search.md")).unwrap().replace(',', "");
    for (place, class) in Search::CLASSES.into_iter().enumerate() {
        let name = if class == Class::Magic { "squares" } else { class.name() };
        let text = read_to_string(project(&format!("data/best-{name}.txt"))).unwrap();
        let kept = grids(&text);
        assert!(kept.len() >= 10);
        assert!(kept.iter().eq((3..=64).filter_map(|order| best_square(class, order))));
        for order in 3..=30 {
            let expected = best_square(class, order).map_or(String::new(), |square| {
                assert_eq!(class.faults(square).next(), None);
                let [held, again] = [Method::Flood, Method::Relax]
                    .map(|method| Water::by(method, square).unwrap().capacity());
                assert_eq!(held, again);
                match Record::of_class(class, order) {
                    None => format!("*{held}*"),
                    Some(record) if held == u128::from(record.capacity) => held.to_string(),
                    Some(record) => {
                        assert!(held > u128::from(record.capacity) && !record.proved);
                        format!("**{held}** ({})", record.capacity)
                    }
                }
            });
            let row = docs.lines().find(|row| row.starts_with(&format!("| {order} |"))).unwrap();
            assert_eq!(row.split('|').nth(2 + place).unwrap().trim(), expected, "{class} {order}");
        }
    }
}

#[test]
fn every_class_and_order_has_a_square_however_short_the_search_or_says_why_not() {
    for (class, order) in Search::CLASSES.into_iter().flat_map(|c| (3..=64).map(move |n| (c, n))) {
        let search = Search::new(order, Budget::Count(0), 0).unwrap().of_class(class);
        let paired = matches!(class, Class::Associative | Class::Pandiagonal);
        if (paired && order % 4 == 2) || (class, order) == (Class::Pandiagonal, 3) {
            assert!(search.unwrap_err().to_string().starts_with("there are no"));
            continue;
        }
        let square =
            search.unwrap().run(&Engine::default(), &AtomicBool::new(false), |_, _| Ok(()));
        let square = square.unwrap();
        assert_eq!((square.order(), class.faults(&square).next()), (Some(order), None));
    }
    assert_eq!(squares(&Folder::new().ok("search 50 --seconds 0")).len(), 1);
    Folder::new().refused("search 65", "orders 3 to 64");
    Folder::new().refused("search 10 --class pandiagonal", "no pandiagonal squares of order 10");
}

#[test]
fn slices_end_on_the_same_square_as_one_run() {
    for class in Search::CLASSES {
        let search = Search::new(12, Budget::Count(60_000), 4).unwrap().of_class(class).unwrap();
        let mut sliced = search.begin();
        let first = sliced.capacity();
        let changes = std::iter::from_fn(|| (!sliced.is_finished()).then(|| sliced.advance(777)));
        assert!(changes.filter(|&changed| changed).count() > 0 && sliced.capacity() > first);
        let whole = search.find(&Engine::default(), |_, _| Ok(())).unwrap();
        assert_eq!(sliced.best(), whole.as_ref(), "{class}");
    }
}

#[test]
fn a_cancelled_search_ends_with_what_it_has() {
    let flag = Arc::new(AtomicBool::new(false));
    let engine = Engine::default().with_cancel(flag.clone());
    let mut heard = Vec::new();
    let best = Search::new(9, Budget::Count(u64::MAX), 1).unwrap().find(&engine, |square, _| {
        heard.push(square.clone());
        flag.store(heard.len() > 1, Ordering::Relaxed);
        Ok(())
    });
    assert_eq!(best.unwrap().as_ref(), heard.last());
}

/// The census knows which patterns occur at order 5, and the most that each holds.
#[test]
fn just_the_patterns_that_occur_are_found_and_most_at_their_greatest_capacity() {
    for class in [Class::Magic, Class::Associative, Class::Pandiagonal] {
        let table = read_to_string(project(&format!("reports/{class}-5/patterns.csv"))).unwrap();
        let (mut occurring, mut greatest) = (0, 0);
        for (picture, most) in column(&table, "picture").iter().zip(column(&table, "max_capacity"))
        {
            let most: Option<u128> = most.parse().ok();
            let steps = Budget::Count(if most.is_some() { 50_000 } else { 1000 });
            let search = Search::new(5, steps, 1).unwrap().of_class(class).unwrap();
            let search = search.with_pattern(Mask::parse(5, picture).unwrap()).unwrap();
            let mut search = search.until(most.unwrap_or(0)).begin();
            search.advance(u64::MAX);
            assert_eq!(search.best().is_some(), most.is_some(), "{class} {picture}");
            assert!(search.capacity() <= most);
            occurring += usize::from(most.is_some());
            greatest += usize::from(most.is_some() && search.capacity() == most);
        }
        assert!(10 * greatest > 8 * occurring, "{class}: {greatest} of {occurring}");
    }
}

fn picture(square: &Grid) -> String {
    let (order, depths): (_, Vec<_>) = (square.columns(), Water::on(square).depths().collect());
    let mark = |&depth: &u64| if depth > 0 { 'w' } else { '.' };
    let rows = depths.chunks(order).skip(1).take(order - 2);
    rows.map(|row| row[1..order - 1].iter().map(mark).chain(['\n']).collect::<String>()).collect()
}

#[test]
fn a_drawing_comes_back_as_it_was_drawn() {
    let folder = Folder::new();
    let rows = ["..........", "..wwwwww..", "..w.......", "..w.......", "..wwww...."];
    let letter = [&rows[..], &[rows[2]; 4], &rows[..1]].concat().join("\n") + "\n";
    folder.write("f.txt", &letter);
    let found = folder.ok("search 12 --pattern f.txt --steps 100000 --seed 1");
    assert_eq!(picture(&squares(&found)[0]), letter);

    // A square to start from is turned to match.
    folder.write("durer.txt", DURER);
    let turned = squares(&folder.ok("search 4 --pattern .w/.w --from durer.txt --steps 0"));
    assert_eq!(picture(&turned[0]), ".w\n.w\n");
    folder.refused("search 4 --pattern w./.w --from durer.txt", "has another pattern");
}

#[test]
fn a_pattern_that_is_not_found_prints_nothing_and_is_not_called_impossible() {
    let folder = Folder::new();
    let ran = folder.feed("search 4 --pattern ww/ww --steps 5000 --out best.txt", "");
    assert_eq!((ran.status, &*ran.out), (Some(1), ""));
    assert!(ran.err.contains("there may still be one") && !folder.path("best.txt").exists());
}

#[test]
fn classes_share_a_file_and_each_starts_from_its_own() {
    let folder = Folder::new();
    let run = |class: &str, more: &str| folder.ok(&format!("search 4 --class {class} {more}"));
    let best = ["magic", "semi-magic", "number"]
        .map(|class| (class, run(class, "--steps 30000 --seed 1 --out all.txt")));
    for (class, square) in best {
        assert_eq!(run(class, "--steps 0 --from all.txt"), square);
    }
}

#[test]
fn the_log_has_each_improvement_and_the_summary_names_the_record() {
    let folder = Folder::new();
    let ran = folder.feed("search 5 --seconds 600 --until 69 --log --out -", "");
    let logged = ran.err.lines().filter_map(|line| line.split_once(" s: capacity "));
    let logged: Vec<(f64, u32)> =
        logged.map(|(at, held)| (at.parse().unwrap(), held.parse().unwrap())).collect();
    assert!(logged.len() > 1 && logged.is_sorted_by(|a, b| a.0 <= b.0 && a.1 < b.1));
    assert!(ran.err.ends_with("capacity 69, 100.000% of the proved maximum 69 (OEIS A201126)\n"));
    assert_eq!((capacities(&ran.out), folder.path("-").exists()), (vec![69], false));
    let summary = folder.feed("search 10 --steps 0", "").err;
    assert!(summary.contains("published record 2267 (OEIS A201126); the project's best is 2272"));
}

#[test]
fn a_failed_save_does_not_lose_the_square() {
    let folder = Folder::new();
    let mut child = folder.command("search 40 --seconds 600 --out best.txt").spawn().unwrap();
    wait_for(&folder, "best.txt");
    // The search may be in the middle of a save, and write over the damage.
    while child.try_wait().unwrap().is_none() {
        folder.write("best.txt", "Dear diary\n");
        std::thread::sleep(Duration::from_millis(10));
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(squares(&String::from_utf8(output.stdout).unwrap()).len(), 1);
}

fn wait_for(folder: &Folder, name: &str) {
    while !folder.path(name).exists() {
        std::thread::sleep(Duration::from_millis(10));
    }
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
    for (class, order) in Class::ALL[1..4].iter().flat_map(|&class| [(class, 4), (class, 5)]) {
        let table = read_to_string(project(&format!("reports/{class}-{order}/capacity.csv")));
        let maximum = column(&table.unwrap(), "capacity").pop().unwrap();
        let search =
            format!("search {order} --class {class} --steps 3000000 --until {maximum} --seed 1");
        let summary = Folder::new().feed(&search, "").err;
        assert!(
            summary
                .split([',', ';', '\n'])
                .any(|part| part.ends_with(&format!("capacity {maximum}"))),
            "{summary}"
        );
    }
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
    let kept = read_to_string(project("data/best-squares.txt")).unwrap();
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
    folder
        .write("best.txt", &format!("{others}(1,2,15,16), (12,14,3,5), (13,7,10,4), (8,11,6,9)\n"));
    let best = folder.ok("search 4 --steps 100000 --seed 1 --out best.txt");
    assert_eq!(folder.read("best.txt"), format!("{others}{best}"));
    folder.ok("search 4 --steps 0 --out best.txt");
    let five = folder.ok("search 5 --steps 0 --out best.txt");
    assert_eq!(folder.read("best.txt"), format!("{others}{best}{five}"));
    for foreign in ["Dear diary\n", "1 2 3\n4 5 6\n7 8 8\n", "(2,7,6), (9,5,1), (4,3"] {
        folder.write("other.txt", foreign);
        folder.refused("search 4 --steps 9 --out other.txt", "left as it is");
        assert_eq!(folder.read("other.txt"), foreign);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_prints_and_keeps_the_best_so_far() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::new();
        // Under `nohup`, the hangup is rightly ignored, and the time runs out.
        let child = folder.command("search 9 --seconds 20 --out best.txt").spawn().unwrap();
        wait_for(&folder, "best.txt");
        let kill = format!("kill -{signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{signal}");
        assert_eq!(output.stdout, folder.read("best.txt").as_bytes(), "{signal}");
    }
}

#[test]
fn drawings_are_saved_beside_each_other_and_beside_a_better_square() {
    let folder = Folder::new();
    let save = |options: &str| folder.ok(&format!("search 6 --seed 1 --out best.txt {options}"));
    let small = save("--steps 20000 --pattern ..../.w../..../....");
    let large = save("--steps 20000 --pattern ..../.ww./.ww./....");
    assert_eq!(folder.read("best.txt"), format!("{small}{large}"));
    let other = save("--steps 20000 --pattern ..../.ww./..../....");
    assert_eq!(folder.read("best.txt"), format!("{small}{large}{other}"));
    // The same pattern, turned, meets the square that is there.
    save("--steps 20000 --until 0 --pattern ..../..w./..../....");
    assert_eq!(folder.read("best.txt"), format!("{small}{large}{other}"));
}
