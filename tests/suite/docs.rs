//! Runs the `console` examples of the README and the docs. A line `...` stands for any lines.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use crate::run::{BINARY, Folder, project, tree};

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected {
        [] => found.iter().all(|line| line.is_empty()),
        ["...", rest @ ..] => (0..=found.len()).any(|skip| matches(rest, &found[skip..])),
        [line, rest @ ..] => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

#[test]
fn the_examples_print_what_they_show() {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut examples = 0;
    for page in
        tree(&project("docs")).into_values().chain([std::fs::read(project("README.md")).unwrap()])
    {
        let (folder, page) = (Folder::new(), String::from_utf8(page).unwrap());
        let blocks =
            page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<_> = example.lines().collect();
            let script = format!("exec 2>&1; {}", lines[0]);
            let output = Command::new("sh")
                .args(["-c", &script])
                .env("PATH", &path)
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            let found = String::from_utf8(output.stdout).unwrap();
            assert!(
                matches(&lines[1..], &found.lines().collect::<Vec<_>>()),
                "$ {}\n{found}",
                lines[0]
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(Folder::new().ok(&format!("completions {shell}")).contains("semi-magic"));
    }
}
