//! How ambient Life looks.

use core::ops::Range;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Ambient, stage};
use crate::draw::paint::Painter;
use crate::draw::{Ink, Picture, Style, projection::Projection, rect::Rect, squares, strip::Strip};
use crate::grid::{self, Grid, View, Word};
use crate::life::Edges;
use crate::widgets::palette::{OLDEST, Palette, aged};
use crate::widgets::send::Scene;

/// The plane of the cells that look different from when they were drawn.
const CHANGED: usize = stage::PLANES - 1;

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Ambient<S, P, C> {
    /// Sends what has changed since the last call, and says whether anything had.
    ///
    /// # Errors
    ///
    /// Only the target's own. The next call then sends what this one should have.
    #[inline(never)]
    pub fn draw_changes<D: DrawTarget<Color = C>>(
        &mut self,
        target: &mut D,
    ) -> Result<bool, D::Error> {
        let mut sent = self.stale;
        if self.stale {
            self.draw_part(&self.area, target)?;
        } else {
            let changed = self.plane(CHANGED);
            for y in 0..changed.height() {
                for run in changed.runs(y) {
                    self.draw_part(&self.pixels(run, y), target)?;
                    sent = true;
                }
            }
        }
        let words = grid::words(self.width.into(), self.height.into());
        let changed = self.storage.as_mut().iter_mut().skip(CHANGED * words);
        changed.take(words).for_each(|word| *word = 0);
        self.stale = false;
        Ok(sent)
    }

    /// The colour of one pixel of the display, for LEDs that have no `DrawTarget`.
    pub fn color_at(&self, pixel: Point) -> C {
        if self.is_direct() && self.area.contains(pixel) {
            return self.direct_color(pixel);
        }
        self.sample(&self.area, pixel)
    }

    /// The colour of every pixel of the area, row by row: a frame buffer's worth.
    pub fn colors(&self) -> impl Iterator<Item = C> {
        let pixels = Rectangle::from(self.area).points();
        pixels.map(|pixel| self.color_at(pixel))
    }

    fn plane(&self, index: usize) -> View<'_> {
        let (width, height) = (self.width.into(), self.height.into());
        let words = self
            .storage
            .as_ref()
            .get(index * grid::words(width, height)..);
        Grid::over(words.unwrap_or_default(), width, height)
    }

    fn cubes(&self) -> Picture<'_> {
        let picture = Picture {
            grid: self.grid(),
            projection: stage::cube_projection(self.cell.into()),
            painter: &Painter::TRIANGLES,
            edges: Edges::Torus,
            origin: Point::zero(),
        };
        picture.centred_in(&self.area)
    }

    /// The pixels around some cells of row `y`.
    fn pixels(&self, columns: Range<u32>, y: u32) -> Rect {
        if self.shows_cubes() {
            return self.cubes().bounds(columns, y);
        }
        let (cell, count) = (i32::from(self.cell), columns.end - columns.start);
        let field = self.square_field();
        let left = field.left + columns.start as i32 * cell;
        Rect::new(left, field.top + y as i32 * cell, count as i32 * cell, cell)
    }

    fn square_field(&self) -> Rect {
        let pixels = |cells: u16| i32::from(cells) * i32::from(self.cell);
        self.area.centred(pixels(self.width), pixels(self.height))
    }

    fn ink(&self, x: i32, y: i32) -> Ink {
        let (stride, x) = (grid::stride(self.width.into()), x as u32);
        let bit = |plane: usize| {
            let row = plane * usize::from(self.height) + y as usize;
            let word = self
                .storage
                .as_ref()
                .get(row * stride + (x / Word::BITS) as usize);
            word.map_or(0, |word| (word >> (x % Word::BITS)) as u8 & 1)
        };
        let age = match P::MONO {
            true => OLDEST,
            false => (0..stage::AGE_BITS)
                .map(|place| bit(stage::PLANES + place) << place)
                .sum(),
        };
        aged(bit(0) == 1, age)
    }

    /// Whether each cell is a pixel, and so needs no painting.
    fn is_direct(&self) -> bool {
        self.paint_squares.is_none() && !self.shows_cubes()
    }

    fn direct_color(&self, pixel: Point) -> C {
        self.color(self.ink(pixel.x - self.area.left, pixel.y - self.area.top))
    }

    #[inline(always)]
    fn draw_part<D: DrawTarget<Color = C>>(
        &self,
        part: &Rect,
        target: &mut D,
    ) -> Result<(), D::Error> {
        if self.is_direct() {
            self.send_directly(part, target)
        } else {
            self.send(part, target)
        }
    }

    #[inline(never)]
    fn send_directly<D: DrawTarget<Color = C>>(
        &self,
        part: &Rect,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let part = part.meet(&target.bounding_box().into());
        if part.is_empty() {
            return Ok(());
        }
        let part = Rectangle::from(part);
        target.fill_contiguous(&part, part.points().map(|pixel| self.direct_color(pixel)))
    }

    pub(super) fn paint_squares(&self, strip: &mut Strip<'_>) {
        let field = self.square_field();
        let part = field.meet(&strip.area);
        if part.is_empty() {
            return;
        }
        let projection = Projection::new(Style::Squares, self.cell.into());
        let cells = projection.panes_under(&part, Point::new(field.left, field.top));
        for y in cells.top..cells.bottom {
            let first = self.pixels(cells.left as u32..cells.left as u32 + 1, y as u32);
            squares::paint_row(strip, &first, cells.left..cells.right, |x| self.ink(x, y));
        }
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Scene for Ambient<S, P, C> {
    type Color = C;
    /// With two colours there are no cubes.
    const DITHERS: bool = false;

    fn paint(&self, strip: &mut Strip<'_>) {
        if self.shows_cubes() {
            self.cubes().paint(strip);
        } else if let Some(paint) = self.paint_squares {
            paint(self, strip);
        }
    }

    fn color(&self, ink: Ink) -> C {
        self.palette.cell(ink)
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Drawable for Ambient<S, P, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.draw_part(&self.area, target)
    }
}
