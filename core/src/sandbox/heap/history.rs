//! The long history: two stacks of worlds, and checkpoints along the present run.
//!
//! A step that changes a world in place keeps a [`Snapshot`]. One that replaces it keeps the whole
//! old world, and with it the memory of that world's snapshots. Steps are undone in order, so each
//! snapshot is only ever put back in its own world.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use super::snapshot::Snapshot;
use crate::grid::Word;
use crate::life;
use crate::sandbox::Error;
use crate::sandbox::step::Step;
use crate::world::{Space, World};

const DEFAULT_LIMIT: usize = 64 << 20;
/// The most checkpoints along a run. They take at most a quarter of the history's bytes.
const CHECKPOINTS: usize = 32;
/// The ticks between checkpoints, until a run is too long for that.
const FIRST_SPACING: u64 = 64;

enum Kept {
    Snapshot(Snapshot),
    World(Box<World>),
}

/// A step, and the world on its far side from the present.
struct Entry {
    step: Step,
    kept: Kept,
    is_soup: bool,
    bytes: usize,
}

impl Entry {
    fn new(step: Step, mut kept: Kept, is_soup: bool) -> Self {
        let bytes = match &mut kept {
            Kept::Snapshot(snapshot) => snapshot.bytes(),
            Kept::World(world) => size_of::<World>() + shed(world),
        };
        Self {
            step,
            kept,
            is_soup,
            bytes: size_of::<Self>() + bytes,
        }
    }
}

/// Frees what a world needs only while it runs, and gives the bytes that are left.
fn shed(world: &mut World) -> usize {
    match &mut world.space {
        Space::Field(field) => life::words(field.width(), field.height()) * size_of::<Word>(),
        Space::Plane(plane) => {
            plane.collect_garbage();
            plane.memory_used()
        }
    }
}

pub(in crate::sandbox) struct History {
    /// Oldest first.
    undo: VecDeque<Entry>,
    /// The next to redo is last.
    redo: Vec<Entry>,
    /// Worlds along the run that is the latest step, in order of their ticks.
    checkpoints: Vec<Snapshot>,
    spacing: u64,
    /// The tick that the latest rewind was asked for.
    pub(super) rewound_to: Option<u64>,
    limit: usize,
}

impl Default for History {
    fn default() -> Self {
        Self {
            undo: VecDeque::new(),
            redo: Vec::new(),
            checkpoints: Vec::new(),
            spacing: FIRST_SPACING,
            rewound_to: None,
            limit: DEFAULT_LIMIT,
        }
    }
}

