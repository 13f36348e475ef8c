//! The store of a host that was given none: the first usable file in the user's data folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pocketgrid_io::files;

use super::file::{File, OpenError};
use super::{Location, Store};

/// How many files are tried, and so how many hosts can share a data folder.
const FILES: u32 = 100;

/// Opens the default store, and says where it is.
pub(crate) async fn open_default() -> anyhow::Result<(Location, Box<dyn Store>)> {
    let (path, file) = first_usable().await.context(
        "cannot keep rooms in the data folder; name a file with --store, or use --store memory \
         for rooms that end with the host",
    )?;
    Ok((Location::File(path), Box::new(file)))
}

async fn first_usable() -> anyhow::Result<(PathBuf, File)> {
    let first = files::in_data_folder("rooms.redb")?;
    for path in numbered(&first) {
        let mut opened = File::open(path.clone()).await;
        if let Err(error) = &opened
            && let Some(OpenError::Damaged(cause)) = error.downcast_ref()
            && let Some(aside) = set_aside(&path)
        {
            let (file, aside) = (path.display(), aside.display());
            tracing::warn!(%file, %aside, %cause, "set a damaged store aside, and began a new one");
            opened = File::open(path.clone()).await;
        }
        match opened {
            Ok(file) => return Ok((path, file)),
            Err(cause) if path.exists() => {
                tracing::warn!(file = %path.display(), %cause, "passing over a store");
            }
            Err(cause) => return Err(cause.context(format!("cannot make {}", path.display()))),
        }
    }
    bail!("none of its {FILES} files can be used")
}

/// `rooms.redb`, `rooms-2.redb`, `rooms-3.redb`…
fn numbered(first: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = first.file_stem().unwrap_or_default().display();
    let others =
        (2..=FILES).map(move |number| first.with_file_name(format!("{stem}-{number}.redb")));
    [first.to_owned()].into_iter().chain(others)
}

/// Gives a file a name that no other has, unless it cannot be renamed.
fn set_aside(path: &Path) -> Option<PathBuf> {
    let name = format!("damaged-{}", path.file_name()?.display());
    // Making the file takes its name, so two hosts that start together cannot choose the same one.
    let aside =
        numbered(&path.with_file_name(name)).find(|aside| fs::File::create_new(aside).is_ok())?;
    if fs::rename(path, &aside).is_err() {
        let _ = fs::remove_file(&aside);
        return None;
    }
    Some(aside)
}
