//! Why a world cannot be opened, run or saved.

use crate::grid::SizeError;
use crate::pattern::{FitError, MAX_CELLS, ReadError};
use crate::plane::{PlaneError, macrocell};

/// Why a world cannot be opened, run or saved. Its message names the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The file is at fault.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The nodes of a macrocell file are at fault.
    #[error(transparent)]
    Macrocell(#[from] macrocell::ReadError),
    /// The pattern does not fit its field.
    #[error(transparent)]
    Fit(#[from] FitError),
    /// No field can have that size.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The plane is out of memory, coordinates or ticks.
    #[error(transparent)]
    Plane(#[from] PlaneError),
    /// The field would be past [`MAX_CELLS`], or the limit on a side.
    #[error(
        "a {width}x{height} grid is too large: the limit is {MAX_CELLS} cells (32768x32768), \
         and {max_side} on a side"
    )]
    #[non_exhaustive]
    FieldTooLarge {
        /// Cells across.
        width: u32,
        /// Cells down.
        height: u32,
        /// The limit on each.
        max_side: u32,
    },
    /// The field needs more memory than is allowed, or than there is.
    #[error("out of memory: the grid needs {} MiB", bytes.div_ceil(1 << 20))]
    #[non_exhaustive]
    OutOfMemory {
        /// What the field needs.
        bytes: usize,
    },
    /// Edges or a position were asked for, but nothing gives a size.
    #[error("edges and a position need a bounded grid")]
    NoGrid,
    /// The pattern is too large for the format.
    #[error(
        "the pattern is too large for {format}, with {population} cells in a box of \
         {width}x{height}: save it as {instead}"
    )]
    #[non_exhaustive]
    TooLargeToSave {
        /// The format that was asked for.
        format: &'static str,
        /// One that would do.
        instead: &'static str,
        /// The number of live cells.
        population: u128,
        /// The width of the box around them.
        width: u64,
        /// Its height.
        height: u64,
    },
}

impl WorldError {
    /// Whether something is past a limit, rather than malformed.
    pub fn is_too_large(&self) -> bool {
        match self {
            Self::Read(error) => error.is_too_large(),
            Self::Macrocell(error) => error.is_too_large(),
            Self::Size(error) => *error == SizeError::TooLarge,
            Self::Fit(_) | Self::NoGrid => false,
            Self::Plane(_)
            | Self::FieldTooLarge { .. }
            | Self::OutOfMemory { .. }
            | Self::TooLargeToSave { .. } => true,
        }
    }
}
