//! Opening and saving a pattern file while the window goes on.

use std::path::PathBuf;

use pocketgrid_core::life::Lattice;
use pocketgrid_core::world::{Format, Opened, Options};
use pocketgrid_io::files;

use super::Editor;
use crate::editor::dialog::{Dialog, Prompt};
use crate::editor::document::{self, Document};
use crate::editor::job::Job;

/// How often to look whether a transfer is done.
pub(super) const POLL_MS: u64 = 10;

pub(super) struct Transfer {
    path: PathBuf,
    work: Work,
    /// The prompt to go back to if it fails.
    prompt: Option<Prompt>,
}

enum Work {
    Open(Job<Opened>),
    /// Of this game's field, which will then have this file.
    Save(Job<()>, Lattice, Option<Document>),
}

impl Editor {
    pub(crate) fn open(&mut self, path: PathBuf, prompt: Option<Prompt>) {
        self.settle_transfer();
        let (file, options) = (path.clone(), Options::default());
        let work = Work::Open(Job::start(move || files::open_world(&file, &options)));
        (self.dialog, self.transfer) = (None, Some(Transfer { path, work, prompt }));
    }

    pub(super) fn save(&mut self, path: PathBuf, prompt: Prompt) {
        self.settle_transfer();
        let Some(lattice) = self.desk.app.lattice() else {
            return;
        };
        let sandbox = self.desk.app.sandbox(lattice);
        let (file, world) = (path.clone(), sandbox.to_world());
        let job = Job::start(move || files::save_world(&file, &world));
        let work = Work::Save(job, lattice, Document::new(&path, sandbox));
        let prompt = Some(prompt);
        self.transfer = Some(Transfer { path, work, prompt });
    }

    /// Gives up on a file that is being opened, and says whether one was.
    pub(super) fn stop_opening(&mut self) -> bool {
        let is_opening = |transfer: &mut Transfer| matches!(transfer.work, Work::Open(_));
        self.transfer.take_if(is_opening).is_some()
    }

    /// Gives up on opening, or waits for a save to end. Says whether that failed.
    pub(crate) fn settle_transfer(&mut self) -> bool {
        self.stop_opening();
        self.transfer.take().is_some_and(|save| !self.finish(save))
    }

    /// Finishes a transfer that is done, and says whether one is still under way.
    pub(super) fn watch_transfer(&mut self) -> bool {
        let Some(transfer) = self.transfer.take() else {
            return false;
        };
        let name = document::name(&transfer.path);
        match &transfer.work {
            Work::Open(job) if !job.is_done() => self.tell(format!("Opening {name}… Esc stops")),
            Work::Save(job, ..) if !job.is_done() => self.tell(format!("Saving {name}…")),
            _ => {
                self.finish(transfer);
                return false;
            }
        }
        self.transfer = Some(transfer);
        true
    }

    /// Says whether it worked.
    fn finish(&mut self, Transfer { path, work, prompt }: Transfer) -> bool {
        let outcome = match work {
            Work::Open(job) => job.wait().map(|opened| {
                let warnings = document::warnings(&opened);
                // A question about the old field would now be answered on the new one.
                self.dialog = None;
                let name = document::name(&path);
                let done =
                    format!("Opened {name}. Enter runs it; Ctrl+Z brings back what was here");
                self.desk.open(opened.world, &path);
                self.tell_or_warn(done, &warnings);
            }),
            Work::Save(job, lattice, document) => job.wait().map(|()| {
                self.desk.documents.set(lattice, document);
                let note = match files::pattern_format(&path) {
                    Ok(Format::Plaintext) => ". That format keeps no position or tick",
                    _ => "",
                };
                self.tell(format!("Saved {}{note}", path.display()));
            }),
        };
        if let Err(error) = &outcome {
            self.dialog = self.dialog.take().or(prompt.map(Dialog::Prompt));
            self.complain(&format!("{error:#}"));
        }
        outcome.is_ok()
    }
}
