//! Ambient Life on a monochrome matrix of 32×8.

#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics::prelude::*;
use pocketgrid_core::widgets::{Ambient, Mono, ambient_words};
use pocketgrid_footprint::{Display, run};

const SIZE: Size = Size::new(32, 8);

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut display = Display::new(SIZE);
    let mut storage = [0; ambient_words(SIZE) / 2];
    let area = display.bounding_box();
    let mut life = Ambient::new(&mut storage, area, Mono::BINARY, black_box(1)).unwrap();
    run(|now, _| {
        life.update(now);
        let Ok(_) = life.draw_changes(&mut display);
    })
}
