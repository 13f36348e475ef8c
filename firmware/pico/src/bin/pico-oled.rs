//! Pocketgrid on a 128×64 OLED with an SSD1306.

#![no_std]
#![no_main]

use pocketgrid_pico::Oled;

#[cortex_m_rt::entry]
fn main() -> ! {
    Oled {
        set_up: &[
            0x8D, 0x14, // The charge pump on.
            0xD9, 0x21, 0xDB, 0x40, // The pre-charge, and the voltage of a row at rest.
            0x20, 0x02, 0x2E, // Addressing by pages, and no scrolling.
        ],
        first_column: 0,
    }
    .run()
}
