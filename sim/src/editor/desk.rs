//! What is being worked on: the core's app, and the files that its fields belong to.

use std::path::Path;

use embedded_graphics::geometry::Size;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::screens::desktop::Desktop;
use pocketgrid_core::world::World;

use super::document::{self, Document, Documents};
use crate::args::Args;

/// The search behind one move of autoplay.
const AUTOPLAY_NODES: u32 = 200_000;

pub(crate) struct Desk {
    pub app: Desktop,
    pub documents: Documents,
}

impl Desk {
    pub(crate) fn new(size: Size, seed: u64) -> Self {
        let mut app = Desktop::on_heap(size, seed);
        app.set_autoplay_nodes(AUTOPLAY_NODES);
        let documents = Documents::default();
        Self { app, documents }
    }

    /// Opens the game and the `--pattern` that the command line names, and gives any warnings.
    pub(crate) fn start(&mut self, args: &Args) -> anyhow::Result<Vec<String>> {
        let mut warnings = Vec::new();
        if let Some(path) = &args.pattern {
            let opened = args.read_pattern(path)?;
            warnings = document::warnings(&opened);
            self.open(opened.world, path);
            self.app.edit(|sandbox| sandbox.set_running(true));
        }
        if let Some(screen) = args.screen() {
            self.app.open(screen);
        }
        Ok(warnings)
    }

    /// Shows a world that was read from `path` in its game, paused.
    pub(crate) fn open(&mut self, world: World, path: &Path) {
        let lattice = world.rule().lattice();
        self.app.replace(lattice, |sandbox| sandbox.load(world));
        self.app.open(document::game(lattice).0);
        let document = Document::new(path, self.app.sandbox(lattice));
        self.documents.set(lattice, document);
    }

    /// The file of the field that a game has now. A new field has none.
    pub(crate) fn document(&self, lattice: Lattice) -> Option<&Document> {
        let lineage = self.app.sandbox(lattice).lineage();
        (self.documents.get(lattice)).filter(|document| document.lineage == lineage)
    }
}
