//! When a stream's ticks are due.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// Time that the server itself has lost is made up, to this much, so that a busy moment leaves no
/// stream late for good.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);

/// Waking a thread costs as much as a tick, so streams wait for a common beat and share the cost.
/// A stream's beat is the longest of these that is no more than a tenth of its delay.
const LONG_BEATS: [Duration; 2] = [Duration::from_millis(4), Duration::from_millis(2)];

/// The beat of the streams that are too fast for those.
const SHORT_BEAT: Duration = Duration::from_millis(1);

static FIRST_BEAT: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Each tick is due one period after the last was due, not after it was sent, so nothing drifts.
pub(super) struct Schedule {
    delay: Duration,
    /// When the period that ends at `due` began.
    began: Instant,
    due: Instant,
    /// Whether the client has kept the tick that is due waiting.
    is_held: bool,
}

impl Schedule {
    /// The first tick is due one `period` from `now`: the `delay`, or what the budget allows.
    pub(super) fn new(delay: Duration, now: Instant, period: Duration) -> Self {
        Self {
            delay,
            began: now,
            due: now + period,
            is_held: false,
        }
    }

    /// The time since the last tick counts toward the next, so a client that keeps changing the
    /// pace, as a slider does, neither starves the stream nor hurries it.
    pub(super) fn change(&mut self, delay: Duration, now: Instant, period: Duration) {
        self.delay = delay;
        self.due = now.max(self.began + period);
    }

    /// The period that the client asked for.
    pub(super) fn delay(&self) -> Duration {
        self.delay
    }

    /// When the tick that is due next will be sent.
    pub(super) fn beat(&self) -> Instant {
        self.on_the_beat(*FIRST_BEAT)
    }

    fn on_the_beat(&self, first_beat: Instant) -> Instant {
        let beat = LONG_BEATS.into_iter().find(|&beat| 10 * beat <= self.delay);
        let beat = beat.unwrap_or(SHORT_BEAT);
        let nanos = (self.due - first_beat).as_nanos();
        first_beat + Duration::from_nanos_u128(nanos.next_multiple_of(beat.as_nanos()))
    }

    /// Notes that the tick is due but the client is not ready for it.
    pub(super) fn hold(&mut self) {
        self.is_held = true;
    }

    /// How late the tick is, unless that is the client's doing.
    pub(super) fn lateness(&self, now: Instant) -> Option<Duration> {
        (!self.is_held).then(|| now - self.due)
    }

    /// Moves on from the tick sent `now`. Where keeping to the schedule would take a burst, it
    /// starts again from here.
    pub(super) fn advance(&mut self, now: Instant, period: Duration) {
        let catch_up = if self.is_held {
            Duration::ZERO
        } else {
            MAX_CATCH_UP
        };
        self.due += period;
        if now > self.due + catch_up {
            self.due = now + period;
        }
        self.began = self.due - period;
        self.is_held = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When the next tick is due, after the one due at 0 was sent at `sent`. All in milliseconds.
    fn next_due(period: u64, sent: u64, is_held: bool) -> u128 {
        let (start, period) = (Instant::now(), Duration::from_millis(period));
        let mut schedule = Schedule::new(period, start, Duration::ZERO);
        if is_held {
            schedule.hold();
        }
        schedule.advance(start + Duration::from_millis(sent), period);
        (schedule.due - start).as_millis()
    }

    #[test]
    fn a_slower_stream_waits_for_a_longer_beat() {
        let (first_beat, ms) = (Instant::now(), Duration::from_millis);
        for (delay, woken) in [(1, 1001), (19, 1001), (20, 1002), (40, 1004), (2000, 1004)] {
            let schedule = Schedule::new(ms(delay), first_beat, ms(1001));
            assert_eq!(schedule.on_the_beat(first_beat), first_beat + ms(woken));
        }
    }

    #[test]
    fn a_new_pace_counts_from_the_last_tick_and_makes_nothing_up() {
        let (start, ms) = (Instant::now(), Duration::from_millis);
        let mut schedule = Schedule::new(ms(1000), start, ms(1000));
        schedule.advance(start + ms(1000), ms(1000));
        for (now, delay, due) in [(1100, 5000, 6000), (1200, 300, 1300), (1250, 10, 1250)] {
            schedule.change(ms(delay), start + ms(now), ms(delay));
            assert_eq!(schedule.due, start + ms(due));
        }
    }

    #[test]
    fn a_late_tick_does_not_move_the_next() {
        assert_eq!(next_due(2000, 700, false), 2000);
        assert_eq!(next_due(2000, 700, true), 2000);
    }

    #[test]
    fn a_short_delay_of_the_servers_is_made_up() {
        assert_eq!(next_due(1, 30, false), 1);
    }

    #[test]
    fn a_long_one_is_not() {
        assert_eq!(next_due(10, 5000, false), 5010);
    }

    #[test]
    fn nor_is_any_that_the_client_caused() {
        assert_eq!(next_due(10, 11, true), 21);
    }
}
