//! A folder for each open window, so that two windows never write over each other's fields.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

const MAX_WINDOWS: u32 = 100;

/// One window's folder. It is free again when this is dropped, or its process ends.
pub(crate) struct Folder {
    pub path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Takes the first of `name`, `name-2` and so on that no other window has.
    pub(crate) fn claim(parent: &Path, name: &str) -> anyhow::Result<Self> {
        for number in 1..=MAX_WINDOWS {
            let path = parent.join(match number {
                1 => name.to_owned(),
                _ => format!("{name}-{number}"),
            });
            let cannot = || format!("cannot use {}", path.display());
            let lock = fs::create_dir_all(&path).and_then(|()| File::create(path.join("lock")));
            let lock = lock.with_context(cannot)?;
            match lock.try_lock() {
                Ok(()) => return Ok(Self { path, _lock: lock }),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(error)) => return Err(error).with_context(cannot),
            }
        }
        bail!("{MAX_WINDOWS} windows are open already")
    }
}
