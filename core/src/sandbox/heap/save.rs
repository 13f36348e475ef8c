//! The world and its history as bytes.
//!
//! A save is a small index, which is written every time, and the [parts](Part) that it names.
//!
//! | The index, version 1 | In postcard's encoding |
//! |---|---|
//! | [`Header`] | |
//! | A [`Line`] for each moment | After a stroke's line, each of its cells, as the step from the cell before |

use alloc::vec::Vec;
use core::mem;

use serde::{Deserialize, Serialize};

use super::history::{Content, Drawing, History, Moment};
use super::{Heap, Part};
use crate::sandbox::step::{Origin, Step};
use crate::sandbox::store::Keep;
use crate::sandbox::{Cell, Notice, Sandbox};
use crate::world::World;

const VERSION: u8 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u8,
    serial: u64,
    present: usize,
    moments: usize,
}

#[derive(Serialize, Deserialize)]
struct Line {
    step: Step,
    origin: Origin,
    lineage: u64,
    tick: u64,
    population: u64,
    cells: Cells,
}

#[derive(Serialize, Deserialize)]
enum Cells {
    /// The part of this name.
    Whole(u64),
    /// A stroke of so many cells.
    Flips(usize),
}

/// A world and its history, from [`Sandbox::save`].
///
/// To keep it safe from a crash, write the parts that are new, then replace the index, and only
/// then delete the parts that are no longer among these.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Save {
    /// The steps, with the strokes' cells. It starts with a version.
    pub index: Vec<u8>,
    /// Each whole world that the index names. A stroke adds none.
    pub parts: Vec<Part>,
}

/// Why [`Sandbox::restore`] left the sandbox as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The index is not whole, or none of its parts can be read.
    #[error("the save is damaged")]
    Damaged,
    /// The save has a later version than this release knows.
    #[error("the save is from a newer release")]
    Newer,
}

impl Sandbox<Heap> {
    /// The world and its history, to be kept until the next run. Shelve what
    /// [`take_drawings`](Self::take_drawings) gives before this takes an earlier save's place.
    ///
    /// ```
    /// use pocketgrid_core::{life::Lattice, sandbox::Sandbox};
    ///
    /// let mut sandbox = Sandbox::new(Lattice::Square, 1);
    /// sandbox.paint((0, 0), true);
    /// sandbox.clear();
    /// let save = sandbox.save();
    ///
    /// let mut later = Sandbox::new(Lattice::Square, 2);
    /// let part = |id| save.parts.iter().find(|part| part.id() == id)?.to_bytes();
    /// later.restore(&save.index, part)?;
    /// assert!(later.undo() && later.get((0, 0)));
    /// # Ok::<(), pocketgrid_core::sandbox::heap::RestoreError>(())
    /// ```
    pub fn save(&mut self) -> Save {
        self.store.seal(self.origin);
        let history = &self.store.history;
        let (mut index, mut parts) = (Vec::new(), Vec::<Part>::new());
        let header = Header {
            version: VERSION,
            serial: history.serial,
            present: history.present,
            moments: history.moments.len(),
        };
        put(&mut index, &header);
        for moment in &history.moments {
            let (cells, flips) = match &moment.content {
                Content::Whole(part) => {
                    // A reset has the part of the moment that it returned to.
                    if parts.iter().all(|seen| seen.id() != part.id()) {
                        parts.push(part.clone());
                    }
                    (Cells::Whole(part.id()), &[][..])
                }
                Content::Flips(cells) => (Cells::Flips(cells.len()), &cells[..]),
                Content::Live => unreachable!("the present has just been sealed"),
            };
            let line = Line {
                step: moment.step,
                origin: moment.origin,
                lineage: moment.lineage,
                tick: moment.tick,
                population: moment.population,
                cells,
            };
            put(&mut index, &line);
            flips.iter().fold((0, 0), |(left, top): Cell, &(x, y)| {
                put(&mut index, &(x.wrapping_sub(left), y.wrapping_sub(top)));
                (x, y)
            });
        }
        Save { index, parts }
    }

