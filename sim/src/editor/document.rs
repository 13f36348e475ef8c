//! The file that a field came from or went to, and opening one.

use std::path::{Path, PathBuf};

use pocketgrid_core::life::Lattice;
use pocketgrid_core::sandbox::{Sandbox, heap::Heap};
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
    /// Of the world that the file belongs to.
    pub lineage: u64,
}

impl Document {
    /// A file that matches `sandbox`. Standard input is no file, and a relative path would mean
    /// another in the next run.
    pub(crate) fn new(path: &Path, sandbox: &Sandbox<Heap>) -> Option<Self> {
        Some(Self {
            path: std::path::absolute(path).ok().filter(|_| path != "-")?,
            saved_at: Some(sandbox.edits()),
            lineage: sandbox.lineage(),
        })
    }

    pub(crate) fn is_edited(&self, sandbox: &Sandbox<Heap>) -> bool {
        self.saved_at != Some(sandbox.edits())
    }
}

/// The file that each game used last, if any.
#[derive(Debug, Default)]
pub(crate) struct Documents([Option<Document>; 2]);

impl Documents {
    pub(crate) fn get(&self, lattice: Lattice) -> Option<&Document> {
        self.0[usize::from(lattice == Lattice::Triangle)].as_ref()
    }

    pub(crate) fn set(&mut self, lattice: Lattice, document: Option<Document>) {
        self.0[usize::from(lattice == Lattice::Triangle)] = document;
    }
}
