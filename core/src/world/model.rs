//! A world, and what is the same whether it is bounded or not.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::hint::black_box;

use super::about::About;
use super::error::WorldError;
use super::options::Options;
use crate::Rng;
use crate::grid::{self, Grid, ViewMut, Word};
use crate::life::{self, AnyRule, Edges, Lattice, Life};
use crate::pattern::{Boundary, within_limit};
use crate::plane::{Area, Plane};

/// A bounded field on the heap, under any rule.
pub type Field = Life<Box<[Word]>, AnyRule>;

/// Where a world's cells are.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "a program holds few worlds")]
pub enum Space {
    /// A bounded field.
    Field(Field),
    /// The unbounded plane.
    Plane(Plane),
}

/// Cells under a rule, at some tick, with what their file said about them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct World {
    /// The cells, the rule and the tick.
    pub space: Space,
    /// The name, the author and the comments.
    pub about: About,
}

impl World {
    /// A world with no name, author or comments.
    pub fn new(space: Space) -> Self {
        let about = About::default();
        Self { space, about }
    }

    /// A world with no live cells: a field of `grid`'s size and edges, or else the plane.
    ///
    /// ```
    /// use pocketgrid_core::pattern::parse_any_rule;
    /// use pocketgrid_core::world::{Format, World};
    ///
    /// let (rule, grid) = parse_any_rule("B36/S23:T30,20")?;
    /// let world = World::empty(rule, grid)?;
    /// assert!(world.export(Format::Rle)?.to_string().contains("rule = B36/S23:T30,20"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no field can have that size, or there is not the memory for it.
    pub fn empty(rule: AnyRule, grid: Option<Boundary>) -> Result<Self, WorldError> {
        Ok(Self::new(match grid {
            Some(grid) => Space::Field(empty_field(rule, grid, None)?),
            None => Space::Plane(Plane::new(rule)),
        }))
    }

    /// Random cells, each alive with a chance of `density`, on the grid that the options ask for.
    /// With [`Options::plane`], they are on the plane instead.
    ///
    /// # Errors
    /// If the options give no size, or one that no field can have.
    pub fn soup(rng: &mut Rng, density: f32, options: &Options) -> Result<Self, WorldError> {
        let mut grid = options.grid(None)?.ok_or(WorldError::NoGrid)?;
        let rule = options
            .rule
            .or(options.default_rule)
            .unwrap_or(AnyRule::LIFE);
        if options.plane {
            grid.edges = Edges::Dead;
        }
        let mut field = empty_field(rule, grid, options.memory)?;
        field.edit(|cells| cells.soup(rng, density));
        if !options.plane {
            return Ok(Self::new(Space::Field(field)));
        }
        let mut plane = options.empty_plane(rule);
        plane.paste(field.grid(), 0, 0)?;
        Ok(Self::new(Space::Plane(plane)))
    }

    /// The rule.
    pub fn rule(&self) -> AnyRule {
        match &self.space {
            Space::Field(field) => field.rule(),
            Space::Plane(plane) => plane.rule(),
        }
    }

    /// How many ticks have passed, those before the world was saved included.
    pub fn tick(&self) -> u64 {
        match &self.space {
            Space::Field(field) => field.tick(),
            Space::Plane(plane) => plane.tick(),
        }
    }

    /// Sets the count of ticks, and changes no cell.
    pub fn set_tick(&mut self, tick: u64) {
        match &mut self.space {
            Space::Field(field) => field.set_tick(tick),
            Space::Plane(plane) => plane.set_tick(tick),
        }
    }

    /// A field's size and edges; `None` on the plane.
    pub fn boundary(&self) -> Option<Boundary> {
        match &self.space {
            Space::Field(field) => {
                Some(Boundary::new(field.width(), field.height(), field.edges()))
            }
            Space::Plane(_) => None,
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        match &self.space {
            Space::Field(field) => field.grid().population().into(),
            Space::Plane(plane) => plane.population(),
        }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        match &self.space {
            Space::Field(field) => field.grid().cells().next().is_none(),
            Space::Plane(plane) => plane.is_empty(),
        }
    }

    /// The box around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Area> {
        match &self.space {
            Space::Field(field) => field.grid().bounds(),
            Space::Plane(plane) => plane.bounds(),
        }
    }

    /// Whether a cell is alive. Those outside a field are not.
    pub fn get(&self, x: i64, y: i64) -> bool {
        match (&self.space, x.try_into(), y.try_into()) {
            (Space::Plane(plane), ..) => plane.get(x, y),
            (Space::Field(field), Ok(x), Ok(y)) => field.grid().get(x, y),
            (Space::Field(_), ..) => false,
        }
    }

