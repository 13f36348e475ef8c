//! Writing cells: one, a rectangle, a grid or another plane.

use super::Area;
use super::Plane;
use super::combine::{add_grid, add_moved, paint};
use super::error::PlaneError;
use super::tree::Tree;
use crate::grid::View;

/// # Errors
/// An edit fails if a live cell would be off the plane, or if the cells would not fit within the
/// [memory limit](Self::memory_limit). It has then changed nothing.
impl Plane {
    /// Kills every cell. The tick and the rule stay.
    pub fn clear(&mut self) {
        self.replace(Tree::EMPTY);
    }

    /// Sets one cell.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), PlaneError> {
        if alive && !Area::ALL.contains(x, y) {
            return Err(PlaneError::OutOfRange);
        }
        self.fill(Area::new(x, y, 1, 1), alive)
    }

    /// Sets every cell of a rectangle, however large.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Rule, plane::{Area, Plane}};
    /// let mut plane = Plane::new(Rule::LIFE);
    /// plane.fill(Area::new(-5, -5, 1 << 50, 1 << 50), true)?;
    /// plane.fill(Area::new(0, 0, 3, 1), false)?;
    /// assert_eq!(plane.population(), (1 << 100) - 3);
    /// # Ok::<(), pocketgrid_core::plane::PlaneError>(())
    /// ```
    pub fn fill(&mut self, area: Area, alive: bool) -> Result<(), PlaneError> {
        if area.is_empty() {
            return Ok(());
        }
        if alive && !area.is_in_range() {
            return Err(PlaneError::OutOfRange);
        }
        self.change(|store, tree| paint(store, tree, area, alive))
    }

    /// Kills every cell outside a rectangle.
    pub fn crop(&mut self, area: Area) -> Result<(), PlaneError> {
        let mut outside = [Area::ALL; 4];
        outside[0].right = area.left;
        outside[1].bottom = area.top;
        outside[2].left = area.right;
        outside[3].top = area.bottom;
        self.change(|store, tree| {
            (outside.iter()).try_fold(tree, |tree, &side| paint(store, tree, side, false))
        })
    }

    /// Adds the live cells of `source`, with its top-left corner at (`x`, `y`).
    pub fn paste(&mut self, source: View<'_>, x: i64, y: i64) -> Result<(), PlaneError> {
        let Some(live) = source.bounds() else {
            return Ok(());
        };
        if !live.moved(x, y).is_in_range() {
            return Err(PlaneError::OutOfRange);
        }
        let area = Area::new(x, y, source.width().into(), source.height().into());
        self.change(|store, tree| add_grid(store, tree, source, area))
    }

    /// Adds the live cells of another plane, moved `dx` right and `dy` down.
    ///
    /// Triangles keep their orientation if `dx + dy` is even.
    pub fn paste_plane(&mut self, source: &Self, dx: i64, dy: i64) -> Result<(), PlaneError> {
        self.change(|store, tree| {
            add_moved(store, tree, (Some(&source.store), source.tree), (dx, dy))
        })
    }

    /// Moves every cell `dx` right and `dy` down.
    pub fn translate(&mut self, dx: i64, dy: i64) -> Result<(), PlaneError> {
        self.change(|store, tree| add_moved(store, Tree::EMPTY, (None, tree), (dx, dy)))
    }

    /// A new plane with the cells of a rectangle, in the same places and under the same rule.
    pub fn copy(&self, area: Area) -> Result<Self, PlaneError> {
        let mut copy = self.blank();
        copy.paste_plane(self, 0, 0)?;
        copy.crop(area)?;
        copy.collect_garbage();
        Ok(copy)
    }

    /// Likewise, and kills those cells here.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Rule, plane::{Area, Plane}};
    /// let mut plane = Plane::new(Rule::LIFE);
    /// plane.fill(Area::new(0, 0, 10, 1), true)?;
    /// let end = plane.cut(Area::new(7, 0, 100, 1))?;
    /// plane.paste_plane(&end, -7, 1)?;
    /// assert!(plane.runs().eq([Area::new(0, 0, 7, 1), Area::new(0, 1, 3, 1)]));
    /// # Ok::<(), pocketgrid_core::plane::PlaneError>(())
    /// ```
    pub fn cut(&mut self, area: Area) -> Result<Self, PlaneError> {
        let copy = self.copy(area)?;
        self.fill(area, false)?;
        Ok(copy)
    }
}
