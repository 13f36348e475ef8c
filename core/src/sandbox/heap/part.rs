//! A whole world that never changes, and its bytes.
//!
//! | Version 1 | |
//! |---|---|
//! | [`Header`], in postcard's encoding | |
//! | Each comment, likewise | |
//! | On a field, the rows from the top | Each starts on a new byte, and cell `x` is bit `x % 8` of byte `x / 8` |
//! | On the plane, the lines of a macrocell file | |

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::world::Heap;
use crate::grid::{self, Area, Grid, Word};
use crate::life::{self, Edges};
use crate::pattern::Boundary;
use crate::plane::macrocell;
use crate::world::{Space, World};

#[derive(Serialize, Deserialize)]
struct Header<'a> {
    rule: &'a str,
    /// A field's width, height and edges.
    field: Option<(u32, u32, Edges)>,
    tick: u64,
    name: &'a str,
    author: &'a str,
    comments: usize,
}

/// One of the worlds of a [`Save`](super::Save). It is cheap to clone, and can be written on another
/// thread.
#[derive(Clone, Debug)]
pub struct Part {
    id: u64,
    world: Arc<World>,
}

impl Part {
    pub(super) fn new(id: u64, world: World) -> Self {
        let world = Arc::new(world);
        Self { id, world }
    }

    /// Its name. Within one history, the same name always has the same bytes, so a part is written
    /// only once.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub(super) fn world(&self) -> &World {
        &self.world
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let cells = match &self.world.space {
            Space::Field(field) => life::words(field.width(), field.height()) * size_of::<Word>(),
            Space::Plane(plane) => plane.memory_used(),
        };
        let comments: usize = self.world.about.comments.iter().map(String::len).sum();
        size_of::<World>() + comments + cells
    }

    /// What [`Sandbox::restore`](crate::sandbox::Sandbox::restore) asks for by its name; `None` if
    /// the system has no memory for that.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let (world, about) = (&self.world, &self.world.about);
        let header = Header {
            rule: &world.rule().to_string(),
            field: (world.boundary()).map(|field| (field.width, field.height, field.edges)),
            tick: world.tick(),
            name: &about.name,
            author: &about.author,
            comments: about.comments.len(),
        };
        let mut bytes = postcard::to_extend(&header, Vec::new()).ok()?;
        for comment in &about.comments {
            bytes = postcard::to_extend(comment.as_str(), bytes).ok()?;
        }
        match &world.space {
            Space::Field(field) => {
                for y in 0..field.height() {
                    let end = bytes.len() + field.width().div_ceil(8) as usize;
                    for word in field.grid().row(y) {
                        bytes.extend_from_slice(&word.to_le_bytes());
                    }
                    bytes.truncate(end);
                }
            }
            Space::Plane(plane) => {
                let mut lines = String::new();
                macrocell::write(plane, &mut lines).ok()?;
                bytes.extend_from_slice(lines.as_bytes());
            }
        }
        Some(bytes)
    }

    /// Reads a part into the memory that `heap` allows; `None` if it is damaged or too large.
    pub(super) fn read(id: u64, bytes: &[u8], heap: &Heap) -> Option<Self> {
        let (header, mut bytes) = postcard::take_from_bytes::<Header<'_>>(bytes).ok()?;
        let field =
            (header.field).map(|(width, height, edges)| Boundary::new(width, height, edges));
        let mut world = heap.empty_world(header.rule.parse().ok()?, field).ok()?;
        world.set_tick(header.tick);
        (world.about.name, world.about.author) = (header.name.into(), header.author.into());
        for _ in 0..header.comments {
            let comment: &str;
            (comment, bytes) = postcard::take_from_bytes(bytes).ok()?;
            world.about.comments.push(comment.into());
        }
        match &mut world.space {
            Space::Field(field) => {
                let (width, stride) = (field.width(), field.width().div_ceil(8) as usize);
                if bytes.len() != stride * field.height() as usize {
                    return None;
                }
                let mut words = vec![0; grid::words(width, 1)];
                field.edit(|cells| {
                    for (y, row) in (0..).zip(bytes.chunks(stride)) {
                        for (word, bytes) in words.iter_mut().zip(row.chunks(size_of::<Word>())) {
                            let lowest_last = bytes.iter().rev();
                            *word = lowest_last.fold(0, |word, &byte| word << 8 | Word::from(byte));
                        }
                        cells.paste(Grid::over(&words[..], width, 1), 0, y);
                    }
                });
            }
            Space::Plane(plane) => macrocell::read(bytes, plane).ok()?,
        }
        Some(Self::new(id, world))
    }
}

/// A copy of `world`, without the results that a plane remembers from its run.
pub(super) fn lean_copy(world: &World) -> World {
    let space = match &world.space {
        Space::Field(field) => Space::Field(field.clone()),
        Space::Plane(plane) => {
            let mut cells = plane.copy(Area::ALL).unwrap_or_else(|_| plane.clone());
            cells.set_tick(plane.tick());
            Space::Plane(cells)
        }
    };
    let mut copy = World::new(space);
    copy.about = world.about.clone();
    copy
}
