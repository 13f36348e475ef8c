//! Why a file cannot be read, and where.

use super::text::{Line, Lines, offset};
use crate::grid::MAX_SIDE;
use crate::life::RuleError;
use crate::pattern::limit::MAX_CELLS;

/// A file that is malformed, too large, or in a format or rule that is not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: Cause,
}

impl ReadError {
    pub(super) fn of_whole_file(cause: Cause) -> Self {
        Self { line: 1, cause }
    }

    /// Whether the pattern is past the limit on size.
    pub fn is_too_large(&self) -> bool {
        matches!(self.cause, Cause::TooLarge | Cause::TooFar)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("not a pattern: the file is empty or has only comments")]
    Empty,
    #[error(
        "not a pattern: expected RLE, macrocell, plaintext (.cells), Life 1.05, Life 1.06 or an \
         apgcode"
    )]
    NotAPattern,
    #[error("the {0} format is not supported: save the pattern as RLE")]
    Format(&'static str),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(
        "the pattern is too large: the limit is {MAX_CELLS} cells (32768x32768), \
         and {MAX_SIDE} on a side"
    )]
    TooLarge,
    #[error("the pattern is too large: a cell's coordinates must be within 2^62 of the origin")]
    TooFar,
    #[error("unexpected '{}': expected {expected}", byte.escape_ascii())]
    Unexpected { byte: u8, expected: &'static str },
    #[error("expected {0}")]
    Expected(&'static str),
}

/// A [`ReadError`] whose line is not yet counted, so that the decoders need not count lines.
pub(crate) struct Fault<'a> {
    /// A slice of the file that starts at the fault.
    at: &'a [u8],
    pub cause: Cause,
}

impl<'a> Fault<'a> {
    pub(crate) fn new(at: &'a [u8], cause: Cause) -> Self {
        Self { at, cause }
    }

    /// A fault in a whole line.
    pub(crate) fn on(line: Line<'a>, cause: Cause) -> Self {
        Self::new(line.onward, cause)
    }

    pub(crate) fn locate(self, file: &[u8]) -> ReadError {
        let at = offset(file, self.at);
        let begun = Lines(file).take_while(|line| offset(file, line.onward) <= at);
        ReadError {
            line: begun.count().max(1),
            cause: self.cause,
        }
    }
}
