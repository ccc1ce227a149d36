use crate::run::Folder;

const HEADER: &str = "claim,quantity,class,order,argument,expected,source\n";

#[test]
fn the_published_figures_are_confirmed() {
    let table = Folder::new().ok("verify");
    assert_eq!(
        table.lines().filter(|line| line.contains("with centre") && line.ends_with("ok")).count(),
        25
    );
    assert!(table.contains(" 1 corrected, 0 wrong, 6 skipped") && table.contains("add --slow"));
    let knecht = table.lines().find(|line| line.contains("hold 418")).unwrap();
    assert!(knecht.split_whitespace().rev().take(3).eq(["corrected", "10577", "10432"]));
}

#[test]
fn a_wrong_claim_fails() {
    let folder = Folder::new();
    for claim in [
        "squares,magic,4,,881",
        "estimated_squares,magic,5,,375305224",
        "paths,,5,,908",
        "greatest_capacity,magic,6,,193",
        "known_squares_holding,magic,7,418,20000",
    ] {
        folder.write("claims.csv", &format!("{HEADER}wrong,{claim},a test\n"));
        let ran = folder.feed("verify --claims claims.csv", "");
        assert!(ran.status == Some(1) && ran.out.contains("MISMATCH"), "{claim}");
    }
}

#[test]
fn an_estimated_count_is_judged_by_both_errors_however_great_it_is() {
    let folder = Folder::new();
    for (claim, status) in [
        ("magic,16,,9.9e414", 1),
        ("magic,16,1e414,9.9e414", 0),
        ("magic,16,1e414,9.9e415", 1),
        ("semi-magic,5,,579043051200", 0),
        ("number,3,,45360", 0),
        ("number,3,,45361", 1),
        (",4,,880", 0),
        ("magic,4,,many", 2),
    ] {
        folder.write("claims.csv", &format!("{HEADER}a,estimated_squares,{claim},a test\n"));
        assert_eq!(folder.feed("verify --claims claims.csv", "").status, Some(status), "{claim}");
    }
}

#[test]
fn a_claim_that_cannot_be_checked_names_its_line() {
    let folder = Folder::new();
    folder.write(
        "claims.csv",
        &format!("{HEADER}a,squares,magic,4,,880,x\nb,squares,magic,7,,1,x\n"),
    );
    folder.refused("verify --claims claims.csv", "claims.csv: line 3 cannot be checked: order 7");
}

#[test]
fn a_closed_pipe_does_not_change_the_answer() {
    let folder = Folder::new();
    // The short output fails only when it is flushed, and the long one before.
    for (rows, last, status) in [(1, 5, 1), (9000, 5, 1), (9000, 4, 0)] {
        let right = "right,paths,,3,,4,a test\n".repeat(rows);
        folder.write("claims.csv", &format!("{HEADER}{right}last,paths,,3,,{last},a test\n"));
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let output = folder.command("verify --claims claims.csv").stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(status), &b""[..]));
    }
}
