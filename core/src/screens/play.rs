//! What the app asks of a game's screen.

use super::canvas::Canvas;
use super::input::{Button, Hint};
use super::setting::Setting;
use crate::draw::label::Label;

/// The pointer is left out, so that a board without one does not link its code.
pub(super) trait Play {
    /// Takes a button, and says whether it was used. A B that was not opens the options.
    fn press(&mut self, button: Button) -> bool;

    /// Lets `elapsed` milliseconds go by.
    fn pass(&mut self, elapsed: u32);

    /// Does a slice of any work that takes no account of time, and gives the milliseconds until
    /// there will be more to do.
    fn work(&mut self) -> Option<u32>;

    fn show(&self, canvas: &mut Canvas);

    fn hints(&self) -> &'static [Hint];

    /// Whether the screen has put something of its own where the hints go.
    fn fills_footer(&self) -> bool {
        false
    }

    /// The rows of the options.
    fn settings(&self) -> &'static [Setting];

    /// Writes a setting's present value.
    fn value(&self, setting: Setting, label: &mut Label);

    /// Moves a setting to its next value, or with a `step` of -1 to the one before.
    fn adjust(&mut self, setting: Setting, step: i32);

    /// Carries out a setting that is more than a value, and says whether the options should close.
    fn choose(&mut self, setting: Setting) -> bool;
}
