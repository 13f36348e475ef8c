//! Turning and mirroring cells. Squares and hexagons turn about cell (0, 0), and triangles about
//! the corner at its top.

use super::rule::{Neighbourhood, points_up};

impl Neighbourhood {
    /// How many turns make a circle.
    pub(crate) const fn turns(self) -> u32 {
        match self {
            Self::Moore | Self::VonNeumann => 4,
            Self::Hexagonal | Self::Triangular => 6,
        }
    }

    /// Where a cell is after one turn clockwise.
    pub(crate) fn turned(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::Moore | Self::VonNeumann => (-y, x),
            Self::Hexagonal => (x - y, x),
            // A triangle's centre is `x` half sides across from the corner, and `v` thirds of a
            // row down.
            Self::Triangular => {
                let v = 3 * y + 1 + i64::from(points_up(x as i32, y as i32));
                ((x - v) / 2, ((3 * x + v) / 2).div_euclid(3))
            }
        }
    }

    /// Where a cell is when left and right, as they are drawn, change places.
    pub(crate) fn mirrored(self, (x, y): (i64, i64)) -> (i64, i64) {
        match self {
            Self::Hexagonal => (y - x, y),
            _ => (-x, y),
        }
    }
}
