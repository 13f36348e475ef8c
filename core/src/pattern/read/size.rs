//! How large a pattern is, as far as the start of its file tells.

use super::header::{Format, Header};
use super::text::{Lines, is_comment, is_line_end};
use crate::grid::MAX_SIDE;
use crate::life::Rule;

/// What the start of a file says of its size, for a caller that must decide how much more to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// It covers at most this many cells, dead ones included.
    Cells(u64),
    /// It is a macrocell file, whose size shows only at its end.
    Tree,
    /// It says nothing, or is not a pattern.
    Unknown,
}

impl Size {
    /// Reads the size from a header, from the grid after the rule, or from the length of a row.
    ///
    /// ```
    /// use pocketgrid_core::pattern::Size;
    ///
    /// assert_eq!(Size::claimed_by(b"x = 30, y = 20\n12bo$1"), Size::Cells(600));
    /// ```
    pub fn claimed_by(opening: &[u8]) -> Self {
        // The last line ends anywhere.
        let end = opening.iter().rposition(|&byte| is_line_end(byte));
        let Ok(mut header) = Header::read::<Rule>(&opening[..end.unwrap_or(0)]) else {
            return Self::Unknown;
        };
        let (_, grid) = header.rules(Some(Rule::LIFE)).unwrap_or_default();
        let (width, height) = match (header.format, grid, header.frame) {
            (Format::Macrocell, ..) => return Self::Tree,
            (_, Some(grid), _) => (grid.width.into(), grid.height.into()),
            (_, _, Some(frame)) if header.has_size => (frame.width(), frame.height()),
            (Format::Plaintext(_), ..) => {
                let row = Lines(header.body).find(|line| !is_comment(line.text));
                (row.map_or(0, |row| row.text.len() as u64), MAX_SIDE.into())
            }
            _ => return Self::Unknown,
        };
        Self::Cells(width.saturating_mul(height))
    }
}
