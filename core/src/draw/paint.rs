//! From a [`Picture`] to pixels, in its style.

use embedded_graphics::prelude::*;

use super::color::Color;
use super::palette::Ink;
use super::picture::Picture;
use super::projection::Style;
use super::rect::Rect;
use super::strip::{self, Strip};
use super::{squares, triangles};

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
        match self.projection.style {
            Style::Squares => squares::paint(self, strip, &panes),
            Style::Triangles | Style::Cubes => triangles::paint(self, strip, &panes),
            #[cfg(feature = "plane")]
            Style::Hexagons => super::hexagons::paint(self, strip, &panes),
        }
    }
}
