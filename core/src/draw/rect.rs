//! Rectangles by their edges, which is how clipping wants them.

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// The pixels with `left <= x < right` and `top <= y < bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub(crate) const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    pub(crate) const fn width(&self) -> i32 {
        self.right - self.left
    }

    pub(crate) const fn height(&self) -> i32 {
        self.bottom - self.top
    }

    pub(crate) const fn is_empty(&self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// This, less `x` pixels at the left and the right and `y` at the top and the bottom.
    pub(crate) fn inset(&self, x: i32, y: i32) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right - x,
            bottom: self.bottom - y,
        }
    }

    /// A rectangle of this size with the same centre.
    pub(crate) fn centred(&self, width: i32, height: i32) -> Self {
        let left = (self.left + self.right - width) >> 1;
        Self::new(left, (self.top + self.bottom - height) >> 1, width, height)
    }

    pub(crate) const fn moved(&self, by: Point) -> Self {
        Self::new(
            self.left + by.x,
            self.top + by.y,
            self.width(),
            self.height(),
        )
    }

    pub(crate) const fn overlaps(&self, other: &Self) -> bool {
        other.top < self.bottom
            && self.top < other.bottom
            && other.left < self.right
            && self.left < other.right
    }

    pub(crate) fn contains(&self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    /// The box around both.
    pub(crate) fn join(&self, other: &Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The pixels in both.
    pub(crate) fn meet(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}

impl From<Rectangle> for Rect {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        Self {
            left: top_left.x,
            top: top_left.y,
            right: top_left.x.saturating_add_unsigned(size.width),
            bottom: top_left.y.saturating_add_unsigned(size.height),
        }
    }
}

impl From<Rect> for Rectangle {
    fn from(rect: Rect) -> Self {
        let size = Size::new(rect.width() as u32, rect.height() as u32);
        Self::new(Point::new(rect.left, rect.top), size)
    }
}
