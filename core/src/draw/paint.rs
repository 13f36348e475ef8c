//! From a [`Picture`] to pixels, in its style.

use embedded_graphics::prelude::*;

use super::color::Color;
use super::palette::Ink;
use super::picture::Picture;
use super::projection::Style;
use super::rect::Rect;
use super::strip::{self, Strip};
use super::{hexagons, squares, triangles};

/// The code for one shape of cell. A picture carries its own, so that a program links only the
/// shapes that it can show.
#[derive(Debug)]
pub(crate) struct Painter {
    /// Paints some panes.
    pub paint: fn(&Picture<'_>, &mut Strip<'_>, &Rect),
    /// The cells that show in some panes.
    pub cells: fn(&Picture<'_>, &Rect) -> Rect,
}

impl Painter {
    const SQUARES: Self = Self {
        paint: squares::paint,
        cells: |picture, panes| picture.projection.cells_in(panes),
    };
    pub(crate) const TRIANGLES: Self = Self {
        paint: triangles::paint,
        ..Self::SQUARES
    };
    const HEXAGONS: Self = Self {
        paint: hexagons::paint,
        cells: |picture, panes| picture.projection.hexagons_in(panes, picture.grid.height()),
    };

    pub(crate) const fn of(style: Style) -> &'static Self {
        match style {
            Style::Hexagons => &Self::HEXAGONS,
            _ => Self::without_hexagons(style),
        }
    }

    /// As [`of`](Self::of), for a board's app, which has no hexagonal rules.
    pub(crate) const fn without_hexagons(style: Style) -> &'static Self {
        match style {
            Style::Squares => &Self::SQUARES,
            _ => &Self::TRIANGLES,
        }
    }
}

impl Picture<'_> {
    /// Draws the picture at the target's origin, sending each pixel once.
    ///
    /// # Errors
    ///
    /// Only the target's own.
    pub fn draw<D: DrawTarget<Color: Color>>(&self, target: &mut D) -> Result<(), D::Error> {
        strip::compose(target, self.area(), &mut |strip| self.paint(strip))
    }

    /// Writes the index of each pixel's [`Ink`], row by row, for as many whole rows as fit.
    pub fn render(&self, inks: &mut [u8]) {
        let Rect { right, bottom, .. } = self.area();
        for (y, inks) in (0..bottom).zip(inks.chunks_exact_mut(right as usize)) {
            inks.fill(Ink::BACKGROUND.0);
            self.paint(&mut Strip {
                inks,
                area: Rect::new(0, y, right, 1),
                mono: false,
            });
        }
    }

    pub(crate) fn paint(&self, strip: &mut Strip<'_>) {
        let part = self.area().meet(&strip.area);
        if part.is_empty() {
            return;
        }
        let panes = self.projection.panes_under(&part, self.origin);
        (self.painter.paint)(self, strip, &panes);
    }
}
