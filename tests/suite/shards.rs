use std::fs;

use crate::run::{Folder, project, tree};

#[test]
fn merging_gives_exactly_the_files_of_a_whole_run() {
    let folder = Folder::new();
    for (job, name, shards) in [
        ("census 4", "magic-4", 200),
        ("census 5 --class concentric", "concentric-5", 3),
        ("estimate 6 --draws 7 --seed 3", "magic-6-estimate", 9),
    ] {
        folder.ok(&format!("{job} --out whole"));
        (0..shards).for_each(|shard| {
            drop(folder.ok(&format!("{job} --out parts --shard {shard}/{shards}")))
        });
        folder.ok("merge parts");
        assert!(
            tree(&folder.path("parts").join(name)) == tree(&folder.path("whole").join(name)),
            "{job}"
        );
    }
}

#[test]
fn parts_that_do_not_make_one_whole_are_named() {
    let folder = Folder::new();
    let part = |shard| format!("reports/shards/magic-4.{shard}-of-3.part");
    folder.ok("census 4 --shard 0/3");
    folder.refused("merge reports", "missing 2 of its shards: 1/3, 2/3");
    folder.ok("census 4 --shard 1/3");
    folder.ok("census 4 --shard 2/3");
    let whole = folder.read(&part(2));
    for damaged in [&whole[..whole.len() - 9], &whole[..40], "", &whole.replace("[0,0,", "[0,0,1")]
    {
        folder.write(&part(2), damaged);
        folder.refused("merge reports", "2-of-3.part is truncated or damaged");
    }
    folder.write(&part(2), &whole.replace("\"format\":1", "\"format\":2"));
    folder.refused("merge reports", "has format version 2");
    folder.write(&part(2), &whole);
    folder.write("reports/copy.part", &whole);
    folder.refused("merge reports", "shard 2/3 is repeated");
    fs::remove_file(folder.path("reports/copy.part")).unwrap();
    folder.ok("census 4 --shard 0/2");
    folder.refused("merge reports", "mismatched parts");
    assert!(!folder.path("reports/magic-4").exists());

    folder.ok("estimate 4 --draws 9 --seed 1 --shard 0/2 --out seeds");
    folder.ok("estimate 4 --draws 9 --seed 2 --shard 1/2 --out seeds");
    folder.refused("merge seeds", "--seed 2");
    folder.refused("census 4 --shard 3/3", "numbered from zero");
}

/// Parts of format 1 must keep joining with fresh ones, or the format must rise.
#[test]
fn stored_parts_still_merge_with_new_ones() {
    let folder = Folder::new();
    for (name, text) in tree(&project("tests/data/parts")) {
        folder.write(&format!("reports/{}", name.display()), &String::from_utf8(text).unwrap());
    }
    for job in ["census 5 --class associative", "estimate 5 --draws 2"] {
        folder.ok(&format!("{job} --shard 1/2"));
        folder.ok(&format!("{job} --out whole"));
    }
    folder.ok("merge reports");
    let merged = tree(&folder.path("reports"));
    assert!(tree(&folder.path("whole")).iter().all(|(name, text)| merged[name] == *text));
}
