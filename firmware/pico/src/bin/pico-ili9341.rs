//! Pocketgrid on a 320×240 LCD with an ILI9341, as the common 2.4- and 2.8-inch modules have.
//!
//! The settings follow Adafruit's driver.

#![no_std]
#![no_main]

use mipidsi::models::ILI9341Rgb565;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use pocketgrid_pico::Button::{A, B, Down, Left, Right, Up};
use pocketgrid_pico::{Lcd, LcdPins};

#[rustfmt::skip]
const LCD: Lcd<ILI9341Rgb565> = Lcd {
    controller: ILI9341Rgb565,
    size: (240, 320),
    offset: (0, 0),
    // On its side. These modules wire the glass's columns in reverse.
    orientation: Orientation {
        rotation: Rotation::Deg90,
        mirrored: true,
    },
    inversion: ColorInversion::Normal,
    color_order: ColorOrder::Bgr,
    // The ILI9341 is specified to 10 MHz, but is commonly run at up to 40.
    hertz: 31_250_000,
    tuning: &[],
    pins: LcdPins { clock: 10, data: 11, select: 9, command: 8, reset: 12, backlight: 13 },
    buttons: &[(Up, 2), (Down, 18), (Left, 16), (Right, 20), (A, 15), (A, 3), (B, 17)],
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { LCD.checked() }.run()
}