    /// Takes the work that has left the history: steps past its limits, and those that were undone
    /// and can no longer be redone. It waits here until it is taken.
    pub fn take_drawings(&mut self) -> Vec<Drawing> {
        mem::take(&mut self.store.history.drawings)
    }

    /// Puts back a [`Save`] in place of the world and its history, and pauses. `part` gives the
    /// bytes of a part by its name. The steps of one that cannot be read are left out, with
    /// [`Notice::Damaged`].
    ///
    /// # Errors
    /// If nothing of it can be read.
    pub fn restore(
        &mut self,
        mut index: &[u8],
        mut part: impl FnMut(u64) -> Option<Vec<u8>>,
    ) -> Result<(), RestoreError> {
        if index.first().is_some_and(|&version| version > VERSION) {
            return Err(RestoreError::Newer);
        }
        let header: Header = take(&mut index)?;
        let (mut moments, mut present, mut is_gap) = (Vec::<Moment>::new(), 0, true);
        for number in 0..header.moments {
            let line: Line = take(&mut index)?;
            let content = match line.cells {
                Cells::Whole(id) => (part(id))
                    .and_then(|bytes| Part::read(id, &bytes, &self.store))
                    .map(Content::Whole),
                Cells::Flips(count) => {
                    Some(Content::Flips(take_cells(&mut index, count)?)).filter(|_| !is_gap)
                }
            };
            let follows_gap = mem::replace(&mut is_gap, content.is_none());
            let Some(content) = content else { continue };
            if number <= header.present {
                present = moments.len();
            }
            moments.push(Moment {
                step: if follows_gap { Step::Fresh } else { line.step },
                origin: line.origin,
                lineage: line.lineage,
                tick: line.tick,
                population: line.population,
                content,
            });
        }
        let origin = moments.get(present).ok_or(RestoreError::Damaged)?.origin;
        self.notice = (moments.len() < header.moments).then_some(Notice::Damaged);
        let history = &mut self.store.history;
        (history.moments, history.present, history.serial) = (moments, present, header.serial);
        self.store.world = history.world_at(present);
        self.resumed(origin);
        Ok(())
    }

    /// Puts back a world that was saved before histories were, with the start of its run if it had
    /// one, and pauses. `is_edited` says that more than ticks lie between the two. All but a soup
    /// counts as work.
    pub fn restore_run(
        &mut self,
        start: Option<World>,
        world: World,
        is_edited: bool,
        is_soup: bool,
    ) {
        let origin = if is_soup { Origin::SOUP } else { Origin::WORK };
        let heap = &mut self.store;
        heap.history = History {
            limit: heap.history.limit,
            ..History::default()
        };
        let has_run = start.is_some();
        if let Some(start) = start {
            heap.history.seal(&start, origin);
            heap.history.begin(Step::Run);
        }
        heap.world = world;
        if has_run && is_edited {
            heap.record(Step::Edit, Origin::default());
        }
        let is_work = origin.is_work && (is_edited || !has_run);
        self.resumed(Origin { is_work, ..origin });
    }

    fn resumed(&mut self, origin: Origin) {
        self.store.checkpoints = Default::default();
        self.started(origin);
        self.set_running(false);
    }
}

fn put(bytes: &mut Vec<u8>, value: &impl Serialize) {
    *bytes = postcard::to_extend(value, mem::take(bytes)).expect("a vector has room for numbers");
}

fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, RestoreError> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).map_err(|_| RestoreError::Damaged)?;
    Ok(value)
}

fn take_cells(bytes: &mut &[u8], count: usize) -> Result<Vec<Cell>, RestoreError> {
    let (mut cells, mut cell) = (Vec::new(), (0_i64, 0_i64));
    for _ in 0..count {
        let (dx, dy) = take(bytes)?;
        cell = (cell.0.wrapping_add(dx), cell.1.wrapping_add(dy));
        cells.push(cell);
    }
    Ok(cells)
}
