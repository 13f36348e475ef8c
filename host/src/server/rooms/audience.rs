//! A room's players on this host, and what they have been told.

use std::collections::HashMap;
use std::sync::Arc;

use super::mailbox::{Mailbox, Update};
use super::refusals;
use super::room::{Holder, Millis, Player, Room, State};
use crate::server::refusal::{Code, Refusal};

/// Changes to only the players or the votes are merged so that they cost a room no more than this
/// many messages a millisecond: four listeners hear of each one at once, a thousand twice a second.
const MERGED_PER_MS: usize = 2;

#[derive(Default)]
pub(crate) struct Audience {
    listeners: HashMap<Holder, (Player, Arc<Mailbox>)>,
    /// The last state that was sent to all, and when.
    shown: Option<(Arc<State>, Millis)>,
    /// The number of the next line of chat to pass on.
    next_line: u64,
}

impl Audience {
    pub(crate) fn len(&self) -> usize {
        self.listeners.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.listeners.is_empty()
    }

    pub(crate) fn contains(&self, holder: Holder) -> bool {
        self.listeners.contains_key(&holder)
    }

    pub(crate) fn add(&mut self, holder: Holder, player: Player, mailbox: Arc<Mailbox>) {
        self.listeners.insert(holder, (player, mailbox));
    }

    pub(crate) fn remove(&mut self, holder: Holder) {
        self.listeners.remove(&holder);
    }

    /// When the room's version must next be shown, if it has not been.
    pub(crate) fn state_due(&self, room: &Room, now: Millis) -> Option<Millis> {
        match &self.shown {
            Some((shown, _)) if shown.version == room.version() => None,
            Some((shown, at)) if *at <= now && !room.has_news_since(shown) => {
                Some(at + (self.len() / MERGED_PER_MS) as Millis)
            }
            _ => Some(0),
        }
    }

    pub(crate) fn show(&mut self, state: Arc<State>, now: Millis) {
        self.tell_all(&Update::State(state.clone()));
        self.shown = Some((state, now));
    }

    /// Frees the last state, for a room that has nobody to compare it for.
    pub(crate) fn forget_state(&mut self) {
        self.shown = None;
    }

    pub(crate) fn pass_on_chat(&mut self, room: &Room) {
        for (number, line) in room.chat().since(self.next_line) {
            self.tell_all(&Update::Chat(number, line.clone()));
        }
        self.next_line = room.chat().end();
    }

    fn tell_all(&self, update: &Update) {
        for (_, mailbox) in self.listeners.values() {
            mailbox.deliver(update.clone());
        }
    }

    /// Lets go of the connections that no longer hold their seats, and tells each why.
    pub(crate) fn dismiss_unseated(&mut self, room: Option<&Room>) {
        self.listeners.retain(|&holder, (player, mailbox)| {
            let why = match room.map(|room| room.holder_of(*player)) {
                Some(Some(current)) if current == holder => return true,
                Some(Some(_)) => Refusal::new(Code::NotJoined, "another connection took this seat"),
                Some(None) => Refusal::new(Code::Unavailable, "this seat lapsed; join again"),
                None => refusals::ended(),
            };
            mailbox.deliver(Update::Unseated(why));
            false
        });
    }
}
