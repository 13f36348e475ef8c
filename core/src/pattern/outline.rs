//! What every decoder produces: runs of live cells, and the rectangles around them.

use super::error::Cause;
use super::limit::REACH;
use crate::grid::Area;

/// Takes each run of live cells, a rectangle one cell high, and may end the decoding.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Area) -> Result<(), Cause>;

/// `length` cells from (x, y) rightward. Coordinates saturate as they are read, so the ends of their
/// range are refused.
pub(crate) fn run(x: i64, y: i64, length: i64) -> Result<Area, Cause> {
    match x.checked_add(length) {
        Some(right) if x.min(y) >= -REACH && right.max(y) <= REACH => Ok(Area {
            left: x,
            top: y,
            right,
            bottom: y + 1,
        }),
        _ => Err(Cause::TooFar),
    }
}

/// All that placing a pattern needs to know before it decodes the cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    /// The file's own rectangle, blank rows and columns included.
    pub frame: Area,
    /// The box around the live cells, inside the frame.
    pub live: Area,
    /// Whether the frame's top-left triangle points up, as a grid's does and most files' do not.
    pub upright: bool,
    /// Whether a corner that is asked for is kept, even if that turns the triangles over.
    pub pinned: bool,
}

impl Outline {
    pub(crate) const fn new(frame: Area, live: Area) -> Self {
        Self {
            frame,
            live,
            upright: false,
            pinned: false,
        }
    }
}
