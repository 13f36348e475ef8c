//! The field of [`Edges::Hexagon`](super::Edges::Hexagon).

use core::ops::Range;

use super::rule::points_up;

/// A regular hexagon of triangles, by the top left of its bounding box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hexagon {
    left: i32,
    top: i32,
    side: i32,
}

impl Hexagon {
    /// The largest that fits in a grid of this size.
    pub(super) fn within(width: u32, height: u32) -> Self {
        let (width, height) = (width as i32, height as i32);
        let largest = ((width + 1) / 4).min(height / 2);
        (1..=largest)
            .rev()
            .find_map(|side| Self::place(side, width - (4 * side - 1), height - 2 * side))
            .unwrap_or(Self {
                left: 0,
                top: 0,
                side: 0,
            })
    }

    fn place(side: i32, spare_columns: i32, spare_rows: i32) -> Option<Self> {
        let (mut left, mut top) = (spare_columns >> 1, spare_rows >> 1);
        if !points_up(left + side - 1, top) {
            match (spare_columns, spare_rows) {
                (0, 0) => return None,
                (0, _) => top += 1,
                _ => left += 1,
            }
        }
        Some(Self { left, top, side })
    }

    /// The same hexagon, in a grid that starts at row `top` of this one's.
    pub(super) fn seen_from(self, top: u32) -> Self {
        Self {
            top: self.top - top as i32,
            ..self
        }
    }

    /// The columns of row `y` that are inside.
    pub(super) fn span(&self, y: u32) -> Range<u32> {
        let row = (y as i32).wrapping_sub(self.top);
        if !(0..2 * self.side).contains(&row) {
            return 0..0;
        }
        let indent = (self.side - 1 - row).max(row - self.side);
        (self.left + indent) as u32..(self.left + 4 * self.side - 1 - indent) as u32
    }

    /// Opposite sides are parallel, so a cell is inside when its y, its x + y and its x − y are
    /// each in a range. These are the three.
    pub(super) fn ranges(&self) -> [Range<i32>; 3] {
        let Self { left, top, side } = *self;
        [
            top..top + 2 * side,
            left + top + side - 1..left + top + 5 * side - 1,
            left - top - side..left - top + 3 * side,
        ]
    }
}
