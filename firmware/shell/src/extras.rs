use embedded_storage::nor_flash::NorFlash;
use pocketgrid_core::screens::App;

use crate::finger;
use crate::idle::{Idle, Light};
use crate::patterns::{Inbox, Patterns};
use crate::saves::{AnySaves, Saves};

/// [`finger::play`], behind a pointer so that a board without a touch screen does not link it.
pub(crate) type Touch = Option<fn(Option<&mut App>, u64) -> bool>;

/// What a board may have beyond a display, buttons and a port. What it leaves out takes no flash.
#[must_use = "pass it to `Board::run_with`"]
pub struct Extras<'a, D> {
    pub(crate) idle: Idle<'a, D>,
    pub(crate) boot_loader: Option<fn() -> !>,
    pub(crate) undo: Option<&'a mut [u8]>,
    pub(crate) saves: Option<&'a mut dyn AnySaves>,
    pub(crate) patterns: Option<&'a mut dyn Inbox>,
    pub(crate) touch: Touch,
}

impl<'a, D> Extras<'a, D> {
    /// None at all.
    pub fn new() -> Self {
        Self {
            idle: Idle::new(None),
            boot_loader: None,
            undo: None,
            saves: None,
            patterns: None,
            touch: None,
        }
    }

    /// Dims the screen and then switches it off while nothing moves. It starts at [`Light::Full`],
    /// and is drawn afresh whenever it has returned to that.
    pub fn light(mut self, set: &'a mut dyn FnMut(&mut D, Light)) -> Self {
        self.idle = Idle::new(Some(set));
        self
    }

    /// Calls `enter` if B is held at power-on, or from a row of the menu.
    pub fn boot_loader(mut self, enter: fn() -> !) -> Self {
        self.boot_loader = Some(enter);
        self
    }

    /// Adds Undo and Reset to Life's options. `storage` is `pocketgrid_core::screens::undo_bytes`
    /// of the display's size.
    pub fn undo(mut self, storage: &'a mut [u8]) -> Self {
        self.undo = Some(storage);
        self
    }

    /// Plays what a finger does on the screen, which the board reports to [`touch`](crate::touch).
    pub fn touch(mut self) -> Self {
        self.touch = Some(finger::play);
        self
    }

    /// Keeps the games and the settings in flash.
    pub fn saves(mut self, saves: &'a mut Saves<impl NorFlash>) -> Self {
        self.saves = Some(saves);
        self
    }

    /// Opens the patterns that `pocketgrid bridge --pattern` sends.
    pub fn patterns(mut self, patterns: &'a mut Patterns) -> Self {
        self.patterns = Some(patterns);
        self
    }
}

impl<D> Default for Extras<'_, D> {
    fn default() -> Self {
        Self::new()
    }
}
