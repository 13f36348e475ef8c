//! A world's cells, rule, edges and tick, kept so that they can be put back in the same space.

use alloc::boxed::Box;
use alloc::vec;

use crate::grid::{self, Grid, Word};
use crate::life::{AnyRule, Edges};
use crate::plane;
use crate::world::{Space, World};

/// What a snapshot of the plane is counted as. It shares most of its blocks with the others, in the
/// plane's own memory, which has a limit of its own.
const PLANE_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub(super) enum Snapshot {
    Field {
        cells: Grid<Box<[Word]>>,
        rule: AnyRule,
        edges: Edges,
        tick: u64,
    },
    Plane(plane::Snapshot),
}

impl Snapshot {
    pub(super) fn take(world: &mut World) -> Self {
        match &mut world.space {
            Space::Field(field) => {
                let (width, height) = (field.width(), field.height());
                let storage = vec![0; grid::words(width, height)].into_boxed_slice();
                let mut cells = Grid::over(storage, width, height);
                cells.paste(field.grid(), 0, 0);
                Self::Field {
                    cells,
                    rule: field.rule(),
                    edges: field.edges(),
                    tick: field.tick(),
                }
            }
            Space::Plane(plane) => Self::Plane(plane.snapshot()),
        }
    }

    /// Puts it back in the world that it was taken from. The history never offers it another.
    pub(super) fn restore(&self, world: &mut World) {
        let restored = match (self, &mut world.space) {
            (
                Self::Field {
                    cells,
                    rule,
                    edges,
                    tick,
                },
                Space::Field(field),
            ) => {
                let reshaped = field.reshape(cells.width(), cells.height(), *rule, *edges);
                field.edit(|field| field.paste(cells.view(), 0, 0));
                field.set_tick(*tick);
                reshaped.is_ok()
            }
            (Self::Plane(snapshot), Space::Plane(plane)) => plane.restore(snapshot).is_ok(),
            _ => false,
        };
        debug_assert!(restored, "a snapshot met another world");
    }

    pub(super) fn tick(&self) -> u64 {
        match self {
            Self::Field { tick, .. } => *tick,
            Self::Plane(snapshot) => snapshot.tick(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Field { cells, .. } => {
                grid::words(cells.width(), cells.height()) * size_of::<Word>()
            }
            Self::Plane(_) => PLANE_BYTES,
        }
    }
}
