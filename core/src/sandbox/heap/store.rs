//! What the heap holds, and what differs between a field and the plane.

use alloc::boxed::Box;
use alloc::vec;

use super::history::History;
use crate::Rng;
use crate::grid::{self, ViewMut, Word};
use crate::life::{self, AnyRule, Edges, Life};
use crate::pattern::Boundary;
use crate::plane::{self, Area, Plane, PlaneError};
use crate::sandbox::step::Step;
use crate::sandbox::{Cell, Error, LentField, field};
use crate::world::{self, Field, Space, World};

/// The microseconds of work in a slice on the plane.
const PLANE_SLICE: u32 = 2000;
/// The cells that a slice on a field moves on by a tick.
const FIELD_SLICE: u64 = 1 << 26;
/// The most ticks in a slice on a field, however small.
const MOST_TICKS: u64 = 1024;

pub(in crate::sandbox) struct Heap {
    pub world: World,
    pub history: History,
    /// The most bytes that a plane or a field may take.
    pub(super) memory: usize,
    /// The size of the latest field, for a world that comes back from the plane.
    pub(super) room: (u32, u32),
    /// The revision at which the cells moved from that field to the plane.
    pub(super) left_room: Option<u32>,
}

impl Heap {
    pub(crate) fn new(world: World) -> Box<Self> {
        Box::new(Self {
            world,
            history: History::default(),
            memory: plane::DEFAULT_MEMORY,
            room: (64, 64),
            left_room: None,
        })
    }

    pub(crate) fn field(&self) -> Option<&Field> {
        match &self.world.space {
            Space::Field(field) => Some(field),
            Space::Plane(_) => None,
        }
    }

    /// Whether a cell is alive; `None` outside the world.
    pub(crate) fn get(&self, cell @ (x, y): Cell) -> Option<bool> {
        match &self.world.space {
            Space::Field(field) => field::get(field, cell),
            Space::Plane(plane) => Area::ALL.contains(x, y).then(|| plane.get(x, y)),
        }
    }

    /// Sets a cell that is inside the world.
    pub(crate) fn set(&mut self, (x, y): Cell, alive: bool) -> Result<(), Error> {
        match &mut self.world.space {
            Space::Field(field) => field.edit(|cells| cells.set(x as u32, y as u32, alive)),
            Space::Plane(plane) => plane.set(x, y, alive)?,
        }
        Ok(())
    }

    pub(crate) fn edit_field(&mut self, change: impl FnOnce(&mut ViewMut<'_>)) {
        if let Space::Field(field) = &mut self.world.space {
            field.edit(change);
        }
    }

    pub(crate) fn scatter(&mut self, rng: &mut Rng, density: u8) {
        self.edit_field(|cells| cells.soup_percent(rng, density));
        self.world.set_tick(0);
    }

    pub(crate) fn record(&mut self, step: Step, is_soup: bool) {
        self.history.record(step, &mut self.world, is_soup);
    }

    /// Goes back to the start of the run, and says whether that was a soup.
    pub(crate) fn reset(&mut self, is_soup: bool) -> Option<bool> {
        self.history.reset(&mut self.world, is_soup)
    }

    /// Does a slice of `ticks`, and says how many passed.
    pub(crate) fn advance(&mut self, ticks: u64) -> Result<u64, Error> {
        let passed = match &mut self.world.space {
            Space::Field(field) => {
                // A row takes whole words, and a hexagon is run by the slower kernel.
                let effort = if field.edges() == Edges::Hexagon {
                    8
                } else {
                    1
                };
                let cells = grid::words(field.width(), field.height()) as u64
                    * u64::from(Word::BITS)
                    * effort;
                let ticks = ticks.min((FIELD_SLICE / cells).clamp(1, MOST_TICKS));
                if field.tick().checked_add(ticks).is_none() {
                    return Err(PlaneError::TooManyTicks.into());
                }
                field.advance(ticks);
                ticks
            }
            Space::Plane(plane) => match plane.advance_within(ticks, PLANE_SLICE) {
                // The plane's snapshots are kept in its own memory, and the run needs that more.
                Err(PlaneError::OutOfMemory { .. }) if self.history.make_room() => 0,
                outcome => outcome?,
            },
        };
        self.history.mark(&mut self.world);
        Ok(passed)
    }

    pub(super) fn empty_plane(&self, rule: AnyRule) -> Plane {
        let mut plane = Plane::new(rule);
        plane.set_memory_limit(self.memory);
        plane
    }

    pub(crate) fn empty_world(
        &self,
        rule: AnyRule,
        boundary: Option<Boundary>,
    ) -> Result<World, Error> {
        Ok(World::new(match boundary {
            Some(boundary) => Space::Field(empty_field(rule, boundary, self.memory)?),
            None => Space::Plane(self.empty_plane(rule)),
        }))
    }
}

/// A field in lent storage, as a world of its own.
pub(in crate::sandbox) fn copy_of(field: &LentField<'_>) -> World {
    let (width, height) = (field.width(), field.height());
    let storage = vec![0; life::words(width, height)].into_boxed_slice();
    let mut copy: Field =
        Life::with_rule(storage, width, height, field.rule().into(), field.edges())
            .expect("the original has this shape");
    copy.edit(|cells| cells.paste(field.grid(), 0, 0));
    copy.set_tick(field.tick());
    World::new(Space::Field(copy))
}

/// A copy of a world, without the results that a plane remembers from its run.
pub(super) fn lean_copy(world: &World) -> World {
    let Space::Plane(plane) = &world.space else {
        return world.clone();
    };
    let mut cells = plane.copy(Area::ALL).unwrap_or_else(|_| plane.clone());
    cells.set_tick(plane.tick());
    let mut copy = World::new(Space::Plane(cells));
    copy.about = world.about.clone();
    copy
}

/// An empty field, if it is within the limit of cells and within `memory` bytes.
fn empty_field(rule: AnyRule, boundary: Boundary, memory: usize) -> Result<Field, Error> {
    let Boundary { width, height, .. } = boundary;
    grid::check_size(width, height, 0, 0)?;
    life::check_torus(width, height, rule.lattice(), boundary.edges)?;
    let (width, height) = (width.into(), height.into());
    world::empty_field(rule, boundary, Some(memory)).map_err(|_| Error::TooLarge { width, height })
}
