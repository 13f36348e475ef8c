//! One running stream.

use std::convert::Infallible;
use std::time::Duration;

use metrics::{Counter, Histogram};
use tokio::task::{block_in_place, yield_now};
use tokio::time::Instant;

use super::frame::Format;
use super::schedule::Schedule;
use crate::parallel::Field;
use crate::server::limits::{Claim, Load};
use crate::server::socketio::Peer;

/// Past this much work, a job takes long enough to hold up other sockets.
const LARGE_WORK: u64 = 1 << 15;

#[derive(Clone)]
pub(super) struct Meters {
    ticks: Counter,
    lateness: Histogram,
}

impl Meters {
    pub(super) fn register() -> Self {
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
pub(super) enum Dialect {
    /// The request and the ticks are both named by the socket's id.
    Id,
    /// `seed` is answered with `evolve`.
    Seed,
}

pub(super) struct Stream {
    pub dialect: Dialect,
    pub format: Format,
    pub field: Field,
    pub schedule: Schedule,
    pub claim: Claim,
}

impl Stream {
    pub(super) fn change_pace(&mut self, delay: Duration, now: Instant) {
        self.schedule.change(delay, now, self.claim.pace(delay));
    }

    /// Sends each tick as it comes due. Cancelling loses nothing.
    pub(super) async fn run(&mut self, peer: &Peer, meters: &Meters) -> Infallible {
        loop {
            self.schedule.wait().await;
            if !peer.is_ready() {
                // After ticks in quick succession, it may be only the socket's task that is behind.
                yield_now().await;
            }
            if !peer.is_ready() {
                self.schedule.hold();
                peer.ready().await;
            }
            self.tick(peer, meters);
        }
    }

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
        let (field, format) = (&mut self.field, self.format);
        aside_if_large(self.claim.load().work, || {
            field.step();
            peer.emit_with(event, &[], |packet| {
                format.write(packet, field.grid(), field.tick())
            });
        });
        meters.ticks.increment(1);
    }
}

/// What each tick of a field asks of the server.
pub(super) fn load(field: &Field, format: Format) -> Load {
    let cells = u64::from(field.width()) * u64::from(field.height());
    let _ = format;
    Load { cells, work: cells }
}

/// Does a job of so much work, first handing this thread's other sockets on if it will take long.
pub(super) fn aside_if_large<T>(work: u64, job: impl FnOnce() -> T) -> T {
    if work > LARGE_WORK {
        block_in_place(job)
    } else {
        job()
    }
}
