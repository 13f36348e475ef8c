//! What a window adds: any size, the heap, and a keyboard's commands.

use embedded_graphics::prelude::*;

use super::{App, Screen};
use crate::life::Lattice;
use crate::plane::Area;
use crate::sandbox::{Clip, Error, Sandbox};
use crate::screens::damage::Damage;
use crate::screens::layout::Layout;
use crate::screens::life::LifeScreen;
use crate::world::World;

/// For `pocketgrid-sim` alone: any release may change these. A method that names no lattice acts
/// on the open game of Life or Trilife, and does nothing on another screen.
#[doc(hidden)]
impl<'a> App<'a> {
    /// Moves both games to the heap. Patterns then open on the plane, speeds go up to 2^40 ticks a
    /// frame, and the history is long.
    pub fn use_heap(&mut self) {
        self.screens.life.sandbox.use_heap();
        self.screens.trilife.sandbox.use_heap();
    }

    /// Moves to the heap, and lays everything out for a window of `size` pixels, up to 8192 each
    /// way, with 1 to 3 pixels to a point. No world changes.
    pub fn resize(&mut self, size: Size, density: u32) {
        self.use_heap();
        let layout = Layout::dense(size, density);
        self.damage = Damage::on_heap(&layout);
        self.screens.resize(layout);
    }

    /// The lattice of the open game, if that is Life or Trilife.
    pub fn lattice(&self) -> Option<Lattice> {
        match self.screens.open {
            Screen::Life => Some(Lattice::Square),
            Screen::Trilife => Some(Lattice::Triangle),
            _ => None,
        }
    }

    /// The sandbox of Life or of Trilife.
    pub fn sandbox(&self, lattice: Lattice) -> &Sandbox<'a> {
        match lattice {
            Lattice::Square => &self.screens.life.sandbox,
            Lattice::Triangle => &self.screens.trilife.sandbox,
        }
    }

    /// A game's [`Sandbox::run_start`], to save beside its world.
    pub fn run_start(&mut self, lattice: Lattice) -> Option<World> {
        self.screens.life_screen(lattice).0.sandbox.run_start()
    }

    /// Moves to the heap, and opens `world` in its game: paused, whole in view, as a step of undo.
    pub fn open_world(&mut self, world: World) {
        self.use_heap();
        let (game, screen) = self.screens.life_screen(world.rule().lattice());
        game.open_world(world);
        self.open(screen);
    }

    /// Moves to the heap, and puts back a saved world, with what [`Sandbox::set_run_start`] takes
    /// and whether it is a soup. The screen that is open stays.
    pub fn resume_world(&mut self, world: World, run_start: Option<(World, bool)>, is_soup: bool) {
        self.use_heap();
        let (game, _) = self.screens.life_screen(world.rule().lattice());
        game.resume_world(world, run_start, is_soup);
    }

    /// Lets `change` work on the sandbox, and keeps the result in view. A world of the other
    /// lattice belongs to [`open_world`](Self::open_world).
    ///
    /// ```
    /// use embedded_graphics::prelude::*;
    /// use pocketgrid_core::life::Lattice;
    /// use pocketgrid_core::screens::{self, App, Screen};
    ///
    /// const SIZE: Size = Size::new(128, 64);
    /// let mut storage = [0; screens::words(SIZE)];
    /// let mut app = App::new(&mut storage, SIZE, 42)?;
    /// app.resize(Size::new(1920, 1280), 2);
    /// app.open(Screen::Life);
    ///
    /// app.edit(|sandbox| sandbox.go_to(5000));
    /// while app.update(0).is_some() {}
    /// assert_eq!(app.sandbox(Lattice::Square).tick(), 5000);
    /// # Ok::<(), pocketgrid_core::grid::SizeError>(())
    /// ```
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Sandbox<'a>) -> R) -> Option<R> {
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
            Lattice::Square => self.screens.life.selection(),
            Lattice::Triangle => self.screens.trilife.selection(),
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
        self.open_game()?.floating()
    }

    fn open_game(&mut self) -> Option<&mut LifeScreen<'a>> {
        Some(self.screens.life_screen(self.lattice()?).0)
    }

    /// The open game, with its options closed so that the result of a command can be seen.
    fn command(&mut self) -> Option<&mut LifeScreen<'a>> {
        self.lattice()?;
        self.screens.options = None;
        self.open_game()
    }
}
