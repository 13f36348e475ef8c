//! Files that are damaged, locked, or changed under the host.

use std::fs;
use std::path::Path;

use redb::Database;

use super::database::DatabaseFile;
use super::locked::LockedFile;
use super::opening::{self, ABOUT, FORMAT, OpenError};
use super::records::RECORDS;
use crate::server::store::{Change, Commit};

fn open(path: &Path) -> Result<DatabaseFile, OpenError> {
    DatabaseFile::open(path)
}

/// A store with some rows: its bytes after a clean stop, and as a kill would leave them.
fn store_of_format(format: u64) -> [Vec<u8>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms");
    drop(open(&path).unwrap());
    let database = Database::open(&path).unwrap();
    // Twice, since redb mends a torn last commit by going back to the one before.
    for _ in 0..2 {
        let transaction = database.begin_write().unwrap();
        let mut about = transaction.open_table(ABOUT).unwrap();
        about.insert("format", format).unwrap();
        let mut records = transaction.open_table(RECORDS).unwrap();
        records.insert((1, 1), &b"a room's own bytes"[..]).unwrap();
        drop((about, records));
        transaction.commit().unwrap();
    }
    let killed = fs::read(&path).unwrap();
    drop(database);
    [fs::read(&path).unwrap(), killed]
}

fn refusal_of(bytes: &[u8]) -> OpenError {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let error = open(file.path()).err().unwrap();
    assert!(fs::read(&file).unwrap() == bytes, "changed by: {error}");
    error
}

#[test]
fn a_newer_file_is_left_untouched() {
    for bytes in store_of_format(FORMAT + 1) {
        assert!(matches!(refusal_of(&bytes), OpenError::Newer(2)));
    }
}

#[test]
fn a_damaged_file_is_left_untouched() {
    for bytes in store_of_format(FORMAT) {
        let mut flipped = bytes.clone();
        for at in (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"own bytes")) {
            flipped[at] ^= 1;
        }
        let mut wiped = bytes.clone();
        wiped[4096..].fill(0xAA);
        let cut = [&bytes[..5], &bytes[..300], &bytes[..bytes.len() / 2]];
        for damaged in cut.into_iter().chain([&flipped[..], &wiped, b"notes\n"]) {
            let error = refusal_of(damaged);
            assert!(matches!(error, OpenError::Damaged(_)), "{error}");
        }
    }
}

#[test]
fn another_program_s_database_is_left_untouched() {
    let file = tempfile::NamedTempFile::new().unwrap();
    drop(Database::create(file.path()).unwrap());
    let error = refusal_of(&fs::read(&file).unwrap());
    assert!(matches!(error, OpenError::Damaged(_)), "{error}");
}

#[test]
fn an_empty_file_becomes_a_store_and_is_locked_while_open() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let database = open(file.path()).unwrap();
    assert!(matches!(open(file.path()), Err(OpenError::Locked)));
    drop(database);
    open(file.path()).unwrap();
}

/// Makes the record whose name is sixteen of this byte, and says whether that was confirmed.
fn add(db: &mut DatabaseFile, name: u8, text: &str) -> bool {
    let parts = vec![(0, Some(text.into()))];
    let commit = Commit {
        key: [name; 16],
        base: None,
        change: Change::Write { revision: 1, parts },
        even_if_full: false,
    };
    db.commit(&[commit]).is_ok()
}

fn names(db: &mut DatabaseFile) -> Vec<u8> {
    db.keys().unwrap().iter().map(|key| key[0]).collect()
}

/// Mends as heartbeats do, of which the first few may come too soon after a failed try.
fn mend(db: &mut DatabaseFile) {
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while db.mend() != Ok(false) {
        assert!(std::time::Instant::now() < deadline, "{:?}", db.mend());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

#[test]
fn no_flipped_bit_of_the_newest_commit_loses_it_untold() {
    let folder = tempfile::tempdir().unwrap();
    let [path, copy] = ["rooms", "copy"].map(|name| folder.path().join(name));
    let mut db = open(&path).unwrap();
    assert!(add(&mut db, 1, "older") && add(&mut db, 2, "the newest line"));
    let killed = fs::read(&path).unwrap();
    let in_pages = (0..killed.len()).filter(|&at| killed[at..].starts_with(b"the newest line"));
    // The flags, and places in both of the header's slots for a commit.
    let in_header = [9, 72, 100, 180, 200, 228, 310];
    let mut rollbacks = 0;
    for at in in_pages.chain(in_header) {
        let mut bytes = killed.clone();
        bytes[at] ^= 1;
        fs::write(&copy, bytes).unwrap();
        let is_told = opening::examine(&LockedFile::open(&copy).unwrap())
            .unwrap()
            .rolls_back;
        let expected: &[u8] = if is_told { &[1] } else { &[1, 2] };
        assert_eq!(names(&mut open(&copy).unwrap()), expected, "byte {at}");
        rollbacks += usize::from(is_told);
    }
    assert_eq!(rollbacks, 4);
}

#[test]
fn a_file_that_is_deleted_confirms_nothing_until_it_is_put_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms");
    let mut db = open(&path).unwrap();
    assert!(add(&mut db, 1, "kept"));
    fs::remove_file(&path).unwrap();
    assert!(!add(&mut db, 2, "refused"));
    mend(&mut db);
    assert!(add(&mut db, 3, "kept"));
    assert!(matches!(open(&path), Err(OpenError::Locked)));
    drop(db);
    assert_eq!(names(&mut open(&path).unwrap()), [1, 3]);
}

#[test]
fn a_file_that_takes_the_store_s_name_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rooms");
    let mut db = open(&path).unwrap();
    assert!(add(&mut db, 1, "kept"));
    fs::remove_file(&path).unwrap();
    fs::write(&path, "notes").unwrap();
    assert!(db.mend().unwrap_err().to_string().contains("another file"));
    assert_eq!(fs::read(&path).unwrap(), b"notes");
    fs::remove_file(&path).unwrap();
    mend(&mut db);
    assert_eq!(names(&mut db), [1]);
}

#[test]
fn a_file_that_is_overwritten_in_place_is_checked_and_read_afresh() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut db = open(file.path()).unwrap();
    assert!(add(&mut db, 1, "in the backup"));
    let backup = fs::read(&file).unwrap();
    assert!(add(&mut db, 2, "after the backup"));

    fs::write(&file, "notes").unwrap();
    assert!(!add(&mut db, 3, "refused"));
    assert!(db.mend().unwrap_err().to_string().contains("damaged"));
    assert_eq!(fs::read(&file).unwrap(), b"notes");
    assert!(matches!(open(file.path()), Err(OpenError::Locked)));

    fs::write(&file, backup).unwrap();
    mend(&mut db);
    assert_eq!(names(&mut db), [1]);
}
