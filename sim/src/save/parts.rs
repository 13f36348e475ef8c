//! What each of the save's files holds.

use std::path::Path;

use anyhow::bail;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::screens::{self, App, ResumeError};
use pocketgrid_core::twenty48::Game;
use pocketgrid_core::world::{Format, Options, World};
use serde::{Deserialize, Serialize};

use super::file::{self, Found};
use crate::board::Board;
use crate::display::Display;

/// `simulator.json`, which all windows share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Twenty48 {
    pub best: u64,
    pub game: Game,
}

impl Twenty48 {
    pub(super) fn of(app: &App<'_>) -> Self {
        Self {
            best: app.best(),
            game: *app.game(),
        }
    }

    pub(super) fn write(mut self, path: &Path) -> anyhow::Result<()> {
        // Another window may have set a record meanwhile.
        if let Found::Content(Self { best, .. }) = file::read(path)? {
            self.best = self.best.max(best);
        }
        file::write(path, self)
    }
}

/// `app.json`: what a board keeps in its flash. That is the settings and, on a board's display,
/// the fields too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Flash {
    bytes: Vec<u8>,
}

impl Flash {
    pub(super) fn of(app: &App<'_>, display: Display) -> Self {
        let mut bytes = vec![0; screens::save_bytes(display.size())];
        let length = app.save(&mut bytes);
        bytes.truncate(length.expect("`save_bytes` is the longest save"));
        Self { bytes }
    }

    pub(super) fn resume(self, app: &mut App<'_>) -> anyhow::Result<Found<()>> {
        Ok(match app.resume(&self.bytes) {
            Ok(()) => Found::Content(()),
            Err(ResumeError::Newer) => bail!("the saved settings are from a newer release"),
            Err(error) => Found::Damaged(error.to_string()),
        })
    }
}

/// `life.json` and `trilife.json`, with each world as the text of a pattern file.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Field<W = String> {
    world: W,
    /// Where Reset goes.
    start: Option<W>,
    /// Whether only ticks lie between the start and the world.
    #[serde(default)]
    can_step_back: bool,
    is_soup: bool,
    file: Option<String>,
    /// Whether it was changed after it came from that file or went to it.
    is_edited: bool,
}

impl<W> Field<W> {
    fn convert<V, E>(self, each: impl Fn(W) -> Result<V, E>) -> Result<Field<V>, E> {
        Ok(Field {
            world: each(self.world)?,
            start: self.start.map(each).transpose()?,
            can_step_back: self.can_step_back,
            is_soup: self.is_soup,
            file: self.file,
            is_edited: self.is_edited,
        })
    }
}

impl Field<World> {
    pub(super) fn of(board: &mut Board, lattice: Lattice) -> Self {
        let start = board.app.run_start(lattice);
        let (sandbox, document) = (board.app.sandbox(lattice), board.documents.get(lattice));
        Self {
            world: sandbox.to_world(),
            start,
            can_step_back: sandbox.can_step_back(),
            is_soup: sandbox.is_soup(),
            file: document.map(|document| document.path.to_string_lossy().into_owned()),
            is_edited: document.is_some_and(|document| document.is_edited(sandbox)),
        }
    }

    pub(super) fn write(self, path: &Path) -> anyhow::Result<()> {
        let text = |world: World| {
            // RLE grows with the cells, which on the plane may be too many to list.
            let format = world.boundary().map_or(Format::Macrocell, |_| Format::Rle);
            world.save(format).map(|saved| saved.to_string())
        };
        file::write(path, self.convert(text)?)
    }
}

impl Field {
    pub(super) fn resume(self, board: &mut Board, lattice: Lattice) -> Found<()> {
        let open = |text: String| World::open(text.as_bytes(), &Options::default());
        let field = match self.convert(|text| open(text).map(|opened| opened.world)) {
            Ok(field) if field.world.rule().lattice() == lattice => field,
            Ok(_) => return Found::Damaged("its rule is the other game's".into()),
            Err(error) => return Found::Damaged(error.to_string()),
        };
        let start = field.start.map(|start| (start, field.can_step_back));
        (board.app).resume_world(field.world, start, field.is_soup);
        if let Some(path) = field.file {
            let saved_at = (!field.is_edited).then(|| board.app.sandbox(lattice).edits());
            board.documents.set(lattice, path.as_ref(), saved_at);
        }
        Found::Content(())
    }
}
