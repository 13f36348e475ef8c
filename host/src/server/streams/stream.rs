//! One running stream.

use std::time::{Duration, Instant};

use metrics::{Counter, Histogram};
use pocketgrid_core::life::AnyRule;
use tokio::task::block_in_place;

use super::frame::Format;
use super::schedule::Schedule;
use crate::parallel::Field;
use crate::server::limits::{Claim, Load};
use crate::server::socketio::{Delivery, Peer};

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
    pub peer: Peer,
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

    pub(super) fn is_large(&self) -> bool {
        self.claim.load().work > LARGE_WORK
    }

    /// Sends the tick that is due, and schedules the next.
    pub(super) fn tick(&mut self, now: Instant, delivery: Delivery, meters: &Meters) {
        if let Some(lateness) = self.schedule.lateness(now) {
            meters.lateness.record(lateness);
        }
        let period = self.claim.pace(self.schedule.delay());
        self.schedule.advance(now, period);

        let peer = &self.peer;
        let event = match self.dialect {
            Dialect::Id => peer.id(),
            Dialect::Seed => "evolve",
        };
        let (field, format) = (&mut self.field, self.format);
        aside_if_large(self.claim.load().work, || {
            field.step();
            peer.emit_by(delivery, event, |packet| {
                format.write(packet, field.grid(), field.tick())
            });
        });
        meters.ticks.increment(1);
    }
}

/// What each tick of a field asks of the server. The shares are measured: a cell of Life takes
/// about 2 ns to send as JSON, and a sixteenth of that is its step and its bit.
pub(super) fn load(field: &Field, format: Format) -> Load {
    let (width, height) = (u64::from(field.width()), u64::from(field.height()));
    let share = match field.rule() {
        AnyRule::LIFE | AnyRule::TRILIFE => 16,
        rule if rule.totalistic().is_some() => 8,
        _ => 4,
    };
    // A step takes whole words, however narrow the field.
    let step = width.next_multiple_of(64) * height / share;
    let cells = width * height;
    let work = match format {
        Format::Json => step + cells - cells / 16,
        Format::Bits => step,
    };
    Load { cells, work }
}

/// Does a job of so much work, first handing this thread's other sockets on if it will take long.
pub(super) fn aside_if_large<T>(work: u64, job: impl FnOnce() -> T) -> T {
    if work > LARGE_WORK {
        block_in_place(job)
    } else {
        job()
    }
}
