//! Life streams, on the namespace `/`: a client sends a seed and a delay, and gets every tick.

mod frame;
mod request;
mod schedule;
#[cfg(test)]
mod tests;

use std::convert::Infallible;

use metrics::{Counter, Histogram};
use tokio::task::{block_in_place, yield_now};
use tokio::time::Instant;

use crate::parallel::Field;
use crate::server::limits::{Claim, MAX_EVENT_BYTES, Work};
use crate::server::refusal::Refusal;
use crate::server::socketio::{Event, Events, Namespaces, Peer};
use request::Request;
use schedule::Schedule;

/// Past this many cells, a field's JSON takes long enough to hold up other sockets.
const LARGE_CELLS: usize = 1 << 15;

/// Serves Life streams to the sockets of the namespace `/`.
pub(crate) fn attach(namespaces: &mut Namespaces, work: Work) {
    let meters = Meters::register();
    namespaces.add("/", MAX_EVENT_BYTES, move |peer, events, _auth| {
        Subscriber {
            peer,
            work: work.clone(),
            meters: meters.clone(),
            stream: None,
        }
        .serve(events)
    });
}

#[derive(Clone)]
struct Meters {
    ticks: Counter,
    lateness: Histogram,
}

impl Meters {
    fn register() -> Self {
        const TICKS: &str = "pocketgrid_stream_ticks_total";
        const LATENESS: &str = "pocketgrid_stream_lateness_seconds";
        metrics::describe_counter!(TICKS, "Ticks sent to Life streams");
        metrics::describe_histogram!(LATENESS, "How late ticks go to clients that keep up");
        Self {
            ticks: metrics::counter!(TICKS),
            lateness: metrics::histogram!(LATENESS),
        }
    }
}

/// The pair of event names that a client uses.
#[derive(Clone, Copy)]
enum Dialect {
    /// The request and the ticks are both named by the socket's id.
    Id,
    /// `seed` is answered with `evolve`.
    Seed,
}

struct Stream {
    dialect: Dialect,
    field: Field,
    schedule: Schedule,
    claim: Claim,
}

impl Stream {
    /// Sends the tick that is due, and schedules the next.
    fn tick(&mut self, peer: &Peer, meters: &Meters) {
        let now = Instant::now();
        if let Some(lateness) = self.schedule.lateness(now) {
            meters.lateness.record(lateness);
        }
        let period = self.claim.pace(self.schedule.delay());
        self.schedule.advance(now, period);

        let event = match self.dialect {
            Dialect::Id => peer.id(),
            Dialect::Seed => "evolve",
        };
        let field = &mut self.field;
        aside_if_large(cells(field), || {
            field.step();
            peer.emit_with(event, &[], |packet| {
                frame::write(packet, field.grid(), field.tick())
            });
        });
        meters.ticks.increment(1);
    }
}

struct Subscriber {
    peer: Peer,
    work: Work,
    meters: Meters,
    /// Boxed, because most sockets have none: every 2.x client joins `/`, whatever it came for.
    stream: Option<Box<Stream>>,
}

impl Subscriber {
    async fn serve(mut self, mut events: Events) {
        self.peer.emit("init", self.peer.id());
        self.peer.emit("id", self.peer.id());
        loop {
            let incoming = tokio::select! {
                incoming = events.next() => incoming,
                never = self.run() => match never {},
            };
            let Some((event, reply)) = incoming else {
                return;
            };
            match event.and_then(|event| self.start(&event)) {
                Ok(()) => reply.send(&serde_json::Map::new()),
                Err(refusal) => {
                    self.peer.emit("rejected", &refusal);
                    reply.refuse(&refusal);
                }
            }
        }
    }

    /// Replaces the running stream. A refusal leaves it running.
    fn start(&mut self, event: &Event) -> Result<(), Refusal> {
        let asked_at = Instant::now();
        let dialect = match event.name() {
            "seed" => Dialect::Seed,
            name if name == self.peer.id() => Dialect::Id,
            _ => {
                let message = "unknown event: send `seed`, or an event named by this socket's id";
                return Err(Refusal::invalid(message));
            }
        };
        let most_cells = event.json().len() / "0,".len();
        let Request { field, delay } = aside_if_large(most_cells, || Request::parse(event.json()))?;

        let cost = cells(&field) as u64;
        if let Some(running) = &mut self.stream {
            running.claim.resize(cost)?;
        }
        let mut claim = match self.stream.take() {
            Some(replaced) => replaced.claim,
            None => self.work.claim(cost)?,
        };
        let schedule = Schedule::new(delay, asked_at + claim.pace(delay));
        self.stream = Some(Box::new(Stream {
            dialect,
            field,
            schedule,
            claim,
        }));
        Ok(())
    }

    /// Runs the stream, if there is one. Cancelling loses nothing.
    async fn run(&mut self) -> Infallible {
        let Some(stream) = &mut self.stream else {
            return std::future::pending().await;
        };
        loop {
            stream.schedule.wait().await;
            if !self.peer.is_ready() {
                // After ticks in quick succession, it may be only the socket's task that is behind.
                yield_now().await;
            }
            if !self.peer.is_ready() {
                stream.schedule.hold();
                self.peer.ready().await;
            }
            stream.tick(&self.peer, &self.meters);
        }
    }
}

fn cells(field: &Field) -> usize {
    field.width() as usize * field.height() as usize
}

/// Does a job on so many cells, first handing this thread's other sockets on if it will take long.
fn aside_if_large<T>(cells: usize, job: impl FnOnce() -> T) -> T {
    if cells > LARGE_CELLS {
        block_in_place(job)
    } else {
        job()
    }
}
