//! One room's task on this host. It lives while the room has players here, or has none anywhere
//! and someone must see it out. In that case it keeps only a deadline, so memory goes to the rooms
//! in play and not to all that the store holds.

mod places;
mod turn;

use std::collections::VecDeque;
use std::mem::{replace, take};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use pocketgrid_core::twenty48::Game;
use tokio::time::timeout;

use super::audience::Audience;
use super::command::Command;
use super::host::Host;
use super::message::Message;
use super::queue::Queue;
use super::room::{Chat, Millis, Room};
use super::secret::RoomId;
use super::{RESPITE, heartbeat, refusals};
use crate::autoplayer;
use crate::server::store::Revision;
use places::Places;

/// The most messages in one commit.
const BATCH: usize = 512;

/// The most lines of chat in one commit. Other hosts read new lines from the history, so they may be
/// a few commits late before they miss any.
const BATCH_LINES: usize = Chat::HISTORY / 5;

type Batch = VecDeque<Message>;

/// Hands a message to a room's task, which is started if need be: with `new`, or else with what the
/// store holds.
pub(crate) fn post(host: &Arc<Host>, id: RoomId, new: Option<Room>, message: Message) {
    if let Some(inbox) = host.enqueue(id, message) {
        tokio::spawn(Task::new(host.clone(), id, inbox, new).run());
    }
}

struct Task {
    host: Arc<Host>,
    id: RoomId,
    inbox: Arc<Queue<Message>>,
    /// The room as the store last had it. `None` if it has ended, is abandoned or must be read again.
    cached: Option<Cached>,
    /// While the room is abandoned, when it must next be read.
    wakes: Option<Millis>,
    audience: Audience,
    /// How many of those the meter of players has.
    counted: usize,
    /// The highest version that any player here has been told of.
    told: u64,
    is_searching: bool,
    places: Places,
}

struct Cached {
    room: Room,
    /// `None` for a new room.
    revision: Option<Revision>,
}

impl Task {
    fn new(host: Arc<Host>, id: RoomId, inbox: Arc<Queue<Message>>, new: Option<Room>) -> Self {
        let revision = None;
        Self {
            places: Places::new(host.clone(), id),
            host,
            id,
            inbox,
            cached: new.map(|room| Cached { room, revision }),
            audience: Audience::default(),
            counted: 0,
            told: 0,
            is_searching: false,
            wakes: None,
        }
    }

    async fn run(mut self) {
        let mut batch = Batch::new();
        while AssertUnwindSafe(self.serve(&mut batch))
            .catch_unwind()
            .await
            .is_err()
        {
            self.recover(take(&mut batch));
            let _ = timeout(RESPITE, self.inbox.filled()).await;
        }
    }

    /// Takes turns until the room has no more need of a task. `batch` has the unanswered messages.
    async fn serve(&mut self, batch: &mut Batch) {
        loop {
            *batch = self.take_batch();
            let was_asked_to_end = batch.iter().any(|it| matches!(it, Message::Evict));
            let began = heartbeat::now();
            // Boxed, so that a room between turns is small.
            Box::pin(self.turn(batch)).await;
            *batch = Batch::new();
            self.count_players();
            if let Some(Cached { room, .. }) = &self.cached {
                self.places.update(room, was_asked_to_end);
            }
            self.rest_if_abandoned();
            if self.is_needless() && self.host.retire(self.id, &self.inbox) {
                return;
            }
            self.search_if_due();
            match self.deadline() {
                Some(deadline) => {
                    // If the clock stepped back during the turn, only the next corrects the deadlines.
                    let now = heartbeat::now().max(began);
                    let wait = Duration::from_millis(deadline.saturating_sub(now));
                    let _ = timeout(wait, self.inbox.filled()).await;
                }
                None => self.inbox.filled().await,
            }
            // A store that answers at once must not let a flooded room keep its thread.
            tokio::task::consume_budget().await;
        }
    }

    /// After a panic, goes on as after a commit whose answer was lost: the players keep their seats
    /// and may send their commands again, and the room is read afresh.
    fn recover(&mut self, unanswered: Batch) {
        let id = self.id.hint();
        tracing::error!(%id, "a room's task panicked; it goes on from what is stored");
        self.cached = None;
        for message in unanswered {
            self.answer(message, Err(refusals::unavailable()));
        }
    }

    fn count_players(&mut self) {
        let before = replace(&mut self.counted, self.audience.len());
        (self.host.meters.players).increment(self.counted as f64 - before as f64);
    }

    /// A `leave` that follows chat waits for the next batch, so that the leaver still gets the lines.
    fn take_batch(&self) -> Batch {
        let is_leave = |message: &Message| matches!(message.command(), Some(Command::Leave));
        let (mut batch, mut lines) = (Batch::new(), 0);
        while batch.len() < BATCH
            && lines < BATCH_LINES
            && let Some(message) = self.inbox.pop_if(|next| lines == 0 || !is_leave(next))
        {
            lines += usize::from(matches!(message.command(), Some(Command::Chat(_))));
            batch.push_back(message);
        }
        batch
    }

    fn room(&self) -> Option<&Room> {
        self.cached.as_ref().map(|cached| &cached.room)
    }

    /// A room that could not be read is left to the sweep that follows the store's recovery, and one
    /// with players elsewhere to their hosts.
    fn is_needless(&self) -> bool {
        let is_tended = |room: &Room| room.holders().next().is_some();
        let is_waiting = self.is_searching || self.wakes.is_some();
        self.audience.is_empty() && !is_waiting && self.room().is_none_or(is_tended)
    }

    fn rest_if_abandoned(&mut self) {
        let abandoned = self.cached.take_if(|cached| cached.room.is_abandoned());
        self.wakes = abandoned.and_then(|it| it.room.deadline(&self.host.moment(false)));
        if self.wakes.is_some() {
            self.audience.forget_state();
        }
    }

    fn autoplay_turn(&self) -> Option<(Millis, Game)> {
        let turn = self.room()?.autoplay_turn();
        turn.filter(|_| !self.is_searching && !self.host.heartbeat.is_full())
    }

    /// Starts autoplay's search on a thread of its own. The room plays on meanwhile.
    fn search_if_due(&mut self) {
        let Some((_, game)) = self
            .autoplay_turn()
            .filter(|(due, _)| *due <= heartbeat::now())
        else {
            return;
        };
        self.is_searching = true;
        let (host, inbox) = (self.host.clone(), self.inbox.clone());
        tokio::spawn(async move {
            let _permit = host.searches.acquire().await;
            let search = move || autoplayer::choose(game.board(), game.merge());
            let direction = tokio::task::spawn_blocking(search).await.ok().flatten();
            inbox.push(Message::Step(Box::new(game), direction));
        });
    }

    fn deadline(&self) -> Option<Millis> {
        let Some(room) = self.room() else {
            return self.wakes;
        };
        let at = self.host.moment(false);
        let deadlines = [
            room.deadline(&at),
            self.audience.state_due(room, at.now),
            self.autoplay_turn().map(|(due, _)| due),
        ];
        deadlines.into_iter().flatten().min()
    }
}
