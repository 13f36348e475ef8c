//! Life and Trilife: one engine for any two-state rule of range 1, on squares, hexagons or
//! triangles.
//!
//! ```
//! use pocketgrid_core::life::{self, Edges, Life, Rule};
//!
//! let mut life = Life::new([0; life::words(5, 5)], 5, 5, Rule::LIFE, Edges::Torus)?;
//! life.edit(|grid| grid.set_run(2, 1..4, true));
//! life.step();
//! assert!(life.grid().cells().eq([(2, 1), (2, 2), (2, 3)]));
//! # Ok::<(), pocketgrid_core::grid::SizeError>(())
//! ```
//!
//! Trilife is the same engine under a rule for triangles. The six around one corner, which are
//! drawn as a cube, are gone in three ticks:
//!
//! ```
//! # use pocketgrid_core::life::{self, Edges, Life, Rule};
//! let mut trilife = Life::new([0; life::words(12, 10)], 12, 10, Rule::TRILIFE, Edges::Torus)?;
//! trilife.edit(|grid| (4..6).for_each(|y| grid.set_run(y, 4..7, true)));
//! trilife.advance(3);
//! assert_eq!(trilife.grid().population(), 0);
//! # Ok::<(), pocketgrid_core::grid::SizeError>(())
//! ```

mod any_rule;
#[cfg(feature = "plane")]
pub(crate) mod births;
#[cfg(feature = "plane")]
pub(crate) mod blocks;
pub(crate) mod circuit;
pub(crate) mod count;
mod description;
mod edges;
mod fate;
mod hexagon;
mod notation;
mod outcomes;
mod packed;
#[cfg(feature = "plane")]
mod row;
mod rowwise;
mod rule;
mod shape;
#[cfg_attr(not(feature = "plane"), path = "unskipped.rs")]
pub(crate) mod skip;
#[cfg(feature = "plane")]
mod symmetry;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod torus;
pub(crate) mod vector;
#[cfg(feature = "census")]
pub(crate) mod window;

use core::ops::Range;

pub use any_rule::{AnyRule, LifeRule};
use circuit::Circuit;
pub use edges::{Edges, EdgesError};
use hexagon::Hexagon;
pub use notation::RuleError;
pub use rule::{Lattice, Neighbourhood, Rule, points_up};
use shape::Shape;
use skip::Notes;
pub use vector::{limit_vector_bits, vector_bits};

use crate::grid::{self, Grid, SizeError, View, ViewMut, Word};

/// The words of storage that a [`Life`] of this size needs: its cells, and room to work.
///
/// That is twice [`grid::words`] on a board, and somewhat more with vectors. Storage that is
/// enough for one size is enough for any that is no wider and no higher.
pub const fn words(width: u32, height: u32) -> usize {
    let cells = grid::words(width, height);
    if packed::words(width, height) > cells {
        return cells.saturating_add(packed::words(width, height));
    }
    cells.saturating_mul(2)
}

