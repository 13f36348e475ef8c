//! The simulated board: the core's app, set up from the command line, and its link.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pocketgrid_core::life::{AnyRule, Lattice};
use pocketgrid_core::link::Client;
use pocketgrid_core::screens::{self, App, Screen};
use pocketgrid_core::world::{Opened, Options, World};
use pocketgrid_io::files;

use crate::args::{Args, Start};
use crate::document::{self, Documents};
use crate::link::Link;
use crate::replaced;
use crate::script::{Cue, Script};

/// The search behind one move of autoplay, but on a board's display.
const DESKTOP_NODES: u32 = 200_000;

pub(crate) struct Board {
    pub app: App<'static>,
    pub documents: Documents,
    /// Where to keep the drawings that files replace, if anywhere.
    pub replaced_folder: Option<PathBuf>,
    link: Option<Link>,
    script: Option<Script>,
}

impl Board {
    pub(crate) fn new(args: &Args) -> anyhow::Result<Self> {
        let seed = match args.seed {
            Some(seed) => seed,
            None => getrandom::u64().map_err(anyhow::Error::msg)?,
        };
        let size = args.display.size();
        let mut app = App::new(vec![0; screens::words(size)].leak(), size, seed)?;
        if !args.display.is_board() {
            app.use_heap();
            app.set_autoplay_nodes(DESKTOP_NODES);
        } else if args.display.keeps_undo() {
            app.keep_undo(vec![0; screens::undo_bytes(size)].leak());
        }
        Ok(Self {
            app,
            documents: Documents::default(),
            replaced_folder: None,
            link: args.join.clone().map(Link::new).transpose()?,
            script: Some(args.keys.clone().unwrap_or_default()),
        })
    }

    /// Opens the game and the `--pattern` that the command line names, and gives any warnings.
    pub(crate) fn start(&mut self, args: &Args) -> anyhow::Result<Vec<String>> {
        let mut warnings = Vec::new();
        if let Some(path) = &args.pattern {
            let opened = read_pattern(path, args.start.as_ref())?;
            warnings = document::warnings(&opened);
            let failure = self.open(opened.world, path).err();
            warnings.extend(failure.map(|error| format!("{error:#}")));
            self.app.edit(|sandbox| sandbox.set_running(true));
        }
        match args.start {
            None | Some(Start::Twenty48) if args.join.is_some() => self.app.open(Screen::Room),
            Some(Start::Life) => self.app.open(Screen::Life),
            Some(Start::Trilife) => self.app.open(Screen::Trilife),
            Some(Start::Twenty48) => self.app.open(Screen::Twenty48),
            Some(Start::File(_)) | None => {}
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

    /// The link's client, under `--join`.
    pub(crate) fn client(&self) -> Option<&Client> {
        self.link.as_ref().map(|link| &link.client)
    }

    /// Whether `--keys` have all been played, and their effects shown.
    pub(crate) fn is_script_done(&self) -> bool {
        self.script.is_none()
    }

    /// Whether the room has yet to show itself, or to answer a key.
    pub(crate) fn awaits_room(&self) -> bool {
        self.client()
            .filter(|_| self.app.screen() == Screen::Room)
            .is_some_and(|client| client.room().is_none() || client.unacknowledged() > 0)
    }

    /// Does what is due, and says when more will be. The link needs calling often, whatever it says.
    pub(crate) fn update(&mut self, now: u64) -> Option<u64> {
        if let Some(link) = &mut self.link {
            link.receive(now);
            self.app.sync(&mut link.client, now);
            link.transmit(now);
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

/// Reads a pattern file, which must be for the game that was asked for, if one was.
fn read_pattern(path: &Path, start: Option<&Start>) -> anyhow::Result<Opened> {
    let wanted = match start {
        Some(Start::Life) => Some(Lattice::Square),
        Some(Start::Trilife) => Some(Lattice::Triangle),
        _ => None,
    };
    let mut options = Options::default();
    options.default_rule = (wanted == Some(Lattice::Triangle)).then_some(AnyRule::TRILIFE);
    let opened = files::open_world(path, &options)?;
    let rule = opened.world.rule();
    if wanted.is_some_and(|wanted| wanted != rule.lattice()) {
        let (_, game) = document::game(rule.lattice());
        bail!("{} is a {game} pattern ({rule})", path.display());
    }
    Ok(opened)
}
