//! What every decoder produces: runs of live cells, and the rectangles around them.

use super::error::Cause;
use super::limit::REACH;

/// Takes each run of live cells, a rectangle one cell high, and may end the decoding.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Rect) -> Result<(), Cause>;

/// Cells in a file's own coordinates. `right` and `bottom` are just outside.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    pub(crate) const fn at_origin(width: i64, height: i64) -> Self {
        Self {
            left: 0,
            top: 0,
            right: width,
            bottom: height,
        }
    }

    /// `length` cells from (x, y) rightward. Coordinates saturate as they are read, so the ends
    /// of their range are refused.
    pub(crate) fn run(x: i64, y: i64, length: i64) -> Result<Self, Cause> {
        match x.checked_add(length) {
            Some(right) if x.min(y) >= -REACH && right.max(y) <= REACH => Ok(Self {
                left: x,
                top: y,
                right,
                bottom: y + 1,
            }),
            _ => Err(Cause::TooFar),
        }
    }

    pub(crate) const fn width(&self) -> u64 {
        self.right.abs_diff(self.left)
    }

    pub(crate) const fn height(&self) -> u64 {
        self.bottom.abs_diff(self.top)
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn including(self, other: Option<Self>) -> Self {
        other.map_or(self, |other| Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        })
    }
}

/// All that placing a pattern needs to know before it decodes the cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    /// The file's own rectangle, blank rows and columns included.
    pub frame: Rect,
    /// The box around the live cells, inside the frame.
    pub live: Rect,
    /// Whether the frame's top-left triangle points up, as a grid's does and most files' do not.
    pub upright: bool,
    /// Whether a corner that is asked for is kept, even if that turns the triangles over.
    pub pinned: bool,
}

impl Outline {
    pub(crate) const fn new(frame: Rect, live: Rect) -> Self {
        Self {
            frame,
            live,
            upright: false,
            pinned: false,
        }
    }
}
