//! Pocketgrid on a Raspberry Pi Pico or Pico 2.
//!
//! An image describes its panel, as an [`Lcd`] or an [`Oled`], and runs that. The target that it is
//! built for chooses the chip.

#![no_std]

mod buttons;
mod chip;
mod clocks;
mod flash;
mod lcd;
mod oled;
mod pico;
mod usb;

pub use lcd::Lcd;
pub use oled::Oled;
