//! Rectangles of cells on the unbounded plane.

use pocketgrid_core::grid::{self, Grid, SizeError, View, ViewMut, Word};

/// A grid on the heap.
pub(super) type Cells = Grid<Box<[Word]>>;

/// `right` and `bottom` are just outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Area {
    pub fn new(left: i64, top: i64, width: u32, height: u32) -> Self {
        Self {
            left,
            top,
            right: left + i64::from(width),
            bottom: top + i64::from(height),
        }
    }

    pub fn width(self) -> u32 {
        u32::try_from(self.right - self.left).unwrap_or(u32::MAX)
    }

    pub fn height(self) -> u32 {
        u32::try_from(self.bottom - self.top).unwrap_or(u32::MAX)
    }

    /// With more columns on both sides, and more rows above and below.
    pub fn grown(self, (columns, rows): (i64, i64)) -> Self {
        Self {
            left: self.left - columns,
            top: self.top - rows,
            right: self.right + columns,
            bottom: self.bottom + rows,
        }
    }

    /// One column wider if need be, so that its top-left triangle points up as a grid's does.
    pub fn upright(self) -> Self {
        let left = self.left - ((self.left + self.top) & 1);
        Self { left, ..self }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (both.left < both.right && both.top < both.bottom).then_some(both)
    }

    /// An empty grid of this size.
    pub fn blank(self) -> Result<Cells, SizeError> {
        let (width, height) = (self.width(), self.height());
        Grid::new(vec![0; grid::words(width, height)].into(), width, height)
    }

    /// Adds `source`, which covers the overlapping area `from`, to `target`, which covers this one.
    pub fn paste(self, target: &mut ViewMut, source: View, from: Self) {
        target.paste(
            source,
            (from.left - self.left) as i32,
            (from.top - self.top) as i32,
        );
    }
}
