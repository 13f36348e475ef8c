//! Time: which ticks are due, and doing them a slice at a time.

use super::step::Step;
use super::{Notice, Sandbox, Store};
use crate::stagnation::Stagnation;

const SECOND: u32 = 1000;
/// The most live cells that are ash however small the field is.
const ASH: u64 = 40;

#[derive(Default)]
pub(super) struct Clock {
    running: bool,
    /// Thousandths of a frame that have passed.
    due: u32,
    /// The ticks that are due and not yet done.
    pub owed: u64,
}

impl Clock {
    pub(super) fn forget(&mut self) {
        (self.due, self.owed) = (0, 0);
    }
}

impl<S: Store> Sandbox<S> {
    /// Whether time is passing at the [speed](super::Settings::speed) that is set.
    pub fn is_running(&self) -> bool {
        self.clock.running
    }

    /// Runs or pauses. Either drops the work that is under way, and the world stays at the last
    /// tick that it reached.
    pub fn set_running(&mut self, running: bool) {
        self.end_stroke();
        self.clock.running = running;
        self.clock.forget();
    }

    /// Pauses, and moves on one tick. If that takes over a slice, [`work`](Self::work) finishes it.
    pub fn step(&mut self) {
        self.head_for(1);
    }

    /// Pauses, and starts on this many ticks.
    pub(super) fn head_for(&mut self, ticks: u64) {
        self.set_running(false);
        self.clock.owed = ticks;
        self.work();
    }

    /// The tick that a paused world is on its way to, if it is not there yet.
    pub fn goal(&self) -> Option<u64> {
        let on_the_way = !self.clock.running && self.clock.owed > 0;
        on_the_way.then(|| self.tick().saturating_add(self.clock.owed))
    }

    /// Lets `elapsed` milliseconds go by, so that ticks fall due. A run that cannot keep up slows
    /// down: it does not fall ever further behind.
    pub fn pass(&mut self, elapsed: u32) {
        let clock = &mut self.clock;
        if !clock.running || self.stroke.is_some() {
            return;
        }
        let speed = self.settings.speed;
        let (rate, ticks) = (speed.frames_per_second(), speed.ticks_per_frame());
        let most = (rate >> 5) + 1;
        clock.due = (clock.due + elapsed.min(2 * SECOND) * rate).min(most * SECOND + SECOND / 2);
        if clock.owed > 0 {
            // The speed may have been turned down since.
            clock.owed = clock.owed.min(2 * ticks);
            return;
        }
        while clock.due >= SECOND {
            clock.due -= SECOND;
            clock.owed += ticks;
        }
    }

    /// Does a slice of the ticks that are due: a few milliseconds' worth, or one tick of a huge field.
    ///
    /// Gives the milliseconds until there is more to do, which is 0 if there is already, or `None`
    /// if nothing will happen until the user acts.
    ///
    /// ```
    /// # use pocketgrid_core::life::{self, Edges, Life, Rule};
    /// # use pocketgrid_core::sandbox::{Sandbox, Speed};
    /// # let mut cells = [0; life::words(64, 32)];
    /// # let mut sandbox = Sandbox::over(Life::new(&mut cells[..], 64, 32, Rule::LIFE, Edges::Torus)?, 1);
    /// sandbox.settings.speed = Speed::new(0); // A tick a second.
    /// sandbox.set_running(true);
    /// assert_eq!(sandbox.work(), Some(1000));
    ///
    /// sandbox.pass(1000); // The caller has slept that long.
    /// sandbox.work();
    /// assert_eq!(sandbox.tick(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn work(&mut self) -> Option<u32> {
        if self.stroke.is_some() {
            return None;
        }
        if self.clock.owed > 0 {
            self.advance();
        }
        if self.clock.owed > 0 {
            return Some(0);
        }
        let rate = self.settings.speed.frames_per_second();
        let wait = SECOND.saturating_sub(self.clock.due).div_ceil(rate.max(1));
        self.clock.running.then_some(wait)
    }

    fn advance(&mut self) {
        self.record(Step::Run);
        self.origin.is_work = false;
        let ticks = match self.store.advance(self.clock.owed) {
            Ok(0) => return,
            Ok(ticks) => ticks,
            Err(error) => {
                self.notice = Some(Notice::Stopped(error));
                self.set_running(false);
                return self.recount();
            }
        };
        self.clock.owed -= ticks;
        self.recount();
        if self.is_soup() {
            // Only a run refills: a step or a `go_to` asks to see this very soup.
            if self.clock.running && self.settings.refill && self.has_settled() && !self.is_maze() {
                self.refill();
            }
        } else if !self.reached_edge && self.is_at_edge() {
            (self.reached_edge, self.notice) = (true, Some(Notice::ReachedEdge));
        }
    }

    fn has_settled(&mut self) -> bool {
        let (mut judge, lattice) = (core::mem::take(&mut self.stagnation), self.lattice());
        let look = |cells| judge.look(cells, self.population as u32, lattice);
        let settled = self.field().is_some_and(look);
        self.stagnation = judge;
        settled
    }

    /// Whether a settled soup is a sight in itself, with over a quarter of a field alive.
    fn is_maze(&self) -> bool {
        self.field().is_some_and(|cells| {
            let area = u64::from(cells.width()) * u64::from(cells.height());
            self.population > ASH.max(area >> 2)
        })
    }

    fn refill(&mut self) {
        self.record(Step::Refill);
        self.scatter();
        self.recount();
        (self.stagnation, self.clock.owed) = (Stagnation::default(), 0);
        self.notice = Some(Notice::Refilled);
    }
}
