//! The app in embedded-graphics-simulator's window. The arrows move, Enter is A, Backspace is B.

use std::time::Instant;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_graphics_simulator::sdl2::Keycode;
use embedded_graphics_simulator::{
    OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window,
};
use pocketgrid_core::screens::{self, App, Button};

const SIZE: Size = Size::new(240, 240);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut storage = [0; screens::words(SIZE)];
    let mut app = App::new(&mut storage, SIZE, 42)?;
    let mut display = SimulatorDisplay::<Rgb565>::new(SIZE);
    let mut window = Window::new("Pocketgrid", &OutputSettingsBuilder::new().scale(3).build());
    let start = Instant::now();
    loop {
        let now = start.elapsed().as_millis() as u64;
        app.update(now);
        app.draw(&mut display)?;
        window.update(&display);
        for event in window.events() {
            match event {
                SimulatorEvent::Quit => return Ok(()),
                SimulatorEvent::KeyDown { keycode, .. } => match keycode {
                    Keycode::UP => app.press(Button::Up, now),
                    Keycode::DOWN => app.press(Button::Down, now),
                    Keycode::LEFT => app.press(Button::Left, now),
                    Keycode::RIGHT => app.press(Button::Right, now),
                    Keycode::RETURN => app.press(Button::A, now),
                    Keycode::BACKSPACE => app.press(Button::B, now),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}
