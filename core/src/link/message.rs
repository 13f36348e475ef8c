//! What the two ends of a link say: one JSON object a line, named by its only key.

use heapless::{String, Vec};
use serde::{Deserialize, Serialize};

use super::{Action, Line, MAX_LINE, Room};

/// The version of these messages. A host answers in the version that the hello names.
pub const VERSION: u32 = 1;

const MAX_NAME: usize = 32;
pub(super) const MAX_TEXT: usize = 96;
const MAX_TOKEN: usize = 32;

/// The secret that retakes a seat: ASCII letters and digits.
pub type Token = String<MAX_TOKEN>;

/// From a board to the host.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Request {
    /// Asks for a seat. Repeating it on one connection keeps the same seat.
    Hello {
        /// The [`VERSION`] that the board speaks.
        version: u32,
        /// What the other players see.
        #[serde(default)]
        name: String<MAX_NAME>,
        /// The seat to retake.
        #[serde(skip_serializing_if = "Option::is_none")]
        token: Option<Token>,
    },
    /// Acts on the room.
    Play {
        /// Counts the seat's actions from 1, so that one sent twice is played once.
        seq: u32,
        /// What to do.
        action: Action,
    },
    /// The heartbeat. Its answer repeats the state and the chat line, in case they were lost.
    Ping {},
    /// Gives the seat up.
    Leave {},
}

/// From the host to a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reply {
    /// The board has a seat.
    Welcome {
        /// Retakes the seat after a break.
        token: Token,
        /// The number of the seat's last action.
        seq: u32,
    },
    /// The number of the seat's last action: all up to it are played, or refused by the rules.
    Ack(u32),
    /// The room as it is now.
    State(Room),
    /// The latest line of the room's chat.
    Chat(Chat),
    /// A request was refused.
    Error(Fault),
}

/// Why a request was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// The board must say hello first, or again.
    NotJoined,
    /// The room has ended, or never was.
    Ended,
    /// The room has no seat free.
    Full,
    /// The host or its store cannot be reached for now.
    Unavailable,
    /// The host does not speak the hello's version.
    Incompatible,
    /// The line was not a request, and was skipped.
    Invalid,
    /// Lines came too fast, and this one was skipped.
    RateLimited,
}

/// A line of chat, short enough for a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Chat {
    pub(super) name: String<MAX_NAME>,
    pub(super) text: String<MAX_TEXT>,
}

impl Chat {
    /// Shortens `name` to 32 bytes and `text` to 96, ending in `…` where they are cut, and turns
    /// control characters into spaces.
    pub fn new(name: &str, text: &str) -> Self {
        Self {
            name: abridge(name),
            text: abridge(text),
        }
    }

    /// Who said it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was said.
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Request {
    /// Reads a line, or gives `None` if it is not a request. Unknown keys are skipped, so that a
    /// later version's hello is read, and can be refused as [`Fault::Incompatible`].
    pub fn parse(line: &[u8]) -> Option<Self> {
        let (request, _) = serde_json_core::from_slice_escaped(line, &mut [0; MAX_TEXT]).ok()?;
        Some(request)
    }

    /// Writes the line. Only a hello with control characters can be too long, which gives `None`.
    pub fn to_line(&self) -> Option<Line> {
        to_line(self)
    }
}

impl Reply {
    /// Writes the line, line feed included. Every reply fits, so this is never `None`.
    pub fn to_line(&self) -> Option<Vec<u8, MAX_LINE>> {
        to_line(self)
    }
}

pub(super) fn to_line<const N: usize>(message: &impl Serialize) -> Option<Vec<u8, N>> {
    let mut line = serde_json_core::to_vec(message).ok()?;
    line.push(b'\n').ok()?;
    Some(line)
}

/// As [`shorten`], but a cut shows.
fn abridge<const N: usize>(text: &str) -> String<N> {
    let mut short: String<N> = shorten(text);
    if short.chars().count() < text.chars().count() {
        while short.push('…').is_err() && short.pop().is_some() {}
    }
    short
}

/// As much of `text` as fits. Without control characters, escaping at most doubles it.
pub(super) fn shorten<const N: usize>(text: &str) -> String<N> {
    let mut short = String::new();
    for c in text.chars() {
        if short.push(if c.is_control() { ' ' } else { c }).is_err() {
            break;
        }
    }
    short
}
