//! What a mouse or a finger does to Life and Trilife.

use embedded_graphics::prelude::*;

use super::{LifeScreen, Mode};
use crate::screens::input::{Button, Pointer};
use crate::screens::platform::Hooks;

/// A drag of the pointer that is drawing, erasing or panning. The world waits.
#[derive(Clone, Copy)]
pub(in crate::screens) struct Brush {
    at: Point,
    alive: bool,
}

impl<S: Hooks> LifeScreen<S> {
    /// Takes the pointer, and gives the button that its gesture stands for, if any.
    pub(crate) fn point(&mut self, pointer: Pointer) -> Option<Button> {
        if let Pointer::Press(_) | Pointer::Select(_) | Pointer::Release(_) = pointer {
            self.brush = None;
            self.sandbox.end_stroke();
        }
        if S::point(self, pointer) {
            self.catch_up();
            return None;
        }
        let camera = &mut self.camera;
        match pointer {
            Pointer::Press(at) if camera.view.contains(at) => {
                let alive = !self.sandbox.get(camera.cell_at(at));
                (self.brush, self.message) = (Some(Brush { at, alive }), None);
                self.drag(at);
            }
            Pointer::Press(at) if at.y < camera.view.top => {
                self.mode = Mode::Watch;
                return Some(if at.x < self.layout.width >> 1 {
                    Button::A
                } else {
                    Button::B
                });
            }
            Pointer::Drag(to) => self.drag(to),
            Pointer::Pan(by) => camera.pan(by),
            Pointer::Zoom(at, steps) => camera.zoom(at, steps),
            _ => {}
        }
        self.catch_up();
        None
    }

    /// Paints every cell from where the brush is to `to` or, in the mode for that, pans.
    fn drag(&mut self, to: Point) {
        let Some(Brush { mut at, alive }) = self.brush else {
            return;
        };
        let (line, from) = (to - at, at);
        if self.mode == Mode::Move {
            self.camera.pan(line);
            self.brush = Some(Brush { at: to, alive });
            return;
        }
        let steps = line.x.abs().max(line.y.abs()).max(1);
        for step in 1..steps + 1 {
            at = from + line * step / steps;
            if self.camera.view.contains(at) {
                self.sandbox.paint(self.camera.cell_at(at), alive);
            }
        }
        self.brush = Some(Brush { at, alive });
    }
}
