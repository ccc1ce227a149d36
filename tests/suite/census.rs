use std::io::{BufRead, BufReader};

use magicwater::Simd;

use crate::run::{Folder, column, project, tree};

#[test]
fn the_whole_census_gives_the_committed_tables() {
    let folder = Folder::new();
    let summary = folder.ok("census --b-file");
    for fact in
        ["880", "4 of 6 occur", "137 (15.57%)", "275,305,224", "90 of 102 occur", "69, held by 36"]
    {
        assert!(summary.contains(fact), "{fact}");
    }
    for name in ["reports/magic-4", "reports/magic-5"] {
        assert!(tree(&folder.path(name)) == tree(&project(name)), "{name}");
    }
}

#[test]
fn neither_threads_nor_vector_level_change_a_byte() {
    let results = |options: String| {
        let folder = Folder::new();
        for job in [
            "census 3 4",
            "census 5 --shard 7/60",
            "census 5 --class semi-magic --shard 11/20000",
            "estimate 6 --draws 5",
        ] {
            folder.ok(&format!("{job} {options}"));
        }
        (tree(&folder.path("")), folder.ok(&format!("list 5 --limit 200000 {options}")))
    };
    let expected = results("--threads 1".to_owned());
    for (simd, threads) in Simd::available().into_iter().zip(2..) {
        assert!(results(format!("--simd {simd} --threads {threads}")) == expected, "{simd}");
    }
}

#[test]
fn a_class_with_no_squares_gives_empty_tables_and_says_so() {
    let folder = Folder::new();
    assert!(folder.ok("census 4 --class ultramagic").contains("no such squares"));
    assert_eq!(folder.read("reports/ultramagic-4/joint.csv"), "pattern,capacity,squares\n");
    assert_eq!(column(&folder.read("reports/ultramagic-4/patterns.csv"), "squares"), ["0"; 6]);
}

#[test]
fn listed_squares_are_what_the_filter_asked_for() {
    let folder = Folder::new();
    folder.write("list.txt", &folder.ok("list 5 --pattern 7 --capacity 30..31 --centre 20"));
    let scores = folder.ok("score --format csv list.txt");
    assert!(column(&scores, "pattern").iter().all(|pattern| pattern == "7"));
    assert!(
        column(&scores, "capacity").iter().all(|capacity| capacity == "30" || capacity == "31")
    );
    for line in folder.read("list.txt").lines() {
        let n: Vec<u8> = line.split(' ').map(|number| number.parse().unwrap()).collect();
        assert!(n[12] == 20 && n[0] < n[4].min(n[20]).min(n[24]) && n[1] < n[5], "{line}");
    }
    folder.ok("check list.txt");
    let count = folder.ok("list 5 --pattern 7 --capacity 30..31 --centre 20 --count");
    assert_eq!(count.trim(), column(&scores, "line").len().to_string());
}

#[test]
fn order_4_is_listed_in_frenicles_order() {
    let list = Folder::new().ok("list 4");
    let lines: Vec<_> = list.lines().collect();
    assert_eq!((lines.len(), lines[0]), (880, "1 2 15 16 12 14 3 5 13 7 10 4 8 11 6 9"));
    assert_eq!(Folder::new().ok("list 4 --limit 2").lines().collect::<Vec<_>>(), lines[..2]);
    assert_eq!(Folder::new().ok("list 4 --limit 0"), "");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for command in ["list 5 --class semi-magic", "patterns 7", "paths 8"] {
        let folder = Folder::new();
        let mut child = folder.command(command).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}");
    }
}

