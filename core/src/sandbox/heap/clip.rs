//! Copy, erase and paste.

use super::Heap;
use crate::draw::{CUBE_PERIOD, cube_phase};
use crate::grid::{Area, ViewMut};
use crate::life::{Edges, Lattice, Neighbourhood};
use crate::plane::{Builder, Plane};
use crate::sandbox::step::{Origin, Step};
use crate::sandbox::{Cell, Error, Notice, Sandbox};
use crate::world::{Space, World};

/// A clip is turned or flipped a cell at a time, so it may have this many, this far apart.
const MOST_CELLS: u128 = 1 << 22;
const MOST_ACROSS: u64 = 1 << 40;

/// Cells on their way to being pasted.
///
/// ```
/// use pocketgrid_core::{life::Lattice, plane::Area, sandbox::Sandbox};
///
/// let mut sandbox = Sandbox::new(Lattice::Square, 1);
/// (0..3).for_each(|x| sandbox.paint((x, 0), true));
///
/// let mut clip = sandbox.copy(Area::ALL)?;
/// clip.turn()?;
/// sandbox.paste(&clip, (10, 10))?;
/// assert!((10..13).all(|y| sandbox.get((10, y))));
/// # Ok::<(), pocketgrid_core::sandbox::Error>(())
/// ```
pub struct Clip {
    world: World,
    /// The box around the live cells.
    area: Area,
}

impl Clip {
    /// The live cells of a world, such as one that was read from the clipboard.
    ///
    /// # Errors
    /// If they do not fit in memory.
    pub fn from_world(world: World) -> Result<Self, Error> {
        match world.space {
            Space::Plane(plane) => Ok(Self::new(plane)),
            Space::Field(_) => Self::of(&world, Area::ALL),
        }
    }

    fn of(world: &World, area: Area) -> Result<Self, Error> {
        Ok(Self::new(match &world.space {
            Space::Plane(plane) => plane.copy(area)?,
            Space::Field(field) => {
                let mut plane = Plane::new(field.rule());
                plane.paste(field.grid(), 0, 0)?;
                plane.crop(area)?;
                plane
            }
        }))
    }

    fn new(mut plane: Plane) -> Self {
        plane.set_tick(0);
        Self {
            area: plane.bounds().unwrap_or(Area::new(0, 0, 0, 0)),
            world: World::new(Space::Plane(plane)),
        }
    }

    /// The cells, on a plane with their rule, to write them to the clipboard.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The columns from the first live cell to the last: 0 if there are none.
    pub fn width(&self) -> u64 {
        self.area.width()
    }

    /// The rows from the first live cell to the last: 0 if there are none.
    pub fn height(&self) -> u64 {
        self.area.height()
    }

    /// Where the top-left corner lands when it is pasted at `corner`. Triangles move along their row
    /// to the nearest place where each is on the same face of a cube.
    pub fn snap(&self, (x, y): Cell) -> Cell {
        if self.world.rule().lattice() == Lattice::Square {
            return (x, y);
        }
        let (period, half) = (i64::from(CUBE_PERIOD.0), i64::from(CUBE_PERIOD.0 / 2));
        let phase = |x: i64, y: i64| i64::from(cube_phase(x.rem_euclid(period) as u32, y as u32));
        let behind = phase(self.area.left, self.area.top) - phase(x, y);
        (
            x.saturating_add((behind + half).rem_euclid(period) - half),
            y,
        )
    }

    /// Draws the clip as [`World::sample`] does, counting cells from its top-left corner.
    pub fn sample(&self, left: i64, top: i64, shrink: u32, out: &mut ViewMut<'_>) {
        let aligned = |at: i64, by: i64| at.saturating_add(by) >> shrink.min(62) << shrink.min(62);
        let (left, top) = (aligned(left, self.area.left), aligned(top, self.area.top));
        self.world.sample(left, top, shrink, out);
    }

    /// Turns the cells clockwise: by 90° on squares, and by 60° on triangles and hexagons.
    ///
    /// # Errors
    /// If the clip is too large.
    pub fn turn(&mut self) -> Result<(), Error> {
        self.map(Neighbourhood::turned)
    }

    /// Mirrors the cells, left to right.
    ///
    /// # Errors
    /// If the clip is too large.
    pub fn flip(&mut self) -> Result<(), Error> {
        self.map(Neighbourhood::mirrored)
    }

