//! 2048 in a corner of a kitchen timer. The arrows slide, Backspace undoes and Enter starts again.

use embedded_graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_10X20};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle, text::Text};
use embedded_graphics_simulator::{sdl2::Keycode, *};
use pocketgrid_core::Direction;
use pocketgrid_core::widgets::{Colors, Twenty48};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut display = SimulatorDisplay::with_default_color(Size::new(320, 240), Rgb565::WHITE);
    let mut window = Window::new("Timer", &OutputSettingsBuilder::new().scale(2).build());
    let font = MonoTextStyleBuilder::new().font(&FONT_10X20);
    let font = font
        .text_color(Rgb565::BLACK)
        .background_color(Rgb565::WHITE);

    let corner = Rectangle::new(Point::new(164, 84), Size::new(148, 148));
    let mut board = Twenty48::new(corner, Colors::PAPER, 42)?;
    let start = std::time::Instant::now();
    loop {
        let now = start.elapsed().as_millis() as u64;
        board.update(now);
        board.draw_changes(&mut display)?;

        let (left, score) = (180_u64.saturating_sub(now / 1000), board.game().score());
        let text = format!("Your tea is ready in {left:3} s\n\n\n\nScore {score:<6}");
        Text::new(&text, Point::new(12, 30), font.build()).draw(&mut display)?;
        window.update(&display);

        for event in window.events() {
            match event {
                SimulatorEvent::Quit => return Ok(()),
                SimulatorEvent::KeyDown { keycode, .. } => match keycode {
                    Keycode::UP => _ = board.slide(Direction::Up, now),
                    Keycode::DOWN => _ = board.slide(Direction::Down, now),
                    Keycode::LEFT => _ = board.slide(Direction::Left, now),
                    Keycode::RIGHT => _ = board.slide(Direction::Right, now),
                    Keycode::BACKSPACE => _ = board.undo(),
                    Keycode::RETURN => board.restart(),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}
