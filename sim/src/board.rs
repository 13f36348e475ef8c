//! The simulated board: the core's app, set up from the command line, and its link.

use std::path::Path;

use anyhow::{Context, bail};
use embedded_graphics::geometry::Size;
use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::life::{self, Edges, Lattice, Life, Rule};
use pocketgrid_core::link::Client;
use pocketgrid_core::pattern::{Boundary, MAX_CELLS, Position, within_limit};
use pocketgrid_core::screens::{self, App, Screen};
use pocketgrid_io::files;

use crate::args::{Args, Game, Model};
use crate::cable::Cable;
use crate::script::{Cue, Script};

/// The search behind one move of autoplay on the desktop display; the others keep a board's.
const DESKTOP_NODES: u32 = 200_000;
/// The fewest and the most cells left free on each side of a pattern.
const MARGIN: (u32, u32) = (16, 256);

pub struct Board {
    pub app: App<'static>,
    cable: Option<Cable>,
    script: Option<Script>,
}

impl Board {
    pub fn new(args: &Args) -> anyhow::Result<Self> {
        let seed = match args.seed {
            Some(seed) => seed,
            None => getrandom::u64().map_err(anyhow::Error::msg)?,
        };
        let size = args.display.size();
        let mut app = App::new(vec![0; screens::words(size)].leak(), size, seed)?;
        if args.display == Model::Desktop {
            app.set_autoplay_nodes(DESKTOP_NODES);
        }
        if let Some(path) = &args.pattern {
            load(&mut app, path, args)?;
        }
        match args.game {
            None | Some(Game::Twenty48) if args.join.is_some() => app.open(Screen::Room),
            Some(game) => app.open(game.into()),
            None => {}
        }
        Ok(Self {
            app,
            cable: args.join.clone().map(Cable::new).transpose()?,
            script: Some(args.keys.clone().unwrap_or_default()),
        })
    }

    /// The link's client, under `--join`.
    pub fn client(&self) -> Option<&Client> {
        self.cable.as_ref().map(|cable| &cable.client)
    }

    /// Whether `--keys` have all been played, and their effects shown.
    pub fn is_script_done(&self) -> bool {
        self.script.is_none()
    }

    /// Whether the room has yet to show itself, or to answer a key.
    pub fn awaits_room(&self) -> bool {
        self.client()
            .filter(|_| self.app.screen() == Screen::Room)
            .is_some_and(|client| client.room().is_none() || client.unacknowledged() > 0)
    }

    /// Does what is due, and says when more will be. The link needs calling often, whatever it says.
    pub fn update(&mut self, now: u64) -> Option<u64> {
        if let Some(cable) = &mut self.cable {
            cable.receive(now);
            self.app.sync(&mut cable.client, now);
            cable.transmit(now);
        }
        let wake = self.app.update(now);
        let cue = self.play_script(now);
        wake.into_iter().chain(cue).min()
    }

    fn play_script(&mut self, now: u64) -> Option<u64> {
        if self.awaits_room() {
            return None;
        }
        match self.script.as_mut()?.cue(now, self.app.is_animating()) {
            Cue::Press(button) => self.app.press(button, now),
            Cue::Until(then) => return Some(then),
            Cue::Done => self.script = None,
        }
        Some(now)
    }
}

/// Opens a pattern file on a field that is large enough for it.
fn load(app: &mut App<'static>, path: &Path, args: &Args) -> anyhow::Result<()> {
    let pattern = files::open(path)?;
    let path = path.display();
    let rule = pattern.rule().unwrap_or(match args.game {
        Some(Game::Trilife) => Rule::TRILIFE,
        _ => Rule::LIFE,
    });
    match (args.game, rule.lattice()) {
        (Some(Game::Life), Lattice::Triangle) => bail!("{path} is a Trilife pattern ({rule})"),
        (Some(Game::Trilife), Lattice::Square) => bail!("{path} is a Life pattern ({rule})"),
        _ => {}
    }
    let (size, edges) = match pattern.boundary() {
        Some(Boundary { width, height, .. }) if !within_limit(width, height) => {
            bail!(
                "{path}: its rule asks for {width}x{height} cells; \
                 the limit is {MAX_CELLS} cells, and {MAX_SIDE} a side"
            )
        }
        Some(boundary) => (Size::new(boundary.width, boundary.height), boundary.edges),
        // On a torus, a gun's gliders would come round and wreck it.
        None => {
            let needed = room_for(Size::new(pattern.width(), pattern.height()));
            (
                needed.component_max(app.field_size(rule.lattice())),
                Edges::Dead,
            )
        }
    };
    // Soups that follow the pattern use its storage, and must be able to fill the display.
    let words = life::words(size.width, size.height).max(screens::words(args.display.size()));
    let storage = vec![0; words].leak();
    let mut field = Life::new(storage, size.width, size.height, rule, edges)
        .with_context(|| path.to_string())?;
    pattern
        .place(&mut field, Position::Centre)
        .with_context(|| path.to_string())?;
    app.load(field);
    Ok(())
}

/// A field in which a pattern of this size has room to grow. Its sides are even, so that it can be
/// made a torus of triangles.
fn room_for(pattern: Size) -> Size {
    let margin = (pattern.width.max(pattern.height) / 4).clamp(MARGIN.0, MARGIN.1);
    let side = |side: u32| (side + 2 * margin).next_multiple_of(2).min(MAX_SIDE);
    Size::new(side(pattern.width), side(pattern.height))
}