    /// Moves on `ticks`, on this thread.
    ///
    /// # Errors
    /// If the plane runs out of memory, coordinates or ticks. It then stays at an earlier tick.
    pub fn advance(&mut self, ticks: u64) -> Result<(), WorldError> {
        match &mut self.space {
            Space::Field(field) => {
                let mut left = ticks;
                while left > 0 {
                    left -= field.advance_within(left, u32::MAX);
                }
            }
            Space::Plane(plane) => plane.advance(ticks)?,
        }
        Ok(())
    }

    /// Overwrites `out` with the cells from (`left`, `top`) on, at a smaller scale.
    ///
    /// Each cell of `out` stands for a square of 2^`shrink` cells a side, and is alive if any of
    /// those is. The corner is rounded down to a multiple of that side.
    ///
    /// ```
    /// use pocketgrid_core::grid::{self, Grid};
    /// use pocketgrid_core::world::{Options, World};
    ///
    /// let world = World::open(b"o99$99bo!", &Options::default())?.world;
    /// let mut view = Grid::new([0; grid::words(4, 4)], 4, 4)?;
    /// world.sample(0, 0, 5, &mut view.view_mut());
    /// assert!(view.cells().eq([(0, 0), (3, 3)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&self, left: i64, top: i64, shrink: u32, out: &mut ViewMut) {
        let (left, top) = (left >> shrink.min(63), top >> shrink.min(63));
        match &self.space {
            Space::Field(field) => sample_field(field, (left, top), shrink, out),
            Space::Plane(plane) => plane.draw(out, left, top, shrink),
        }
    }

    /// What files call this world's cell (0, 0).
    ///
    /// They count as Golly does: from the middle of a bounded grid, and with a triangle that
    /// points down at the origin of the plane and at the corner of a grid.
    pub fn origin_in_files(&self) -> (i64, i64) {
        let is_triangle = self.rule().lattice() == Lattice::Triangle;
        let Some(grid) = self.boundary() else {
            return (-i64::from(is_triangle), 0);
        };
        let (width, height) = (i64::from(grid.width), i64::from(grid.height));
        let left = match (is_triangle, grid.edges) {
            (false, _) => -width / 2,
            // A file starts at the torus's second column.
            (true, Edges::Torus) => -width / 2 - 1,
            // A file's grid has a blank column before the field.
            (true, _) => -(width + 1) / 2 + 1,
        };
        (left, -height / 2)
    }
}

/// Takes at most `memory` bytes, with what a run adds, and claims them only as they are used.
pub(crate) fn empty_field(
    rule: AnyRule,
    grid: Boundary,
    memory: Option<usize>,
) -> Result<Field, WorldError> {
    let Boundary { width, height, .. } = grid;
    if !within_limit(width, height) {
        return Err(WorldError::FieldTooLarge {
            width,
            height,
            max_side: grid::MAX_SIDE,
        });
    }
    let words = life::words(width, height);
    // A long run finds cycles by a copy of the cells.
    let bytes = (words + grid::words(width, height)).saturating_mul(size_of::<Word>());
    // `vec!` gets untouched pages, but aborts if there are none. So the same is asked for first.
    let is_available = || {
        black_box(&mut Vec::<Word>::new())
            .try_reserve_exact(words)
            .is_ok()
    };
    if memory.is_some_and(|limit| bytes > limit) || !is_available() {
        return Err(WorldError::OutOfMemory { bytes });
    }
    let storage = vec![0; words].into_boxed_slice();
    Ok(Life::with_rule(storage, width, height, rule, grid.edges)?)
}

/// As [`World::sample`], with the corner counted in the cells of `out`.
fn sample_field(field: &Field, (left, top): (i64, i64), shrink: u32, out: &mut ViewMut) {
    out.clear();
    let (cells, shrink) = (field.grid(), shrink.min(grid::MAX_SIDE.ilog2()));
    let (Ok(left), Ok(top)) = (i32::try_from(left), i32::try_from(top)) else {
        return;
    };
    if shrink == 0 {
        return out.paste(cells, left.saturating_neg(), top.saturating_neg());
    }
    let mut merged = Grid::over(vec![0; grid::words(cells.width(), 1)], cells.width(), 1);
    for y in 0..out.height() {
        let first = (i64::from(top) + i64::from(y)) << shrink;
        merged.clear();
        for row in first.max(0)..(first + (1 << shrink)).min(cells.height().into()) {
            merged.paste(cells, 0, -row as i32);
        }
        for run in merged.runs(0) {
            let column = |x: u32| (i64::from(x) - i64::from(left)).max(0) as u32;
            let (start, end) = (run.start >> shrink, ((run.end - 1) >> shrink) + 1);
            out.set_run(y, column(start)..column(end), true);
        }
    }
}
