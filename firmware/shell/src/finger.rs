//! Turns a touch screen's raw samples, one each millisecond, into what a pointer does.

use core::cell::RefCell;

use critical_section::Mutex;
use embedded_graphics::prelude::Point;
use heapless::Deque;
use pocketgrid_core::screens::{App, Pointer};

use crate::keypad::DEBOUNCE_MS;

/// How long a finger must be gone to have lifted. One that slides skips over the glass.
const LIFT_MS: u16 = 24;
/// A finger at rest seems to wander by less than this many pixels.
const JITTER: i32 = 2;
const CAPACITY: usize = 16;

static FINGER: Mutex<RefCell<Finger>> = Mutex::new(RefCell::new(Finger::new()));

struct Finger {
    /// Where it is, if it is down.
    at: Option<Point>,
    /// The milliseconds for which the samples have said otherwise.
    doubt: u16,
    events: Deque<Pointer, CAPACITY>,
}

impl Finger {
    const fn new() -> Self {
        Self {
            at: None,
            doubt: 0,
            events: Deque::new(),
        }
    }

    fn tick(&mut self, sample: Option<Point>) {
        let agrees = sample.is_some() == self.at.is_some();
        self.doubt = if agrees {
            0
        } else {
            self.doubt.saturating_add(1)
        };
        // A press waits for room for a drag and a release, so that no release is ever lost.
        let has_room = self.events.len() + 3 <= CAPACITY;
        let event = match (self.at, sample) {
            (None, Some(at)) if self.doubt >= DEBOUNCE_MS && has_room => Pointer::Press(at),
            (Some(at), None) if self.doubt >= LIFT_MS => Pointer::Release(at),
            (Some(from), Some(to))
                if (to.x - from.x).abs().max((to.y - from.y).abs()) >= JITTER =>
            {
                // Behind a slow frame, a stroke loses some of its bends, but not its end.
                if self.events.len() >= CAPACITY / 2
                    && let Some(Pointer::Drag(_)) = self.events.back()
                {
                    self.events.pop_back();
                }
                Pointer::Drag(to)
            }
            _ => return,
        };
        (self.at, self.doubt) = (sample, 0);
        self.events.push_back(event).ok();
    }
}

pub(crate) fn sample(at: Option<Point>) {
    critical_section::with(|section| FINGER.borrow_ref_mut(section).tick(at));
}

/// Gives the app, or without one drops, all that the finger has done since the last call. Tells
/// whether there was anything.
pub(crate) fn play(mut app: Option<&mut App>, now: u64) -> bool {
    let take =
        || critical_section::with(|section| FINGER.borrow_ref_mut(section).events.pop_front());
    let mut any = false;
    while let Some(event) = take() {
        any = true;
        if let Some(app) = &mut app {
            app.point(event, now);
        }
    }
    any
}

#[cfg(test)]
mod tests {
    use pocketgrid_core::Rng;

    use super::*;

    fn hold(finger: &mut Finger, x: Option<i32>, milliseconds: u64) {
        (0..milliseconds).for_each(|_| finger.tick(x.map(|x| Point::new(x, 0))));
    }

    #[test]
    fn glitches_jitter_and_skips_are_not_events() {
        let mut finger = Finger::new();
        for (x, milliseconds) in [
            (Some(99), 7),
            (None, 1),
            (Some(10), 8),
            (Some(11), 5),
            (None, 20),
            (Some(30), 1),
            (None, 24),
        ] {
            hold(&mut finger, x, milliseconds);
        }
        let [from, to] = [10, 30].map(|x| Point::new(x, 0));
        let events: Vec<_> = finger.events.into_iter().collect();
        assert_eq!(
            events,
            [
                Pointer::Press(from),
                Pointer::Drag(to),
                Pointer::Release(to)
            ]
        );
    }

    #[test]
    fn every_press_has_its_release_however_late_the_events_are_taken() {
        let (mut rng, mut finger, mut events) = (Rng::new(1), Finger::new(), Vec::new());
        for _ in 0..20_000 {
            let mut below = |bound| rng.next_u64() % bound;
            let x = (below(3) > 0).then_some(below(320) as i32);
            hold(&mut finger, x, below(40));
            if below(10) == 0 {
                events.extend((0..below(20)).map_while(|_| finger.events.pop_front()));
            }
        }
        assert!(events.len() > 1000);
        events
            .into_iter()
            .fold(None, |down, event| match (down, event) {
                (None, Pointer::Press(at)) | (Some(_), Pointer::Drag(at)) => Some(at),
                (Some(last), Pointer::Release(at)) if last == at => None,
                _ => panic!("{event:?} with the finger at {down:?}"),
            });
    }
}
