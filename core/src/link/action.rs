use serde::{Deserialize, Serialize};

use crate::Direction;

/// What a player can do to a room. In a voting mode, a direction is a vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Action {
    /// Slide up.
    Up,
    /// Slide down.
    Down,
    /// Slide left.
    Left,
    /// Slide right.
    Right,
    /// Take back a move or a restart; for the owner only.
    Undo,
    /// Start a new game; for the owner only.
    Restart,
    /// Let the host play.
    AutoplayOn,
    /// Stop the host's play.
    AutoplayOff,
}

impl From<Direction> for Action {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::Up => Self::Up,
            Direction::Down => Self::Down,
            Direction::Left => Self::Left,
            Direction::Right => Self::Right,
        }
    }
}
