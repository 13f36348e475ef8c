//! What every board shares: the main loop, the clock, the buttons and the saves.
//!
//! A board calls [`tick`] from a timer's interrupt every millisecond, sets up a display and a
//! serial [`Port`], and hands them to [`Board::run`], or with its [`Extras`] to [`Board::run_with`].
//! A matrix of LEDs runs a [`Sign`] instead.
//!
//! Without its default features, this crate runs on any processor that has a `critical-section`
//! implementation, and leaves panics to the board.

#![cfg_attr(not(test), no_std)]

mod board;
mod clock;
#[cfg(feature = "crash-notes")]
mod crash;
mod extras;
mod finger;
mod idle;
mod keypad;
mod matrix;
mod patterns;
mod saves;
mod seed;
mod sign;
mod store;

use embedded_graphics::prelude::Point;

pub use board::{Board, Port};
pub use clock::Clock;
pub use extras::Extras;
pub use idle::Light;
pub use keypad::Keys;
pub use matrix::{Corner, Matrix, Order};
pub use patterns::Patterns;
pub use pocketgrid_core::screens::Button;
pub use saves::{Saves, save_buffer_bytes};
pub use sign::Sign;

/// Counts a millisecond and samples the buttons, of which `is_down` gives the raw state.
///
/// Since this runs in an interrupt, no press is lost while a frame is being drawn.
pub fn tick(keys: Keys, is_down: impl Fn(Button) -> bool) {
    clock::advance();
    keypad::sample(keys, is_down);
}

/// Samples a touch screen: `at` is the pixel that is touched just now, if any.
///
/// Call it beside [`tick`], and give the board [`Extras::touch`].
pub fn touch(at: Option<Point>) {
    finger::sample(at);
}
