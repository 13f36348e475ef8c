//! Space that is set aside for the day the file is full, since even removing a record takes some.
//!
//! A file can be full in two ways, so there are two reserves: a nameless file beside it, for a full
//! disk, and pages within it, for a limit on its size.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::{fs, iter};

use pocketgrid_core::Rng;
use redb::{Database, Error, ReadableTable, TableDefinition};

const DISK_BYTES: u64 = 1 << 20;

const PAGES: TableDefinition<u32, &[u8]> = TableDefinition::new("reserve");
const PAGE_COUNT: u32 = 32;

/// The reserve is small, and a transaction rewrites several pages for each of its commits.
pub(crate) const COMMITS_PER_TRANSACTION: usize = 2;

pub(crate) fn is_lack_of_space(error: &io::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

/// Space on the disk, which is given back when this is dropped or the process ends.
pub(crate) struct DiskReserve {
    _file: Option<fs::File>,
}

impl DiskReserve {
    /// Fails unless the disk has as much again to spare. Where the folder allows no such file, the
    /// store does without.
    pub(crate) fn take(folder: &Path) -> Option<Self> {
        let fill = || {
            // Noise, since a disk that compresses would set nothing aside for zeros.
            let mut rng = Rng::new(0);
            let noise = iter::repeat_with(|| rng.next_u64().to_le_bytes());
            let noise: Vec<_> = noise.take(DISK_BYTES as usize / 8).collect();
            let mut file = tempfile::tempfile_in(folder)?;
            file.write_all(noise.as_flattened())?;
            file.write_all(noise.as_flattened())?;
            file.set_len(DISK_BYTES).map(|()| file)
        };
        match fill() {
            Err(error) if is_lack_of_space(&error) && error.kind() != ErrorKind::FileTooLarge => {
                None
            }
            file => Some(Self { _file: file.ok() }),
        }
    }
}

/// Sets pages aside within the file. Fails unless it has as many again to spare.
pub(crate) fn take_pages(database: &Database) -> Result<(), Error> {
    let filling = database.begin_write()?;
    let mut pages = filling.open_table(PAGES)?;
    for page in 0..2 * PAGE_COUNT {
        if pages.get(page)?.is_none() {
            pages.insert(page, &[0; 4000][..])?;
        }
    }
    drop(pages);
    filling.commit()?;
    let trimming = database.begin_write()?;
    (trimming.open_table(PAGES)?).retain(|page, _| page < PAGE_COUNT)?;
    Ok(trimming.commit()?)
}

pub(crate) fn release_pages(database: &Database) -> Result<(), Error> {
    let transaction = database.begin_write()?;
    if transaction.delete_table(PAGES)? {
        transaction.commit()?;
    }
    Ok(())
}
