//! `simulator.json`: the game of 2048 that follows the player from one display to the next.
//!
//! Each window's own save has its game too. That gives way to the shared one, which is normally the
//! same game played on. But two windows that are open at once play two games, so a write that
//! replaces another window's game lists it as displaced, and that window then keeps its own.

use std::path::{Path, PathBuf};

use pocketgrid_core::twenty48::Game;
use serde::{Deserialize, Serialize};

use super::{Found, file, take_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Twenty48 {
    pub best: u64,
    pub game: Game,
}

#[derive(Serialize, Deserialize)]
struct Shared {
    #[serde(flatten)]
    latest: Twenty48,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    displaced: Vec<Game>,
}

impl Twenty48 {
    /// Given what a window's own save had, calls `restore` if it should play something else.
    /// Returns the path to [`write`](Self::write) to, if that may be done.
    pub(crate) fn resume(
        self,
        data: &Path,
        problems: &mut Vec<String>,
        restore: impl FnOnce(Game, u64),
    ) -> Option<PathBuf> {
        let path = data.join("simulator.json");
        take_up(
            path,
            "the 2048 game",
            problems,
            |Shared { latest, displaced }| {
                let is_displaced = displaced.contains(&self.game);
                let game = if is_displaced { self.game } else { latest.game };
                if game != self.game || latest.best > self.best {
                    restore(game, latest.best.max(self.best));
                }
                Ok(Found::Content(()))
            },
        )
    }

    /// `before` is the game as this window last resumed or wrote it.
    pub(crate) fn write_after(mut self, before: Game, path: &Path) -> anyhow::Result<()> {
        let mut displaced = Vec::new();
        if let Found::Content(shared) = file::read::<Shared>(path)? {
            self.best = self.best.max(shared.latest.best);
            displaced = shared.displaced;
            displaced.push(shared.latest.game);
            displaced.retain(|&game| game != before && game != self.game);
        }
        file::write(
            path,
            Shared {
                latest: self,
                displaced,
            },
        )
    }

    pub(crate) fn write(self, path: &Path) -> anyhow::Result<()> {
        match file::read::<Shared>(path)? {
            Found::Content(shared) => self.write_after(shared.latest.game, path),
            _ => self.write_after(self.game, path),
        }
    }
}
