//! Pocketgrid's typeface: measuring and painting a line of text.

mod bitmaps;
mod strokes;

use embedded_graphics::prelude::*;

use super::pen::{FINE, Pen};
use super::{Ink, rect::Rect, strip::Strip};
use bitmaps::Bitmap;
use strokes::Trace;

/// The glyphs that follow printable ASCII.
const SYMBOLS: [char; 12] = ['←', '↑', '→', '↓', '‹', '›', '▶', '‖', '≡', '…', '×', '☺'];
const ASCII: usize = 95;
const GLYPHS: usize = ASCII + SYMBOLS.len();

/// The letters from À to ÿ without their accents.
const UNACCENTED: &[u8; 64] = b"AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";

/// The glyph that stands for a character, or failing that a question mark's.
fn glyph(character: char) -> usize {
    let ascii = match character {
        ' '..='~' => character as u8,
        _ if let Some(symbol) = SYMBOLS.iter().position(|&s| s == character) => {
            return ASCII + symbol;
        }
        'À'..='ÿ' => UNACCENTED[character as usize - 'À' as usize],
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '–' | '—' => b'-',
        '\0'..' ' | '\u{A0}' => b' ',
        _ => b'?',
    };
    usize::from(ascii - b' ')
}

/// The typeface at one size and weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Font {
    /// The height of a capital in pixels.
    height: u8,
    /// The pen's radius in [`FINE`] units.
    radius: u8,
}

impl Font {
    /// The smallest size of all. It has only what a tile needs.
    pub(crate) const NUMERALS: Self = Self {
        height: 5,
        radius: 0,
    };
    /// The smallest size that has every glyph.
    pub(crate) const PIXEL: Self = Self {
        height: 7,
        radius: 0,
    };

    /// Under this height a pen is too blunt, and every font is [`Font::PIXEL`].
    pub(crate) const SMALLEST_SMOOTH: i32 = 9;

    /// Capitals of `height` pixels, up to 96.
    pub(crate) const fn regular(height: i32) -> Self {
        Self::weighted(height, 16)
    }

    pub(crate) const fn bold(height: i32) -> Self {
        Self::weighted(height, 22)
    }

    const fn weighted(height: i32, weight: i32) -> Self {
        let height = if height > 96 { 96 } else { height };
        if height < Self::SMALLEST_SMOOTH {
            return Self::PIXEL;
        }
        Self {
            height: height as u8,
            radius: ((height * weight + 8) >> 4) as u8,
        }
    }

    pub(crate) const fn height(self) -> i32 {
        self.height as i32
    }

    /// Tells one font from another.
    pub(crate) const fn key(self) -> u32 {
        (self.height as u32) << 8 | self.radius as u32
    }

    /// The space between glyphs.
    pub(crate) const fn spacing(self) -> i32 {
        if self.radius == 0 {
            1
        } else {
            (self.height() * 21 + 310) >> 8
        }
    }

    /// The width of `text` in pixels.
    pub(crate) fn width(self, text: &str) -> i32 {
        let advances: i32 = text.chars().map(|character| self.advance(character)).sum();
        (advances - self.spacing()).max(0)
    }

    /// The longest start of `text` that is no wider than `width`.
    pub(crate) fn fit(self, text: &str, width: i32) -> &str {
        let mut left = width + self.spacing();
        let overflow = text.char_indices().find(|&(_, character)| {
            left -= self.advance(character);
            left < 0
        });
        overflow
            .and_then(|(end, _)| text.get(..end))
            .unwrap_or(text)
    }

    /// A character's width, with the space after it.
    pub(crate) fn advance(self, character: char) -> i32 {
        let glyph = glyph(character);
        let width = match self.bitmap(glyph) {
            Some(bitmap) => bitmap.width.into(),
            None => {
                let path = (i32::from(strokes::PATHS[glyph].width) * self.height() * 15) >> 4;
                (path + 2 * i32::from(self.radius) + FINE / 2) >> 4
            }
        };
        width + self.spacing()
    }

    fn bitmap(self, glyph: usize) -> Option<&'static Bitmap> {
        if self == Self::NUMERALS
            && let Some(at) = bitmaps::NUMERAL_ORDER
                .iter()
                .position(|&c| usize::from(c - b' ') == glyph)
        {
            return bitmaps::NUMERALS.get(at);
        }
        bitmaps::TEXT.get(glyph).filter(|_| self.radius == 0)
    }

    /// Paints `text` with the top left of its capitals at `corner`.
    #[inline(never)]
    pub(crate) fn paint(self, strip: &mut Strip<'_>, corner: Point, text: &str, ink: Ink) {
        let radius = i32::from(self.radius);
        let pen = Pen::new(radius, ink);
        // A curve is cut into 2^this lines.
        let detail = match self.height {
            ..12 => 1,
            12..32 => 2,
            _ => 3,
        };
        let mut next = corner.x;
        for character in text.chars() {
            let (left, glyph) = (next, glyph(character));
            next += self.advance(character);
            if next < strip.area.left || left > strip.area.right {
                continue;
            }
            if let Some(bitmap) = self.bitmap(glyph) {
                bitmap.paint(strip, left, corner.y, ink);
                continue;
            }
            let area = Rect::new(left, corner.y, next - left - self.spacing(), self.height());
            let mut trace = Trace::new(strokes::PATHS[glyph], &area, radius);
            while let Some(bends) = trace.next_curve() {
                let detail = if bends { detail } else { 0 };
                let mut from = trace.point(0, detail);
                for step in 0..1 << detail {
                    let to = trace.point(step + 1, detail);
                    pen.line(strip, from, to);
                    from = to;
                }
            }
        }
    }
}
