//! What a board's shell may add. A board links only the parts that it calls.

use embedded_graphics::prelude::*;

use super::save::{field_bytes, life_share};
use super::{App, Screen};
use crate::grid::View;
use crate::life::{Lattice, Rule};
use crate::pattern::Boundary;
use crate::sandbox::Error;
use crate::sandbox::lent::save;
use crate::screens::layout::Layout;
use crate::screens::life::sizes;

/// The storage that [`App::keep_undo`] needs for a display of this size.
pub const fn undo_bytes(display: Size) -> usize {
    let layout = Layout::new(display);
    save::undo_bytes(field_bytes(&layout, Lattice::Square))
        + save::undo_bytes(field_bytes(&layout, Lattice::Triangle))
}

/// The field that a game's storage is sized for. [`App::open_cells`] takes any pattern that is no
/// wider and no higher.
pub const fn largest_field(display: Size, lattice: Lattice) -> Size {
    sizes::largest(&Layout::new(display), lattice)
}

impl<'a> App<'a> {
    /// Gives Life and Trilife each [a history](crate::sandbox::Sandbox::keep_undo), and adds Reset,
    /// Undo and Redo to their options. Call it before [`resume`](Self::resume). With less storage
    /// than [`undo_bytes`], a change to a large field cannot be undone.
    pub fn keep_undo(&mut self, storage: &'a mut [u8]) {
        let share = life_share(&self.screens.layout, storage.len());
        let (life, trilife) = storage.split_at_mut(share);
        self.screens.life.sandbox.keep_undo(life);
        self.screens.trilife.sandbox.keep_undo(trilife);
    }

    /// Opens a pattern, paused, in the game that its rule is for. It goes in the middle of
    /// `boundary`, or else of a field with dead edges. Among triangles, its cell (0, 0) points up.
    ///
    /// # Errors
    ///
    /// [`Error::DoesNotFit`] gives the room that there is. The app is then unchanged.
    pub fn open_cells(
        &mut self,
        rule: Rule,
        boundary: Option<Boundary>,
        cells: View<'_>,
    ) -> Result<(), Error> {
        let (game, screen) = self.screens.life_screen(rule.lattice());
        game.open_cells(rule, boundary, cells)?;
        self.open(screen);
        Ok(())
    }

    /// Makes B on the main menu open a list with the row "Boot loader".
    pub fn offer_boot_loader(&mut self) {
        self.screens.system.has_boot_loader = true;
    }

    /// Whether the player has chosen that row.
    pub fn wants_boot_loader(&self) -> bool {
        self.screens.system.wants_boot_loader
    }

    /// Whether the open game is moving by itself: a field runs, autoplay plays or tiles slide.
    pub fn is_busy(&self) -> bool {
        let screens = &self.screens;
        screens.options.is_none()
            && match screens.open {
                Screen::Life => screens.life.is_ticking(),
                Screen::Trilife => screens.trilife.is_ticking(),
                Screen::Twenty48 => screens.solo.is_busy(),
                _ => self.is_animating(),
            }
    }
}
