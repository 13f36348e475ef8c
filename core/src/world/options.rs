//! Putting a world's cells under another rule, or on another grid, than they came with.

use super::error::WorldError;
use super::model::{Space, World, empty_field};
use crate::grid::{MAX_SIDE, View};
use crate::life::{AnyRule, Edges, Lattice};
use crate::pattern::place::{Extent, place};
use crate::pattern::{Boundary, Position};
use crate::plane::Plane;

/// How to open a file. By default the file decides everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Replaces the file's rule, even one that is not supported.
    pub rule: Option<AnyRule>,
    /// The rule for a file that names none, instead of B3/S23.
    pub default_rule: Option<AnyRule>,
    /// The width and height of a field, instead of the file's grid or the plane.
    pub size: Option<(u32, u32)>,
    /// The field's edges, instead of the file's or a torus.
    pub edges: Option<Edges>,
    /// The unbounded plane, instead of the file's grid, unless there is a `size`.
    pub plane: bool,
    /// Where on the field the pattern goes, instead of where the file says or the middle.
    pub at: Option<Position>,
    /// The most bytes that the plane or the field may take.
    pub memory: Option<usize>,
    /// The most cells along a side of the field.
    pub max_side: Option<u32>,
}

impl Options {
    /// The grid for cells that came with `own`; `None` is the plane.
    pub(super) fn grid(&self, own: Option<Boundary>) -> Result<Option<Boundary>, WorldError> {
        let own = own.filter(|_| !self.plane);
        let edges = self.edges.or(own.map(|grid| grid.edges));
        let max_side = self.max_side.unwrap_or(MAX_SIDE);
        match self.size.or(own.map(|grid| (grid.width, grid.height))) {
            Some((width, height)) if width.max(height) > max_side => {
                Err(WorldError::FieldTooLarge {
                    width,
                    height,
                    max_side,
                })
            }
            Some((width, height)) => Ok(Some(Boundary::new(
                width,
                height,
                edges.unwrap_or(Edges::Torus),
            ))),
            None if edges.is_none() && matches!(self.at, None | Some(Position::Centre)) => Ok(None),
            None => Err(WorldError::NoGrid),
        }
    }

    /// An empty plane within the limit on memory.
    pub fn empty_plane(&self, rule: AnyRule) -> Plane {
        let mut plane = Plane::new(rule);
        plane.set_memory_limit(self.memory.unwrap_or(plane.memory_limit()));
        plane
    }
}

impl World {
    /// A world with the cells of a grid, whose top-left triangle points up. `edges` are its own.
    ///
    /// The options work as they do for a file, but a corner that they ask for is never moved.
    ///
    /// ```
    /// use pocketgrid_core::grid::{self, Grid};
    /// use pocketgrid_core::life::Edges;
    /// use pocketgrid_core::world::{Format, Options, World};
    ///
    /// let mut cells = Grid::new([0; grid::words(5, 4)], 5, 4)?;
    /// cells.set_run(1, 1..4, true);
    /// let world = World::from_grid(cells.view(), Edges::Torus, &Options::default())?;
    /// assert_eq!(world.export(Format::Rle)?.to_string(), "x = 5, y = 4, rule = B3/S23:T5,4\n$b3o!\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the cells do not fit the grid that the options ask for, or the memory.
    pub fn from_grid(cells: View, edges: Edges, options: &Options) -> Result<Self, WorldError> {
        let mut plane = options.empty_plane(options.default_rule.unwrap_or(AnyRule::LIFE));
        plane.paste(cells, 0, 0)?;
        let own = Boundary::new(cells.width(), cells.height(), edges);
        Self::from_plane(plane, Some(own), options)
    }

    /// As [`from_grid`](Self::from_grid), for cells on a plane. Their `own` grid, if they have one,
    /// starts at the plane's origin.
    ///
    /// # Errors
    /// As [`from_grid`](Self::from_grid).
    pub fn from_plane(
        mut plane: Plane,
        own: Option<Boundary>,
        options: &Options,
    ) -> Result<Self, WorldError> {
        let rule = options.rule.unwrap_or(plane.rule());
        let Some(grid) = options.grid(own)? else {
            plane.set_rule(rule);
            return Ok(Self::new(Space::Plane(plane)));
        };
        let live = plane.bounds().unwrap_or_default();
        let frame = match own {
            Some(own) => live.union(own.area()),
            None if rule.lattice() == Lattice::Triangle => live.upright(),
            None => live,
        };
        let extent = Extent {
            frame,
            live,
            upright: true,
            pinned: true,
        };
        let mut field = empty_field(rule, grid, options.memory)?;
        let at = options.at.unwrap_or(Position::Centre);
        place(&extent, &mut field, at, &|sink| {
            _ = plane.runs().try_for_each(sink)
        })?;
        Ok(Self::new(Space::Field(field)))
    }
}
