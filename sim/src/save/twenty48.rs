//! `simulator.json`: the game of 2048 that follows the player from one display to the next.
//!
//! Each window's own save has its game too. That gives way to the shared one, which is normally the
//! same game played on. But two windows that are open at once play two games, so a write that
//! replaces another window's game lists it as displaced, and that window then keeps its own.

use std::path::{Path, PathBuf};

use pocketgrid_core::screens::{App, Platform};
use pocketgrid_core::twenty48::Game;
use serde::{Deserialize, Serialize};

use super::{Flash, Found, file, take_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Twenty48 {
    pub best: u64,
    pub game: Game,
}

#[derive(Serialize, Deserialize)]
struct Shared {
    #[serde(flatten)]
    latest: Twenty48,
    /// The save that it came from, which also has the earlier games and whether autoplay moved.
    flash: Option<Flash>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    displaced: Vec<Game>,
}

impl Twenty48 {
    pub(crate) fn of(app: &App<'_, impl Platform>) -> Self {
        let (best, game) = (app.best(), *app.game());
        Self { best, game }
    }

    /// Gives the shared game to an app that has resumed its own save. Returns the path to
    /// [`write`](Self::write) to, if that may be done.
    pub(crate) fn resume(
        app: &mut App<'_, impl Platform>,
        data: &Path,
        problems: &mut Vec<String>,
    ) -> Option<PathBuf> {
        let (own, path) = (Self::of(app), data.join("simulator.json"));
        take_up(path, "the 2048 game", problems, |shared: Shared| {
            let Self { best, mut game } = shared.latest;
            let mut found = Found::Content(());
            if shared.displaced.contains(&own.game) {
                game = own.game;
            } else if let Some(flash) = shared.flash.filter(|_| game != own.game) {
                found = Flash::judge(app.resume_2048(&flash.bytes))?;
            }
            app.restore(game, best.max(own.best));
            Ok(found)
        })
    }

    /// `before` is the game as this window last resumed or wrote it.
    pub(crate) fn write(mut self, flash: Flash, before: Game, path: &Path) -> anyhow::Result<()> {
        let mut displaced = Vec::new();
        if let Found::Content(shared) = file::read::<Shared>(path)? {
            self.best = self.best.max(shared.latest.best);
            displaced = shared.displaced;
            displaced.push(shared.latest.game);
            displaced.retain(|&game| game != before && game != self.game);
        }
        let (latest, flash) = (self, Some(flash));
        file::write(
            path,
            Shared {
                latest,
                flash,
                displaced,
            },
        )
    }
}
