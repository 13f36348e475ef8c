//! Pocketgrid on a 320×240 ILI9341 module with its XPT2046 touch screen, and no buttons.

#![no_std]
#![no_main]

use mipidsi::models::ILI9341Rgb565;
use mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation};
use pocketgrid_pico::{Axis, Lcd, LcdPins, Xpt2046};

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
    buttons: &[],
};

const TOUCH: Xpt2046 = Xpt2046 {
    clock: 6,
    select: 5,
    commands: 7,
    answers: 4,
    pen: 14,
    across: Axis::Y(300, 3800),
    down: Axis::X(300, 3800),
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { LCD.checked_with(TOUCH) }.run()
}
