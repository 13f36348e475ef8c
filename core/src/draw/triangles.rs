//! Cells as triangles, flat or shaded as cubes.
//!
//! A row of triangles is a row of panes, each cut by a diagonal. Pane `x` holds the end of
//! triangle `x - 1` and the start of triangle `x`:
//!
//! ```text
//!   | /|\ | /|\ |
//!   |/0|0\|/2|2\|      triangle 1 points down, between them
//! ```
//!
//! The cube view is the same with across and down exchanged.

use embedded_graphics::prelude::*;

use super::cubes::{CUBE_PERIOD, cube_phase};
use super::palette::{EMBER, Ink, OPAQUE};
use super::picture::{Picture, is_alive};
use super::projection::Style;
use super::rect::Rect;
use super::strip::Strip;

/// A triangle's ink when dead and when alive.
type Face = [Ink; 2];

pub(crate) const TOP: Face = [Ink::shade(4), Ink::new(EMBER, 15)];
pub(crate) const LEFT: Face = [Ink::shade(2), Ink::new(EMBER, 11)];
pub(crate) const RIGHT: Face = [Ink::shade(1), Ink::new(EMBER, 6)];
const UP: Face = [Ink::shade(3), Ink::new(EMBER, 13)];
const DOWN: Face = [Ink::shade(2), Ink::new(EMBER, 11)];

const PHASES: usize = CUBE_PERIOD.0 as usize;

/// The face at each phase. An odd row has each cube's other half: the same top, and the right face
/// beside the left.
const CUBES: [Face; PHASES] = [TOP, LEFT, LEFT, TOP, RIGHT, RIGHT];
const FLAT: [Face; PHASES] = [UP, DOWN, UP, DOWN, UP, DOWN];

pub(super) fn paint(picture: &Picture<'_>, strip: &mut Strip<'_>, panes: &Rect) {
    let projection = picture.projection;
    let cubes = projection.style == Style::Cubes;
    let faces = if cubes { &CUBES } else { &FLAT };
    let diagonal = Diagonal::new(projection.pane, strip.mono);
    let first = projection.turn(Point::new(panes.left, panes.top));
    let end = projection.turn(Point::new(panes.right, panes.bottom));
    // The face of the triangle before (x, y). The smallest boards are slow to divide.
    let phase = |x: i32, y: i32| cube_phase(x as u32 + CUBE_PERIOD.0 - 1, y as u32) as usize;
    let phases = [phase(first.x, 0), phase(first.x, 1)];
    let onward = projection
        .turn(Point::new(1, 0))
        .component_mul(projection.pane);
    for y in first.y..end.y {
        let (row, span) = (picture.grid.row(y as u32), picture.span(y));
        // Panes beyond the row's first and last triangles are all background.
        let (start, stop) = (first.x.max(span.start), end.x.min(span.end + 1));
        let mut face = if start == first.x {
            phases[y as usize & 1]
        } else {
            phase(start, y)
        };
        let corner = projection.turn(Point::new(start - 1, y));
        let (mut pane, mut before) = (picture.pane(corner.x, corner.y), Ink::BACKGROUND);
        for x in start - 1..stop {
            let mut ink = Ink::BACKGROUND;
            if span.start <= x && x < span.end {
                ink = faces[face][usize::from(is_alive(row, x))];
            }
            if x >= start {
                let rising = (x + y) & 1 == 0;
                // A cube's triangle x is below the diagonal, and below a falling one is its left.
                let inks = if cubes && !rising {
                    [ink, before]
                } else {
                    [before, ink]
                };
                diagonal.paint(strip, &pane, rising, inks);
            }
            (before, face) = (ink, if face >= PHASES - 1 { 0 } else { face + 1 });
            pane = Rect::new(
                pane.left + onward.x,
                pane.top + onward.y,
                pane.width(),
                pane.height(),
            );
        }
    }
}

/// How much of a pixel is right of a pane's falling diagonal, as a plane over the pane. It is in
/// 256ths of a weight, and beyond `0..OPAQUE` away from the line.
struct Diagonal {
    corner: i32,
    across: i32,
    down: i32,
}

impl Diagonal {
    fn new(pane: Point, mono: bool) -> Self {
        // The edge is one pixel soft, measured across it; with only two colours, hardly at all.
        let unit = (OPAQUE << if mono { 14 } else { 8 }) as u32;
        let unit = (unit / (pane.x.max(pane.y) as u32).max(1)) as i32;
        let (across, down) = (unit * pane.y, -unit * pane.x);
        Self {
            corner: ((across + down) >> 1) + (OPAQUE << 7) + 128,
            across,
            down,
        }
    }

    #[inline(never)]
    fn paint(&self, strip: &mut Strip<'_>, pane: &Rect, rising: bool, inks: [Ink; 2]) {
        let part = pane.meet(&strip.area);
        let (row, down) = if rising {
            (pane.bottom - 1 - part.top, -self.down)
        } else {
            (part.top - pane.top, self.down)
        };
        let mut start = self.corner + (part.left - pane.left) * self.across + row * self.down;
        let (mut offset, width) = (strip.offset(part.left, part.top), part.width() as usize);
        for _ in part.top..part.bottom {
            let row = strip
                .inks
                .get_mut(offset..offset + width)
                .unwrap_or_default();
            self.split(row, start, &inks);
            (start, offset) = (start + down, offset + strip.area.width() as usize);
        }
    }

    /// Fills a row with a span of one ink, a soft edge, and a span of the other.
    #[inline(never)] // Alone, its loops fit in a Cortex-M0's eight registers.
    fn split(&self, mut row: &mut [u8], mut weight: i32, &[left, right]: &[Ink; 2]) {
        let step = self.across;
        while weight < 256 {
            let [pixel, rest @ ..] = row else { return };
            (*pixel, row, weight) = (left.0, rest, weight + step);
        }
        while weight < OPAQUE << 8 {
            let [pixel, rest @ ..] = row else { return };
            (*pixel, row, weight) = (left.mix(right, weight >> 8).0, rest, weight + step);
        }
        row.fill(right.0);
    }
}
