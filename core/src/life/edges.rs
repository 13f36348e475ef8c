//! What lies past the end of the field.

use core::fmt;
use core::ops::Range;
use core::str::FromStr;

use serde::{Deserialize, Serialize};

use super::hexagon::Hexagon;

/// What lies past the end of the field. In text it is `torus`, `dead` or `hexagon`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edges {
    /// The opposite side. A cell that several offsets reach counts once for each.
    #[default]
    Torus,
    /// Dead cells.
    Dead,
    /// Dead cells, outside the largest regular hexagon of triangles that fits.
    ///
    /// A hexagon of side `n` has `2n` rows, which grow from `2n + 1` cells to `4n - 1` and shrink
    /// again, and starts on a triangle that points up. It is centred, rounding left and up; where
    /// that would start it on a triangle that points down it moves a column right, or failing that
    /// a row down, or failing that is one size smaller.
    ///
    /// ```text
    ///   . . ▲ ▼ ▲ ▼ ▲ .
    ///   . ▲ ▼ ▲ ▼ ▲ ▼ ▲     side 2, in a grid of 8×4
    ///   . ▼ ▲ ▼ ▲ ▼ ▲ ▼
    ///   . . ▼ ▲ ▼ ▲ ▼ .
    /// ```
    Hexagon,
}

impl Edges {
    /// The columns of row `y` that are inside a field of this size.
    pub(crate) fn span(self, width: u32, height: u32, y: u32) -> Range<u32> {
        match self {
            Self::Hexagon => Hexagon::within(width, height).span(y),
            _ if y < height => 0..width,
            _ => 0..0,
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Torus => "torus",
            Self::Dead => "dead",
            Self::Hexagon => "hexagon",
        }
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The text names no kind of [`Edges`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("edges are torus, dead or hexagon")]
#[non_exhaustive]
pub struct EdgesError;

impl FromStr for Edges {
    type Err = EdgesError;

    fn from_str(text: &str) -> Result<Self, EdgesError> {
        [Self::Torus, Self::Dead, Self::Hexagon]
            .into_iter()
            .find(|edges| text.trim().eq_ignore_ascii_case(edges.name()))
            .ok_or(EdgesError)
    }
}
