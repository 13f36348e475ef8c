//! Looking at the plane: one cell, or a window at any zoom.

use super::Area;
use super::Plane;
use super::leaf::{LEAF_LEVEL, Leaf, SIDE};
use super::set::EMPTY;
use super::store::{PLANE_LEVEL, Store};
use super::tree::Square;
use crate::grid::{Grid, ViewMut, Word};

impl Plane {
    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        let (x, y) = (i128::from(x), i128::from(y));
        let mut square = self.tree.square();
        let inside = square.left..square.left + square.side();
        if !inside.contains(&x) || !inside.contains(&y) {
            return false;
        }
        while square.level > LEAF_LEVEL {
            square = square.children(&self.store)[square.corner_of(x, y)];
        }
        self.store.leaf(square.id).0[(y - square.top) as usize] >> (x - square.left) & 1 == 1
    }

    /// Replaces `target` by a window on the plane, in time that depends only on the window's size.
    ///
    /// Each of its pixels is a square of `2^zoom` cells on a side, and is set if any of them is
    /// alive. `left` and `top` count pixels too: the cell (`x`, `y`) is in the pixel at column
    /// `(x >> zoom) - left` and row `(y >> zoom) - top`. At zoom 0 this copies cells.
    ///
    /// ```
    /// # use pocketgrid_core::{grid::{self, Grid}, life::Rule, plane::Plane};
    /// let mut plane = Plane::new(Rule::LIFE);
    /// plane.set(-1, 3 << 40, true)?;
    /// let mut screen = Grid::new([0; grid::words(8, 8)], 8, 8)?;
    /// plane.draw(&mut screen.view_mut(), -4, -4, 40);
    /// assert!(screen.cells().eq([(3, 7)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(&self, target: &mut ViewMut<'_>, left: i64, top: i64, zoom: u32) {
        target.clear();
        let mut window = Window {
            store: &self.store,
            pixels: Area::new(left, top, target.width().into(), target.height().into()),
            zoom: (zoom as usize).min(PLANE_LEVEL),
            target,
        };
        // Unlike the root, its children lie on the grid of squares of their own size.
        for child in self.tree.square().children(&self.store) {
            window.draw(child);
        }
    }
}

struct Window<'a, 'b> {
    store: &'a Store,
    target: &'a mut ViewMut<'b>,
    pixels: Area,
    zoom: usize,
}

impl Window<'_, '_> {
    fn draw(&mut self, square: Square) {
        if square.id == EMPTY {
            return;
        }
        let (left, top) = (square.left as i64, square.top as i64);
        let side = 1 << square.level.saturating_sub(self.zoom);
        let pixels = Area::new(left >> self.zoom, top >> self.zoom, side, side);
        if pixels.overlap(self.pixels).is_none() {
            return;
        }
        if side > 1 && square.level > LEAF_LEVEL {
            for child in square.children(self.store) {
                self.draw(child);
            }
            return;
        }
        let x = (pixels.left - self.pixels.left) as i32;
        let y = (pixels.top - self.pixels.top) as i32;
        if side == 1 {
            self.target.set(x as u32, y as u32, true);
        } else {
            let rows = shrink(self.store.leaf(square.id), self.zoom);
            (self.target).paste(Grid::over(&rows[..], side as u32, side as u32), x, y);
        }
    }
}

/// Halves a leaf `zoom` times, into the top left of the result.
fn shrink(leaf: &Leaf, zoom: usize) -> [Word; SIDE] {
    let mut rows = leaf.0;
    for halvings in 1..=zoom {
        for y in 0..SIDE >> halvings {
            let both = rows[2 * y] | rows[2 * y + 1];
            rows[y] = even_bits(both | both >> 1);
        }
    }
    rows.map(|row| row as Word)
}

/// Gathers bits 0, 2, 4… into the low half, closing gaps of 1, 2, 4 and 8 bits in turn.
fn even_bits(bits: u32) -> u32 {
    let bits = bits & 0x5555_5555;
    let bits = (bits | bits >> 1) & 0x3333_3333;
    let bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    let bits = (bits | bits >> 4) & 0x00ff_00ff;
    (bits | bits >> 8) & 0xffff
}
