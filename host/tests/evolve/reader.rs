use std::fs;
use std::io::{self, Read};

use pocketgrid_core::world::{Options, World};
use pocketgrid_io::files::{self, MAX_BYTES};

use crate::{gzip, resaved};

fn read(file: impl Read) -> Result<World, String> {
    let opened = files::read_world(file, &Options::default());
    (opened.map(|opened| opened.world)).map_err(|error| error.to_string())
}

#[test]
fn encodings_and_compression_are_told_by_content() {
    for clean in [
        "#C Größe ✓\nx = 3, y = 2, rule = B36/S23\n3o$o!",
        "!Rule: B36/S23\nOOO\nO",
        "[M2]\n#R B36/S23\n***$*$\n4 0 0 0 1\n",
        "{\n\"seed\": [[1, 1, 1], [1, 0, 0]], \"delay\": 5, \"rule\": \"HighLife\"}",
    ] {
        for (how, file) in resaved(clean) {
            let world = read(&file[..]).expect(how);
            let live = world.bounds().unwrap();
            let read = (live.width(), live.height(), world.rule().to_string());
            assert_eq!(read, (3, 2, "B36/S23".into()), "{how}");
        }
    }
}

#[test]
fn gzip_members_are_joined_and_damage_is_named() {
    let file = [gzip(b"2o$"), gzip(b"5o!")].concat();
    assert_eq!(read(&file[..]).unwrap().population(), 7);
    let error = read(&file[..file.len() - 3]).unwrap_err();
    assert!(error.starts_with("the gzip data is damaged"), "{error}");
}

#[test]
fn the_limit_counts_bytes_after_decompression() {
    let mebibyte = gzip(&vec![b'b'; 1 << 20]);
    let under = |header: &str| [gzip(header.as_bytes()), mebibyte.repeat(1024)].concat();
    for error in [
        read(&under("x = 1, y = 1\n")[..]).unwrap_err(),
        read(io::repeat(b'o')).unwrap_err(),
    ] {
        let limit = format!("the limit is {} MiB after", MAX_BYTES >> 20);
        assert!(error.contains(&limit), "{error}");
    }
    let error = read(&under("x = 1, y = 1, rule = B3/S23:T32768,32768\n")[..]).unwrap_err();
    assert!(error.contains("for gzip data this small"), "{error}");
}

#[test]
fn broken_json_gives_its_line() {
    let error = read(&b"{\"seed\":\n[[1,\n?"[..]).unwrap_err();
    assert!(error.contains("line 3"), "{error}");
}

#[test]
fn a_world_is_saved_in_the_format_that_its_name_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    let world = read(&b"#N Blinker\n3o!"[..]).unwrap();
    for (name, start) in [
        ("a.rle", &b"#CXRLE"[..]),
        ("a.txt", b"#CXRLE"),
        ("a.CELLS", b"!Name"),
        ("a.mc", b"[M2]"),
        ("a.mc.gz", b"\x1F\x8B"),
    ] {
        let path = folder.path().join(name);
        files::save_world(&path, &world).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        let again = files::open_world(&path, &Options::default()).unwrap().world;
        assert_eq!(
            (again.bounds(), &again.about),
            (world.bounds(), &world.about)
        );
    }
    let path = folder.path().join("a.png");
    let error = files::save_world(&path, &world).unwrap_err();
    assert!(format!("{error:#}").contains("not written as .png") && !path.exists());

    let (path, marked) = (
        folder.path().join("a.rle"),
        "x = 2, y = 1, rule = LifeHistory\nAD!",
    );
    fs::write(&path, marked).unwrap();
    let error = files::save_world(&path, &world).unwrap_err();
    assert!(format!("{error:#}").contains("it holds LifeHistory's marks"));
    assert_eq!(fs::read_to_string(&path).unwrap(), marked);
}