    fn map(&mut self, map: fn(Neighbourhood, Cell) -> Cell) -> Result<(), Error> {
        let source = self.plane();
        if source.population() > MOST_CELLS || self.width().max(self.height()) > MOST_ACROSS {
            return Err(Error::Unwieldy);
        }
        // Near the origin nothing overflows. Triangles are mapped about the middle of a cube, which
        // is at the top of cell (1, 1), so that cubes stay cubes.
        let pivot = |at: i64, period: u32| at - at.rem_euclid(period.into()) + 1;
        let (left, top) = (
            pivot(self.area.left, CUBE_PERIOD.0),
            pivot(self.area.top, CUBE_PERIOD.1),
        );
        let mut plane = Plane::new(source.rule());
        let mut builder = Builder::new(&mut plane);
        for run in source.runs() {
            for x in run.left..run.right {
                let (x, y) = map(source.rule().neighbourhood(), (x - left, run.top - top));
                builder.add_run(x + 1, y + 1, 1)?;
            }
        }
        builder.finish()?;
        *self = Self::new(plane);
        Ok(())
    }

    fn plane(&self) -> &Plane {
        match &self.world.space {
            Space::Plane(plane) => plane,
            Space::Field(_) => unreachable!("a clip is made from a plane"),
        }
    }
}

impl Sandbox<Heap> {
    /// The live cells within `area`.
    ///
    /// # Errors
    /// If they do not fit in memory.
    pub fn copy(&self, area: Area) -> Result<Clip, Error> {
        Clip::of(self.world(), area)
    }

    /// Kills the cells within `area`.
    ///
    /// # Errors
    /// If the plane runs out of memory.
    pub fn erase(&mut self, area: Area) -> Result<(), Error> {
        let Some(area) = self.bounds().and_then(|live| live.overlap(area)) else {
            return Ok(());
        };
        self.change(Step::Cut, |space| {
            match space {
                Space::Field(field) => field.edit(|cells| set_area(cells, area, false)),
                Space::Plane(plane) => plane.fill(area, false)?,
            }
            Ok(())
        })?;
        self.origin = Origin::WORK;
        Ok(())
    }

    /// Adds a clip's live cells, with its top-left corner where [`Clip::snap`] puts `corner`. They
    /// wrap round a torus. Any that fall outside another field are left out, with [`Notice::Trimmed`].
    ///
    /// # Errors
    /// If the clip is of the other lattice or larger than the field, or the plane cannot hold it.
    pub fn paste(&mut self, clip: &Clip, corner: Cell) -> Result<(), Error> {
        self.check_clip(clip)?;
        if clip.width() == 0 {
            return Ok(());
        }
        let (x, y) = clip.snap(corner);
        let (dx, dy) = (
            x.saturating_sub(clip.area.left),
            y.saturating_sub(clip.area.top),
        );
        let mut trimmed = false;
        self.change(Step::Edit, |space| {
            match space {
                Space::Field(field) => {
                    let boundary = crate::sandbox::field::boundary(field);
                    field.edit(|cells| {
                        for run in clip.plane().runs() {
                            let (left, y) =
                                (run.left.saturating_add(dx), run.top.saturating_add(dy));
                            if boundary.edges == Edges::Torus {
                                set_wrapped(cells, (left, y), run.width());
                                continue;
                            }
                            let run = Area::new(left, y, run.width(), 1);
                            let row = u32::try_from(y).unwrap_or(u32::MAX);
                            let span = boundary.edges.span(boundary.width, boundary.height, row);
                            trimmed |= run.left < span.start.into() || run.right > span.end.into();
                            set_area(cells, run, true);
                        }
                    });
                }
                Space::Plane(plane) => plane.paste_plane(clip.plane(), dx, dy)?,
            }
            Ok(())
        })?;
        self.origin = Origin::WORK;
        if trimmed {
            self.notice = Some(Notice::Trimmed);
        }
        Ok(())
    }

    /// Whether a clip could be pasted somewhere.
    pub(crate) fn check_clip(&self, clip: &Clip) -> Result<(), Error> {
        if clip.world.rule().lattice() != self.lattice() {
            return Err(Error::Lattice);
        }
        match self.field().map(|cells| (cells.width(), cells.height())) {
            Some((width, height))
                if clip.width() > width.into() || clip.height() > height.into() =>
            {
                Err(Error::DoesNotFit { width, height })
            }
            _ => Ok(()),
        }
    }
}

/// Sets the cells of `area` that are within the grid.
fn set_area(cells: &mut ViewMut<'_>, area: Area, alive: bool) {
    let whole = Area::new(0, 0, cells.width().into(), cells.height().into());
    if let Some(area) = area.overlap(whole) {
        for y in area.top..area.bottom {
            cells.set_run(y as u32, area.left as u32..area.right as u32, alive);
        }
    }
}

/// Brings a run of cells to life on a torus, which is at least as wide.
fn set_wrapped(cells: &mut ViewMut<'_>, (x, y): Cell, length: u64) {
    let (width, y) = (
        i64::from(cells.width()),
        y.rem_euclid(cells.height().into()),
    );
    for left in [x.rem_euclid(width), x.rem_euclid(width) - width] {
        set_area(cells, Area::new(left, y, length, 1), true);
    }
}
