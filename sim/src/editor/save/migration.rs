//! `life.json` and `trilife.json` of version 0.1, which kept no history.

use pocketgrid_core::life::Lattice;
use pocketgrid_core::world::{Options, World};
use serde::Deserialize;

use crate::editor::desk::Desk;
use crate::editor::document::Document;
use crate::save::Found;

/// Each world is the text of a pattern file.
#[derive(Deserialize)]
pub(super) struct OldField {
    world: String,
    /// Where Reset goes.
    start: Option<String>,
    /// Whether only ticks lie between the start and the world.
    #[serde(default)]
    can_step_back: bool,
    is_soup: bool,
    file: Option<String>,
    /// Whether it was changed after it came from that file or went to it.
    is_edited: bool,
}

impl OldField {
    pub(super) fn resume(self, desk: &mut Desk, lattice: Lattice) -> Found<()> {
        let open = |text: String| match World::open(text.as_bytes(), &Options::default()) {
            Ok(opened) if opened.world.rule().lattice() == lattice => Ok(opened.world),
            Ok(_) => Err("its rule is the other game's".to_owned()),
            Err(error) => Err(error.to_string()),
        };
        let (start, world) = match (self.start.map(open).transpose(), open(self.world)) {
            (Ok(start), Ok(world)) => (start, world),
            (Err(cause), _) | (_, Err(cause)) => return Found::Damaged(cause),
        };
        desk.app.replace(lattice, |sandbox| {
            sandbox.restore_run(start, world, !self.can_step_back, self.is_soup);
        });
        let sandbox = desk.app.sandbox(lattice);
        let mut document = (self.file).and_then(|path| Document::new(path.as_ref(), sandbox));
        if let Some(document) = document.as_mut().filter(|_| self.is_edited) {
            document.saved_at = None;
        }
        desk.documents.set(lattice, document);
        Found::Content(())
    }
}
