//! Rectangles of cells.

/// Every coordinate on the plane is in `-LIMIT..LIMIT`.
pub const LIMIT: i64 = 1 << 62;

/// A rectangle of cells. It is empty unless `left < right` and `top < bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The first column.
    pub left: i64,
    /// The first row.
    pub top: i64,
    /// The column after the last.
    pub right: i64,
    /// The row after the last.
    pub bottom: i64,
}

impl Area {
    /// The whole plane.
    pub const ALL: Self = Self {
        left: -LIMIT,
        top: -LIMIT,
        right: LIMIT,
        bottom: LIMIT,
    };

    /// The rectangle of this size with its top-left cell at (`left`, `top`).
    pub const fn new(left: i64, top: i64, width: u64, height: u64) -> Self {
        Self {
            left,
            top,
            right: left.saturating_add_unsigned(width),
            bottom: top.saturating_add_unsigned(height),
        }
    }

    /// The number of columns.
    pub fn width(self) -> u64 {
        self.right.max(self.left).abs_diff(self.left)
    }

    /// The number of rows.
    pub fn height(self) -> u64 {
        self.bottom.max(self.top).abs_diff(self.top)
    }

    /// Whether it has no cells.
    pub const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether it has this cell.
    pub fn contains(self, x: i64, y: i64) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => self.stretched(other),
        }
    }

    /// As [`union`](Self::union), but the corner of an empty rectangle counts too.
    pub(crate) fn stretched(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells that are in both; `None` if there are none.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (!both.is_empty()).then_some(both)
    }

    /// Whether it has cells, and all of them are on the plane.
    pub fn is_in_range(self) -> bool {
        self.overlap(Self::ALL) == Some(self)
    }

    /// One column wider if need be, so that its top-left triangle points up as a grid's does.
    #[must_use]
    pub const fn upright(self) -> Self {
        let left = self.left - ((self.left ^ self.top) & 1);
        Self { left, ..self }
    }

    /// Moved right and down. A side that would overflow stops far outside the plane.
    #[must_use]
    pub const fn moved(self, dx: i64, dy: i64) -> Self {
        Self {
            left: self.left.saturating_add(dx),
            top: self.top.saturating_add(dy),
            right: self.right.saturating_add(dx),
            bottom: self.bottom.saturating_add(dy),
        }
    }
}
