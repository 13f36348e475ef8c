//! One file of the save: a JSON object with a version, replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pocketgrid_io::files;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version of each of the save's files.
const VERSION: u32 = 1;
/// The longest file that is read or written.
pub(crate) const MAX_BYTES: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// What was in a file's place.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Found<T> {
    Nothing,
    Content(T),
    /// Something else, and what is wrong with it.
    Damaged(String),
}

/// Fails where the file may hold work that this release cannot read, and must be left alone.
pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Found<T>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES as u64).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
        outcome => outcome.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let file = match serde_json::from_slice(json) {
        Ok(Header { version }) if version > VERSION => {
            bail!("{} is from a newer release", path.display());
        }
        Ok(_) => serde_json::from_slice::<Versioned<T>>(json),
        Err(error) => Err(error),
    };
    Ok(match file {
        Ok(file) => Found::Content(file.content),
        Err(error) => Found::Damaged(error.to_string()),
    })
}

/// Renames a damaged file, without replacing one that was set aside before.
pub(crate) fn set_aside(path: &Path) -> anyhow::Result<PathBuf> {
    let aside = (1..u32::MAX)
        .map(|number| path.with_extension(format!("damaged-{number}.json")))
        .find(|aside| !aside.exists())
        .context("too many saves have been set aside")?;
    fs::rename(path, &aside).with_context(|| format!("cannot move {}", path.display()))?;
    Ok(aside)
}

pub(crate) fn write(path: &Path, content: impl Serialize) -> anyhow::Result<()> {
    let version = VERSION;
    let mut json = serde_json::to_vec(&Versioned { version, content })?;
    json.push(b'\n');
    if json.len() > MAX_BYTES {
        bail!("{} would be over {} MiB", path.display(), MAX_BYTES >> 20);
    }
    files::replace(path, |out| out.write_all(&json))
        .with_context(|| format!("cannot write {}", path.display()))
}
