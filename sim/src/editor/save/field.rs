//! What a field's file holds.

use std::path::Path;

use pocketgrid_core::life::Lattice;
use pocketgrid_core::world::{Format, Options, World};
use serde::{Deserialize, Serialize};

use crate::editor::desk::Desk;
use crate::save::{Found, file};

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
    pub(super) fn of(desk: &mut Desk, lattice: Lattice) -> Self {
        let start = desk.app.run_start(lattice);
        let (sandbox, document) = (desk.app.sandbox(lattice), desk.documents.get(lattice));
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
    pub(super) fn resume(self, desk: &mut Desk, lattice: Lattice) -> Found<()> {
        let open = |text: String| World::open(text.as_bytes(), &Options::default());
        let field = match self.convert(|text| open(text).map(|opened| opened.world)) {
            Ok(field) if field.world.rule().lattice() == lattice => field,
            Ok(_) => return Found::Damaged("its rule is the other game's".into()),
            Err(error) => return Found::Damaged(error.to_string()),
        };
        let start = field.start.map(|start| (start, field.can_step_back));
        (desk.app).resume_world(field.world, start, field.is_soup);
        if let Some(path) = field.file {
            let saved_at = (!field.is_edited).then(|| desk.app.sandbox(lattice).edits());
            desk.documents.set(lattice, path.as_ref(), saved_at);
        }
        Found::Content(())
    }
}
