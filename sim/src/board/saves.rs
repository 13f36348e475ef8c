//! A board's flash, as a file.

use std::path::PathBuf;

use pocketgrid_core::screens::{self, App};

use super::games::memory;
use super::migration;
use crate::display::Panel;
use crate::save::{Flash, Folder, LONG_REST_MS, REST_MS, Twenty48, file, take_up};
use crate::say;

/// The user's data folder, or why there is none.
pub(super) type Data = anyhow::Result<PathBuf>;

pub(super) struct Saves {
    panel: Panel,
    _folder: Option<Folder>,
    /// The files to write. One that this release cannot read is not among them.
    flash_path: Option<PathBuf>,
    twenty48_path: Option<PathBuf>,
    /// What they hold.
    flash: Flash,
    twenty48: Twenty48,
    /// The app's revision at the last write, and the time.
    revision: u32,
    written_at: u64,
    is_failing: bool,
}

impl Saves {
    /// Puts back what is saved under `name`. Also gives a sentence for each thing that the user should know.
    pub(super) fn resume(
        data: &Data,
        name: &str,
        app: &mut App<'_>,
        panel: Panel,
    ) -> (Self, Vec<String>) {
        let mut news = Vec::new();
        let folder = match data
            .as_ref()
            .map(|it| Folder::claim(&it.join("windows"), name))
        {
            Ok(Ok(folder)) => Some(folder),
            Ok(Err(ref error)) | Err(&ref error) => {
                news.push(format!("the board will not be saved: {error:#}"));
                None
            }
        };
        let mut flash_path = folder.as_ref().and_then(|folder| {
            take_up(
                folder.path.join("app.json"),
                "the board",
                &mut news,
                |flash: Flash| Flash::judge(app.resume(&flash.bytes)),
            )
        });
        if let (Ok(data), Some(path)) = (data, &flash_path)
            && let Err(error) = migration::run(data, path, app, panel, &mut news)
        {
            // Another try would put the old fields over whatever had been saved since.
            news.push(format!("the board will not be saved: {error:#}"));
            flash_path = None;
        }
        let twenty48_path = data
            .as_ref()
            .ok()
            .and_then(|it| Twenty48::resume(app, it, &mut news));
        let saves = Self {
            panel,
            _folder: folder,
            flash_path,
            twenty48_path,
            flash: flash(app, panel),
            twenty48: Twenty48::of(app),
            revision: app.revision(),
            written_at: 0,
            is_failing: false,
        };
        (saves, news)
    }

    /// Writes if it is time to. That holds the screen up, so it waits for the tiles to rest.
    pub(super) fn update(&mut self, app: &App<'_>, now: u64) {
        let is_urgent = app.revision() != self.revision && !self.is_failing && !app.is_animating();
        if now >= self.written_at + if is_urgent { REST_MS } else { LONG_REST_MS } {
            (self.revision, self.written_at) = (app.revision(), now);
            self.write(app);
        }
    }

    /// Writes what has changed, and says whether the flash is now up to date.
    pub(super) fn write(&mut self, app: &App<'_>) -> bool {
        let (flash, twenty48) = (flash(app, self.panel), Twenty48::of(app));
        let mut outcome = Ok(());
        // The shared game goes first: it must never be older than the flash that it overrules.
        if let Some(path) = self
            .twenty48_path
            .as_ref()
            .filter(|_| twenty48 != self.twenty48)
        {
            outcome = twenty48
                .write(flash.clone(), self.twenty48.game, path)
                .map(|()| self.twenty48 = twenty48);
        }
        if let Some(path) = self.flash_path.as_ref().filter(|_| flash != self.flash) {
            outcome = outcome.and(file::write(path, &flash).map(|()| self.flash = flash.clone()));
        }
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if let (Err(error), false) = (outcome, was_failing) {
            say(format_args!("your work is not being saved: {error:#}"));
        }
        flash == self.flash && !self.is_failing
    }
}

pub(super) fn flash(app: &App<'_>, panel: Panel) -> Flash {
    Flash::of(app, memory(panel, screens::save_bytes))
}
