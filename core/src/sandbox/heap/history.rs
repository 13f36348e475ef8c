//! The long history: a row of moments, one of which is the present.
//!
//! A stroke is kept as the cells that it flipped, so it costs the same on a world of any size. Every
//! other step keeps the whole world that it led to, as a [`Part`].
//!
//! ```text
//!  Fresh     Draw    Draw    Run      Draw    Fresh
//! [whole]--[flips]-[flips]-[whole]--[flips]-[whole]
//!                     ^ a drawing      ^ another
//! ```

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::part::{Part, lean_copy};
use super::world::flip;
use crate::sandbox::Cell;
use crate::sandbox::step::{Origin, Step, Travel};
use crate::world::{Space, World};

const DEFAULT_LIMIT: usize = 64 << 20;
/// The steps that can be undone, where their bytes allow. The oldest go [`BATCH`] at a time, since
/// each time the world of the oldest that stays may have to be made and saved.
const MOST_STEPS: usize = 1000;
const BATCH: usize = 100;

/// Work that has left the history.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// The world as it was when the work on it stopped.
    pub world: World,
    /// Whether it differs from a world that went on by only one stroke, which was undone. A full
    /// shelf gives these up first.
    pub is_slip: bool,
}

#[derive(Clone)]
pub(super) enum Content {
    Whole(Part),
    /// The cells that differ from the moment before.
    Flips(Vec<Cell>),
    /// Only the sandbox's world has it so far. Only the present is ever so.
    Live,
}

/// A world, and the step that led to it.
#[derive(Clone)]
pub(super) struct Moment {
    pub step: Step,
    pub origin: Origin,
    pub lineage: u64,
    pub tick: u64,
    pub population: u64,
    pub content: Content,
}

impl Moment {
    fn bytes(&self) -> usize {
        match &self.content {
            Content::Whole(part) => part.bytes(),
            Content::Flips(cells) => size_of_val(&cells[..]),
            Content::Live => 0,
        }
    }

    fn is_stroke(&self) -> bool {
        matches!(self.content, Content::Flips(_))
    }
}

pub(super) struct History {
    /// Oldest first. The first is never a stroke.
    pub moments: Vec<Moment>,
    pub present: usize,
    /// The latest number that was given to a part or a lineage.
    pub serial: u64,
    pub limit: usize,
    /// What has left, and the front end has not yet taken.
    pub drawings: Vec<Drawing>,
}

impl Default for History {
    fn default() -> Self {
        let first = Moment {
            step: Step::Fresh,
            origin: Origin::default(),
            lineage: 0,
            tick: 0,
            population: 0,
            content: Content::Live,
        };
        Self {
            moments: vec![first],
            present: 0,
            serial: 0,
            limit: DEFAULT_LIMIT,
            drawings: Vec::new(),
        }
    }
}

impl History {
    pub(super) fn lineage(&self) -> u64 {
        self.moments[self.present].lineage
    }

    pub(super) fn has_work(&self) -> bool {
        !self.drawings.is_empty() || self.moments.iter().any(|moment| moment.origin.is_work)
    }

    /// The tick at which the run began, if the present is in one.
    pub(super) fn run_began(&self) -> Option<u64> {
        let start = &self.moments[self.present.checked_sub(1)?];
        (self.moments[self.present].step == Step::Run).then_some(start.tick)
    }

    /// Makes the present moment say what `world` is.
    pub(super) fn seal(&mut self, world: &World, origin: Origin) {
        let moment = &mut self.moments[self.present];
        moment.origin = origin;
        moment.tick = world.tick();
        if let Content::Live = moment.content {
            self.serial += 1;
            moment.content = Content::Whole(Part::new(self.serial, lean_copy(world)));
        }
        // Only work is ever weighed, and counting a large field takes time.
        if origin.is_work {
            moment.population = world.population().try_into().unwrap_or(u64::MAX);
        }
    }

    /// Starts a step from the present, which has been [sealed](Self::seal).
    pub(super) fn begin(&mut self, step: Step) {
        self.leave_future();
        let lineage = match step {
            Step::Fresh | Step::Refill => {
                self.serial += 1;
                self.serial
            }
            _ => self.lineage(),
        };
        let content = match step {
            Step::Draw | Step::Rub => Content::Flips(Vec::new()),
            _ => Content::Live,
        };
        self.moments.push(Moment {
            step,
            origin: Origin::default(),
            lineage,
            tick: 0,
            population: 0,
            content,
        });
        self.present += 1;
        self.trim();
    }

    /// Lets the latest step stand for `step` too, and says whether it can. All the ticks of a run
    /// are one step. So are refills in a row, or a night of them would push out all else.
    pub(super) fn extend(&mut self, step: Step) -> bool {
        let back = match (step, &self.moments[1..=self.present]) {
            (Step::Run, [.., run]) if run.step == Step::Run => 0,
            (Step::Refill, [.., refill, run])
                if (refill.step, run.step) == (Step::Refill, Step::Run) =>
            {
                1
            }
            _ => return false,
        };
        self.leave_future();
        self.present -= back;
        self.forget_future();
        self.moments[self.present].content = Content::Live;
        true
    }

    /// Adds a cell to the stroke that is the present.
    pub(super) fn flipped(&mut self, cell: Cell) {
        if let Content::Flips(cells) = &mut self.moments[self.present].content {
            cells.push(cell);
        }
    }

