//! The file that a field came from or went to, and opening one.

use std::path::{Path, PathBuf};

use pocketgrid_core::life::Lattice;
use pocketgrid_core::sandbox::Sandbox;
use pocketgrid_core::screens::Screen;
use pocketgrid_core::world::Opened;

/// The games that have a field, in the order of [`Documents`].
pub(crate) const LATTICES: [Lattice; 2] = [Lattice::Square, Lattice::Triangle];

/// The screen of the game on `lattice`, and its name.
pub(crate) const fn game(lattice: Lattice) -> (Screen, &'static str) {
    match lattice {
        Lattice::Square => (Screen::Life, "Life"),
        Lattice::Triangle => (Screen::Trilife, "Trilife"),
    }
}

pub(crate) fn warnings(opened: &Opened) -> Vec<String> {
    opened.warnings.iter().map(ToString::to_string).collect()
}

/// A path's last part, to show.
pub(crate) fn name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Document {
    pub path: PathBuf,
    /// The sandbox's count of edits when it last matched the file, if it has in this run.
    pub saved_at: Option<u32>,
}

impl Document {
    pub(crate) fn is_edited(&self, sandbox: &Sandbox<'_>) -> bool {
        self.saved_at != Some(sandbox.edits())
    }
}

/// Each game's file, if it has one.
#[derive(Debug, Default)]
pub(crate) struct Documents([Option<Document>; 2]);

impl Documents {
    pub(crate) fn get(&self, lattice: Lattice) -> Option<&Document> {
        self.0[usize::from(lattice == Lattice::Triangle)].as_ref()
    }

    /// Standard input is no file, and a relative path would mean another in the next run.
    pub(crate) fn set(&mut self, lattice: Lattice, path: &Path, saved_at: Option<u32>) {
        let path = std::path::absolute(path).ok().filter(|_| path != "-");
        self.0[usize::from(lattice == Lattice::Triangle)] =
            path.map(|path| Document { path, saved_at });
    }
}
