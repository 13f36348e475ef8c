//! Telling a tile's numerals from its soft corners. Both are lower levels of the tile's ink.

use crate::draw::{Ink, font::Font, rect::Rect, surface::Surface};
use crate::widgets::send::Marks;

/// Paints nothing, and marks the pixels of a strip that are in the box of some numerals.
pub(super) struct Numerals<'a> {
    pub strip: &'a Rect,
    pub marks: Marks,
}

impl Numerals<'_> {
    fn within(&self, area: &Rect) -> Marks {
        let (strip, part) = (self.strip, area.meet(self.strip));
        if part.is_empty() {
            return 0;
        }
        let row: Marks = ((1 << part.width()) - 1) << (part.left - strip.left);
        (part.top..part.bottom).fold(0, |marks, y| {
            marks | row << ((y - strip.top) * strip.width())
        })
    }
}

impl Surface for Numerals<'_> {
    fn is_mono(&self) -> bool {
        false
    }

    fn touches(&self, area: &Rect) -> bool {
        self.strip.overlaps(area)
    }

    /// One tile may slide over another.
    fn round(&mut self, area: &Rect, _: i32, _: Ink) {
        self.marks &= !self.within(area);
    }

    fn glyphs(&mut self, area: &Rect, _: Font, _: Ink, _: &str) {
        self.marks |= self.within(area);
    }
}
