use crate::run::{Folder, project, tree};

/// A folder with the committed tables that take too long to make in a test.
fn with_slow_tables() -> Folder {
    let folder = Folder::new();
    for name in ["reports/semi-magic-5", "reports/magic-6-estimate"] {
        for (file, text) in tree(&project(name)) {
            folder.write(&format!("{name}/{}", file.display()), &String::from_utf8(text).unwrap());
        }
    }
    folder
}

#[test]
fn the_committed_report_is_made_again_byte_for_byte() {
    let folder = with_slow_tables();
    folder.ok("report");
    let committed = tree(&project("reports"));
    for (name, text) in tree(&folder.path("reports")) {
        assert!(
            committed.get(&name) == Some(&text),
            "{} is out of date: run `magicwater report`",
            name.display()
        );
    }
    let page = folder.read("reports/index.html");
    assert!(page.len() < 2_000_000 && !page.contains("http"));
    for link in page.split("href=\"").skip(1).filter(|link| !link.starts_with(['#', 'd'])) {
        assert!(folder.path("reports").join(link.split('"').next().unwrap()).exists());
    }
}

#[test]
fn a_damaged_or_foreign_table_is_named_with_its_line() {
    let damage = |name: &str, change: fn(&str) -> String, message: &str| {
        let (folder, name) = (with_slow_tables(), format!("reports/{name}"));
        folder.write(&name, &change(&std::fs::read_to_string(project(&name)).unwrap()));
        folder.refused("report", message);
        assert!(!folder.path("reports/index.html").exists());
    };
    damage(
        "magic-4/capacity.csv",
        |text| text.replace("0,137", "0,138"),
        "capacity.csv: line 2 should be 0,137",
    );
    damage(
        "magic-4/joint.csv",
        |_| "name,age\n".to_owned(),
        "joint.csv: line 1 should be pattern,capacity,squares",
    );
    damage(
        "semi-magic-5/joint.csv",
        |text| text.replacen("\n1,2,", "\n1,x,", 1),
        "joint.csv: line 4 has a bad field",
    );
    damage(
        "semi-magic-5/joint.csv",
        |text| text.replacen("\n1,1,", "\n4,1,", 1),
        "joint.csv: line 3 is wrong: mask 4",
    );
    damage(
        "semi-magic-5/joint.csv",
        |text| text.lines().take(99).map(|line| format!("{line}\n")).collect(),
        "joint.csv: line 99",
    );
    damage(
        "magic-6-estimate/patterns.csv",
        |text| text.lines().take(99).collect::<Vec<_>>().join("\n"),
        "patterns.csv: line 100 is missing",
    );
    damage(
        "magic-6-estimate/capacity.csv",
        |text| text.replacen("\n3,", "\n3,-", 1),
        "capacity.csv: line 5",
    );
}

#[test]
fn a_drawing_can_go_without_its_caption() {
    let folder = Folder::new();
    folder.write("well.txt", "1 6 1\n6 2 6\n1 6 1\n");
    assert!(folder.ok("score well.txt --format svg").contains("well.txt, line 1: holds 4"));
    let bare = folder.ok("score well.txt --format svg --no-caption");
    assert!(bare.contains(r#"viewBox="0 0 128 128""#) && !bare.contains("holds"));
    folder.refused("score well.txt --no-caption", "needs --format svg");
}
