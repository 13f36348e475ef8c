//! Pocketgrid on a 128×64 OLED with an SH1106, as most 1.3-inch modules have.
//!
//! The commands follow the oled_async crate.

#![no_std]
#![no_main]

use pocketgrid_pico::Button::{A, B, Down, Left, Right, Up};
use pocketgrid_pico::Oled;

#[rustfmt::skip]
const OLED: Oled = Oled {
    set_up: &[
        0xAD, 0x8B, // The DC-DC converter on.
        0xD9, 0x22, 0xDB, 0x35, // The pre-charge, and the voltage of a row at rest.
    ],
    // The glass shows the middle of 132 columns.
    first_column: 2,
    data: 4,
    clock: 5,
    buttons: &[(Up, 10), (Down, 11), (Left, 12), (Right, 13), (A, 14), (B, 15)],
};

#[cortex_m_rt::entry]
fn main() -> ! {
    const { OLED.checked() }.run()
}
