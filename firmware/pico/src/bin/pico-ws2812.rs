//! Ambient Life on a 16×16 matrix of WS2812B LEDs.

#![no_std]
#![no_main]

use embedded_graphics::prelude::Size;
use pocketgrid_core::widgets::Colors;
use pocketgrid_pico::{Corner, Matrix, Order, Ws2812};

const LEDS: Ws2812 = Ws2812 {
    matrix: Matrix {
        module: Size::new(16, 16),
        leds: Order::rows_from(Corner::TopLeft).zigzag(),
        modules: Size::new(1, 1),
        chain: Order::rows_from(Corner::TopLeft),
    },
    brightness: 24,
    // A USB port gives 500 mA, and the Pico needs some.
    milliamps: 450,
    palettes: &[Colors::BLACK, Colors::FIRE],
    data: 2,
    button: Some(15),
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { LEDS.checked() }.run()
}
