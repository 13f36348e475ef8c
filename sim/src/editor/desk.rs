//! What is being worked on: the core's app, and the files that its fields belong to.

use std::path::{Path, PathBuf};

use anyhow::Context;
use embedded_graphics::geometry::Size;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::screens::{self, App};
use pocketgrid_core::world::World;

use super::document::{self, Documents};
use super::replaced;
use crate::args::Args;

/// The search behind one move of autoplay.
const AUTOPLAY_NODES: u32 = 200_000;

pub(crate) struct Desk {
    pub app: App<'static>,
    pub documents: Documents,
    /// Where to keep the drawings that files replace, if anywhere.
    pub replaced_folder: Option<PathBuf>,
}

impl Desk {
    pub(crate) fn new(size: Size, seed: u64) -> anyhow::Result<Self> {
        let mut app = App::new(vec![0; screens::words(size)].leak(), size, seed)?;
        app.use_heap();
        app.set_autoplay_nodes(AUTOPLAY_NODES);
        Ok(Self {
            app,
            documents: Documents::default(),
            replaced_folder: None,
        })
    }

    /// Opens the game and the `--pattern` that the command line names, and gives any warnings.
    pub(crate) fn start(&mut self, args: &Args) -> anyhow::Result<Vec<String>> {
        let mut warnings = Vec::new();
        if let Some(path) = &args.pattern {
            let opened = args.read_pattern(path)?;
            warnings = document::warnings(&opened);
            let failure = self.open(opened.world, path).err();
            warnings.extend(failure.map(|error| format!("{error:#}")));
            self.app.edit(|sandbox| sandbox.set_running(true));
        }
        if let Some(screen) = args.screen() {
            self.app.open(screen);
        }
        Ok(warnings)
    }

    /// Shows a world that was read from `path` in its game, paused. Gives the path of a copy of
    /// the drawing that was there, if there was one.
    ///
    /// # Errors
    ///
    /// If that copy could not be written. The world is shown all the same.
    pub(crate) fn open(&mut self, world: World, path: &Path) -> anyhow::Result<Option<PathBuf>> {
        let lattice = world.rule().lattice();
        let drawing = self.unsaved_drawing(lattice);
        self.app.open_world(world);
        let edits = self.app.sandbox(lattice).edits();
        self.documents.set(lattice, path, Some(edits));
        let copy = (self.replaced_folder.as_ref().zip(drawing))
            .map(|(folder, drawing)| replaced::keep(folder, &drawing));
        copy.transpose()
            .context("cannot keep a copy of what was here")
    }

    /// The field as it was last edited, unless it is a soup, empty, or in a file of the user's.
    fn unsaved_drawing(&mut self, lattice: Lattice) -> Option<World> {
        let (sandbox, file) = (self.app.sandbox(lattice), self.documents.get(lattice));
        if sandbox.is_soup() || file.is_some_and(|file| !file.is_edited(sandbox)) {
            return None;
        }
        let drawing = match sandbox.can_step_back() {
            true => self.app.run_start(lattice)?,
            false => sandbox.to_world(),
        };
        (!drawing.is_empty()).then_some(drawing)
    }
}
