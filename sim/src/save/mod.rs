//! The saves in the data folder, as far as boards and the editor have them in common.

pub(crate) mod file;
mod folder;
mod twenty48;

use std::path::{Path, PathBuf};

use anyhow::bail;
use pocketgrid_core::screens::{App, Platform, ResumeError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(crate) use file::Found;
pub(crate) use folder::Folder;
pub(crate) use twenty48::Twenty48;

/// The least time between two writes, since a stroke or autoplay changes things all the time.
pub(crate) const REST_MS: u64 = 500;
/// The same while only ticks have passed, which can be computed again, or while writes fail.
pub(crate) const LONG_REST_MS: u64 = 10_000;

/// `app.json`: what the app's `save` wrote, which a board keeps in its flash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Flash {
    pub bytes: Vec<u8>,
}

impl Flash {
    /// `room` is at least the app's `save_bytes`.
    pub(crate) fn of(app: &App<'_, impl Platform>, room: usize) -> Self {
        let mut bytes = vec![0; room];
        let length = app.save(&mut bytes);
        bytes.truncate(length.expect("`save_bytes` holds any save"));
        Self { bytes }
    }

    /// What to make of the file, given the app's answer to its bytes.
    pub(crate) fn judge(resumed: Result<(), ResumeError>) -> anyhow::Result<Found<()>> {
        Ok(match resumed {
            Ok(()) => Found::Content(()),
            Err(ResumeError::Newer) => bail!("the save is from a newer release"),
            Err(error) => Found::Damaged(error.to_string()),
        })
    }
}

/// Gives `resume` what is in a file, and returns the path if it may be written from now on.
pub(crate) fn take_up<T: DeserializeOwned>(
    path: PathBuf,
    what: &str,
    problems: &mut Vec<String>,
    resume: impl FnOnce(T) -> anyhow::Result<Found<()>>,
) -> Option<PathBuf> {
    let attempt = |path: &Path| {
        let found = match file::read(path)? {
            Found::Nothing => Found::Nothing,
            Found::Content(content) => resume(content)?,
            Found::Damaged(cause) => Found::Damaged(cause),
        };
        let Found::Damaged(cause) = found else {
            return anyhow::Ok(None);
        };
        let aside = file::set_aside(path)?;
        let aside = aside.display();
        Ok(Some(format!(
            "the save of {what} was damaged ({cause}); it is set aside as {aside}"
        )))
    };
    match attempt(&path) {
        Ok(problem) => {
            problems.extend(problem);
            Some(path)
        }
        Err(error) => {
            problems.push(format!("{what} will not be saved: {error:#}"));
            None
        }
    }
}
