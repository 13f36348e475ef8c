//! Ambient Life on a HUB75 panel of 64×32 LEDs.

#![no_std]
#![no_main]

use embedded_graphics::prelude::Size;
use pocketgrid_core::widgets::Colors;
use pocketgrid_pico::{Corner, Hub75, Matrix, Order};

const LEDS: Hub75 = Hub75 {
    matrix: Matrix {
        module: Size::new(64, 32),
        leds: Order::rows_from(Corner::TopLeft),
        modules: Size::new(1, 1),
        chain: Order::rows_from(Corner::TopRight),
    },
    brightness: 128,
    palettes: &[Colors::BLACK, Colors::FIRE],
    data: 0,
    clock: 11,
    button: Some(14),
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { LEDS.checked() }.run()
}
