//! What a room's task is asked.

use std::sync::Arc;

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::Game;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::command::Command;
use super::mailbox::Mailbox;
use super::room::{Arrival, Holder, Line, Origin, Player, Room, State};
use super::secret::Token;
use crate::server::refusal::Refusal;

pub(crate) enum Message {
    /// Answered once the room is known to be in the store.
    Confirm(oneshot::Sender<Result<(), Refusal>>),
    /// Like `Confirm`, but if the store has no such room, this becomes it.
    Revive(Box<Room>, oneshot::Sender<Result<(), Refusal>>),
    Join(Box<Join>),
    Command(Box<Sent>),
    Disconnect(Holder),
    /// What autoplay's search chose for this game.
    Step(Box<Game>, Option<Direction>),
    /// End the room, unless someone is connected to it.
    Evict,
    /// Read the room again. A sweep waits for its permit to come back.
    Refresh(Option<OwnedSemaphorePermit>),
}

pub(crate) struct Join {
    pub arrival: Arrival,
    pub mailbox: Arc<Mailbox>,
    pub reply: oneshot::Sender<Result<Joined, Refusal>>,
}

/// What a player learns on taking a seat.
#[derive(Debug)]
pub struct Joined {
    /// The seat's number.
    pub player: Player,
    /// Retakes the seat.
    pub token: Token,
    /// The number of the seat's last numbered command.
    pub seq: u64,
    /// The room as it is.
    pub state: Arc<State>,
    /// The recent chat, oldest first.
    pub chat: Vec<Arc<Line>>,
    /// The number of the next line of chat.
    pub next_line: u64,
    /// How the room began, if it continues a game.
    pub origin: Option<Origin>,
}

pub(crate) struct Sent {
    pub holder: Holder,
    pub command: Command,
    pub seq: Option<u64>,
    pub mailbox: Arc<Mailbox>,
}

impl Message {
    /// The command, if this is one.
    pub(crate) fn command(&self) -> Option<&Command> {
        match self {
            Self::Command(sent) => Some(&sent.command),
            _ => None,
        }
    }

    /// Whether someone waits for an answer, which must then come from the store's room and not from
    /// a copy that another host has overtaken.
    pub(crate) fn is_awaited(&self) -> bool {
        matches!(self, Self::Join(_) | Self::Command(_))
    }
}
