//! How large a pattern may be.

use crate::grid::MAX_SIDE;

/// The most cells that the box around a [`Pattern`](super::Pattern)'s live cells may cover.
pub const MAX_CELLS: u64 = 1 << 30;

/// How far from a file's corner a cell may lie, even on the unbounded plane.
pub(crate) const REACH: i64 = i64::MAX - 1;

/// Whether a box is within [`MAX_CELLS`], and within [`MAX_SIDE`] each way.
pub const fn within_limit(width: u32, height: u32) -> bool {
    width <= MAX_SIDE && height <= MAX_SIDE && width as u64 * height as u64 <= MAX_CELLS
}
