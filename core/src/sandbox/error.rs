//! What a sandbox has to tell its user.

use core::fmt;

use crate::grid::SizeError;

/// Why a [`Sandbox`](super::Sandbox) did not do as it was asked. The world is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No field can have that size, in this storage.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The pattern is larger than the field.
    #[error("the pattern does not fit in {width}x{height} cells")]
    DoesNotFit {
        /// The columns that there is room for.
        width: u32,
        /// The rows that there is room for.
        height: u32,
    },
    /// Live cells that someone drew would be outside the new edges.
    #[error("some live cells would be outside those edges")]
    Outside,
    /// A rule or a pattern for squares met a world of triangles, or the other way round.
    #[error("squares and triangles do not mix")]
    Lattice,
    /// The field would be over the limit of cells, or of memory.
    #[error("a field of {width}x{height} cells is too large")]
    TooLarge {
        /// The columns that it would need.
        width: u64,
        /// The rows that it would need.
        height: u64,
    },
    /// A clip is too large to turn or flip.
    #[error("a pattern of over 4 million cells, or over 2^40 across, cannot be turned or flipped")]
    Unwieldy,
    /// Time goes back only as far as the start of the run.
    #[error("time goes back no further than tick {start}")]
    Past {
        /// The earliest tick that can be reached.
        start: u64,
    },
    /// The plane ran out of memory or of coordinates.
    #[cfg(feature = "plane")]
    #[error(transparent)]
    Plane(#[from] crate::plane::PlaneError),
}

/// Something that happened without the user asking for it. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A pattern's live cells have reached the field's edge, so it may now run differently than on
    /// the plane. This comes once, until the world is next changed.
    ReachedEdge,
    /// A soup settled, and a new one took its place.
    Refilled,
    /// A new size or a paste left live cells outside the field.
    Trimmed,
    /// Part of a saved history could not be read, and was left out.
    Damaged,
    /// A run or a stroke could not go on.
    Stopped(Error),
}

impl fmt::Display for Notice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ReachedEdge => out.write_str("Live cells have reached the edge of the field."),
            Self::Refilled => out.write_str("The soup settled, so here is a new one."),
            Self::Trimmed => out.write_str("The cells outside the field were left out."),
            Self::Damaged => out.write_str("Some saved steps were damaged, and are left out."),
            Self::Stopped(error) => write!(out, "Stopped: {error}."),
        }
    }
}
