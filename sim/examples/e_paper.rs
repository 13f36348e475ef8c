//! 2048 beside Trilife on e-paper of 296×128. Each arrow key is one move, one tick and one refresh.

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::{sdl2::Keycode, *};
use pocketgrid_core::life::{self, Edges, Life, Rule};
use pocketgrid_core::widgets::{Field, Mono, Twenty48, field_words};
use pocketgrid_core::{Direction, Rng, draw::Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut display = SimulatorDisplay::<BinaryColor>::new(Size::new(296, 128));
    let look = OutputSettingsBuilder::new().theme(BinaryColorTheme::LcdWhite);
    let mut window = Window::new("E-paper", &look.scale(3).pixel_spacing(0).build());

    let left = Rectangle::new(Point::zero(), Size::new(128, 128));
    let mut board = Twenty48::new(left, Mono::BINARY, 42)?.with_animation(false);

    let mut life = Life::new(
        [0; life::words(20, 16)],
        20,
        16,
        Rule::TRILIFE,
        Edges::Torus,
    )?;
    life.edit(|cells| cells.soup_percent(&mut Rng::new(42), 30));
    let right = Rectangle::new(Point::new(128, 0), Size::new(168, 128));
    let storage = [0; field_words(20, 16)];
    let mut cubes = Field::new(storage, right, Mono::BINARY, life.grid(), Style::Cubes)?;

    loop {
        if board.draw_changes(&mut display)? | cubes.draw_changes(&mut display)? {
            println!(
                "A real panel refreshes now. Score: {}",
                board.game().score()
            );
        }
        window.update(&display);
        for event in window.events() {
            let direction = match event {
                SimulatorEvent::Quit => return Ok(()),
                SimulatorEvent::KeyDown { keycode, .. } => match keycode {
                    Keycode::UP => Direction::Up,
                    Keycode::DOWN => Direction::Down,
                    Keycode::LEFT => Direction::Left,
                    Keycode::RIGHT => Direction::Right,
                    _ => continue,
                },
                _ => continue,
            };
            board.slide(direction, 0);
            life.step();
            cubes.show(life.grid());
        }
    }
}
