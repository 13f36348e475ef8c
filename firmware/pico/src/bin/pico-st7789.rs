//! Pocketgrid on a 240×135 LCD with an ST7789, as the common 1.14-inch modules have.
//!
//! The offset follows the tables of MicroPython's ST7789 drivers.

#![no_std]
#![no_main]

use mipidsi::models::ST7789;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use pocketgrid_pico::Button::{A, B, Down, Left, Right, Up};
use pocketgrid_pico::{Lcd, LcdPins};

#[rustfmt::skip]
const LCD: Lcd<ST7789> = Lcd {
    controller: ST7789,
    // The glass shows the middle of the controller's 240 columns and 320 rows.
    size: (135, 240),
    offset: (52, 40),
    orientation: Orientation::new().rotate(Rotation::Deg90),
    inversion: ColorInversion::Inverted,
    color_order: ColorOrder::Rgb,
    // Half the controller's limit, for the sake of loose wires.
    hertz: 31_250_000,
    tuning: &[],
    pins: LcdPins { clock: 18, data: 19, select: 17, command: 16, reset: 21, backlight: 20 },
    buttons: &[(Up, 10), (Down, 11), (Left, 12), (Right, 13), (A, 14), (B, 15)],
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { LCD.checked() }.run()
}
