//! Opening the file, without changing one that is locked, damaged, foreign or too new.

use std::io::ErrorKind::{InvalidData, InvalidInput, NotFound, UnexpectedEof};
use std::path::Path;
use std::{fs, io};

use redb::backends::InMemoryBackend;
use redb::{
    Builder, Database, DatabaseError, Error, ReadableDatabase, ReadableTable, StorageBackend,
    StorageError, TableDefinition, TableError,
};

use super::records::RECORDS;

/// The layout of the tables. What is in a record has a version of its own.
const FORMAT: u64 = 1;
const ABOUT: TableDefinition<&str, u64> = TableDefinition::new("pocketgrid");

/// redb would take up to 1 GiB. Rooms in play are in memory anyway.
const CACHE_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("it is locked by another process; stop that one, or choose another --store")]
    Locked,
    #[error("it is damaged or not a Pocketgrid store ({0}); it was left untouched")]
    Damaged(String),
    #[error(
        "it is from a newer version of Pocketgrid (format {0}; this one reads {FORMAT}); \
         it was left untouched"
    )]
    Newer(u64),
    #[error("{0}")]
    Io(io::Error),
}

impl<E: Into<Error>> From<E> for OpenError {
    fn from(error: E) -> Self {
        let of_the_contents = [InvalidData, InvalidInput, UnexpectedEof];
        match error.into() {
            Error::DatabaseAlreadyOpen | Error::LockProtocolMismatch => Self::Locked,
            Error::Io(error) if !of_the_contents.contains(&error.kind()) => Self::Io(error),
            error => Self::Damaged(error.to_string()),
        }
    }
}

fn builder() -> Builder {
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

pub fn open(path: &Path) -> Result<Database, OpenError> {
    match fs::metadata(path) {
        Ok(file) if file.len() > 0 => examine(path)?,
        Ok(_) => set_up(path)?,
        Err(error) if error.kind() == NotFound => create(path)?,
        Err(error) => return Err(error.into()),
    }
    Ok(reopen(path)?)
}

/// Opens a file that has been examined already.
pub fn reopen(path: &Path) -> Result<Database, DatabaseError> {
    builder().open(path)
}

/// Makes the file under another name first, so that a crash leaves a whole store or none. Like any
/// temporary file it is its owner's alone, as befits one that holds tokens.
fn create(path: &Path) -> Result<(), OpenError> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    // Where folders can be opened, the new name is synced too.
    let listing = match fs::File::open(folder) {
        Err(error) if error.kind() == NotFound => return Err(error.into()),
        listing => listing.ok(),
    };
    let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    set_up(&draft)?;
    draft.persist_noclobber(&path).map_err(io::Error::from)?;
    Ok(listing.map_or(Ok(()), |listing| listing.sync_all())?)
}

fn set_up(path: &Path) -> Result<(), Error> {
    let database = builder().create(path)?;
    let transaction = database.begin_write()?;
    transaction.open_table(ABOUT)?.insert("format", FORMAT)?;
    transaction.open_table(RECORDS)?;
    Ok(transaction.commit()?)
}

/// Checks every page and the format, and writes nothing.
fn examine(path: &Path) -> Result<(), OpenError> {
    let mut builder = builder();
    builder.set_check_integrity_on_open(true);
    match builder.open_read_only(path) {
        Ok(database) => check_format(&database),
        // A killed host's file can be read only after a repair, which is tried on a copy.
        Err(DatabaseError::RepairAborted) => {
            let bytes = fs::read(path)?;
            let copy = InMemoryBackend::new();
            copy.set_len(bytes.len() as u64)
                .and_then(|()| copy.write(0, &bytes))
                .map_err(StorageError::from)?;
            drop(bytes);
            check_format(&builder.create_with_backend(copy)?)
        }
        Err(error) => Err(error.into()),
    }
}

fn check_format(database: &impl ReadableDatabase) -> Result<(), OpenError> {
    let format = match database.begin_read()?.open_table(ABOUT) {
        Err(TableError::TableDoesNotExist(_)) => None,
        about => about?.get("format")?.map(|format| format.value()),
    };
    match format {
        Some(FORMAT) => Ok(()),
        Some(newer @ FORMAT..) => Err(OpenError::Newer(newer)),
        _ => Err(OpenError::Damaged("it has no format number".into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A store with some rows: its bytes after a clean stop, and as a kill would leave them.
    fn store_of_format(format: u64) -> [Vec<u8>; 2] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rooms");
        let database = open(&path).unwrap();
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
        let error = open(file.path()).unwrap_err();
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
}
