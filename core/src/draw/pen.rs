//! Smooth lines with round ends.

use embedded_graphics::prelude::*;

use super::{Ink, rect::Rect, strip::Strip};

/// The pen's positions and radius are in these parts of a pixel.
pub(crate) const FINE: i32 = 16;

/// The binary places of a fraction of the way along a line.
const PLACES: u32 = 18;

/// A round pen. A light one only ever raises a pixel's level, and the background's ink only ever
/// lowers it, so lines join and cross without a seam.
pub(crate) struct Pen {
    ink: Ink,
    /// How far from a line a pixel's centre can be and still be touched.
    reach: i32,
    /// Turns `reach² - distance²` into 65536ths of a level.
    gain: i32,
}

impl Pen {
    pub(crate) fn new(radius: i32, ink: Ink) -> Self {
        let levels = if ink == Ink::BACKGROUND {
            15
        } else {
            ink.level()
        };
        // The soft edge is a pixel wide, and (r + ½)² - (r - ½)² = 2r.
        let edge = (2 * radius * FINE) as u32;
        Self {
            ink,
            reach: radius + FINE / 2,
            gain: ((u32::from(levels) << 16) / edge.max(1)) as i32,
        }
    }

    /// The pixels that a line may touch.
    #[inline]
    pub(crate) fn bounds(&self, from: Point, to: Point) -> Rect {
        let first = |a: i32, b: i32| (a.min(b) - self.reach + FINE / 2) >> 4;
        let end = |a: i32, b: i32| (a.max(b) + self.reach + FINE / 2 - 1) >> 4;
        Rect {
            left: first(from.x, to.x),
            top: first(from.y, to.y),
            right: end(from.x, to.x),
            bottom: end(from.y, to.y),
        }
    }

    /// Draws a line of up to 256 pixels.
    #[inline(never)]
    pub(crate) fn line(&self, strip: &mut Strip<'_>, from: Point, to: Point) {
        let part = self.bounds(from, to).meet(&strip.area);
        if part.is_empty() {
            return;
        }
        let line = to - from;
        let length = (line.x * line.x + line.y * line.y).max(1);
        // A point's dot product with this is how far along the line it lies.
        let along = Point::new((line.x << PLACES) / length, (line.y << PLACES) / length);
        let mut offset = Point::new(part.left, part.top) * FINE + Point::new_equal(FINE / 2) - from;
        for y in part.top..part.bottom {
            self.row(strip.row(&part, y), offset, &line, &along);
            offset.y += FINE;
        }
    }

    #[inline(never)]
    fn row(&self, pixels: &mut [u8], mut offset: Point, line: &Point, along: &Point) {
        let dark = self.ink == Ink::BACKGROUND;
        let full = if dark { 15 } else { self.ink.level() };
        for pixel in pixels {
            let way = (offset.x * along.x + offset.y * along.y).clamp(0, 1 << PLACES);
            let x = offset.x - ((way * line.x) >> PLACES);
            let y = offset.y - ((way * line.y) >> PLACES);
            offset.x += FINE;
            let depth = self.reach * self.reach - x * x - y * y;
            if depth <= 0 {
                continue;
            }
            let level = ((depth * self.gain + 0x8000) >> 16).min(full.into()) as u8;
            let under = Ink(*pixel);
            if dark {
                *pixel = under.at_level(under.level().min(15 - level)).0;
            } else if level > under.level() {
                *pixel = self.ink.at_level(level).0;
            }
        }
    }
}
