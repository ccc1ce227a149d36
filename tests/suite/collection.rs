//! The file of best squares.

use std::fs;

use magicwater::{Class, Collection, Grid, Layout, Reader};

use crate::run::Folder;

/// Magic squares of order 4, by what they hold. Only the one so named is of a narrower class.
const HOLDS_4: &str = "(1,2,15,16), (13,14,3,4), (12,7,10,5), (8,11,6,9)";
const ASSOCIATIVE_5: &str = crate::run::DURER;
const HOLDS_15: &str = "(1,7,10,16), (8,14,3,9), (12,2,15,5), (13,11,6,4)";
const LO_SHU: &str = "(2,7,6), (9,5,1), (4,3,8)";

fn grids(text: &str) -> Vec<Grid> {
    Reader::new("", text.as_bytes(), Layout::Entries).map(|entry| entry.unwrap().grid).collect()
}

fn grid(text: &str) -> Grid {
    grids(text).remove(0)
}

/// What a file becomes when a square of a class is offered.
fn after(before: &[u8], class: Class, square: &str) -> Vec<u8> {
    let folder = Folder::new();
    let path = folder.path("best.txt");
    fs::write(&path, before).unwrap();
    Collection::open_for(class, &path).unwrap().offer(&grid(square)).unwrap();
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
    fs::read(path).unwrap()
}

fn text_after(before: &str, class: Class, square: &str) -> String {
    String::from_utf8(after(before.as_bytes(), class, square)).unwrap()
}

#[test]
fn all_but_the_square_stays_byte_for_byte() {
    let utf_16 = |text: String, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let encodings: [&dyn Fn(String) -> Vec<u8>; 4] = [
        &String::into_bytes,
        &|text| format!("\u{feff}{text}").into_bytes(),
        &|text| utf_16(text, u16::to_le_bytes),
        &|text| utf_16(text, u16::to_be_bytes),
    ];
    for (encode, end) in encodings.iter().flat_map(|it| ["\n", "\r\n", "\r"].map(|end| (it, end))) {
        let file = |square| format!("# Dürer{end}{end}  {square}  # found (by me){end}");
        let before = encode(file(HOLDS_4));
        assert_eq!(after(&before, Class::Magic, HOLDS_15), encode(file(HOLDS_15)));
        assert_eq!(after(&before, Class::Magic, LO_SHU), encode(file(HOLDS_4) + LO_SHU + end));
    }
    assert_eq!(text_after("# mine", Class::Magic, LO_SHU), format!("# mine\n{LO_SHU}\n"));
}

#[test]
fn a_file_of_any_layout_can_still_be_read_afterwards() {
    let two_on_a_line = format!("{LO_SHU}; {HOLDS_4}\n");
    for before in [
        "2,7,6,\n9,5,1,\n4,3,8,\n",
        "(2,7,6),\n(9,5,1),\n(4,3,8),\n",
        "(2,7,6), (9,5,1), (4,3,8),",
        "2 7 6 9 5 1 4 3 8\n",
        "[[2, 7, 6], [9, 5, 1], [4, 3, 8]]",
        &two_on_a_line,
    ] {
        let found = grids(&text_after(before, Class::Magic, HOLDS_15));
        assert!(found.contains(&grid(LO_SHU)) && found.contains(&grid(HOLDS_15)), "{before}");
    }
}

#[test]
fn the_best_of_another_class_is_never_replaced() {
    let number = "(1,16,15,2), (14,3,4,13), (12,5,6,11), (7,10,9,8)";
    let both = |first, second| format!("{first}\n{second}\n");
    for (class, kept, offered) in [
        (Class::Magic, ASSOCIATIVE_5, HOLDS_15),
        (Class::Magic, number, HOLDS_4),
        (Class::Number, HOLDS_15, number),
        (Class::Associative, HOLDS_15, ASSOCIATIVE_5),
    ] {
        assert_eq!(text_after(&format!("{kept}\n"), class, offered), both(kept, offered));
    }
    let before = both(HOLDS_4, ASSOCIATIVE_5);
    assert_eq!(text_after(&before, Class::Magic, HOLDS_15), both(HOLDS_15, ASSOCIATIVE_5));
    assert_eq!(text_after(&before, Class::Magic, HOLDS_4), before);
}

#[test]
fn a_search_leaves_none_of_its_own_earlier_squares() {
    let folder = Folder::new();
    let open = || Collection::open(&folder.path("best.txt")).unwrap();
    for rival_is_faster in [false, true] {
        folder.write("best.txt", "");
        let mine = open();
        mine.offer(&grid(ASSOCIATIVE_5)).unwrap();
        if rival_is_faster {
            open().offer(&grid(HOLDS_15)).unwrap();
        }
        assert_eq!(mine.offer(&grid(HOLDS_15)).unwrap(), !rival_is_faster);
        assert_eq!(folder.read("best.txt"), format!("{HOLDS_15}\n"));
    }
}

#[test]
fn writers_that_share_a_file_lose_nothing() {
    let folder = Folder::new();
    let path = &folder.path("best.txt");
    std::thread::scope(|scope| {
        for order in 3..11 {
            let square = Grid::new(order, (1..).take(order * order).collect()).unwrap();
            scope.spawn(move || Collection::open_for(Class::Number, path)?.offer(&square));
        }
    });
    assert_eq!(grids(&folder.read("best.txt")).len(), 8);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_permissions_respected() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    let (link, target) = (folder.path("link"), folder.path("target"));
    let mode = || target.metadata().unwrap().permissions().mode() & 0o777;
    symlink("target", &link).unwrap();
    let collection = Collection::open(&link).unwrap();
    collection.offer(&grid(HOLDS_4)).unwrap();
    assert!(link.is_symlink() && mode() & 0o111 == 0);

    fs::set_permissions(&target, PermissionsExt::from_mode(0o600)).unwrap();
    collection.offer(&grid(LO_SHU)).unwrap();
    assert_eq!(mode(), 0o600);

    fs::set_permissions(&target, PermissionsExt::from_mode(0o444)).unwrap();
    assert!(Collection::open(&link).unwrap_err().to_string().contains("read-only"));
    assert!(collection.offer(&grid(HOLDS_15)).is_err());
    assert_eq!(folder.read("target"), format!("{HOLDS_4}\n{LO_SHU}\n"));
}
