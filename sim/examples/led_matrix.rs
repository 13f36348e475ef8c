//! Ambient Life on a matrix of 32×8 coloured LEDs.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_graphics_simulator::*;
use pocketgrid_core::widgets::{Ambient, Colors, ambient_words};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const SIZE: Size = Size::new(32, 8);
    let mut display = SimulatorDisplay::<Rgb888>::new(SIZE);
    let look = OutputSettingsBuilder::new().scale(18).pixel_spacing(6);
    let mut window = Window::new("LED matrix", &look.build());

    let storage = [0; ambient_words(SIZE)];
    let mut life = Ambient::new(storage, display.bounding_box(), Colors::BLACK, 42)?;
    let start = std::time::Instant::now();
    loop {
        life.update(start.elapsed().as_millis() as u64);
        life.draw_changes(&mut display)?;
        window.update(&display);
        if window.events().any(|event| event == SimulatorEvent::Quit) {
            return Ok(());
        }
    }
}
