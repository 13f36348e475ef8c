//! Keeps the 2048 game and the best score from one run to the next.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, anyhow};
use pocketgrid_core::twenty48::Game;
use pocketgrid_io::files;
use serde::{Deserialize, Serialize};

use crate::say;

const VERSION: u32 = 1;
/// A hundred times what a save takes.
const MAX_BYTES: u64 = 64 * 1024;
/// The least time between two writes, since autoplay changes the game all the time.
const REST: Duration = Duration::from_millis(500);

/// What is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    pub best: u64,
    pub game: Game,
}

/// A save as it lies in its file.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// What was in the save's place.
#[derive(Debug, PartialEq, Eq)]
pub enum Found {
    Nothing,
    Save(Save),
    /// A file that is not a save, and what is wrong with it.
    Damaged(String),
}

/// Where the save is kept; its folder is made if need be.
pub fn path() -> anyhow::Result<PathBuf> {
    files::in_data_folder("simulator.json")
}

/// Fails where the file may hold a game that this release cannot read, and must be left alone.
pub fn read(path: &Path) -> anyhow::Result<Found> {
    #[derive(Deserialize)]
    struct Anything {}

    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
        outcome => outcome.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let save = match serde_json::from_slice::<Versioned<Anything>>(json) {
        Ok(file) if file.version > VERSION => {
            return Err(anyhow!("{} is from a newer release", path.display()));
        }
        Ok(_) => serde_json::from_slice(json),
        Err(error) => Err(error),
    };
    Ok(save.map_or_else(|error| Found::Damaged(error.to_string()), Found::Save))
}

/// Renames a damaged file, without replacing one that was set aside before.
pub fn set_aside(path: &Path) -> anyhow::Result<PathBuf> {
    let aside = (1..u32::MAX)
        .map(|number| path.with_extension(format!("damaged-{number}.json")))
        .find(|aside| !aside.exists())
        .context("too many saves have been set aside")?;
    fs::rename(path, &aside).with_context(|| format!("cannot move {}", path.display()))?;
    Ok(aside)
}

fn write(path: &Path, mut save: Save) -> anyhow::Result<()> {
    // Another window may have set a record meanwhile.
    if let Found::Save(other) = read(path)? {
        save.best = save.best.max(other.best);
    }
    let file = Versioned {
        version: VERSION,
        content: save,
    };
    files::replace(path, |out| {
        serde_json::to_writer(&mut *out, &file)?;
        writeln!(out)
    })
    .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes saves on a thread of its own, so that a slow disk costs no frame. Dropping it waits for
/// the last write.
pub struct Saver {
    last: Save,
    writer: Option<(Sender<Save>, JoinHandle<()>)>,
}

impl Saver {
    /// `current` is taken to need no saving.
    pub fn new(path: PathBuf, current: Save) -> Self {
        let (sender, saves) = mpsc::channel();
        let thread = thread::spawn(move || write_each(&path, &saves));
        Self {
            last: current,
            writer: Some((sender, thread)),
        }
    }

    /// Has `save` written soon, if it is new.
    pub fn keep(&mut self, save: Save) {
        if let Some((sender, _)) = self.writer.as_ref().filter(|_| save != self.last) {
            self.last = save;
            // The thread outlives the sender, unless it has panicked and said so.
            let _ = sender.send(save);
        }
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

fn write_each(path: &Path, saves: &Receiver<Save>) {
    let mut is_failing = false;
    for save in saves {
        let outcome = write(path, saves.try_iter().last().unwrap_or(save));
        if let Some(error) = outcome.as_ref().err().filter(|_| !is_failing) {
            say(format_args!("the game is not being saved: {error:#}"));
        }
        is_failing = outcome.is_err();
        thread::park_timeout(REST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../tests/fixtures/save-1.json");

    fn file_with(text: &str) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("simulator.json");
        fs::write(&path, text).unwrap();
        (folder, path)
    }

    fn save_in(path: &Path) -> Save {
        match read(path).unwrap() {
            Found::Save(save) => save,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn version_1_opens_also_as_an_editor_saves_it() {
        let edited = format!("\u{feff}{}", VERSION_1.replace(',', ",\r\n"));
        for text in [VERSION_1, &edited] {
            let (_folder, path) = file_with(text);
            let Save { best, game } = save_in(&path);
            assert_eq!((best, game.score(), game.moves()), (5000, 24, 8));
            assert!(game.can_undo());
        }
    }

    #[test]
    fn the_last_game_and_the_best_score_of_any_window_are_kept() {
        let (_folder, path) = file_with(VERSION_1);
        let mut save = save_in(&path);
        let mut saver = Saver::new(path.clone(), save);
        for best in 0..100 {
            save.game.restart();
            saver.keep(Save { best, ..save });
        }
        drop(saver);
        assert_eq!(save_in(&path), save);
    }

    #[test]
    fn each_damaged_file_is_set_aside_whole() {
        let (_folder, path) = file_with("");
        let bad_tile = VERSION_1.replacen("[[", "[[99,", 1);
        let texts = ["", "[]", r#"{"version":1}"#, &VERSION_1[..50], &bad_tile];
        let kept = texts.map(|text| {
            fs::write(&path, text).unwrap();
            assert!(matches!(read(&path), Ok(Found::Damaged(_))), "{text}");
            set_aside(&path).unwrap()
        });
        assert_eq!(kept.map(|kept| fs::read_to_string(kept).unwrap()), texts);
        assert_eq!(read(&path).unwrap(), Found::Nothing);
    }

    #[test]
    fn a_newer_file_is_never_replaced() {
        let newer = r#"{"version":2,"games":[]}"#;
        let (_folder, path) = file_with(VERSION_1);
        let save = save_in(&path);
        fs::write(&path, newer).unwrap();
        let error = write(&path, save).unwrap_err();
        assert!(error.to_string().ends_with("is from a newer release"));
        assert_eq!(fs::read_to_string(&path).unwrap(), newer);
    }
}