    /// The moment that `travel` leads to, from a world at `tick`.
    pub(super) fn target(&self, travel: Travel, tick: u64) -> Option<usize> {
        match travel {
            Travel::Undo => self.present.checked_sub(1),
            Travel::Redo => Some(self.present + 1).filter(|&next| next < self.moments.len()),
            // The latest run of this world that began at an earlier tick.
            Travel::Reset => (0..self.present)
                .rev()
                .take_while(|&start| self.moments[start].lineage == self.lineage())
                .find(|&start| {
                    self.moments[start + 1].step == Step::Run && self.moments[start].tick < tick
                }),
        }
    }

    /// Undoes a step or redoes one, from a present that has been [sealed](Self::seal).
    pub(super) fn go_to(&mut self, target: usize, world: &mut World) -> Origin {
        let is_done = match &self.moments[target.max(self.present)].content {
            Content::Flips(cells) => flip(world, cells).is_ok(),
            _ => false,
        };
        if !is_done {
            *world = self.world_at(target);
        }
        self.present = target;
        self.moments[target].origin
    }

    /// Goes back to an earlier moment as a new step. The work in it stays that moment's.
    pub(super) fn reset_to(&mut self, target: usize, world: &mut World) -> Origin {
        *world = self.world_at(target);
        let start = self.moments[target].clone();
        self.begin(Step::Reset);
        if !start.is_stroke() {
            self.moments[self.present].content = start.content;
        }
        Origin {
            is_work: false,
            ..start.origin
        }
    }

    /// Forgets the latest step, which leaves nothing to redo. The caller puts the world back.
    pub(super) fn forget_step(&mut self) -> Origin {
        self.present -= 1;
        self.forget_future();
        self.moments[self.present].origin
    }

    /// The world of a moment that has been sealed.
    pub(super) fn world_at(&self, index: usize) -> World {
        let base = self.base_of(index);
        let Content::Whole(part) = &self.moments[base].content else {
            unreachable!("a moment is sealed before the next begins");
        };
        let mut world = part.world().clone();
        // These strokes fitted in the plane's memory once, and must not fail now.
        let limit = set_memory_limit(&mut world, usize::MAX);
        for moment in &self.moments[base..=index] {
            if let Content::Flips(cells) = &moment.content {
                flip(&mut world, cells).ok();
            }
        }
        set_memory_limit(&mut world, limit);
        world
    }

    /// The latest moment up to this one that is not a stroke.
    fn base_of(&self, index: usize) -> usize {
        let is_whole = |moment: &Moment| !moment.is_stroke();
        (self.moments[..=index].iter().rposition(is_whole)).unwrap_or(0)
    }

    /// Whether a moment is work that no later one stands for.
    fn is_drawing(&self, index: usize) -> bool {
        let (moment, later) = (&self.moments[index], &self.moments[index + 1..]);
        // A little erasing is part of the work. Erasing most of it is not.
        let rubs = later.iter().take_while(|next| next.step == Step::Rub);
        let is_rubbed_out = moment.step != Step::Rub
            && (rubs.last()).is_some_and(|end| end.population <= moment.population / 2);
        let goes_on = later.first().is_some_and(|next| next.step.goes_on());
        moment.origin.is_work && moment.population > 0 && (is_rubbed_out || !goes_on)
    }

    /// Drops what could be redone, as if it had never been.
    pub(super) fn forget_future(&mut self) {
        self.moments.truncate(self.present + 1);
    }

    /// Drops what could be redone, and hands over the work in it.
    fn leave_future(&mut self) {
        let future = self.present + 1..self.moments.len();
        let is_slip = future.len() == 1 && self.moments[future.start].is_stroke();
        self.hand_over(future, is_slip);
        self.forget_future();
    }

    /// Drops the oldest moments past the limits. The latest step can always be undone.
    fn trim(&mut self) {
        let mut first = match self.present.saturating_sub(MOST_STEPS) {
            over @ BATCH.. => over,
            _ => 0,
        };
        let mut bytes = 0;
        let too_old = self.moments.iter().rposition(|moment| {
            bytes += moment.bytes();
            bytes > self.limit
        });
        if let Some(too_old) = too_old {
            // Dropping a world frees nothing while a stroke on it stays.
            let strokes = self.moments[too_old + 1..].iter();
            let whole = too_old + 1 + strokes.take_while(|next| next.is_stroke()).count();
            first = first.max(whole.min(self.base_of(self.present - 1)));
        }
        self.start_at(first);
    }

    /// Drops all before the present, which has been [sealed](Self::seal).
    pub(super) fn forget_past(&mut self) {
        self.start_at(self.present);
    }

    fn start_at(&mut self, first: usize) {
        self.hand_over(0..first, false);
        if self.moments[first].is_stroke() {
            self.serial += 1;
            self.moments[first].content =
                Content::Whole(Part::new(self.serial, self.world_at(first)));
        }
        self.moments.drain(..first);
        self.present -= first;
    }

    fn hand_over(&mut self, leaving: Range<usize>, is_slip: bool) {
        for index in leaving {
            if self.is_drawing(index) {
                let world = self.world_at(index);
                self.drawings.push(Drawing { world, is_slip });
            }
        }
    }
}

/// Sets a plane's limit, and gives the one before.
fn set_memory_limit(world: &mut World, bytes: usize) -> usize {
    let Space::Plane(plane) = &mut world.space else {
        return bytes;
    };
    let before = plane.memory_limit();
    plane.set_memory_limit(bytes);
    before
}
