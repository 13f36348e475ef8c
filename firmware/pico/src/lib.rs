//! Pocketgrid on a Raspberry Pi Pico or Pico 2.
//!
//! An image describes its display and its wiring, has that checked, and runs it. An [`Lcd`] or an
//! [`Oled`] has the app; a [`Ws2812`], a [`Max7219`] or a [`Hub75`] has ambient Life. The target that
//! the image is built for chooses the chip.

#![no_std]

mod buttons;
mod chip;
mod clocks;
mod flash;
mod lcd;
mod leds;
mod oled;
mod pico;
mod usb;
mod wiring;

pub use buttons::Buttons;
pub use lcd::{Axis, Lcd, LcdPins, Xpt2046};
pub use leds::{Hub75, Max7219, Ws2812};
pub use oled::Oled;
pub use pocketgrid_shell::{Button, Corner, Matrix, Order};
pub use wiring::Checked;
