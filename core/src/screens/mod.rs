//! The menu and the three games as one state machine, for any display from 128×64 up.
//!
//! An [`App`] takes buttons and time in and sends pixels out. It needs no framebuffer: it composes
//! what changed in a 2 KiB strip on the stack, sends no pixel twice in a frame, and sends nothing
//! for a still screen.
//!
//! ```
//! use embedded_graphics::{framebuffer, pixelcolor::{BinaryColor, raw}, prelude::*};
//! use pocketgrid_core::screens::{self, App, Button, Screen};
//!
//! const SIZE: Size = Size::new(128, 64);
//! # let mut display = framebuffer::Framebuffer::<BinaryColor, _, raw::BigEndian, 128, 64, 1024>::new();
//! let mut storage = [0; screens::words(SIZE)];
//! let mut app = App::new(&mut storage, SIZE, 42)?;
//!
//! // A shell's loop: hand over the buttons, update, draw, and sleep until the time given.
//! app.press(Button::A, 0);
//! assert_eq!(app.screen(), Screen::Life);
//! assert_eq!(app.update(0), None);
//! assert_eq!(app.draw(&mut display), Ok(true));
//! assert_eq!(app.draw(&mut display), Ok(false));
//!
//! app.press(Button::A, 1000); // Run.
//! assert_eq!(app.update(1000), Some(1067));
//! # Ok::<(), pocketgrid_core::grid::SizeError>(())
//! ```

mod app;
mod canvas;
mod chrome;
mod damage;
#[cfg(feature = "plane")]
pub mod desktop;
mod frame;
mod input;
mod layout;
mod life;
mod menu;
mod navigation;
mod options;
mod platform;
mod play;
mod screen;
mod setting;
mod system;
mod twenty48;

pub use app::{App, ResumeError, largest_field, save_bytes, undo_bytes, words};
pub use chrome::{draw_hints, draw_message};
pub use frame::{Frame, Strip};
pub use input::{Button, Hint, Pointer};
pub use platform::Platform;
pub use screen::Screen;
