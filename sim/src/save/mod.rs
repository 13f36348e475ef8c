//! Keeps the 2048 game, the settings and both fields from one run to the next.
//!
//! Each has a file of its own, so a move in 2048 does not write a large pattern again, and one
//! damaged file costs nothing else.

mod file;
mod folder;
mod parts;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use pocketgrid_core::life::Lattice;
use serde::de::DeserializeOwned;

use crate::board::Board;
use crate::display::Display;
use crate::document::{self, Document, LATTICES};
use crate::job::Job;
use file::Found;
use folder::Folder;
use parts::{Field, Flash, Twenty48};

/// The least time between two writes, since a stroke or autoplay changes things all the time.
const REST_MS: u64 = 500;
/// The same while only ticks have passed, which can be computed again, or while writes fail.
const LONG_REST_MS: u64 = 10_000;

/// All that tells whether the save is out of date, and is quick to find.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    twenty48: Twenty48,
    app: u32,
    edits: [(u32, Option<Document>); 2],
    ticks: [u32; 2],
}

impl Stamp {
    fn of(board: &Board) -> Self {
        let Board { app, documents, .. } = board;
        Self {
            twenty48: Twenty48::of(app),
            app: app.revision(),
            edits: LATTICES.map(|game| (app.sandbox(game).edits(), documents.get(game).cloned())),
            ticks: LATTICES.map(|game| app.sandbox(game).revision()),
        }
    }
}

/// The files to write. One that may hold work which this release cannot read is not among them.
#[derive(Default)]
struct Paths {
    twenty48: Option<PathBuf>,
    flash: Option<PathBuf>,
    fields: [Option<PathBuf>; 2],
}

pub(crate) struct Saver {
    display: Display,
    paths: Paths,
    _folder: Option<Folder>,
    saved: Stamp,
    flash: Flash,
    writing: Option<(Job<()>, Stamp, Flash)>,
    written_at: u64,
    is_failing: bool,
}

impl Saver {
    /// Puts back what is saved in the folder `data`. Also gives a sentence for each thing wrong.
    pub(crate) fn resume(
        data: anyhow::Result<PathBuf>,
        board: &mut Board,
        display: Display,
    ) -> (Self, Vec<String>) {
        let (mut paths, mut problems, mut folder) = (Paths::default(), Vec::new(), None);
        let claim = |data: &PathBuf| Folder::claim(&data.join("windows"), &display.name());
        match data.as_ref().map(claim) {
            Ok(Ok(own)) => {
                let path = own.path.join("app.json");
                paths.flash = take_up(path, "the settings", &mut problems, |flash: Flash| {
                    flash.resume(&mut board.app)
                });
                paths.fields = LATTICES.map(|lattice| {
                    let (_, game) = document::game(lattice);
                    let path = own.path.join(game.to_lowercase()).with_extension("json");
                    take_up(
                        path,
                        &format!("{game}'s field"),
                        &mut problems,
                        |field: Field| Ok(field.resume(board, lattice)),
                    )
                });
                folder = Some(own);
            }
            Ok(Err(ref error)) | Err(&ref error) => {
                problems.push(format!("the fields will not be saved: {error:#}"));
            }
        }
        if let Ok(data) = data {
            let path = data.join("simulator.json");
            paths.twenty48 = take_up(path, "the 2048 game", &mut problems, |kept: Twenty48| {
                // The flash has the same game, and more about it, unless another window played on.
                if kept != Twenty48::of(&board.app) {
                    board.app.restore(kept.game, kept.best);
                }
                Ok(Found::Content(()))
            });
        }
        let saver = Self {
            display,
            paths,
            _folder: folder,
            saved: Stamp::of(board),
            flash: Flash::of(&board.app, display),
            writing: None,
            written_at: 0,
            is_failing: false,
        };
        (saver, problems)
    }

    /// Starts a write if one is due, and says when to be called again.
    ///
    /// # Errors
    ///
    /// Once, when writes begin to fail. They are tried again.
    pub(crate) fn keep(&mut self, board: &mut Board, now: u64) -> anyhow::Result<Option<u64>> {
        if self
            .writing
            .as_ref()
            .is_some_and(|(job, ..)| !job.is_done())
        {
            return Ok(Some(now + REST_MS));
        }
        let was_failing = self.is_failing;
        self.wait()
            .or_else(|error| if was_failing { Ok(()) } else { Err(error) })?;

        let stamp = Stamp::of(board);
        let ticks = self.saved.ticks;
        let only_ticked = self.saved
            == Stamp {
                ticks,
                ..stamp.clone()
            };
        let is_urgent = !only_ticked && !self.is_failing;
        let due = self.written_at + if is_urgent { REST_MS } else { LONG_REST_MS };
        if stamp == self.saved {
            return Ok(None);
        } else if now < due {
            return Ok(Some(due));
        }
        self.written_at = now;
        self.start_writing(board, stamp);
        Ok(Some(now + REST_MS))
    }

    /// Writes what has changed, and waits for that.
    pub(crate) fn flush(&mut self, board: &mut Board) -> anyhow::Result<()> {
        // What that write failed on is tried again here.
        let _ = self.wait();
        let stamp = Stamp::of(board);
        self.start_writing(board, stamp);
        self.wait()
    }

    /// Whether a game's field has changes that are in neither the save nor the user's own file.
    pub(crate) fn would_lose(&self, board: &Board, lattice: Lattice) -> bool {
        let index = usize::from(lattice == Lattice::Triangle);
        let sandbox = board.app.sandbox(lattice);
        let in_save = self.paths.fields[index].is_some() && !self.is_failing;
        let in_file = (board.documents.get(lattice)).is_some_and(|file| !file.is_edited(sandbox));
        sandbox.can_undo() && !(sandbox.is_soup() || in_save || in_file)
    }

    fn wait(&mut self) -> anyhow::Result<()> {
        let Some((job, stamp, flash)) = self.writing.take() else {
            return Ok(());
        };
        let outcome = job.wait();
        self.is_failing = outcome.is_err();
        outcome.map(|()| (self.saved, self.flash) = (stamp, flash))
    }

    fn start_writing(&mut self, board: &mut Board, stamp: Stamp) {
        let (saved, flash) = (&self.saved, Flash::of(&board.app, self.display));
        let mut writes: Vec<Box<dyn FnOnce() -> anyhow::Result<()> + Send>> = Vec::new();
        for (index, lattice) in LATTICES.into_iter().enumerate() {
            let changed = |stamp: &Stamp| (stamp.edits[index].clone(), stamp.ticks[index]);
            if let Some(path) = self.paths.fields[index].clone()
                && board.app.sandbox(lattice).world().is_some()
                && (changed(&stamp) != changed(saved) || !path.exists())
            {
                let field = Field::of(board, lattice);
                writes.push(Box::new(move || field.write(&path)));
            }
        }
        if let Some(path) = self.paths.flash.clone().filter(|_| flash != self.flash) {
            let flash = flash.clone();
            writes.push(Box::new(move || file::write(&path, flash)));
        }
        let twenty48 = stamp.twenty48;
        if let Some(path) = (self.paths.twenty48.clone()).filter(|_| twenty48 != saved.twenty48) {
            writes.push(Box::new(move || twenty48.write(&path)));
        }
        // One that fails does not stop the others.
        let write_all = move || (writes.into_iter().map(|write| write())).fold(Ok(()), Result::and);
        self.writing = Some((Job::start(write_all), stamp, flash));
    }
}

/// Gives `resume` what is in a file, and returns the path if it may be written from now on.
fn take_up<T: DeserializeOwned>(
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
