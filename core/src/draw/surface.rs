//! What tiles are drawn on: a strip itself, or the app's canvas, which also notes what changed.

use embedded_graphics::prelude::*;

use super::font::Font;
use super::palette::Ink;
use super::rect::Rect;
use super::strip::Strip;

pub(crate) trait Surface {
    /// Whether the display has only two colours.
    fn is_mono(&self) -> bool;

    /// Whether anything drawn within `area` would count. Ask before costly work.
    fn touches(&self, area: &Rect) -> bool;

    /// Fills a rectangle with round corners.
    fn round(&mut self, area: &Rect, radius: i32, ink: Ink);

    /// Sets `text` in `area`, which it fills.
    fn glyphs(&mut self, area: &Rect, font: Font, ink: Ink, text: &str);
}

impl Surface for Strip<'_> {
    fn is_mono(&self) -> bool {
        self.mono
    }

    fn touches(&self, area: &Rect) -> bool {
        self.area.overlaps(area)
    }

    fn round(&mut self, area: &Rect, radius: i32, ink: Ink) {
        Strip::round(self, area, radius, ink);
    }

    fn glyphs(&mut self, area: &Rect, font: Font, ink: Ink, text: &str) {
        font.paint(self, Point::new(area.left, area.top), text, ink);
    }
}
