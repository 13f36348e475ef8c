//! Pocketgrid on a 128×64 OLED with an SSD1306.
//!
//! The commands follow Solomon Systech's datasheet and its note on the charge pump, Raspberry Pi's
//! example and the ssd1306 crate.

#![no_std]
#![no_main]

use pocketgrid_pico::Button::{A, B, Down, Left, Right, Up};
use pocketgrid_pico::Oled;

#[rustfmt::skip]
const OLED: Oled = Oled {
    set_up: &[
        0x8D, 0x14, // The charge pump on.
        0xD9, 0x21, 0xDB, 0x40, // The pre-charge, and the voltage of a row at rest.
        0x20, 0x02, 0x2E, // Addressing by pages, and no scrolling.
    ],
    first_column: 0,
    data: 4,
    clock: 5,
    buttons: &[(Up, 10), (Down, 11), (Left, 12), (Right, 13), (A, 14), (B, 15)],
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { OLED.checked() }.run()
}
