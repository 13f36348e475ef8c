//! What the heap holds, and what differs between a field and the plane.

use core::mem;

use super::checkpoints::Checkpoints;
use super::history::History;
use crate::grid::{self, Area, View, ViewMut};
use crate::life::{self, AnyRule, Lattice};
use crate::pattern::Boundary;
use crate::plane::{self, Plane, PlaneError};
use crate::sandbox::step::{Origin, Step, Travel};
use crate::sandbox::store::Keep;
use crate::sandbox::{Cell, Error, Store, field};
use crate::world::{self, Field, Space, World};

/// The microseconds of work in a slice on the plane.
const PLANE_SLICE: u32 = 2000;
/// Likewise on a field.
const FIELD_SLICE: u32 = 1000;

/// The [`Store`] that uses an allocator: any field or the plane, under any rule.
pub struct Heap {
    pub(super) world: World,
    pub(super) history: History,
    pub(super) checkpoints: Checkpoints,
    /// The most bytes that a plane or a field may take.
    pub(super) memory: usize,
    /// The size of the latest field, for a world that comes back from the plane.
    pub(super) room: (u32, u32),
    /// The revision at which the cells moved from that field to the plane.
    pub(super) left_room: Option<u32>,
}

impl Heap {
    pub(super) fn new(world: World) -> Self {
        Self {
            world,
            history: History::default(),
            checkpoints: Checkpoints::default(),
            memory: plane::DEFAULT_MEMORY,
            room: (64, 64),
            left_room: None,
        }
    }

    /// Brings the history's copy of the present up to date.
    pub(super) fn seal(&mut self, origin: Origin) {
        self.history.seal(&self.world, origin);
    }

    /// Starts a step. The world before it has been [sealed](Self::seal).
    pub(super) fn begin(&mut self, step: Step) {
        self.checkpoints = Checkpoints::default();
        self.history.begin(step);
    }

    /// Puts another world in the place of this one, which is of this `origin`, as a step.
    pub(super) fn replace(&mut self, world: World, step: Step, origin: Origin) {
        self.seal(origin);
        self.begin(step);
        if let Some(old) = mem::replace(&mut self.world, world).boundary() {
            self.room = (old.width, old.height);
        }
    }

    pub(super) fn empty_plane(&self, rule: AnyRule) -> Plane {
        let mut plane = Plane::new(rule);
        plane.set_memory_limit(self.memory);
        plane
    }

    pub(super) fn empty_world(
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

impl Store for Heap {}

impl Keep for Heap {
    fn lattice(&self) -> Lattice {
        self.world.rule().lattice()
    }

    fn tick(&self) -> u64 {
        self.world.tick()
    }

    fn population(&self) -> u64 {
        self.world.population().try_into().unwrap_or(u64::MAX)
    }

    fn get(&self, cell @ (x, y): Cell) -> Option<bool> {
        match &self.world.space {
            Space::Field(field) => field::get(field, cell),
            Space::Plane(plane) => Area::ALL.contains(x, y).then(|| plane.get(x, y)),
        }
    }

    fn boundary(&self) -> Option<Boundary> {
        self.world.boundary()
    }

    fn field(&self) -> Option<View<'_>> {
        match &self.world.space {
            Space::Field(field) => Some(field.grid()),
            Space::Plane(_) => None,
        }
    }

    fn flip(&mut self, cell: Cell, _: bool) -> Result<(), Error> {
        flip(&mut self.world, &[cell])?;
        self.history.flipped(cell);
        Ok(())
    }

    fn refill(&mut self, fill: impl FnOnce(&mut ViewMut<'_>)) {
        if let Space::Field(field) = &mut self.world.space {
            field.edit(fill);
            field.set_tick(0);
        }
    }

    fn advance(&mut self, ticks: u64) -> Result<u64, Error> {
        let passed = match &mut self.world.space {
            Space::Field(field) => {
                if field.tick().checked_add(ticks).is_none() {
                    return Err(PlaneError::TooManyTicks.into());
                }
                field.advance_within(ticks, FIELD_SLICE)
            }
            Space::Plane(plane) => match plane.advance_within(ticks, PLANE_SLICE) {
                // The checkpoints are kept in the plane's own memory, and the run needs that more.
                Err(PlaneError::OutOfMemory { .. }) if self.checkpoints.make_room() => 0,
                outcome => outcome?,
            },
        };
        (self.checkpoints).mark(&mut self.world, self.history.limit / 4);
        Ok(passed)
    }

    fn restart(&mut self, boundary: Boundary, origin: Origin) -> Result<(), Error> {
        let world = self.empty_world(self.world.rule(), Some(boundary))?;
        self.replace(world, Step::Fresh, origin);
        Ok(())
    }

    fn record(&mut self, step: Step, origin: Origin) {
        if self.history.extend(step) {
            if step != Step::Run {
                self.checkpoints = Checkpoints::default();
            }
            return;
        }
        self.seal(origin);
        self.begin(step);
    }

    fn travel(&mut self, travel: Travel, origin: Origin) -> Option<Origin> {
        let target = self.history.target(travel, self.tick())?;
        self.seal(origin);
        self.checkpoints = Checkpoints::default();
        Some(match travel {
            Travel::Undo | Travel::Redo => self.history.go_to(target, &mut self.world),
            Travel::Reset => self.history.reset_to(target, &mut self.world),
        })
    }

    fn can_travel(&self, travel: Travel) -> bool {
        self.history.target(travel, self.tick()).is_some()
    }
}

/// Gives each of `cells`, which are inside the world, the other state.
pub(super) fn flip(world: &mut World, cells: &[Cell]) -> Result<(), PlaneError> {
    match &mut world.space {
        Space::Field(field) => field.edit(|field| {
            for &(x, y) in cells {
                field.set(x as u32, y as u32, !field.get(x as u32, y as u32));
            }
        }),
        Space::Plane(plane) => {
            for &(x, y) in cells {
                plane.set(x, y, !plane.get(x, y))?;
            }
        }
    }
    Ok(())
}

/// An empty field, if it is within the limit of cells and within `memory` bytes.
fn empty_field(rule: AnyRule, boundary: Boundary, memory: usize) -> Result<Field, Error> {
    let Boundary { width, height, .. } = boundary;
    grid::check_size(width, height, 0, 0)?;
    life::check_torus(width, height, rule.lattice(), boundary.edges)?;
    let (width, height) = (width.into(), height.into());
    world::empty_field(rule, boundary, Some(memory)).map_err(|_| Error::TooLarge { width, height })
}
