//! Saved results are never lost, weakened or mixed.

use std::fs;

use magicwater::{Budget, Census, Class, Engine, Error, Estimate, Job, Sampling};

use crate::run::{Folder, column, project, tree};

const TABLES: [&str; 4] = ["run", "summary", "capacity", "patterns"];

fn table(out: &str, name: &str) -> String {
    format!("{out}/magic-5-estimate/{name}.csv")
}

#[test]
fn a_weaker_estimate_is_printed_but_replaces_nothing() {
    let folder = Folder::new();
    folder.ok("estimate 5 --draws 20");
    folder.ok("estimate 5 --draws 10 --shard 0/1");
    let before = tree(&folder.path(""));
    for command in ["estimate 5 --draws 10", "merge reports"] {
        let ran = folder.feed(command, "");
        assert_eq!(ran.status, Some(0));
        assert!(ran.out.contains("not saved") && ran.out.contains("10 with seed 0"), "{}", ran.out);
        assert!(ran.err.contains("20 draws, not 10") && ran.err.contains("--replace"));
        assert!(tree(&folder.path("")) == before, "{command}");
    }
    for (command, draws) in [
        ("merge reports --replace", "10"),
        ("estimate 5 --draws 11", "11"),
        ("estimate 5 --draws 2 --replace", "2"),
    ] {
        folder.ok(command);
        assert_eq!(column(&folder.read(&table("reports", "run")), "draws"), [draws]);
    }
    fs::remove_file(folder.path(&table("reports", "run"))).unwrap();
    folder.refused("estimate 5 --seconds 9999", "run.csv is missing). Add --replace");
}

#[test]
fn a_part_gives_way_to_no_other_run() {
    let folder = Folder::new();
    folder.ok("estimate 5 --draws 10 --seed 1 --shard 0/2");
    let before = tree(&folder.path(""));
    for other in ["--draws 10 --seed 2", "--draws 12 --seed 1", "--seconds 9999 --resume"] {
        folder.refused(&format!("estimate 5 {other} --shard 0/2"), "--seed 1). Add --replace");
    }
    assert!(tree(&folder.path("")) == before);
    folder.ok("estimate 5 --draws 10 --seed 2 --shard 0/2 --replace");
    assert!(folder.read("reports/shards/magic-5-estimate.0-of-2.part").contains("--seed 2"));
}

#[test]
fn estimates_saved_together_leave_the_strongest_whole() {
    let folder = Folder::new();
    folder.write("magic-5-estimate/notes.txt", "mine");
    let estimate = |draws| Sampling::new(5, Budget::Count(draws), draws)?.run(&Engine::default());
    let estimates: Vec<_> = (2..10).map(|draws| estimate(draws).unwrap()).collect();
    let out = &folder.path("");
    std::thread::scope(|scope| {
        for estimate in &estimates {
            scope.spawn(move || {
                assert!(matches!(estimate.write(out), Ok(()) | Err(Error::Kept { .. })));
                assert!(Estimate::read(5, out).unwrap().draws >= estimate.draws);
            });
        }
    });
    assert_eq!(Estimate::read(5, out).unwrap().draws, 9);
    assert_eq!((tree(out).len(), folder.read("magic-5-estimate/notes.txt")), (5, "mine".into()));
}

#[test]
fn every_mix_of_two_runs_is_refused() {
    let folder = Folder::new();
    folder.ok("estimate 5 --draws 20 --seed 0 --out 0");
    folder.ok("estimate 5 --draws 20 --seed 1 --out 1");
    for mix in 0..16 {
        for (nth, name) in TABLES.into_iter().enumerate() {
            let run = (mix >> nth & 1).to_string();
            folder.write(&table("mix", name), &folder.read(&table(&run, name)));
        }
        assert_eq!(Estimate::read(5, &folder.path("mix")).is_ok(), mix == 0 || mix == 15, "{mix}");
    }
}

