//! What every decoder produces: runs of live cells.

use super::error::Cause;
use crate::grid::Area;
use crate::pattern::limit::REACH;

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
