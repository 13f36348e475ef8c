//! Worlds along the present run, from which a step back is quick to compute. They are not saved.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use crate::grid::{self, Grid, Word};
use crate::plane;
use crate::world::{Space, World};

const MOST: usize = 32;
/// The ticks between checkpoints, until a run is too long for that.
const FIRST_SPACING: u64 = 64;

enum Cells {
    Field(Grid<Box<[Word]>>),
    /// It shares its blocks with the plane, in the plane's own memory.
    Plane(plane::Snapshot),
}

pub(super) struct Checkpoints {
    /// Each with its tick, in order.
    kept: Vec<(u64, Cells)>,
    spacing: u64,
    /// The tick that the latest step back was asked for.
    pub rewound_to: Option<u64>,
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self {
            kept: Vec::new(),
            spacing: FIRST_SPACING,
            rewound_to: None,
        }
    }
}

impl Checkpoints {
    /// Keeps a running world, if that is due. Together they take at most `limit` bytes.
    pub(super) fn mark(&mut self, world: &mut World, limit: usize) {
        let (tick, size) = (world.tick(), world.boundary());
        let words = size.map_or(1, |size| grid::words(size.width, size.height));
        let most = (limit / size_of::<Word>() / words).min(MOST);
        let last = self.kept.last().map_or(0, |&(tick, _)| tick);
        if most == 0 || tick.saturating_sub(last) < self.spacing {
            return;
        }
        if self.kept.len() >= most {
            // Every other one goes, and the later ones come half as often.
            let mut keep = true;
            self.kept.retain(|_| {
                keep = !keep;
                keep
            });
            self.spacing = self.spacing.saturating_mul(2);
        }
        let cells = match &mut world.space {
            Space::Field(field) => {
                let mut cells = Grid::over(vec![0; words].into(), field.width(), field.height());
                cells.paste(field.grid(), 0, 0);
                Cells::Field(cells)
            }
            Space::Plane(plane) => Cells::Plane(plane.snapshot()),
        };
        self.kept.push((tick, cells));
    }

    /// Takes the running world back to the last checkpoint up to `tick`, if there is one.
    pub(super) fn rewind(&mut self, tick: u64, world: &mut World) -> bool {
        self.rewound_to = Some(tick);
        self.kept.retain(|&(kept, _)| kept <= tick);
        match (self.kept.last(), &mut world.space) {
            (Some((tick, Cells::Field(cells))), Space::Field(field)) => {
                field.edit(|field| {
                    field.clear();
                    field.paste(cells.view(), 0, 0);
                });
                field.set_tick(*tick);
                true
            }
            (Some((_, Cells::Plane(kept))), Space::Plane(plane)) => plane.restore(kept).is_ok(),
            _ => false,
        }
    }

    /// Drops them all to free the plane's memory, and says whether there were any.
    pub(super) fn make_room(&mut self) -> bool {
        self.spacing = u64::MAX;
        self.kept.drain(..).count() > 0
    }
}
