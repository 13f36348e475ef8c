//! A field and its history on disk.
//!
//! `life-history.json` has the sandbox's index and names a folder, which has a file for each part.
//! A history that starts afresh takes a new folder, so the parts of a damaged one stay as they are.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pocketgrid_core::life::Lattice;
use pocketgrid_core::sandbox::heap::{Drawing, RestoreError, Save};
use pocketgrid_io::files;
use serde::{Deserialize, Serialize};

use super::migration::OldField;
use crate::editor::desk::Desk;
use crate::editor::document::{self, Document};
use crate::editor::replaced;
use crate::save::{Found, file, take_up};

#[derive(Serialize, Deserialize)]
struct Stored {
    index: Vec<u8>,
    /// The number in the name of the parts' folder.
    folder: u32,
    file: Option<String>,
    /// Of the world that belongs to that file.
    lineage: u64,
    /// Whether it was changed after it came from that file or went to it.
    is_edited: bool,
}

/// All that there is to write of a game, taken while it stood still.
pub(super) struct Changes {
    save: Save,
    drawings: Vec<Drawing>,
    document: Option<(Document, bool)>,
}

impl Changes {
    pub(super) fn take(desk: &mut Desk, lattice: Lattice) -> Self {
        let sandbox = desk.app.sandbox_mut(lattice);
        let document = desk.documents.get(lattice);
        Self {
            save: sandbox.save(),
            drawings: sandbox.take_drawings(),
            document: document.map(|it| (it.clone(), it.is_edited(sandbox))),
        }
    }
}

/// One game's files.
pub(super) struct FieldFiles {
    /// The window's folder, and in it the game's name.
    stem: PathBuf,
    /// The index, unless that may hold work which this release cannot read.
    path: Option<PathBuf>,
    folder: u32,
    /// The parts that are known to be on disk.
    parts: BTreeSet<u64>,
    /// A file of version 0.1, which goes once its field has been written anew.
    migrated: Option<PathBuf>,
    shelf: PathBuf,
    /// Drawings that are not on the shelf yet.
    waiting: VecDeque<Drawing>,
}

impl FieldFiles {
    /// Puts back a game's field from the window's folder `own`.
    pub(super) fn resume(
        (data, own): (&Path, &Path),
        lattice: Lattice,
        desk: &mut Desk,
        problems: &mut Vec<String>,
    ) -> Self {
        let (_, game) = document::game(lattice);
        let mut files = Self {
            stem: own.join(game.to_lowercase()),
            path: None,
            folder: 0,
            parts: BTreeSet::new(),
            migrated: None,
            shelf: data.join("replaced"),
            waiting: VecDeque::new(),
        };
        while files.beside(&format!("-{}", files.folder)).exists() {
            files.folder += 1;
        }
        let (path, old) = (files.beside("-history.json"), files.beside(".json"));
        let what = format!("{game}'s field");
        files.path = if path.exists() || !old.exists() {
            take_up(path, &what, problems, |it| files.restore(it, lattice, desk))
        } else {
            let migrate = |field: OldField| Ok(field.resume(desk, lattice));
            files.migrated = take_up(old, &what, problems, migrate);
            files.migrated.as_ref().and(Some(path))
        };
        files
    }

    fn beside(&self, ending: &str) -> PathBuf {
        let mut path = self.stem.clone().into_os_string();
        path.push(ending);
        path.into()
    }

    fn part(&self, folder: u32, id: u64) -> PathBuf {
        self.beside(&format!("-{folder}")).join(id.to_string())
    }

    fn restore(
        &mut self,
        stored: Stored,
        lattice: Lattice,
        desk: &mut Desk,
    ) -> anyhow::Result<Found<()>> {
        let mut parts = BTreeSet::new();
        let read = |id| {
            fs::read(self.part(stored.folder, id))
                .ok()
                .inspect(|_| _ = parts.insert(id))
        };
        match desk
            .app
            .replace(lattice, |it| it.restore(&stored.index, read))
        {
            Ok(()) => (self.folder, self.parts) = (stored.folder, parts),
            Err(error @ RestoreError::Newer) => bail!(error),
            Err(error) => return Ok(Found::Damaged(error.to_string())),
        }
        let document = stored.file.map(|path| Document {
            path: path.into(),
            saved_at: (!stored.is_edited).then(|| desk.app.sandbox(lattice).edits()),
            lineage: stored.lineage,
        });
        desk.documents.set(lattice, document);
        Ok(Found::Content(()))
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A crash at any point leaves the last history or this one, and no drawing in neither.
    pub(super) fn write(&mut self, changes: Changes) -> anyhow::Result<()> {
        self.waiting.extend(changes.drawings);
        while let Some(drawing) = self.waiting.front() {
            let folder = match drawing.is_slip {
                true => self.shelf.join("undone"),
                false => self.shelf.clone(),
            };
            replaced::keep(&folder, &drawing.world)
                .with_context(|| format!("cannot keep a drawing in {}", folder.display()))?;
            self.waiting.pop_front();
        }
        let Some(path) = &self.path else {
            return Ok(());
        };
        let Save { index, parts, .. } = changes.save;
        for part in &parts {
            let path = self.part(self.folder, part.id());
            if !(self.parts.contains(&part.id()) && path.exists()) {
                let bytes = part
                    .to_bytes()
                    .context("there is no memory to write the field")?;
                // The window's folder is not made again: another window may have it by now.
                let _ = fs::create_dir(path.with_file_name(""));
                files::replace(&path, |out| out.write_all(&bytes))
                    .with_context(|| format!("cannot write {}", path.display()))?;
                self.parts.insert(part.id());
            }
        }
        let document = changes.document.as_ref();
        let stored = Stored {
            index,
            folder: self.folder,
            file: document.map(|(it, _)| it.path.to_string_lossy().into_owned()),
            lineage: document.map_or(0, |(it, _)| it.lineage),
            is_edited: document.is_some_and(|&(_, is_edited)| is_edited),
        };
        file::write(path, stored)?;

        let named: BTreeSet<u64> = parts.iter().map(|part| part.id()).collect();
        let unused = self
            .parts
            .difference(&named)
            .map(|&id| self.part(self.folder, id));
        // A file that stays only takes room.
        unused
            .chain(self.migrated.clone())
            .for_each(|path| _ = fs::remove_file(path));
        (self.parts, self.migrated) = (named, None);
        Ok(())
    }
}
