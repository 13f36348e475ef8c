//! The actions that the host has yet to acknowledge.

use super::{Action, message::Request};

const CAPACITY: usize = 8;

/// A queue whose actions are numbered on from the last that the host acknowledged.
#[derive(Clone, Debug)]
pub(super) struct Backlog {
    actions: heapless::Deque<Action, CAPACITY>,
    acknowledged: u32,
    /// How many of `actions` have gone out since the last rewind.
    sent: usize,
}

impl Backlog {
    pub(super) const fn new() -> Self {
        Self {
            actions: heapless::Deque::new(),
            acknowledged: 0,
            sent: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.actions.len()
    }

    /// Adds an action, unless the queue is full.
    pub(super) fn push(&mut self, action: Action) -> bool {
        self.actions.push_back(action).is_ok()
    }

    pub(super) fn has_unsent(&self) -> bool {
        self.sent < self.actions.len()
    }

    pub(super) fn next_unsent(&mut self) -> Option<Request> {
        let action = *self.actions.get(self.sent)?;
        self.sent += 1;
        let seq = self.acknowledged.wrapping_add(self.sent as u32);
        Some(Request::Play { seq, action })
    }

    /// Has every waiting action sent again.
    pub(super) fn rewind(&mut self) {
        self.sent = 0;
    }

    /// Drops every undo and restart. Only a fresh count from the host makes it safe to renumber the
    /// rest.
    pub(super) fn drop_undos_and_restarts(&mut self) {
        (self.actions).retain(|action| !matches!(action, Action::Undo | Action::Restart));
    }

    /// Drops the actions up to `seq`. The host's count is believed even where it goes back or runs
    /// ahead, so that the two ends agree again after a garbled digit.
    pub(super) fn acknowledge(&mut self, seq: u32) {
        let mut done = seq.saturating_sub(self.acknowledged);
        while done > 0 && self.actions.pop_front().is_some() {
            done -= 1;
            self.sent = self.sent.saturating_sub(1);
        }
        self.acknowledged = seq;
    }
}
