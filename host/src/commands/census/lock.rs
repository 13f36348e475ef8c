//! Keeping a second census from writing to the same file.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pocketgrid_io::files;
use same_file::Handle;

/// A lock on an empty file beside the census, since the census itself is replaced at each save. The
/// system lets go of it however the process ends.
pub(super) struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    pub(super) fn take(census: &Path) -> Result<Self> {
        let name = files::input_name(census);
        let mut path = fs::canonicalize(census).unwrap_or(census.into());
        path.add_extension("lock");
        loop {
            let file = File::options().append(true).create(true).open(&path);
            let file = file.with_context(|| format!("cannot write {name}"))?;
            // Some clusters' file systems have no locks, which is no reason to refuse the search.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another census is writing {name}: give each its own, and --merge them");
            }
            // Its last holder may have removed it since it was opened.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if fs::metadata(&self.path).is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
