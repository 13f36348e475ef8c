//! Swipes and taps across a board of 2048.

use embedded_graphics::prelude::*;

use crate::draw::rect::Rect;
use crate::screens::input::{Button, Pointer};

/// Turns the pointer into buttons. A drag is a direction; a tap on the board is A, and one beside
/// it is B.
#[derive(Default)]
pub(super) struct Swipe {
    start: Option<Point>,
}

impl Swipe {
    pub(super) fn point(&mut self, pointer: Pointer, board: &Rect) -> Option<Button> {
        let (at, released) = match pointer {
            Pointer::Press(at) => {
                self.start = Some(at);
                return None;
            }
            Pointer::Drag(at) => (at, false),
            Pointer::Release(at) => (at, true),
            _ => return None,
        };
        let by = at - self.start?;
        let button = if by.x.abs().max(by.y.abs()) < board.height() >> 4 {
            released.then_some(if board.contains(at) {
                Button::A
            } else {
                Button::B
            })?
        } else if by.x.abs() > by.y.abs() {
            if by.x < 0 {
                Button::Left
            } else {
                Button::Right
            }
        } else if by.y < 0 {
            Button::Up
        } else {
            Button::Down
        };
        self.start = None;
        Some(button)
    }
}
