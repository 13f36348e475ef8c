//! One turn of a room's task: apply all waiting messages, commit, and only then answer and broadcast.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pocketgrid_io::{Code, Refusal};

use super::{Cached, Task};
use crate::server::rooms::command::Command;
use crate::server::rooms::mailbox::Update;
use crate::server::rooms::message::{Joined, Message};
use crate::server::rooms::room::{Holder, Millis, Moment, Room, Seated, State};
use crate::server::rooms::secret::{self, RoomId};
use crate::server::rooms::{heartbeat, refusals};
use crate::server::store::{Outcome, Record, Unavailable};

/// How long a turn goes on losing to other hosts' commits before it gives up.
const PATIENCE: Duration = Duration::from_secs(5);

/// What a message came to, which its sender may learn once it is committed.
#[derive(Clone, Default)]
struct Effect {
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

impl Task {
    pub(super) async fn turn(&mut self, batch: Vec<Message>) {
        let _in_progress = self.host.turns.token();
        let (id, latest) = (self.id, None);
        let mut states = States { id, latest };
        self.take_places(&batch);
        let effects = self.commit(&batch, &mut states).await;
        let is_known = match &effects {
            Ok(_) => true,
            Err(refusal) => refusal.code == Code::Ended,
        };
        let effects = effects.unwrap_or_else(|refusal| vec![Err(refusal); batch.len()]);

        // Newcomers get the chat and state in their welcome, so they come in after the broadcast.
        let mut joins = Vec::new();
        for (message, effect) in batch.into_iter().zip(effects) {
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

    /// Takes what places the batch may need; `keep_places` gives back those that it did not.
    fn take_places(&mut self, batch: &[Message]) {
        for message in batch {
            if self.place.is_none() && matches!(message, Message::Join(_)) {
                self.place = self.host.rooms.try_take();
            }
            let starts_autoplay = matches!(message.command(), Some(Command::Autoplay(true)));
            if self.autoplay_place.is_none() && starts_autoplay {
                self.autoplay_place = self.host.autoplaying.try_take();
            }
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
        let failed = |cause: Unavailable| {
            host.heartbeat.fail(&cause);
            refusals::unavailable()
        };
        let mut cached = match cached {
            Some(cached) => cached,
            None => self.read(store.load(self.id.0).await.map_err(failed)?)?,
        };
        while started.elapsed() < PATIENCE {
            let room = &mut cached.room;
            let at = self.catch_up(room).await.map_err(failed)?;
            states.latest = None;
            let effects = (batch.iter().map(|it| self.apply(it, room, &at, states))).collect();

            if !room.is_saved() || batch.iter().any(Message::is_awaited) {
                let (revision, asked) = (secret::random(), Instant::now());
                let commit = store.commit(self.id.0, cached.revision, room.save(revision));
                let outcome = commit.await.map_err(failed)?;
                host.meters.commits.record(asked.elapsed());
                if let Outcome::Conflict(current) = outcome {
                    host.meters.conflicts.increment(1);
                    cached = self.read(current)?;
                    continue;
                }
                cached.revision = Some(revision);
            }
            self.told = cached.room.version();
            self.cached = Some(cached).filter(|cached| !cached.room.has_ended());
            return Ok(effects);
        }
        self.inbox.push(Message::Refresh(None));
        Err(refusals::unavailable())
    }

    fn read(&self, record: Option<Record>) -> Result<Cached, Refusal> {
        let record = record.ok_or_else(refusals::ended)?;
        let revision = Some(record.revision);
        let mut room = Room::read(&record).map_err(|cause| {
            tracing::warn!(%cause, "cannot read a room; it was left untouched");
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
        let at = self.host.moment(self.autoplay_place.is_some());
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
            Message::Confirm(_) if room.has_ended() => return Err(refusals::ended()),
            Message::Join(_) if room.unjoined_until().is_some() && self.place.is_none() => {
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
            Message::Confirm(_) | Message::Step(_, None) | Message::Refresh(_) => {}
        }
        Ok(effect)
    }

    fn answer(&mut self, message: Message, effect: Result<Effect, Refusal>) {
        match message {
            Message::Confirm(reply) => _ = reply.send(effect.map(drop)),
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
        if self.audience.state_due(room).is_some_and(|due| due <= now) {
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
        })
    }
}
