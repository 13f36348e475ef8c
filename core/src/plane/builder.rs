//! Adding many cells at once.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Area;
use super::Plane;
use super::combine::overlay;
use super::error::PlaneError;
use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::set::Entry;
use super::tree::Square;

/// The most leaves that wait to join the tree.
const MAX_WAITING: usize = 1 << 14;
/// A run longer than this is quicker to paint on the tree than leaf by leaf.
const LONG_RUN: u64 = 1 << 12;

/// Adds runs of live cells to a plane, as a file's reader finds them. They may come in any order,
/// and be any distance apart.
///
/// ```
/// # use pocketgrid_core::{life::Rule, plane::{Builder, Plane}};
/// let mut plane = Plane::new(Rule::LIFE);
/// let mut builder = Builder::new(&mut plane);
/// builder.add_run(0, 0, 3)?;
/// builder.add_run(1 << 60, -7, 1_000_000)?;
/// builder.finish()?;
/// assert_eq!(plane.population(), 1_000_003);
/// # Ok::<(), pocketgrid_core::plane::PlaneError>(())
/// ```
#[must_use = "the last cells are added only by `finish`"]
pub struct Builder<'a> {
    plane: &'a mut Plane,
    /// Leaves that are not yet in the tree, each with its top-left cell.
    waiting: Vec<((i64, i64), Leaf)>,
    /// Where each corner is in `waiting`.
    places: HashMap<(i64, i64), usize>,
    /// The place that was last written.
    latest: usize,
}

impl<'a> Builder<'a> {
    /// Starts to add to the cells that `plane` has.
    pub fn new(plane: &'a mut Plane) -> Self {
        Self {
            plane,
            waiting: Vec::new(),
            places: HashMap::new(),
            latest: 0,
        }
    }

    /// Adds `length` live cells, from (`x`, `y`) to the right.
    ///
    /// # Errors
    /// If a cell is off the plane, or memory is full. Some of the earlier runs may have been added.
    #[inline]
    pub fn add_run(&mut self, mut x: i64, y: i64, length: u64) -> Result<(), PlaneError> {
        let run = Area::new(x, y, length, 1);
        if length > 0 && !run.is_in_range() {
            return Err(PlaneError::OutOfRange);
        }
        if length > LONG_RUN {
            return self.plane.fill(run, true);
        }
        const SIZE: i64 = SIDE as i64;
        while x < run.right {
            let (left, top) = (x & -SIZE, y & -SIZE);
            let end = run.right.min(left + SIZE);
            let cells = Leaf::mask((x - left) as u32..(end - left) as u32);
            self.leaf(left, top)?.0[(y - top) as usize] |= cells;
            x = end;
        }
        Ok(())
    }

    /// Adds the cells that are still waiting.
    ///
    /// # Errors
    /// If memory is full.
    pub fn finish(mut self) -> Result<(), PlaneError> {
        self.flush()
    }

    #[inline]
    fn leaf(&mut self, left: i64, top: i64) -> Result<&mut Leaf, PlaneError> {
        if (self.waiting.get(self.latest)).is_none_or(|&(corner, _)| corner != (left, top)) {
            self.find((left, top))?;
        }
        Ok(&mut self.waiting[self.latest].1)
    }

    fn find(&mut self, corner: (i64, i64)) -> Result<(), PlaneError> {
        if self.waiting.len() == MAX_WAITING {
            self.flush()?;
        }
        self.latest = *self.places.entry(corner).or_insert_with(|| {
            self.waiting.push((corner, Leaf::EMPTY));
            self.waiting.len() - 1
        });
        Ok(())
    }

    fn flush(&mut self) -> Result<(), PlaneError> {
        let cover = |&((left, top), _): &_| Area::new(left, top, SIDE as u64, SIDE as u64);
        let Some(area) = self.waiting.iter().map(cover).reduce(Area::union) else {
            return Ok(());
        };
        self.plane.change(|store, tree| {
            let mut pieces = Vec::with_capacity(self.waiting.len());
            for &((left, top), ref leaf) in &self.waiting {
                pieces.push(Square {
                    level: LEAF_LEVEL,
                    id: store.add_leaf(leaf)?,
                    left: left.into(),
                    top: top.into(),
                });
            }
            let tree = tree.covering(store, area)?;
            overlay(store, tree, &mut pieces)
        })?;
        self.waiting.clear();
        self.places.clear();
        Ok(())
    }
}
