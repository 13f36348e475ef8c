//! The window's loop: keys and touches in, pixels out.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Error;
use embedded_graphics::geometry::Point;
use embedded_graphics_simulator::{MultiWindow, SimulatorEvent, Window};
use pocketgrid_core::screens::{Button, Pointer};
use sdl2::VideoSubsystem;
use sdl2::event::{Event, EventType, WindowEvent};
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::mouse::MouseButton;

use super::Board;
use super::layout::{BEZEL, Layout};
use crate::sdl;

/// The window cannot wait for an event, so it is asked this often.
const POLL_MS: u64 = 10;

/// What the simulator's events do not tell. It reports Escape, which is button B here, as `Quit`,
/// and says nothing when the window has lost its picture.
#[derive(Default)]
struct Signals {
    is_stale: AtomicBool,
    is_closed: AtomicBool,
    is_terminated: AtomicBool,
}

pub(super) fn serve(
    video: &VideoSubsystem,
    name: &str,
    layout: &Layout,
    mut boards: Vec<Board>,
) -> anyhow::Result<()> {
    // A watch and the window would each free the text of a drop.
    let mut pump = video.sdl().event_pump().map_err(Error::msg)?;
    pump.disable_event(EventType::DropFile);
    pump.disable_event(EventType::DropText);
    drop(pump);
    let (signals, events) = (Signals::default(), video.sdl().event().map_err(Error::msg)?);
    let _watch = events.add_event_watch(|event| match event {
        Event::Quit { .. } => signals.is_terminated.store(true, Relaxed),
        Event::Window {
            win_event: WindowEvent::Close,
            ..
        } => signals.is_closed.store(true, Relaxed),
        Event::Window { .. } => signals.is_stale.store(true, Relaxed),
        _ => {}
    });

    let title = format!("{name} - Pocketgrid");
    let mut view = View::open(&title, layout, &boards);
    // An input method or a menu of accents would take the letters.
    video.text_input().stop();
    let (mut controls, start) = (Controls::default(), Instant::now());
    let clock = || start.elapsed().as_millis() as u64;
    loop {
        let (now, inputs) = (clock(), view.events());
        if signals.is_terminated.load(Relaxed) {
            power_off(&mut boards);
            return Ok(());
        }
        for event in inputs {
            controls.take(event, layout, &mut boards, now);
        }
        let is_closed = signals.is_closed.swap(false, Relaxed);
        if (is_closed | std::mem::take(&mut controls.wants_to_quit)) && power_off(&mut boards) {
            return Ok(());
        }

        let (mut wake, mut is_stale) = (now + POLL_MS, signals.is_stale.swap(false, Relaxed));
        for Board { glass, program } in &mut boards {
            wake = wake.min(program.update(now).unwrap_or(wake));
            is_stale |= program.draw(glass);
        }
        if is_stale {
            view.show(&boards);
        }
        thread::sleep(Duration::from_millis(wake.saturating_sub(clock())));
    }
}

/// Has every board save, and says whether all may go off.
fn power_off(boards: &mut [Board]) -> bool {
    let refusals = boards.iter_mut().map(|board| board.program.power_off());
    refusals.filter(|&may| !may).count() == 0
}

enum View {
    One(Window),
    Several(MultiWindow),
}

impl View {
    fn open(title: &str, layout: &Layout, boards: &[Board]) -> Self {
        let mut view = if let [place] = &layout.places[..] {
            Self::One(Window::new(title, &place.look))
        } else {
            let mut window = MultiWindow::new(title, layout.size);
            window.clear(BEZEL);
            for (board, place) in boards.iter().zip(&layout.places) {
                window.add_display(&board.glass, place.corner, &place.look);
            }
            Self::Several(window)
        };
        view.show(boards);
        view
    }

    /// Also keeps to 60 frames a second.
    fn show(&mut self, boards: &[Board]) {
        match self {
            Self::One(window) => window.update(&boards[0].glass),
            Self::Several(window) => {
                boards
                    .iter()
                    .for_each(|board| window.update_display(&board.glass));
                window.flush();
            }
        }
    }

    fn events(&self) -> Vec<SimulatorEvent> {
        match self {
            Self::One(window) => window.events().collect(),
            Self::Several(window) => window.events().collect(),
        }
    }
}

#[derive(Default)]
struct Controls {
    /// The board that the finger went down on.
    touched: Option<usize>,
    is_escape_down: bool,
    wants_to_quit: bool,
}

impl Controls {
    /// Gives a key to every board, and a touch to the one under it.
    fn take(&mut self, event: SimulatorEvent, layout: &Layout, boards: &mut [Board], now: u64) {
        if let Some(button) = self.button(event) {
            boards
                .iter_mut()
                .for_each(|board| board.program.press(button, now));
        } else if let Some((index, pointer)) = self.touch(event, layout) {
            boards[index].program.point(pointer, now);
        }
    }

    fn button(&mut self, event: SimulatorEvent) -> Option<Button> {
        match event {
            SimulatorEvent::Quit => {
                let is_repeat = std::mem::replace(&mut self.is_escape_down, true);
                return (!is_repeat).then_some(Button::B);
            }
            SimulatorEvent::KeyUp {
                keycode: Keycode::ESCAPE,
                ..
            } => self.is_escape_down = false,
            SimulatorEvent::KeyDown {
                keycode,
                keymod,
                repeat,
            } => {
                let place = Scancode::from_keycode(keycode)?;
                // A layout without Latin letters has Q where a US keyboard does.
                let is_q =
                    keycode == Keycode::Q || (keycode.into_i32() > 127 && place == Scancode::Q);
                self.wants_to_quit |= is_q && keymod.intersects(sdl::CONTROL) && !repeat;
                return sdl::button(keycode, place, keymod).filter(|it| it.repeats() || !repeat);
            }
            _ => {}
        }
        None
    }

    fn touch(&mut self, event: SimulatorEvent, layout: &Layout) -> Option<(usize, Pointer)> {
        // `Window` gives a point in the panel's pixels, and `MultiWindow` in its own.
        let pixel = |index: usize, point: Point| match layout.places.len() {
            1 => point,
            _ => layout.places[index].pixel_at(point),
        };
        let (index, action, point): (_, fn(Point) -> Pointer, _) = match event {
            SimulatorEvent::MouseButtonDown {
                mouse_btn: MouseButton::Left,
                point,
            } => {
                let mut places = layout.places.iter().enumerate();
                self.touched = places.position(|(index, it)| it.contains(pixel(index, point)));
                (self.touched?, Pointer::Press, point)
            }
            SimulatorEvent::MouseMove { point } => (self.touched?, Pointer::Drag, point),
            SimulatorEvent::MouseButtonUp {
                mouse_btn: MouseButton::Left,
                point,
            } => (self.touched.take()?, Pointer::Release, point),
            _ => return None,
        };
        Some((index, action(pixel(index, point))))
    }
}
