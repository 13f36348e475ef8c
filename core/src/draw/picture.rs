//! A grid with a style and a scale.

use core::ops::Range;

use embedded_graphics::prelude::*;

use super::paint::Painter;
use super::projection::{Projection, Style};
use super::rect::Rect;
use crate::grid::{View, Word};
use crate::life::Edges;

/// A grid, ready to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    pub(crate) grid: View<'a>,
    pub(crate) projection: Projection,
    pub(crate) painter: &'static Painter,
    pub(crate) edges: Edges,
    /// Where the top-left corner goes.
    pub(crate) origin: Point,
}

impl<'a> Picture<'a> {
    /// Shows each cell of `grid` with sides of `cell` pixels, or as a hexagon that wide. That is
    /// brought within 1 to 256, and for triangles and hexagons rounded up to even.
    pub fn new(grid: View<'a>, style: Style, cell: u32) -> Self {
        Self::painted_by(Painter::of(style), grid, style, cell)
    }

    pub(crate) fn painted_by(
        painter: &'static Painter,
        grid: View<'a>,
        style: Style,
        cell: u32,
    ) -> Self {
        Self {
            grid,
            painter,
            projection: Projection::new(style, cell.clamp(1, 256) as i32),
            edges: Edges::Dead,
            origin: Point::zero(),
        }
    }

    /// Shows the field's shape: what is outside a hexagon is left as background.
    #[must_use]
    pub const fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// The size in pixels.
    pub fn size(&self) -> Size {
        let area = self.area();
        Size::new(area.width() as u32, area.height() as u32)
    }

    /// The same picture, in the middle of `area`.
    pub(crate) fn centred_in(mut self, area: &Rect) -> Self {
        let extent = self
            .projection
            .extent(self.grid.width(), self.grid.height());
        let place = area.centred(extent.x, extent.y);
        self.origin = Point::new(place.left, place.top);
        self
    }

    pub(crate) fn area(&self) -> Rect {
        let extent = self
            .projection
            .extent(self.grid.width(), self.grid.height());
        Rect::new(self.origin.x, self.origin.y, extent.x, extent.y)
    }

    /// The pixels around some cells of row `y`.
    pub(crate) fn bounds(&self, columns: Range<u32>, y: u32) -> Rect {
        let around = |x: u32| {
            let cell = Point::new(x as i32, y as i32);
            match self.projection.style {
                Style::Hexagons => self.projection.hexagon_bounds(cell, self.grid.height()),
                _ => self.projection.bounds(cell),
            }
        };
        around(columns.start)
            .join(&around(columns.end - 1))
            .moved(self.origin)
    }

    /// The cells that show in `pixels`, which must be inside the picture.
    #[allow(dead_code, reason = "only the screens, a feature, use it")]
    pub(crate) fn cells_under(&self, pixels: &Rect) -> Rect {
        let panes = self.projection.panes_under(pixels, self.origin);
        (self.painter.cells)(self, &panes)
    }

    /// The pixels of the pane that is `across` and `down` from the corner.
    pub(super) fn pane(&self, across: i32, down: i32) -> Rect {
        let (origin, Point { x, y }) = (self.origin, self.projection.pane);
        Rect::new(origin.x + across * x, origin.y + down * y, x, y)
    }

    /// The cells of row `y` that are inside the field.
    pub(super) fn span(&self, y: i32) -> Range<i32> {
        let span = self
            .edges
            .span(self.grid.width(), self.grid.height(), y as u32);
        span.start as i32..span.end as i32
    }

    /// Folds the words that hold `cells`, each masked to those cells.
    pub(crate) fn fold(&self, cells: &Rect, start: Word, join: fn(Word, Word) -> Word) -> Word {
        let (left, last) = (cells.left as u32, cells.right as u32 - 1);
        let words = (left / Word::BITS) as usize..(last / Word::BITS) as usize + 1;
        let mut sum = start;
        for y in cells.top..cells.bottom {
            let row = self.grid.row(y as u32);
            let mut mask = Word::MAX << (left % Word::BITS);
            for index in words.clone() {
                if index + 1 == words.end {
                    mask &= Word::MAX >> (!last % Word::BITS);
                }
                sum = join(sum, row.get(index).map_or(0, |word| word & mask));
                mask = Word::MAX;
            }
        }
        sum
    }
}

/// Whether cell `x` of a grid's row is alive.
#[inline(always)]
pub(super) fn is_alive(row: &[Word], x: i32) -> bool {
    let word = row.get((x as u32 / Word::BITS) as usize);
    word.is_some_and(|word| word >> (x as u32 % Word::BITS) & 1 != 0)
}
