//! One turn of a room's task: apply all waiting messages, commit, and only then answer and broadcast.

use std::iter::from_fn;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Batch, Cached, Task};
use crate::server::refusal::{Code, Refusal};
use crate::server::rooms::command::Command;
use crate::server::rooms::mailbox::Update;
use crate::server::rooms::message::{Joined, Message};
use crate::server::rooms::room::{Holder, Millis, Moment, Room, Seated, State};
use crate::server::rooms::secret::{self, RoomId};
use crate::server::rooms::sequels::Sequels;
use crate::server::rooms::{heartbeat, refusals};
use crate::server::store::{Commit, Outcome, Record, Unavailable};

/// How long a turn goes on losing to other hosts' commits before it gives up.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a message came to, which its sender may learn once it is committed.
#[derive(Clone, Default)]
pub(super) struct Effect {
    seated: Option<Seated>,
    state: Option<Arc<State>>,
}

type Effects = Vec<Result<Effect, Refusal>>;

/// Makes one state for each version that is asked for in a turn.
struct States {
    id: RoomId,
    latest: Option<Arc<State>>,
}

impl States {
    fn of(&mut self, room: &Room, now: Millis) -> Arc<State> {
        self.latest.take_if(|it| it.version != room.version());
        let make = || Arc::new(room.state(self.id, now));
        self.latest.get_or_insert_with(make).clone()
    }
}

/// Whether a message must wait while the store is full. Players may still leave and come back, so
/// rooms end or last as they otherwise would.
fn needs_space(message: &Message, room: &Room) -> bool {
    match message {
        Message::Join(join) => !room.has_seat_for(&join.arrival),
        Message::Command(sent) => !matches!(sent.command, Command::Leave | Command::Background(_)),
        Message::Step(..) => true,
        _ => false,
    }
}

impl Task {
    pub(super) async fn turn(&mut self, batch: &mut Batch) {
        let _in_progress = self.host.turns.token();
        let (id, latest) = (self.id, None);
        let mut states = States { id, latest };
        let host = self.host.clone();
        let _reading = match self.cached.is_none() && self.audience.is_empty() {
            true => host.reads.acquire().await.ok(),
            false => None,
        };
        let effects = self.commit(batch.make_contiguous(), &mut states).await;
        let is_known = match &effects {
            Ok(_) => true,
            Err(refusal) => refusal.code == Code::Ended,
        };
        let effects = effects.unwrap_or_else(|refusal| vec![Err(refusal); batch.len()]);

        // Newcomers get the chat and state in their welcome, so they come in after the broadcast.
        let mut joins = Vec::new();
        for (message, effect) in from_fn(|| batch.pop_front()).zip(effects) {
            match message {
                Message::Join(join) => joins.push((join, effect)),
                message => self.answer(message, effect),
            }
        }
        if is_known {
            self.broadcast(&mut states);
        }
        for (join, effect) in joins {
            let welcome = effect.and_then(|effect| self.welcome(effect, &mut states));
            let holder = join.arrival.holder;
            if let Ok(welcome) = &welcome {
                self.audience.add(holder, welcome.player, join.mailbox);
            }
            // If the caller has stopped waiting, its disconnect may have gone by already.
            if join.reply.send(welcome).is_err() {
                self.inbox.push(Message::Disconnect(holder));
            }
        }
        if is_known {
            let room = self.cached.as_ref().map(|cached| &cached.room);
            self.audience.dismiss_unseated(room);
        }
    }

    /// Applies the batch to the store's room, again for as long as another host gets there first.
    /// Only a commit that is known to have landed is cached.
    async fn commit(&mut self, batch: &[Message], states: &mut States) -> Result<Effects, Refusal> {
        let is_outdated = batch.iter().any(|it| matches!(it, Message::Refresh(_)));
        let cached =
            (self.cached.take()).filter(|cached| !is_outdated || cached.revision.is_none());
        if !self.host.is_open() {
            return Err(refusals::unavailable());
        }
        let (host, started) = (self.host.clone(), Instant::now());
        let store = &host.heartbeat.store;
        let failed = |cause| host.heartbeat.refuse(&cause);
        let mut cached = match cached {
            Some(cached) => cached,
            None => self.read(store.load(self.id.0).await.map_err(failed)?, batch)?,
        };
        while started.elapsed() < PATIENCE {
            let room = &mut cached.room;
            let mut at = self.catch_up(room).await.map_err(failed)?;
            let is_full = host.heartbeat.is_full();
            if !is_full {
                self.places.take_for(batch, room, &mut at);
            }
            states.latest = None;
            let was_abandoned = room.is_abandoned();
            let apply = |message| match is_full && needs_space(message, room) {
                true => Err(refusals::unavailable()),
                false => self.apply(message, room, &at, states),
            };
            let effects = batch.iter().map(apply).collect();

            // The id of a sequel may be used again, so its last version must outlast it.
            if room.has_ended()
                && room.origin().is_some()
                && let Err(refusal) = Sequels::raise(&host.heartbeat, room.version() + 1).await
                && refusal.code == Code::Unavailable
            {
                return Err(refusal);
            }
            if !room.is_saved() || batch.iter().any(Message::is_awaited) {
                let (revision, asked) = (secret::random(), Instant::now());
                let commit = store.commit(Commit {
                    key: self.id.0,
                    base: cached.revision,
                    change: room.save(revision),
                    even_if_full: is_full,
                });
                let outcome = commit.await.map_err(failed)?;
                host.meters.commits.record(asked.elapsed());
                if let Outcome::Conflict(current) = outcome {
                    host.meters.conflicts.increment(1);
                    cached = self.read(current, batch)?;
                    continue;
                }
                cached.revision = Some(revision);
            }
            if was_abandoned
                && cached.room.has_ended()
                && batch.iter().any(|it| matches!(it, Message::Evict))
            {
                host.meters.evicted.increment(1);
            }
            self.told = cached.room.version();
            self.cached = Some(cached).filter(|cached| !cached.room.has_ended());
            return Ok(effects);
        }
        self.inbox.push(Message::Refresh(None));
        Err(refusals::unavailable())
    }

