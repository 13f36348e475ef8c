//! What players ask of rooms, and the limits on it.

use std::ops::RangeInclusive;

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Board, Game, Merge, Mode, Size};
use serde::Deserialize;

use crate::server::refusal::{Code, Refusal};

const NAME_CHARACTERS: usize = 32;
const CHAT_CHARACTERS: usize = 500;
const WINDOW_MS: RangeInclusive<u32> = 100..=60_000;

/// The largest integer that every JSON reader keeps exact.
const LARGEST_SCORE: u64 = (1 << 53) - 1;

/// How a new room starts. What is left out takes its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    /// The board's size, unless `board` sets it.
    pub size: Option<Size>,
    /// The merge rule.
    pub merge: Option<Merge>,
    /// Who moves the board.
    pub mode: Option<Mode>,
    /// How long a vote stays open.
    pub window_ms: Option<u32>,
    /// Fixes every spawn and every toss of the coin.
    pub seed: Option<u64>,
    /// A starting position, as rows of tiles.
    pub board: Option<Vec<Vec<u32>>>,
    /// The score of a game that is being continued.
    pub score: Option<u64>,
    /// The room whose game this goes on with. Everyone who continues it gets the same room.
    pub continues: Option<String>,
}

impl Setup {
    pub(super) fn game(&self, seed: u64) -> Result<Game, Refusal> {
        let board = match &self.board {
            Some(rows) => Board::from_tiles(rows).map_err(|it| Refusal::invalid(it.to_string()))?,
            None => Board::empty(self.size.unwrap_or_default()),
        };
        match self.score.unwrap_or(0) {
            score @ ..=LARGEST_SCORE => {
                Ok(Game::from_board(board, self.merge.unwrap_or_default(), seed).with_score(score))
            }
            _ => Err(Refusal::invalid("a starting score is below 2^53")),
        }
    }
}

/// Something that a seated player asks for.
#[derive(Clone, Debug)]
pub enum Command {
    /// A move or a vote, by the room's mode.
    Move(Direction),
    /// A line of chat.
    Chat(String),
    /// Switches autoplay on or off.
    Autoplay(bool),
    /// The owner changes who moves the board.
    Mode {
        /// The new mode.
        mode: Mode,
        /// The new length of a vote, if it changes.
        window_ms: Option<u32>,
    },
    /// The owner takes back a move or a restart.
    Undo,
    /// The owner starts a new game.
    Restart {
        /// The new size, if it changes.
        size: Option<Size>,
        /// The new merge rule, if it changes.
        merge: Option<Merge>,
    },
    /// Whether the player's page is in the background, where it may be cut off without leaving.
    Background(bool),
    /// Gives the seat up.
    Leave,
    /// A command that could not be read. It is refused in its turn and uses up its number, so that
    /// those sent after it still count.
    Malformed(Refusal),
}

impl Command {
    /// Whether it is answered with the room's state.
    pub(super) fn wants_state(&self) -> bool {
        !matches!(self, Self::Chat(_) | Self::Background(_) | Self::Leave)
    }
}

/// The name without the space around it, or `None` if that leaves nothing.
pub(super) fn checked_name(name: &str) -> Result<Option<&str>, Refusal> {
    let name = name.trim();
    within("a name", name, NAME_CHARACTERS)?;
    Ok(Some(name).filter(|name| !name.is_empty()))
}

pub(super) fn checked_chat(text: &str) -> Result<&str, Refusal> {
    within("a chat line", text, CHAT_CHARACTERS)?;
    match text.trim() {
        "" => Err(Refusal::invalid("a chat line cannot be empty")),
        _ => Ok(text),
    }
}

pub(super) fn checked_window(ms: u32) -> Result<u32, Refusal> {
    let (least, most) = WINDOW_MS.into_inner();
    let refusal = || Refusal::invalid(format!("windowMs is from {least} to {most}"));
    WINDOW_MS.contains(&ms).then_some(ms).ok_or_else(refusal)
}

fn within(what: &str, text: &str, most: usize) -> Result<(), Refusal> {
    match text.chars().count() {
        length if length > most => Err(Refusal::new(
            Code::TooLarge,
            format!("{what} has at most {most} characters; this one has {length}"),
        )),
        _ => Ok(()),
    }
}
