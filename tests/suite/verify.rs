use crate::run::Folder;

const HEADER: &str = "claim,quantity,class,order,argument,expected,source\n";

#[test]
fn the_published_figures_are_confirmed() {
    let table = Folder::new().ok("verify");
    assert_eq!(
        table.lines().filter(|line| line.contains("with centre") && line.ends_with("ok")).count(),
        25
    );
    assert!(table.contains(" 0 wrong, 2 skipped") && table.contains("add --slow"));
}

#[test]
fn a_wrong_claim_fails() {
    let folder = Folder::new();
    for claim in ["squares,magic,4,,881", "estimated_squares,magic,5,,375305224", "paths,,5,,908"] {
        folder.write("claims.csv", &format!("{HEADER}wrong,{claim},a test\n"));
        let ran = folder.feed("verify --claims claims.csv", "");
        assert!(ran.status == Some(1) && ran.out.contains("MISMATCH"), "{claim}");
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