    fn read(&self, record: Option<Record>, batch: &[Message]) -> Result<Cached, Refusal> {
        let Some(record) = record else {
            if !self.audience.is_empty() {
                tracing::warn!("a room that had players is gone from the store");
            }
            let room = batch.iter().find_map(|message| match message {
                Message::Revive(room, _) => Some(Room::clone(room)),
                _ => None,
            });
            let (room, revision) = (room.ok_or_else(refusals::ended)?, None);
            return Ok(Cached { room, revision });
        };
        let revision = Some(record.revision);
        let mut room = Room::read(&record).map_err(|cause| {
            if self.host.unreadable.lock().insert(self.id) {
                let id = self.id.hint();
                tracing::warn!(%id, %cause, "cannot read a room; it was left untouched, and other rooms go on");
            }
            let message = format!("this host cannot read the room: {cause}");
            Refusal::new(Code::Unavailable, message)
        })?;
        room.outrun(self.told);
        Ok(Cached { room, revision })
    }

    /// Brings the room up to now: corrects who is connected, and does what has fallen due.
    async fn catch_up(&self, room: &mut Room) -> Result<Moment, Unavailable> {
        let heartbeat = &self.host.heartbeat;
        let nodes = room.holders().map(|holder| holder.node);
        let others = nodes.filter(|&node| node != heartbeat.node).collect();
        let dead = heartbeat.dead_among(others).await?;
        let is_connected = |holder: Holder| match holder.node {
            node if node == heartbeat.node => Some(self.audience.contains(holder)),
            node => dead.contains(&node).then_some(false),
        };
        let at = self.host.moment(false);
        room.review(is_connected, &at);
        room.advance(&at);
        Ok(at)
    }

    fn apply(
        &self,
        message: &Message,
        room: &mut Room,
        at: &Moment,
        states: &mut States,
    ) -> Result<Effect, Refusal> {
        let mut effect = Effect::default();
        match message {
            Message::Confirm(_) | Message::Revive(..) if room.has_ended() => {
                return Err(refusals::ended());
            }
            Message::Join(_) if room.unjoined_until().is_some() && !self.places.is_admitted() => {
                return Err(refusals::too_many_rooms());
            }
            Message::Join(join) => effect.seated = Some(room.join(&join.arrival, at)?),
            Message::Command(sent) => {
                room.command(sent.holder, &sent.command, sent.seq, at)?;
                effect.state = sent.command.wants_state().then(|| states.of(room, at.now));
            }
            Message::Disconnect(holder) => room.disconnect(*holder, at),
            Message::Step(game, Some(direction)) => room.autoplay_step(game, *direction, at),
            Message::Evict => room.evict(),
            Message::Confirm(_)
            | Message::Revive(..)
            | Message::Step(_, None)
            | Message::Refresh(_) => {}
        }
        Ok(effect)
    }

    pub(super) fn answer(&mut self, message: Message, effect: Result<Effect, Refusal>) {
        match message {
            Message::Confirm(reply) | Message::Revive(_, reply) => _ = reply.send(effect.map(drop)),
            Message::Command(sent) => {
                let holds_no_seat = |room: &Room| room.holders().all(|it| it != sent.holder);
                if matches!(sent.command, Command::Leave)
                    && effect.is_ok()
                    && self.room().is_none_or(holds_no_seat)
                {
                    self.audience.remove(sent.holder);
                }
                self.host.meters.commands.increment(1);
                let reply = match effect {
                    Err(refusal) if refusal.code == Code::Ended => Err(refusals::not_joined()),
                    effect => effect.map(|effect| effect.state),
                };
                sent.mailbox.deliver(Update::Reply(reply));
            }
            Message::Disconnect(holder) => self.audience.remove(holder),
            Message::Step(..) => self.is_searching = false,
            Message::Refresh(permit) => drop(permit),
            Message::Join(_) | Message::Evict => {}
        }
    }

    fn broadcast(&mut self, states: &mut States) {
        let Some(Cached { room, .. }) = &self.cached else {
            return;
        };
        self.audience.pass_on_chat(room);
        let now = heartbeat::now();
        if self
            .audience
            .state_due(room, now)
            .is_some_and(|due| due <= now)
        {
            self.audience.show(states.of(room, now), now);
        }
    }

    fn welcome(&self, effect: Effect, states: &mut States) -> Result<Joined, Refusal> {
        let (seated, room) = effect.seated.zip(self.room()).ok_or_else(refusals::ended)?;
        Ok(Joined {
            player: seated.player,
            token: seated.token,
            seq: seated.seq,
            state: states.of(room, heartbeat::now()),
            chat: room.chat().since(0).map(|(_, it)| it.clone()).collect(),
            next_line: room.chat().end(),
            origin: room.origin(),
        })
    }
}
