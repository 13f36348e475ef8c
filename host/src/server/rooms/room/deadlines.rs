//! What happens to a room as time passes.

use super::play::AUTOPLAY_PACE;
use super::seats::Seat;
use super::{Millis, Moment, Mover, Room, UNJOINED_LIFE};

/// How far another host's clock may be ahead before the deadlines that it set are corrected.
const SKEW: Millis = 1000;

impl Room {
    /// Does what has fallen due, but for autoplay's step, which needs a search.
    pub(crate) fn advance(&mut self, at: &Moment) {
        self.pull_in_deadlines(at);
        let is_due = |time: Millis| time <= at.now;
        self.head.unjoined_until.take_if(|time| is_due(*time));
        for player in (self.seats).players_where(|seat| seat.expiry(at).is_some_and(is_due)) {
            self.seats.remove(player);
            // All that a state shows of a disconnected seat is the last mover's name.
            if matches!(self.head.last, Some((_, mover)) if mover == Mover::Player(player)) {
                self.head.version += 1;
            }
        }
        if self.head.window.is_some_and(|window| is_due(window.closes)) {
            self.close_vote(at);
        }
    }

    /// When `advance` next has something to do.
    pub(crate) fn deadline(&self, at: &Moment) -> Option<Millis> {
        let expiries = self.seats.all().iter().filter_map(|seat| seat.expiry(at));
        let close = self.head.window.map(|window| window.closes);
        expiries.chain(close).chain(self.head.unjoined_until).min()
    }

    /// No wait has more left than its whole length. One that has was set before the clock stepped
    /// back, and starts again from now.
    fn pull_in_deadlines(&mut self, at: &Moment) {
        let is_too_far = |deadline: Millis, wait: Millis| deadline > at.now + wait + SKEW;
        let head = &mut self.head;
        let closes = head.window.as_mut().map(|window| &mut window.closes);
        for (deadline, wait) in [
            (closes, head.window_ms.into()),
            (head.autoplay.as_mut(), AUTOPLAY_PACE),
            (head.unjoined_until.as_mut(), UNJOINED_LIFE),
        ] {
            if let Some(deadline) = deadline.filter(|deadline| is_too_far(**deadline, wait)) {
                *deadline = at.now + wait;
                self.saved = None;
            }
        }
        let is_kept_too_long =
            |seat: &Seat| (seat.kept_until).is_some_and(|end| is_too_far(end, seat.grace(at)));
        for player in self.seats.players_where(is_kept_too_long) {
            self.seats.edit(player, |seat| seat.disconnect(at));
        }
    }
}
