//! What a player can do.

use embedded_graphics::prelude::*;

use crate::Direction;

/// One of the six buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    /// Up.
    Up,
    /// Down.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// The main action: open, run, pause, undo.
    A,
    /// Opens and closes a game's options.
    B,
}

impl Button {
    /// Whether holding the button down should press it again and again.
    pub const fn repeats(self) -> bool {
        self.direction().is_some()
    }

    pub(super) const fn direction(self) -> Option<Direction> {
        match self {
            Self::Up => Some(Direction::Up),
            Self::Down => Some(Direction::Down),
            Self::Left => Some(Direction::Left),
            Self::Right => Some(Direction::Right),
            Self::A | Self::B => None,
        }
    }

    /// One step in the button's direction, or none.
    pub(super) const fn step(self) -> Point {
        match self {
            Self::Up => Point::new(0, -1),
            Self::Down => Point::new(0, 1),
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
            Self::A | Self::B => Point::zero(),
        }
    }
}

/// What a mouse or a finger did, in the display's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pointer {
    /// It went down here.
    Press(Point),
    /// It moved here while down.
    Drag(Point),
    /// It came up here.
    Release(Point),
    /// It pulled the field along by this much, as a drag with the right button does.
    Pan(Point),
    /// The wheel turned this many steps here. A positive number zooms in.
    Zoom(Point, i32),
    /// It moved here while up.
    Hover(Point),
    /// It went down here to select a rectangle, as with Shift held. Only a game on the heap has a
    /// selection.
    Select(Point),
}

impl Pointer {
    /// The same, with numbers small enough that no arithmetic on them overflows.
    pub(super) fn tamed(self) -> Self {
        let tame =
            |point: Point| Point::new(point.x.clamp(-8192, 8192), point.y.clamp(-8192, 8192));
        match self {
            Self::Press(at) => Self::Press(tame(at)),
            Self::Drag(at) => Self::Drag(tame(at)),
            Self::Release(at) => Self::Release(tame(at)),
            Self::Hover(at) => Self::Hover(tame(at)),
            Self::Select(at) => Self::Select(tame(at)),
            Self::Pan(by) => Self::Pan(tame(by)),
            Self::Zoom(at, steps) => Self::Zoom(tame(at), steps.clamp(-32, 32)),
        }
    }
}

/// What some keys do just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    /// `A`, `B`, or arrows such as `↑↓`.
    pub keys: &'static str,
    /// A word or two.
    pub action: &'static str,
}

pub(super) const fn hint(keys: &'static str, action: &'static str) -> Hint {
    Hint { keys, action }
}

pub(super) const ARROWS: &str = "←↑↓→";

/// The index `step` places on from `index` in a ring of `count`. The step is -1, 0 or 1.
pub(super) fn cycle(index: usize, step: i32, count: usize) -> usize {
    match index.checked_add_signed(step as isize) {
        None => count.saturating_sub(1),
        Some(next) if next >= count => 0,
        Some(next) => next,
    }
}