/// `tests/data/tables` was written by version 0.1.0.
#[test]
fn tables_of_format_1_still_open_whole() {
    let (old, new) = (project("tests/data/tables"), Folder::new());
    new.ok("census 4 --out .");
    new.ok("estimate 4 --draws 50 --seed 1 --out .");
    let job = Job::new(4, Class::Magic).unwrap();
    assert_eq!(Census::read(job, &old).unwrap(), job.census(&Engine::default()).unwrap());
    assert_eq!(Estimate::read(4, &old).unwrap(), Estimate::read(4, &new.path("")).unwrap());
    let lakes = |text: &str| column(text, "lake").split_off(3);
    let old_text = fs::read_to_string(old.join("magic-4/patterns.csv")).unwrap();
    assert_eq!(lakes(&old_text), ["false", "true", "true"]);
    assert_eq!(lakes(&new.read("magic-4/patterns.csv")), ["FALSE", "TRUE", "TRUE"]);
}

#[cfg(unix)]
mod unix {
    use std::process::{Child, Command, Output, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::run::BINARY;

    fn shell(folder: &Folder, script: &str) -> Child {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, BINARY]).current_dir(folder.path(""));
        shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn signal(child: &Child, name: &str) {
        let kill = format!("kill -{name} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Waits until a job has made its folder, and then for long enough to make many draws.
    fn let_work(folder: &Folder) {
        while !folder.path("reports").exists() {
            std::thread::sleep(Duration::from_millis(5));
        }
        std::thread::sleep(Duration::from_millis(300));
    }

    fn texts(output: Output) -> [String; 2] {
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    }

    #[test]
    fn a_stopped_estimate_keeps_its_draws() {
        for name in ["INT", "TERM", "HUP"] {
            let folder = Folder::new();
            let child = shell(&folder, "exec \"$0\" estimate 5 --seconds 20 --threads 2");
            let_work(&folder);
            signal(&child, name);
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{name}");
            let draws = column(&folder.read(&table("reports", "run")), "draws").remove(0);
            let [out, err] = texts(output);
            // The tests themselves may be running under nohup.
            assert!(err == format!("stopped after {draws} draws\n") || name == "HUP", "{err}");
            assert!(out.contains("tables in"));
            if name == "INT" {
                folder.ok(&format!("estimate 5 --draws {draws} --out again"));
                assert!(tree(&folder.path("again")) == tree(&folder.path("reports")));
            }
        }
    }

    #[test]
    fn under_nohup_only_a_hangup_is_ignored() {
        let folder = Folder::new();
        let mut child = shell(&folder, "trap '' HUP; exec \"$0\" estimate 5 --seconds 20");
        let_work(&folder);
        signal(&child, "HUP");
        let_work(&folder);
        assert!(child.try_wait().unwrap().is_none());
        signal(&child, "TERM");
        assert!(texts(child.wait_with_output().unwrap())[1].contains("stopped after"));
    }

    #[test]
    fn a_stopped_census_writes_nothing_and_ends_by_its_signal() {
        use std::os::unix::process::ExitStatusExt;
        let folder = Folder::new();
        let mut child = shell(&folder, "exec \"$0\" census 5 --class semi-magic --threads 1");
        let_work(&folder);
        signal(&child, "TERM");
        assert_eq!(child.wait().unwrap().signal(), Some(15));
        assert!(tree(&folder.path("")).is_empty());
    }

    #[test]
    fn on_a_full_disk_the_figures_are_still_printed() {
        for (job, figure) in [("estimate 5 --draws 9", "9 with seed"), ("census 3 4", "880")] {
            let folder = Folder::new();
            let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {job}");
            let output = shell(&folder, &script).wait_with_output().unwrap();
            assert_eq!(output.status.code(), Some(2));
            let [out, err] = texts(output);
            assert!(out.contains("not saved") && out.contains(figure), "{out}");
            assert!(err.contains("cannot write") && tree(&folder.path("")).is_empty(), "{err}");
        }
    }
}
