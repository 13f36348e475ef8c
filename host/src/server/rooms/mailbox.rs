//! What waits for one connection to read it.

use std::sync::Arc;

use super::queue::Queue;
use super::room::{Line, State};
use crate::server::refusal::Refusal;

/// How far a reader may fall behind before it loses the oldest chat.
const BACKLOG: usize = 1024;

/// Word from a room to one connection. States come in order of version, in replies and on their own.
#[derive(Clone, Debug)]
pub enum Update {
    /// The answer to the oldest unanswered command. Chat, background and leave have no state.
    Reply(Result<Option<Arc<State>>, Refusal>),
    /// The room has changed. One that is still unread gives way to the next.
    State(Arc<State>),
    /// Someone has written the line of this number. A reader that is far behind skips some.
    Chat(u64, Arc<Line>),
    /// The connection has lost its seat: to another connection (`not_joined`), because the room is
    /// gone (`ended`), or while hosts were out of touch (`unavailable`: join again).
    Unseated(Refusal),
}

#[derive(Default)]
pub(crate) struct Mailbox(Queue<Update>);

impl Mailbox {
    pub(crate) fn deliver(&self, update: Update) {
        self.0.edit(|waiting| {
            let outdated = match update {
                Update::State(_) => (waiting.iter()).rposition(|it| matches!(it, Update::State(_))),
                Update::Chat(..) if waiting.len() >= BACKLOG => {
                    waiting.iter().position(|it| matches!(it, Update::Chat(..)))
                }
                _ => None,
            };
            if let Some(at) = outdated {
                waiting.remove(at);
            }
            waiting.push_back(update);
        });
    }

    pub(crate) async fn next(&self) -> Update {
        loop {
            match self.0.pop() {
                Some(update) => return update,
                None => self.0.filled().await,
            }
        }
    }
}
