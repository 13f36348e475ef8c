//! One page's socket: its commands in order, its ticks on time, and frames as fast as it draws.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use pocketgrid_core::Rng;
use pocketgrid_io::{Code, Refusal};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep, sleep_until};

use super::command::{Change, Command, Open, Play};
use super::frame::{self, Catalogue, Description, Head};
use super::session::{self, Session};
use super::{MAX_FIELDS, MAX_FILE_BYTES};
use crate::server::gate::{Event, Events, Peer};
use crate::server::limits::Work;

/// Ticks stop when the page has this many frames still to draw. That is 200 ms at full speed:
/// enough to cover a round trip, and too little to make Pause feel late.
const FRAMES_AHEAD: u64 = 12;

/// The shortest time between two changes, before the work budget has its say.
const CHANGE_PERIOD: Duration = Duration::from_millis(1);

/// What reading or writing a file costs in the work budget. A few bytes of gzip can hold the
/// largest file, so all are charged alike.
const FILE_COST: u64 = MAX_FILE_BYTES as u64 / 4;

/// About what the work budget adds to any tick, for its timer and its packet.
const LEAST_COST: u64 = 4096;

/// Work that costs more than this would hold up the other sockets on its thread.
const BLOCKING_COST: u64 = 1 << 14;

pub(super) async fn serve(peer: Peer, mut events: Events, work: Work, places: Arc<Semaphore>) {
    while let Some((event, reply)) = events.next().await {
        match event.and_then(|event| open(&event, &work, &places)) {
            Ok((session, _place)) => {
                reply.send(&Catalogue::of(session.field().rule().lattice()));
                return Client::new(peer, session).run(events).await;
            }
            Err(refusal) => reply.refuse(&refusal),
        }
    }
}

fn open(
    event: &Event,
    work: &Work,
    places: &Arc<Semaphore>,
) -> Result<(Session, OwnedSemaphorePermit), Refusal> {
    let request = Open::parse(event)?;
    let place = places.clone().try_acquire_owned().map_err(|_| {
        let message = format!("the host has {MAX_FIELDS} Life pages open, which is its limit");
        Refusal::new(Code::Full, message)
    })?;
    let cells = event.attachment().map_or(&[][..], |bytes| bytes);
    let rng = Rng::new(RandomState::new().hash_one(()));
    let session = block_in_place(|| Session::open(&request, cells, work, rng))?;
    Ok((session, place))
}

struct Client {
    peer: Peer,
    session: Session,
    play: Play,
    last_tick: Instant,
    /// Whether the field has changed since its last frame.
    stale: bool,
    described: Option<Description>,
    /// The numbers of the last frame sent, and of the last that the page has drawn.
    sent: u64,
    seen: u64,
}

impl Client {
    fn new(peer: Peer, session: Session) -> Self {
        Self {
            peer,
            session,
            play: Play::default(),
            last_tick: Instant::now(),
            stale: true,
            described: None,
            sent: 0,
            seen: 0,
        }
    }

    async fn run(mut self, mut events: Events) {
        loop {
            self.offer_frame();
            let period = self.period();
            let due = self.last_tick + period.unwrap_or_default();
            tokio::select! {
                next = events.next() => {
                    let Some((event, reply)) = next else { return };
                    let command = event.and_then(|event| Command::parse(&event));
                    let cost = command.as_ref().map_or(0, |command| self.cost(command));
                    match command.and_then(|command| self.obey(command, cost)) {
                        Ok(answer) => reply.send(&answer),
                        Err(refusal) => reply.refuse(&refusal),
                    }
                    self.offer_frame();
                    self.pay(cost).await;
                }
                () = self.peer.ready(), if self.stale => self.send_frame(),
                () = sleep_until(due), if period.is_some() => self.tick(due),
            }
        }
    }

    /// The time between ticks, if the field is running and the page is keeping up.
    fn period(&mut self) -> Option<Duration> {
        if self.play.running && !self.stale && self.sent - self.seen < FRAMES_AHEAD {
            Some(self.session.claim.pace(self.play.period))
        } else {
            self.session.claim.rest();
            None
        }
    }

    fn tick(&mut self, due: Instant) {
        // A little lateness is made up, so the pace does not drift; a long wait is not.
        let on_time = due.elapsed() < self.play.period;
        self.last_tick = if on_time { due } else { Instant::now() };
        self.session.tick(self.play.reseed);
        self.stale = true;
    }

    fn cost(&self, command: &Command) -> u64 {
        match command {
            Command::Play(_) | Command::Seen(_) => 0,
            Command::Save | Command::Change(Change::Load(_)) => FILE_COST,
            Command::Change(_) => self.tick_cost(),
        }
    }

    fn tick_cost(&self) -> u64 {
        session::cost(self.session.field()).max(LEAST_COST)
    }

    fn obey(&mut self, command: Command, cost: u64) -> Result<Value, Refusal> {
        match command {
            Command::Play(play) => self.play = play,
            Command::Seen(seen) => self.seen = seen.number.clamp(self.seen, self.sent),
            Command::Save => {
                let rle = block_in_place(|| self.session.save());
                if rle.len() > MAX_FILE_BYTES {
                    let limit = MAX_FILE_BYTES >> 20;
                    let message = format!("the file would be larger than the page's {limit} MiB");
                    return Err(Refusal::new(Code::TooLarge, message));
                }
                return Ok(json!({ "rle": rle, "tick": self.session.field().tick() }));
            }
            Command::Change(change) => {
                if cost > BLOCKING_COST {
                    block_in_place(|| self.session.change(change))?;
                } else {
                    self.session.change(change)?;
                }
                // A running field shows what it has become for a whole tick.
                (self.stale, self.last_tick) = (true, Instant::now());
            }
        }
        Ok(json!({}))
    }

    /// Waits for as long as the work budget takes to allow that much.
    async fn pay(&mut self, cost: u64) {
        if cost > 0 {
            let ticks = cost as f64 / self.tick_cost() as f64;
            let period = self.session.claim.pace(CHANGE_PERIOD.div_f64(ticks));
            sleep(period.mul_f64(ticks)).await;
        }
    }

    /// A page that is behind on reading gets only the newest frame, once it has caught up.
    fn offer_frame(&mut self) {
        if self.stale && self.peer.is_ready() {
            self.send_frame();
        }
    }

    fn send_frame(&mut self) {
        let description = Description::of(&self.session);
        if self.described.as_ref() != Some(&description) {
            self.peer.emit("field", &description);
            self.described = Some(description);
        }
        self.sent += 1;
        let head = Head::of(&self.session, self.sent);
        let cells = frame::pack(self.session.field().grid());
        self.peer.emit_binary("frame", &head, cells);
        self.stale = false;
    }
}
