//! Pocketgrid on the Waveshare Pico-LCD-1.3: an ST7789 of 240×240 pixels, a joystick and buttons.
//!
//! The pins and the picture follow Waveshare's MicroPython driver, which asks for an SPI clock of
//! 100 MHz; their C driver asks for 10. The datasheet's times are quoted second-hand.

#![no_std]
#![no_main]

use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use pocketgrid_pico::Button::{A, B, Down, Left, Right, Up};
use pocketgrid_pico::{Lcd, LcdPins};

/// The voltages and gamma curves that Waveshare gives for this glass, where they are not the
/// controller's defaults.
#[rustfmt::skip]
const TUNING: &[(u8, &[u8])] = &[
    (0xBB, &[0x19]), // VCOM
    (0xC3, &[0x12]), // VRH
    (0xD0, &[0xA4, 0xA1]), // AVDD, AVCL and VDDS
    (0xE0, &[0xD0, 0x04, 0x0D, 0x11, 0x13, 0x2B, 0x3F, 0x54, 0x4C, 0x18, 0x0D, 0x0B, 0x1F, 0x23]),
    (0xE1, &[0xD0, 0x04, 0x0C, 0x11, 0x13, 0x2C, 0x3F, 0x44, 0x51, 0x2F, 0x1F, 0x1F, 0x20, 0x23]),
];

#[rustfmt::skip]
const LCD: Lcd<ST7789> = Lcd {
    controller: ST7789,
    // The glass shows the first 240 of the controller's 320 rows, turned a quarter on the board.
    size: (240, 240),
    offset: (0, 0),
    orientation: Orientation::new().rotate(Rotation::Deg90),
    inversion: ColorInversion::Inverted,
    color_order: ColorOrder::Rgb,
    // The ST7789's shortest write cycle is 16 ns.
    hertz: 62_500_000,
    tuning: TUNING,
    pins: LcdPins { clock: 10, data: 11, select: 9, command: 8, reset: 12, backlight: 13 },
    // Pressing the joystick in is A too.
    buttons: &[(Up, 2), (Down, 18), (Left, 16), (Right, 20), (A, 15), (A, 3), (B, 17)],
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { LCD.checked() }.run()
}