#[test]
fn bad_requests_say_what_is_wrong() {
    let folder = Folder::new();
    folder.refused("census 4 6", "orders 3, 4 and 5 only; order 6 has about");
    folder.refused("census 6 --class concentric", "only; concentric squares are sifted");
    folder.refused("list 6 --class associative", "there are no associative squares");
    folder.refused("census 2", "no interior");
    folder.refused("census --threads 0", "threads must be from 1");
    folder.refused("census --simd mmx", "the choices are auto");
    folder.refused("list 5 --pattern 4", "reduces to pattern 1");
    folder.refused("list 4 --pattern 16", "from 0 to 15");
    folder.refused("list 5 --capacity 9..3", "9..3 is empty");
    folder.refused("list 5 --capacity 3-9", "such as 60..69");
    folder.refused("list 4 --centre 3", "no centre");
    folder.refused("list 5 --centre 26", "from 1 to 25");
    assert!(tree(&folder.path("")).is_empty());
}

#[test]
fn an_unwritable_folder_is_reported_before_a_long_job() {
    let folder = Folder::new();
    folder.write("taken", "a file");
    folder.refused("census 5 --class semi-magic --out taken", "cannot write taken");
    folder.refused("estimate 6 --seconds 9999 --out taken", "cannot write taken");
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_all_the_earlier_tables() {
    let folder = Folder::new();
    for name in ["joint", "capacity", "patterns"] {
        folder.write(&format!("reports/ultramagic-5/{name}.csv"), "earlier");
    }
    let before = tree(&folder.path(""));
    // A size limit that only the last table passes stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" census 5 --class ultramagic";
    let output = std::process::Command::new("sh")
        .args(["-c", script, crate::run::BINARY])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("patterns.csv")
    );
    assert!(tree(&folder.path("")) == before);
}

#[test]
fn a_cancelled_census_gives_no_counts() {
    use magicwater::{Class, Engine, Error, Job};
    let engine = Engine::default().with_cancel(std::sync::Arc::new(true.into()));
    let census = Job::new(5, Class::SemiMagic).unwrap().census(&engine);
    assert!(matches!(census, Err(Error::Cancelled)));
}

#[test]
fn a_pattern_is_named_by_number_label_picture_or_file() {
    let folder = Folder::new();
    folder.write("shape.txt", "\u{feff}w.\r\n.w\r\n");
    let expected = folder.ok("list 4 --pattern 6");
    for choice in ["--pattern 6", "--label 4", "--pattern w./.w", "--pattern shape.txt"] {
        let ran = folder.feed(&format!("list 4 {choice}"), "");
        assert_eq!((&ran.out, ran.err.as_str()), (&expected, "pattern 6, label 4: .w/w.\n"));
    }
    folder.refused("list 4 --label 0", "run from 1 to 6");
    folder.refused("list 4 --label 7", "run from 1 to 6");
    folder.refused("list 4 --pattern absent.txt", "there is no file absent.txt");
    folder.refused("list 5 --pattern shape.txt", "shape.txt: a picture of order 5 has 3 rows");
}

#[test]
fn listed_squares_come_with_their_water() {
    use magicwater::{Class, Engine, Filter, Job, Water};
    const LIMIT: usize = 40_000;
    for order in [4, 5] {
        let batches = Job::new(order, Class::Magic).unwrap();
        let mut expected = Vec::new();
        for batch in batches.batches(&Engine::default(), &Filter::default()).unwrap() {
            for square in batch.unwrap().iter() {
                let (grid, capacity, pattern) = (square.grid(), square.capacity, square.pattern);
                let water = Water::on(&grid);
                assert_eq!(water.capacity(), capacity.into());
                assert_eq!(water.pattern().unwrap().number(), pattern.into());
                let numbers: Vec<_> = square.numbers.iter().map(u8::to_string).collect();
                expected.push(format!("{capacity},{pattern},{}", numbers.join(" ")));
            }
            if expected.len() >= LIMIT {
                break;
            }
        }
        expected.truncate(LIMIT);
        assert_eq!(expected.len(), if order == 4 { 880 } else { LIMIT });
        let table = Folder::new().ok(&format!("list {order} --format csv --limit {LIMIT}"));
        assert!(table.lines().skip(1).eq(&expected));
        let list = Folder::new().ok(&format!("list {order} --limit {LIMIT}"));
        assert!(list.lines().eq(&column(&table, "square")));
    }
}
