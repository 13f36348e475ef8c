//! Why a macrocell file cannot be read, and where.

use crate::plane::PlaneError;

/// A macrocell file that is damaged, or too large.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    pub(super) line: usize,
    pub(super) cause: Cause,
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the pattern is wider than the plane, or past its limit on memory.
    pub fn is_too_large(&self) -> bool {
        matches!(self.cause, Cause::Plane(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("unexpected '{}': expected {expected}", byte.escape_ascii())]
    Unexpected { byte: u8, expected: &'static str },
    #[error(
        "expected a level and four node numbers, but found {0} of the five: is the file cut short?"
    )]
    TooFewNumbers(usize),
    #[error("expected only a level and four node numbers")]
    TooManyNumbers,
    #[error("a leaf has at most 8 rows of 8 cells")]
    LeafTooLarge,
    #[error("a node's level is at least 1")]
    LevelZero,
    #[error("node {0} is not defined yet: a node may refer only to earlier ones")]
    Forward(usize),
    #[error(
        "wrong level: a node of level {level} cannot hold node {child}, which is of level {found}"
    )]
    WrongLevel {
        level: usize,
        child: usize,
        found: usize,
    },
    #[error("cell state {0} is not supported: cells are dead (0) or alive (1)")]
    State(usize),
    #[error("the file is cut short: its last node does not hold all the others")]
    Cut,
    #[error("timelines are not supported: save a single frame")]
    Timeline,
    #[error(transparent)]
    Plane(#[from] PlaneError),
}
