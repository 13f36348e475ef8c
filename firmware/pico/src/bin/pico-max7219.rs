//! Ambient Life on four MAX7219 modules in a row, as the common FC-16 boards have: 32×8 LEDs.

#![no_std]
#![no_main]

use embedded_graphics::prelude::Size;
use pocketgrid_pico::{Corner, Matrix, Max7219, Order};

const LEDS: Max7219 = Max7219 {
    matrix: Matrix {
        module: Size::new(8, 8),
        leds: Order::rows_from(Corner::TopLeft),
        modules: Size::new(4, 1),
        chain: Order::rows_from(Corner::TopRight),
    },
    intensity: 1,
    clock: 18,
    data: 19,
    select: 17,
    button: Some(15),
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { LEDS.checked() }.run()
}
