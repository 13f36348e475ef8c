//! Turns SDL's events into what the user means.

use std::path::PathBuf;

use embedded_graphics::geometry::Point;
use pocketgrid_core::screens::{Button, Pointer};
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::MouseButton;

use super::dialog::{Card, Target};
use super::keys::{Command, DialogKey, Key};
use super::report::{Action, Sidebar};

#[derive(Clone, Debug)]
pub(super) enum Input {
    Press(Button),
    Point(Pointer),
    Command(Command),
    Key(DialogKey),
    Text(String),
    /// A click on a row of a dialog's list.
    Row(usize),
    Report(Action),
    DropFile(PathBuf),
    DropText(String),
    /// The system asks the program to end: by a signal, a log-out or a Mac's Cmd+Q.
    Terminate,
}

/// What the mouse and the Shift key are doing.
#[derive(Default)]
pub(super) struct Controls {
    mouse: Point,
    has_shift: bool,
    /// Whether the app has had a press of the left button, and not yet its release.
    is_down: bool,
}

impl Controls {
    /// `pixels` turns the mouse's coordinates into the window's pixels.
    pub(super) fn read(
        &mut self,
        event: Event,
        pixels: impl Fn(i32, i32) -> Point,
        dialog: Option<&Card>,
        sidebar: Option<&Sidebar>,
    ) -> Option<Input> {
        let in_dialog = dialog.is_some();
        match event {
            Event::Quit { .. } => Some(Input::Terminate),
            Event::Window {
                win_event: WindowEvent::Close,
                ..
            } => Some(Input::Command(Command::Quit)),
            Event::DropFile { filename, .. } => Some(Input::DropFile(filename.into())),
            Event::DropText { filename: text, .. } => Some(Input::DropText(text)),
            Event::TextInput { text, .. } if in_dialog => Some(Input::Text(text)),
            Event::KeyDown {
                keycode,
                scancode,
                keymod: held,
                repeat,
                ..
            }
            | Event::KeyUp {
                keycode,
                scancode,
                keymod: held,
                repeat,
                ..
            } => {
                let (meaning, place) = keycode.zip(scancode)?;
                let key = Key {
                    meaning,
                    place,
                    held,
                };
                self.has_shift = key.has_shift();
                let is_down = matches!(event, Event::KeyDown { .. });
                read_key(key, repeat, in_dialog).filter(|_| is_down)
            }
            Event::MouseButtonDown {
                mouse_btn: MouseButton::Left,
                x,
                y,
                ..
            } if let Some(card) = dialog => Some(match card.target(pixels(x, y))? {
                Target::Key(key) => Input::Key(key),
                Target::Row(row) => Input::Row(row),
            }),
            Event::MouseWheel { y, .. } if in_dialog => Some(Input::Key(DialogKey::Rows(-y))),
            Event::MouseButtonDown {
                mouse_btn: MouseButton::Left,
                x,
                y,
                ..
            } if let Some(sidebar) = sidebar.filter(|it| it.covers(pixels(x, y))) => {
                sidebar.click(pixels(x, y)).map(Input::Report)
            }
            Event::MouseWheel { y, .. }
                if let Some(sidebar) = sidebar.filter(|it| it.covers(self.mouse)) =>
            {
                Some(Input::Report(sidebar.turn(-y)))
            }
            // A stroke that a dialog opened over must still end.
            _ => (self.read_mouse(&event, pixels))
                .filter(|pointer| !in_dialog || matches!(pointer, Pointer::Release(_)))
                .map(Input::Point),
        }
    }

    fn read_mouse(&mut self, event: &Event, place: impl Fn(i32, i32) -> Point) -> Option<Pointer> {
        let before = self.mouse;
        if let Event::MouseButtonDown { x, y, .. }
        | Event::MouseButtonUp { x, y, .. }
        | Event::MouseMotion { x, y, .. } = *event
        {
            self.mouse = place(x, y);
        }
        let at = self.mouse;
        match *event {
            Event::MouseButtonDown {
                mouse_btn: MouseButton::Left,
                ..
            } => {
                self.is_down = true;
                Some(if self.has_shift {
                    Pointer::Select(at)
                } else {
                    Pointer::Press(at)
                })
            }
            Event::MouseButtonUp {
                mouse_btn: MouseButton::Left,
                ..
            } => std::mem::take(&mut self.is_down).then_some(Pointer::Release(at)),
            Event::MouseMotion { .. } if at == before => None,
            Event::MouseMotion { .. } if self.is_down => Some(Pointer::Drag(at)),
            Event::MouseMotion { mousestate, .. } if mousestate.right() || mousestate.middle() => {
                Some(Pointer::Pan(at - before))
            }
            Event::MouseMotion { .. } => Some(Pointer::Hover(at)),
            Event::MouseWheel { y, .. } if y != 0 => Some(Pointer::Zoom(at, y)),
            _ => None,
        }
    }
}

fn read_key(key: Key, is_repeat: bool, in_dialog: bool) -> Option<Input> {
    if in_dialog && let Some(key) = key.in_dialog() {
        // A held Enter must not answer the question that comes next.
        let repeats = !matches!(key, DialogKey::Accept | DialogKey::Cancel);
        (repeats || !is_repeat).then_some(Input::Key(key))
    } else if !in_dialog && let Some(button) = key.button() {
        (button.repeats() || !is_repeat).then_some(Input::Press(button))
    } else {
        let command = key.command()?;
        (command.repeats() || !is_repeat).then_some(Input::Command(command))
    }
}