impl History {
    pub(crate) fn latest(&self) -> Option<Step> {
        self.undo.back().map(|entry| entry.step)
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Where in `undo` the latest run is, if only edits of the same world have followed it.
    pub(crate) fn run_start(&self) -> Option<usize> {
        let is_edit =
            |entry: &Entry| entry.step == Step::Edit && matches!(entry.kept, Kept::Snapshot(_));
        let index = self.undo.iter().rposition(|entry| !is_edit(entry))?;
        matches!(self.undo[index].step, Step::Run | Step::Resumed).then_some(index)
    }

    /// The start of the latest run, and whether that was a soup.
    pub(super) fn start(&self) -> Option<(&Snapshot, bool)> {
        let run = &self.undo[self.run_start()?];
        match &run.kept {
            Kept::Snapshot(start) => Some((start, run.is_soup)),
            Kept::World(_) => None,
        }
    }

    pub(super) fn forget_redo(&mut self) {
        self.redo.clear();
    }

    pub(super) fn set_limit(&mut self, bytes: usize) {
        self.limit = bytes;
        self.trim();
    }

    /// Keeps `world` as it is before `step`.
    pub(super) fn record(&mut self, step: Step, world: &mut World, is_soup: bool) {
        let mut steps = self.undo.iter().rev().map(|entry| entry.step);
        match (step, steps.next(), steps.next()) {
            (Step::Run, Some(Step::Run), _) => self.redo.clear(),
            // Refills in a row are one step. Otherwise a night of them would push out all else.
            (Step::Refill, Some(Step::Run), Some(Step::Refill)) => {
                self.undo.pop_back();
                self.forget_checkpoints();
            }
            _ => self.push_snapshot(step, Snapshot::take(world), is_soup),
        }
    }

    pub(super) fn push_snapshot(&mut self, step: Step, snapshot: Snapshot, is_soup: bool) {
        self.push(step, Kept::Snapshot(snapshot), is_soup);
    }

    pub(super) fn push_world(&mut self, step: Step, world: World, is_soup: bool) {
        self.push(step, Kept::World(Box::new(world)), is_soup);
    }

    fn push(&mut self, step: Step, kept: Kept, is_soup: bool) {
        self.redo.clear();
        self.forget_checkpoints();
        self.undo.push_back(Entry::new(step, kept, is_soup));
        self.trim();
    }

    /// Undoes a step, or redoes one, and says whether the world is then a soup.
    pub(crate) fn travel(&mut self, back: bool, world: &mut World, is_soup: bool) -> Option<bool> {
        let entry = if back {
            self.undo.pop_back()?
        } else {
            self.redo.pop()?
        };
        self.forget_checkpoints();
        let left = match entry.kept {
            Kept::Snapshot(snapshot) => {
                let left = Snapshot::take(world);
                snapshot.restore(world);
                Kept::Snapshot(left)
            }
            Kept::World(mut other) => {
                mem::swap(&mut *other, world);
                Kept::World(other)
            }
        };
        let left = Entry::new(entry.step, left, is_soup);
        if back {
            self.redo.push(left);
        } else {
            self.undo.push_back(left);
        }
        Some(entry.is_soup)
    }

    /// Goes to the start of the latest run, as a new step, and says whether that was a soup.
    pub(super) fn reset(&mut self, world: &mut World, is_soup: bool) -> Option<bool> {
        let (start, was_soup) = self.start()?;
        let left = Snapshot::take(world);
        start.restore(world);
        self.push_snapshot(Step::Fresh, left, is_soup);
        Some(was_soup)
    }

    /// Goes back along the present run, to `tick` or to the last checkpoint before it.
    pub(super) fn rewind(&mut self, tick: u64, world: &mut World) -> Result<(), Error> {
        let start = match self.undo.back() {
            Some(Entry {
                step: Step::Run,
                kept: Kept::Snapshot(start),
                ..
            }) => start,
            _ => {
                return Err(Error::Past {
                    start: world.tick(),
                });
            }
        };
        if tick < start.tick() {
            return Err(Error::Past {
                start: start.tick(),
            });
        }
        self.checkpoints
            .retain(|checkpoint| checkpoint.tick() <= tick);
        self.checkpoints.last().unwrap_or(start).restore(world);
        if tick == start.tick() {
            self.undo.pop_back();
        }
        self.redo.clear();
        self.rewound_to = Some(tick);
        Ok(())
    }

    /// Keeps a checkpoint of a running world, if one is due.
    pub(super) fn mark(&mut self, world: &mut World) {
        let Some(Entry {
            kept: Kept::Snapshot(start),
            ..
        }) = self.undo.back()
        else {
            return;
        };
        let most = (self.limit / 4 / start.bytes()).min(CHECKPOINTS);
        let last = self.checkpoints.last().unwrap_or(start).tick();
        if most == 0 || world.tick().saturating_sub(last) < self.spacing {
            return;
        }
        if self.checkpoints.len() >= most {
            // Every other one goes, and the later ones come half as often.
            let mut keep = true;
            self.checkpoints.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing = self.spacing.saturating_mul(2);
        }
        self.checkpoints.push(Snapshot::take(world));
    }

    /// Drops snapshots to free the plane's memory, but not the start of its run. Says whether there
    /// were any.
    pub(super) fn make_room(&mut self) -> bool {
        if !self.checkpoints.is_empty() {
            self.checkpoints.clear();
            self.spacing = u64::MAX;
            return true;
        }
        let earlier = self.undo.len().saturating_sub(1);
        let of_this_plane = earlier > 0 && matches!(self.undo[earlier - 1].kept, Kept::Snapshot(_));
        if of_this_plane {
            self.undo.drain(..earlier.div_ceil(2));
        }
        of_this_plane
    }

    fn forget_checkpoints(&mut self) {
        self.checkpoints.clear();
        (self.spacing, self.rewound_to) = (FIRST_SPACING, None);
    }

    /// Drops the oldest steps, until the rest leave room for the checkpoints.
    fn trim(&mut self) {
        let entries = self.undo.iter().chain(&self.redo);
        let mut bytes: usize = entries.map(|entry| entry.bytes).sum();
        while bytes > self.limit - self.limit / 4 && self.undo.len() > 1 {
            bytes -= self.undo.pop_front().map_or(0, |entry| entry.bytes);
        }
    }
}
