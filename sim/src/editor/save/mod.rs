//! Keeps the 2048 game, the settings and both fields with their histories from one run to the next.
//!
//! Each has a file of its own, so a move in 2048 does not write a large pattern again, and one
//! damaged file costs nothing else.

mod field;
mod migration;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use embedded_graphics::geometry::Size;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::screens::save_bytes;

use crate::editor::desk::Desk;
use crate::editor::document::{Document, LATTICES};
use crate::editor::job::Job;
use crate::save::{Flash, Folder, LONG_REST_MS, REST_MS, Twenty48, file, take_up};
use field::{Changes, FieldFiles};

/// All that tells whether the save is out of date, and is quick to find.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    twenty48: Twenty48,
    app: u32,
    edits: [(u32, Option<Document>); 2],
    ticks: [u32; 2],
}

impl Stamp {
    fn of(desk: &Desk) -> Self {
        let Desk { app, documents, .. } = desk;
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
    size: Size,
    paths: Paths,
    /// Only the thread that writes ever locks these.
    fields: Option<[Arc<Mutex<FieldFiles>>; 2]>,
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
        desk: &mut Desk,
        size: Size,
    ) -> (Self, Vec<String>) {
        let (mut paths, mut problems, mut folder) = (Paths::default(), Vec::new(), None);
        let mut fields = None;
        let claim = |data: &PathBuf| {
            Folder::claim(&data.join("windows"), "desktop").map(|own| (data.clone(), own))
        };
        match data.as_ref().map(claim) {
            Ok(Ok((data, own))) => {
                let path = own.path.join("app.json");
                paths.flash = take_up(path, "the settings", &mut problems, |flash: Flash| {
                    Flash::judge(desk.app.resume(&flash.bytes))
                });
                let files = LATTICES
                    .map(|game| FieldFiles::resume((&data, &own.path), game, desk, &mut problems));
                paths.fields = files.each_ref().map(|it| it.path().map(PathBuf::from));
                fields = Some(files.map(|it| Arc::new(Mutex::new(it))));
                folder = Some(own);
            }
            Ok(Err(ref error)) | Err(&ref error) => {
                problems.push(format!("the fields will not be saved: {error:#}"));
            }
        }
        if let Ok(data) = data {
            paths.twenty48 = Twenty48::resume(&mut desk.app, &data, &mut problems);
        }
        let saver = Self {
            size,
            paths,
            fields,
            _folder: folder,
            saved: Stamp::of(desk),
            flash: Flash::of(&desk.app, save_bytes(size)),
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
    pub(crate) fn keep(&mut self, desk: &mut Desk, now: u64) -> anyhow::Result<Option<u64>> {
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

        let stamp = Stamp::of(desk);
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
        self.start_writing(desk, stamp);
        Ok(Some(now + REST_MS))
    }

    /// Writes what has changed, and waits for that.
    pub(crate) fn flush(&mut self, desk: &mut Desk) -> anyhow::Result<()> {
        // What that write failed on is tried again here.
        let _ = self.wait();
        let stamp = Stamp::of(desk);
        self.start_writing(desk, stamp);
        self.wait()
    }

    /// Whether a game has work that is in neither the save nor the user's own file.
    pub(crate) fn would_lose(&self, desk: &Desk, lattice: Lattice) -> bool {
        let index = usize::from(lattice == Lattice::Triangle);
        let sandbox = desk.app.sandbox(lattice);
        let in_save = self.paths.fields[index].is_some() && !self.is_failing;
        let in_file = desk
            .document(lattice)
            .is_some_and(|file| !file.is_edited(sandbox));
        sandbox.has_work() && !(in_save || in_file)
    }

    fn wait(&mut self) -> anyhow::Result<()> {
        let Some((job, stamp, flash)) = self.writing.take() else {
            return Ok(());
        };
        let outcome = job.wait();
        self.is_failing = outcome.is_err();
        outcome.map(|()| (self.saved, self.flash) = (stamp, flash))
    }

    fn start_writing(&mut self, desk: &mut Desk, stamp: Stamp) {
        let (saved, flash) = (&self.saved, Flash::of(&desk.app, save_bytes(self.size)));
        let mut writes: Vec<Box<dyn FnOnce() -> anyhow::Result<()> + Send>> = Vec::new();
        for (index, lattice) in LATTICES.into_iter().enumerate() {
            let changed = |stamp: &Stamp| (stamp.edits[index].clone(), stamp.ticks[index]);
            let is_missing = (self.paths.fields[index].as_ref()).is_some_and(|it| !it.exists());
            if let Some(fields) = &self.fields
                && (changed(&stamp) != changed(saved) || is_missing)
            {
                let (files, changes) = (Arc::clone(&fields[index]), Changes::take(desk, lattice));
                writes.push(Box::new(move || {
                    let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
                    files.write(changes)
                }));
            }
        }
        let (twenty48, before) = (stamp.twenty48, saved.twenty48);
        if let Some(path) = self.paths.twenty48.clone().filter(|_| twenty48 != before) {
            let flash = flash.clone();
            writes.push(Box::new(move || twenty48.write(flash, before.game, &path)));
        }
        if let Some(path) = self.paths.flash.clone().filter(|_| flash != self.flash) {
            let flash = flash.clone();
            writes.push(Box::new(move || file::write(&path, flash)));
        }
        // One that fails does not stop the others.
        let write_all = move || (writes.into_iter().map(|write| write())).fold(Ok(()), Result::and);
        self.writing = Some((Job::start(write_all), stamp, flash));
    }
}
