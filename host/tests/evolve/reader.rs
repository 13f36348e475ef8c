use std::io;

use pocketgrid_io::files::{self, MAX_BYTES};

use crate::{gzip, resaved};

#[test]
fn encodings_and_compression_are_told_by_content() {
    for clean in [
        "#C Größe ✓\nx = 3, y = 2, rule = B36/S23\n3o$o!",
        "!Rule: B36/S23\nOOO\nO",
        "{\n\"seed\": [[1, 1, 1], [1, 0, 0]], \"delay\": 5, \"rule\": \"HighLife\"}",
    ] {
        for (how, file) in resaved(clean) {
            let pattern = files::read(&file[..], MAX_BYTES).expect(how);
            let read = (pattern.width(), pattern.height(), pattern.rule());
            assert_eq!(read, (3, 2, "B36/S23".parse().ok()), "{how}");
        }
    }
}

#[test]
fn gzip_members_are_joined_and_damage_is_named() {
    let file = [gzip(b"2o$"), gzip(b"5o!")].concat();
    assert_eq!(files::read(&file[..], MAX_BYTES).unwrap().width(), 5);
    let error = files::read(&file[..file.len() - 3], MAX_BYTES).unwrap_err();
    assert!(
        error.to_string().starts_with("the gzip data is damaged"),
        "{error}"
    );
    assert!(!error.is_too_large());
}

#[test]
fn the_limit_counts_bytes_after_decompression() {
    const LIMIT: usize = 1 << 20;
    let padded = |length| gzip(&[&b"o!"[..], &vec![b' '; length - 2]].concat());
    assert!(files::read(&padded(LIMIT)[..], LIMIT).is_ok());
    for error in [
        files::read(&padded(LIMIT + 1)[..], LIMIT).unwrap_err(),
        files::read(io::repeat(b'o'), LIMIT).unwrap_err(),
    ] {
        assert!(
            error.is_too_large() && error.to_string().contains("the limit is 1 MiB"),
            "{error}"
        );
    }
}

#[test]
fn broken_json_gives_its_line() {
    let error = files::read(&b"{\"seed\":\n[[1,\n?"[..], MAX_BYTES).unwrap_err();
    assert!(error.to_string().contains("line 3"), "{error}");
}
