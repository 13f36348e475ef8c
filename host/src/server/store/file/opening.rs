//! Opening the file, without changing one that is locked, damaged, foreign or too new.

use std::io;
use std::io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
use std::path::Path;

use redb::{
    BackendError, Builder, Database, Error, ReadableDatabase, ReadableTable, StorageBackend,
    TableDefinition, TableError,
};

use super::locked::{self, LockedFile};
use super::overlay::Overlay;
use super::records::RECORDS;

/// The layout of the tables. What is in a record has a version of its own.
pub(crate) const FORMAT: u64 = 1;
pub(crate) const ABOUT: TableDefinition<&str, u64> = TableDefinition::new("pocketgrid");

/// redb would take up to 1 GiB. Rooms in play are in memory anyway.
const CACHE_BYTES: usize = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum OpenError {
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

/// Opens and locks the store's file, which is made if there is none.
pub(crate) fn lock(path: &Path) -> Result<LockedFile, OpenError> {
    if !path.try_exists()? {
        locked::create_whole(path, |draft| {
            let database = builder().create(draft.path())?;
            Ok::<_, OpenError>(set_up(&database)?)
        })?;
    }
    Ok(LockedFile::open(path)?)
}

/// Checks the file, and opens the database in it. An empty file becomes a new store.
pub(crate) fn open(file: &mut LockedFile) -> Result<Database, OpenError> {
    let is_new = file.contents().len()? == 0;
    let rolls_back = !is_new && examine(file)?.rolls_back;
    let database = builder().create_with_backend(file.backend())?;
    if is_new {
        set_up(&database)?;
    }
    if rolls_back {
        tracing::warn!(
            "the store's file was rolled back by one commit, which was damaged or cut short; \
             if it was damaged, its moves and chat were acknowledged and are lost"
        );
    }
    Ok(database)
}

fn set_up(database: &Database) -> Result<(), Error> {
    let transaction = database.begin_write()?;
    transaction.open_table(ABOUT)?.insert("format", FORMAT)?;
    transaction.open_table(RECORDS)?;
    Ok(transaction.commit()?)
}

/// What is known of a file that can be opened.
pub(crate) struct Findings {
    /// Whether its newest commit is unreadable, so that it will open at the one before.
    pub rolls_back: bool,
}

/// Checks every page and the format. A killed host's file can be read only after a repair, so the
/// checks run on an overlay, which keeps the repair's few writes from the file.
pub(crate) fn examine(file: &LockedFile) -> Result<Findings, OpenError> {
    let check = |overlay: Overlay| {
        let mut builder = builder();
        builder.set_check_integrity_on_open(true);
        check_format(&builder.create_with_backend(overlay)?)
    };
    let strict = Overlay::new(file.contents())?;
    forbid_rollback(&strict)?;
    match check(strict) {
        Err(OpenError::Damaged(_)) => {
            check(Overlay::new(file.contents())?).map(|()| Findings { rolls_back: true })
        }
        outcome => outcome.map(|()| Findings { rolls_back: false }),
    }
}

/// redb goes back from a bad newest commit without saying so, unless the header says that the commit
/// was made in two phases. Then it reports damage instead. This sets that flag of its file format.
fn forbid_rollback(overlay: &Overlay) -> Result<(), BackendError> {
    const FLAGS_AT: u64 = 9;
    const TWO_PHASE_COMMIT: u8 = 4;
    let mut flags = [0];
    overlay.read(FLAGS_AT, &mut flags)?;
    overlay.write(FLAGS_AT, &[flags[0] | TWO_PHASE_COMMIT])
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