/// A field of cells, kept in `S`: an array, a slice or a boxed slice of [`Word`]s. Its rule is a
/// [`Rule`], or an [`AnyRule`] for a field that is made by [`Life::with_rule`].
#[derive(Clone, Debug)]
pub struct Life<S, R = Rule> {
    storage: S,
    width: u32,
    height: u32,
    rule: R,
    edges: Edges,
    tick: u64,
    notes: Notes,
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Life<S> {
    /// An empty field at tick 0.
    ///
    /// # Errors
    /// If a side is 0 or over [`grid::MAX_SIDE`], the storage is shorter than [`words`], or a torus
    /// of triangles has an odd side.
    pub fn new(
        storage: S,
        width: u32,
        height: u32,
        rule: Rule,
        edges: Edges,
    ) -> Result<Self, SizeError> {
        Self::with_rule(storage, width, height, rule, edges)
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, R: LifeRule> Life<S, R> {
    /// As [`Life::new`], for either type of rule.
    ///
    /// ```
    /// use pocketgrid_core::life::{self, AnyRule, Edges, Life};
    ///
    /// // In tlife, a cell does not survive between two opposite neighbours: no blinker blinks.
    /// let tlife: AnyRule = "B3/S2-i34q".parse()?;
    /// let mut life = Life::with_rule([0; life::words(5, 5)], 5, 5, tlife, Edges::Dead)?;
    /// life.edit(|grid| grid.set_run(2, 1..4, true));
    /// life.step();
    /// assert!(life.grid().cells().eq([(2, 1), (2, 3)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Life::new`].
    pub fn with_rule(
        storage: S,
        width: u32,
        height: u32,
        rule: R,
        edges: Edges,
    ) -> Result<Self, SizeError> {
        let mut life = Self {
            storage,
            width,
            height,
            rule,
            edges,
            tick: 0,
            notes: Notes::NONE,
        };
        life.reshape(width, height, rule, edges)?;
        Ok(life)
    }

    /// Starts again with an empty field, in the same storage.
    ///
    /// # Errors
    /// As [`Life::new`]; the field is then unchanged.
    pub fn reshape(
        &mut self,
        width: u32,
        height: u32,
        rule: R,
        edges: Edges,
    ) -> Result<(), SizeError> {
        let available = self.storage.as_ref().len();
        grid::check_size(width, height, words(width, height), available)?;
        check_torus(width, height, rule.lattice(), edges)?;
        (self.width, self.height, self.rule, self.edges) = (width, height, rule, edges);
        self.tick = 0;
        self.grid_mut().clear();
        Ok(())
    }

    /// Changes the rule and the edges. The cells that are still inside the field stay.
    ///
    /// # Errors
    /// If that would make a torus of triangles with an odd side; the field is then unchanged.
    pub fn set_rules(&mut self, rule: R, edges: Edges) -> Result<(), SizeError> {
        check_torus(self.width, self.height, rule.lattice(), edges)?;
        (self.rule, self.edges) = (rule, edges);
        self.notes.forget();
        self.trim(self.hexagon());
        Ok(())
    }

    /// The rule.
    pub fn rule(&self) -> R {
        self.rule
    }

    /// What lies past the end of the field.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// How many ticks have passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Sets the count of ticks, and changes no cell.
    pub fn set_tick(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// The cells.
    pub fn grid(&self) -> View<'_> {
        Grid::over(self.storage.as_ref(), self.width, self.height)
    }

    /// Lets `change` write the cells, then kills any that it put outside the field.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut ViewMut<'_>) -> T) -> T {
        let result = change(&mut self.grid_mut());
        self.trim(self.hexagon());
        result
    }

    /// The columns of row `y` that are inside the field: all of them, except in a hexagon.
    pub fn span(&self, y: u32) -> Range<u32> {
        self.edges.span(self.width, self.height, y)
    }

    /// Moves on one tick.
    pub fn step(&mut self) {
        self.step_inside(self.hexagon());
    }

    /// Moves on many ticks. On a 64-bit target, or in WebAssembly with `simd128`, this is many
    /// times faster than as many [`step`](Self::step)s, and uses the processor's widest vectors.
    /// It computes every cell on every tick.
    pub fn advance(&mut self, ticks: u64) {
        self.advance_inside(ticks, self.hexagon());
    }

    /// As [`advance`](Self::advance), for sharing a hexagon between threads. This field has dead
    /// edges, and holds the rows from `top` on of a hexagon's field of `height` rows. `top` must
    /// be even.
    pub fn advance_band_of_hexagon(&mut self, ticks: u64, top: u32, height: u32) {
        let hexagon = Hexagon::within(self.width, height).seen_from(top);
        self.advance_inside(ticks, Some(hexagon));
    }

    /// The words in the storage.
    pub(crate) fn capacity(&self) -> usize {
        self.storage.as_ref().len()
    }

    fn shape(&self) -> Shape {
        Shape {
            width: self.width,
            height: self.height,
            wraps: self.edges == Edges::Torus,
        }
    }

    /// Every change to the cells goes through here.
    fn cells_and_spare(&mut self) -> (&mut [Word], &mut [Word]) {
        self.notes.forget();
        let cells = grid::words(self.width, self.height);
        self.storage.as_mut().split_at_mut(cells)
    }

    fn grid_mut(&mut self) -> ViewMut<'_> {
        let (width, height) = (self.width, self.height);
        Grid::over(self.cells_and_spare().0, width, height)
    }

    fn hexagon(&self) -> Option<Hexagon> {
        (self.edges == Edges::Hexagon).then(|| Hexagon::within(self.width, self.height))
    }

    fn step_inside(&mut self, hexagon: Option<Hexagon>) {
        let (shape, rule) = (self.shape(), self.rule);
        let (cells, spare) = self.cells_and_spare();
        let before = &mut spare[..cells.len()];
        before.copy_from_slice(cells);
        match rule.totalistic() {
            Some(rule) => rowwise::tick(before, cells, shape, rule),
            None => rowwise::tick_any(before, cells, shape, rule.into()),
        }
        self.trim(hexagon);
        self.tick = self.tick.wrapping_add(1);
    }

    fn advance_inside(&mut self, ticks: u64, hexagon: Option<Hexagon>) {
        if !(vector::AVAILABLE && packed::pays(self.shape(), ticks)) {
            return (0..ticks).for_each(|_| self.step_inside(hexagon));
        }
        let (shape, circuit) = (self.shape(), &Circuit::new(self.rule.into()));
        let (cells, spare) = self.cells_and_spare();
        packed::advance(packed::Run {
            cells,
            spare,
            shape,
            hexagon,
            circuit,
            ticks,
        });
        self.tick = self.tick.wrapping_add(ticks);
    }

    /// Kills the cells outside the field.
    fn trim(&mut self, hexagon: Option<Hexagon>) {
        let Some(hexagon) = hexagon else { return };
        let mut grid = self.grid_mut();
        for y in 0..grid.height() {
            let inside = hexagon.span(y);
            grid.set_run(y, 0..inside.start, false);
            grid.set_run(y, inside.end..u32::MAX, false);
        }
    }
}

pub(crate) fn check_torus(
    width: u32,
    height: u32,
    lattice: Lattice,
    edges: Edges,
) -> Result<(), SizeError> {
    match (lattice, edges) {
        (Lattice::Triangle, Edges::Torus) if (width | height) % 2 == 1 => Err(SizeError::OddTorus),
        _ => Ok(()),
    }
}
