//! The app on the heap, for a desktop's window: any size, the plane, a selection and a paste.
//!
//! ```
//! use embedded_graphics::prelude::*;
//! use pocketgrid_core::life::Lattice;
//! use pocketgrid_core::screens::{Screen, desktop::Desktop};
//!
//! let mut app = Desktop::on_heap(Size::new(960, 640), 42);
//! app.resize(Size::new(1920, 1280), 2);
//! app.open(Screen::Life);
//!
//! app.edit(|sandbox| sandbox.go_to(5000));
//! while app.update(0).is_some() {}
//! assert_eq!(app.sandbox(Lattice::Square).tick(), 5000);
//! ```

mod camera;
mod editor;
mod platform;
pub mod surface;
mod visible;

use embedded_graphics::prelude::*;

use super::damage::Damage;
use super::layout::Layout;
use super::life::LifeScreen;
use super::{App, Screen};
use crate::Rng;
use crate::grid::Area;
use crate::life::Lattice;
use crate::sandbox::heap::{Clip, Heap};
use crate::sandbox::{Error, Sandbox};

/// An [`App`] whose patterns open on the plane, whose speeds go up to 2^40 ticks a frame, and whose
/// history is long.
pub type Desktop = App<'static, Heap>;

/// A method that names no lattice acts on the open game of Life or Trilife, and does nothing on
/// another screen.
impl Desktop {
    /// Opens on the menu, with soups that fill a window of this size.
    pub fn on_heap(window: Size, seed: u64) -> Self {
        let (layout, mut rng) = (Layout::new(window), Rng::new(seed));
        let [life, trilife] = [Lattice::Square, Lattice::Triangle].map(|lattice| {
            let mut game = LifeScreen::new(Sandbox::new(lattice, rng.next_u64()), layout);
            game.sandbox.forget_history();
            game
        });
        Self::with_games(life, trilife, Damage::on_heap(&layout), seed)
    }

    /// Lays everything out for a window of `size` pixels, up to 8192 each way, with 1 to 3 pixels to
    /// a point. No world changes.
    pub fn resize(&mut self, size: Size, density: u32) {
        let (layout, screens) = (Layout::dense(size, density), &mut self.screens);
        self.damage = Damage::on_heap(&layout);
        (screens.layout, screens.solo.layout, screens.shared.layout) = (layout, layout, layout);
        screens.life.resize(layout);
        screens.trilife.resize(layout);
        if let Some((game, mut options)) = screens.game().zip(screens.options) {
            options.scroll(game, &layout);
            screens.options = Some(options);
        }
    }

    /// The lattice of the open game, if that is Life or Trilife.
    pub fn lattice(&self) -> Option<Lattice> {
        match self.screens.open {
            Screen::Life => Some(Lattice::Square),
            Screen::Trilife => Some(Lattice::Triangle),
            _ => None,
        }
    }

    /// Whether the options lie over the open game.
    pub fn shows_options(&self) -> bool {
        self.screens.options.is_some()
    }

    /// The sandbox of Life or of Trilife.
    pub fn sandbox(&self, lattice: Lattice) -> &Sandbox<Heap> {
        match lattice {
            Lattice::Square => &self.screens.life.sandbox,
            Lattice::Triangle => &self.screens.trilife.sandbox,
        }
    }

    /// The same, to save it. [`edit`](Self::edit) and [`replace`](Self::replace) are for changes.
    pub fn sandbox_mut(&mut self, lattice: Lattice) -> &mut Sandbox<Heap> {
        &mut self.screens.life_screen(lattice).0.sandbox
    }

    /// Lets `replace` put another world of this lattice in a game's sandbox, and brings all of that
    /// into view. The screen that is open stays.
    pub fn replace<R>(
        &mut self,
        lattice: Lattice,
        replace: impl FnOnce(&mut Sandbox<Heap>) -> R,
    ) -> R {
        let (game, _) = self.screens.life_screen(lattice);
        let result = replace(&mut game.sandbox);
        game.opened();
        result
    }

    /// Lets `change` work on the sandbox, and keeps the result in view.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Sandbox<Heap>) -> R) -> Option<R> {
        Some(self.command()?.edit(change))
    }

    /// Takes back the last step, in 2048 too, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        if self.screens.open == Screen::Twenty48 {
            return self.screens.solo.undo();
        }
        self.edit(Sandbox::undo) == Some(true)
    }

    /// Does again what was last undone, and says whether there was anything.
    pub fn redo(&mut self) -> bool {
        self.edit(Sandbox::redo) == Some(true)
    }

    /// Brings the whole field into view, or on the plane all live cells.
    pub fn fit(&mut self) {
        self.command().map(LifeScreen::fit);
    }

    /// Zooms in on the middle of the view by `steps`, or out.
    pub fn zoom(&mut self, steps: i32) {
        if let Some(game) = self.command() {
            game.zoom(steps.clamp(-64, 64));
        }
    }

    /// The selected rectangle.
    pub fn selection(&self) -> Option<Area> {
        match self.lattice()? {
            Lattice::Square => self.screens.life.editor.selection,
            Lattice::Triangle => self.screens.trilife.editor.selection,
        }
    }

    /// Selects the box around the live cells.
    pub fn select_all(&mut self) {
        self.command().map(LifeScreen::select_all);
    }

    /// Drops the selection or the floating clip, and says whether there was either.
    pub fn deselect(&mut self) -> bool {
        self.open_game().is_some_and(LifeScreen::deselect)
    }

    /// The selected cells, or else all.
    pub fn copy(&mut self) -> Option<Result<Clip, Error>> {
        let area = self.selection().unwrap_or(Area::ALL);
        Some(self.sandbox(self.lattice()?).copy(area))
    }

    /// Kills the selected cells, and says whether there was a selection.
    pub fn erase_selection(&mut self) -> bool {
        self.command().is_some_and(LifeScreen::erase_selection)
    }

    /// Starts a paste. The clip follows the pointer or the directions; a press or A places it, and
    /// B drops it.
    ///
    /// # Errors
    ///
    /// If the clip is of the other lattice, or larger than the field.
    pub fn float(&mut self, clip: Clip) -> Result<(), Error> {
        self.command().map_or(Ok(()), |game| game.float(clip))
    }

    /// The clip that is about to be placed, to turn or flip it.
    pub fn floating(&mut self) -> Option<&mut Clip> {
        self.open_game()?.editor.floating.as_mut()
    }

    fn open_game(&mut self) -> Option<&mut LifeScreen<Heap>> {
        Some(self.screens.life_screen(self.lattice()?).0)
    }

    /// The open game, with its options closed so that the result of a command can be seen.
    fn command(&mut self) -> Option<&mut LifeScreen<Heap>> {
        self.lattice()?;
        self.screens.options = None;
        self.open_game()
    }
}

impl Layout {
    /// A window with up to three pixels to a point, and up to twice [`MAX_SIDE`](Self::MAX_SIDE).
    fn dense(display: Size, density: u32) -> Self {
        let display = display.component_min(Size::new_equal(2 * Self::MAX_SIDE));
        // The two smallest classes are drawn to the pixel, and cannot be scaled.
        let room = (display.width / 240).min(display.height / 200);
        let density = density.min(room).clamp(1, 3);
        let layout = Self::new(display / density);
        Self {
            width: layout.width.max(display.width as i32),
            height: layout.height.max(display.height as i32),
            density: density as u8,
            ..layout
        }
    }
}
