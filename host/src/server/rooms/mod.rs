//! Shared 2048 rooms.
//!
//! From the bottom up: `room` is the rules, a value with no I/O. A `task` applies them for one room,
//! commits the result to the [store](crate::server::store) by compare-and-swap, and only then answers, so
//! any host can serve any room. `host` finds the tasks and `heartbeat` tells which hosts live. [`Rooms`]
//! and [`Connection`] are the way in for every transport; `namespace` is the socket.io one.

mod abandoned;
mod audience;
mod command;
mod heartbeat;
mod host;
mod lobby;
mod mailbox;
mod message;
mod meters;
mod namespace;
mod options;
mod queue;
mod quota;
mod refusals;
mod room;
mod secret;
mod sequels;
mod stored_bytes;
mod task;
mod upkeep;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Context;
use tokio::sync::{mpsc, oneshot};

use crate::server::refusal::{Code, Refusal};
use crate::server::store;
pub use command::{Command, Setup};
use host::Host;
use mailbox::Mailbox;
pub use mailbox::Update;
pub use message::Joined;
use message::{Join, Message, Sent};
pub use namespace::attach;
pub use options::Options;
use room::{Arrival, Holder, Room};
pub use room::{Line, Origin, Player, State};
pub use secret::{RoomId, Token};
use sequels::Sequels;

/// How long work that panicked rests, so that a lasting fault does not take a core.
const RESPITE: Duration = Duration::from_secs(1);

/// A handle to all of the rooms in one store.
#[derive(Clone)]
pub struct Rooms(Arc<Host>);

impl Rooms {
    /// Opens the store and starts looking after the rooms in it.
    pub async fn open(options: Options) -> anyhow::Result<Self> {
        let (notices, noticed) = mpsc::unbounded_channel();
        let (location, store) = match options.named_store()? {
            Some(location) => (location.clone(), location.open(notices).await?),
            None => store::open_default().await?,
        };
        tracing::info!(store = %location, "keeping rooms");
        let host = Host::new(options, store)
            .await
            .context("cannot write to the store")?;
        upkeep::start(host.clone(), noticed);
        Ok(Self(host))
    }

    /// Whether rooms can be played just now.
    pub fn health(&self) -> Result<(), Refusal> {
        let is_open = self.0.is_open() && !self.0.heartbeat.is_full();
        is_open.then_some(()).ok_or_else(refusals::unavailable)
    }

    /// Finishes the commits in progress, refuses all else, and closes the store.
    pub async fn drain(&self) {
        let host = &self.0;
        host.draining.cancel();
        host.turns.close();
        host.turns.wait().await;
        if let Err(cause) = host.heartbeat.store.close(host.heartbeat.node).await {
            tracing::warn!(%cause, "cannot close the store");
        }
    }

    /// Makes a room, with no seat taken yet, or finds the one in which a game goes on.
    pub async fn create(&self, setup: Setup) -> Result<RoomId, Refusal> {
        let room = Room::new(&setup, secret::random(), heartbeat::now())?;
        let Some(former) = &setup.continues else {
            self.check_place()?;
            let id = RoomId::random();
            return self
                .ask(id, Some(room), Message::Confirm)
                .await
                .map(|()| id);
        };
        let not_an_id = |_| Refusal::invalid("`continues` is the id of a room");
        let former: RoomId = former.parse().map_err(not_an_id)?;
        match self.find(former).await {
            Err(refusal) if refusal.code == Code::Ended => self.check_place()?,
            found => return found,
        }
        let sequels = Sequels::raise(&self.0.heartbeat, 0).await?;
        let id = sequels.after(former);
        let room = Box::new(room.into_sequel(sequels.first_version));
        let revive = |reply| Message::Revive(room, reply);
        self.ask(id, None, revive).await.map(|()| id)
    }

    /// The open room in which a game is played: its own, or else the one that continues it.
    pub async fn find(&self, game: RoomId) -> Result<RoomId, Refusal> {
        let id = match self.ask(game, None, Message::Confirm).await {
            Err(ended) if ended.code == Code::Ended => {
                let sequels = Sequels::load(&self.0.heartbeat).await?;
                sequels.ok_or(ended)?.after(game)
            }
            outcome => return outcome.map(|()| game),
        };
        self.ask(id, None, Message::Confirm).await.map(|()| id)
    }

    fn check_place(&self) -> Result<(), Refusal> {
        self.health()?;
        let has_place = self.0.has_place();
        has_place.then_some(()).ok_or_else(refusals::too_many_rooms)
    }

    /// Takes a seat: the token's own if the room still has it, or else a new one.
    pub async fn join(
        &self,
        room: RoomId,
        name: Option<&str>,
        token: Option<Token>,
    ) -> Result<(Connection, Joined), Refusal> {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let arrival = Arrival {
            holder: Holder {
                node: self.0.heartbeat.node,
                serial: SERIALS.fetch_add(1, Relaxed),
            },
            name: command::checked_name(name.unwrap_or_default())?.map(String::from),
            token,
            spare: Token::random(),
        };
        // Made first, so that the seat is let go even if the caller stops waiting for it.
        let connection = Connection {
            host: self.0.clone(),
            room,
            holder: arrival.holder,
            mailbox: Arc::default(),
        };
        let mailbox = connection.mailbox.clone();
        let join = |reply| {
            Message::Join(Box::new(Join {
                arrival,
                mailbox,
                reply,
            }))
        };
        let joined = self.ask(room, None, join).await?;
        Ok((connection, joined))
    }

    async fn ask<T>(
        &self,
        id: RoomId,
        new: Option<Room>,
        message: impl FnOnce(oneshot::Sender<Result<T, Refusal>>) -> Message,
    ) -> Result<T, Refusal> {
        if !self.0.is_open() {
            return Err(refusals::unavailable());
        }
        let (reply, answer) = oneshot::channel();
        task::post(&self.0, id, new, message(reply));
        answer.await.map_err(|_| refusals::unavailable())?
    }
}

/// A player's connection to a seat. Dropping it is a disconnect: the seat enters its grace.
pub struct Connection {
    host: Arc<Host>,
    room: RoomId,
    holder: Holder,
    mailbox: Arc<Mailbox>,
}

impl Connection {
    /// Sends a command, which gets one [`Update::Reply`], in the order sent. It never waits, so the
    /// caller must limit how many are unanswered.
    pub fn send(&self, command: Command, seq: Option<u64>) {
        let sent = Sent {
            holder: self.holder,
            command,
            seq,
            mailbox: self.mailbox.clone(),
        };
        task::post(
            &self.host,
            self.room,
            None,
            Message::Command(Box::new(sent)),
        );
    }

    /// The next word from the room. Cancel-safe.
    pub async fn next(&self) -> Update {
        self.mailbox.next().await
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        (self.host).post_if_running(self.room, Message::Disconnect(self.holder));
    }
}
