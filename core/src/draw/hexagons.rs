//! Cells as hexagons, each row half a cell to the left of the row above.
//!
//! A hexagon is two panes wide. Its lower tip reaches into the next row of panes, between the upper
//! tips of the two hexagons there:
//!
//! ```text
//!   |   | / | \ | / | \ |
//!   |   | 0,0   | 1,0   |
//!   | / | \ | / | \ | / |
//!   | 0,1   | 1,1   |   |
//! ```
//!
//! Hexagons that are too small to have tips are rectangles.

use super::palette::{Ink, OPAQUE};
use super::picture::Picture;
use super::rect::Rect;
use super::squares::{self, DEAD};
use super::strip::Strip;

pub(super) fn paint(picture: &Picture<'_>, strip: &mut Strip<'_>, panes: &Rect) {
    let projection = picture.projection;
    let (shrink, height) = (projection.shrink, picture.grid.height());
    let (tip, half) = (projection.tip(), projection.pane.x);
    let gap = if tip == 0 { 0 } else { squares::gap(2 * half) };
    let shape = Shape {
        tip,
        gap,
        slope: ((7 * tip) << 8) / half,
    };
    for down in (panes.top - 1).max(0)..panes.bottom {
        let (indent, span) = (
            projection.indent(down, height),
            picture.span(down << shrink),
        );
        if span.is_empty() || indent < 0 {
            continue;
        }
        let first = ((panes.left - indent) >> 1).max(span.start >> shrink);
        let last = ((panes.right - 1 - indent) >> 1).min((span.end - 1) >> shrink);
        for across in first..=last {
            let corner = picture.pane(2 * across + indent, down);
            let bounds = Rect::new(
                corner.left,
                corner.top,
                2 * half - gap,
                corner.height() + tip,
            );
            let cells = Rect::new(across << shrink, down << shrink, 1 << shrink, 1 << shrink);
            let alive = picture.fold(&cells, 0, |any, word| any | word) != 0;
            shape.paint(strip, &bounds, if alive { Ink::ACCENT } else { DEAD });
        }
    }
}

struct Shape {
    tip: i32,
    gap: i32,
    /// The weight that a pixel loses for each half pixel from the middle, in 256ths.
    slope: i32,
}

impl Shape {
    fn paint(&self, strip: &mut Strip<'_>, bounds: &Rect, ink: Ink) {
        let part = bounds.meet(&strip.area);
        if part.is_empty() {
            return;
        }
        for y in part.top..part.bottom {
            let (row, depth) = (
                strip.row(&part, y),
                (y - bounds.top).min(bounds.bottom - 1 - y),
            );
            if depth >= self.tip + self.gap {
                row.fill(ink.0);
                continue;
            }
            // A pixel's weight is its distance inside the sloping side. Lengths are in half pixels,
            // and one of those straight down is 7 sixteenths of a pixel across the side.
            let middle = 7 * (2 * depth + 1) + (1 - self.gap) * OPAQUE / 2;
            for (x, pixel) in (part.left..).zip(row) {
                let aside = (2 * x + 1 - bounds.left - bounds.right).abs();
                let weight = middle - ((aside * self.slope) >> 8);
                if weight > 0 {
                    *pixel = Ink(*pixel).mix(ink, weight.min(OPAQUE)).0;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::*;

    use super::*;
    use crate::draw::Style;
    use crate::grid::{self, Grid};

    /// Each lit pixel is one that the three mappings between pixels and cells also give the cell.
    #[test]
    fn a_cell_is_drawn_where_it_is_said_to_be() {
        const HEIGHT: u32 = 7;
        for (side, shrink) in [(2, 0), (2, 1), (4, 0), (6, 0), (10, 0), (16, 0), (48, 0)] {
            for (x, y) in [(0, 0), (4, 0), (2, 3), (0, 6), (4, 6)] {
                let mut grid = Grid::new([0; grid::words(5, HEIGHT)], 5, HEIGHT).unwrap();
                grid.set(x as u32, y as u32, true);
                let mut picture = Picture::new(grid.view(), Style::Hexagons, side);
                picture.projection.shrink = shrink;
                let (projection, size) = (picture.projection, picture.size());
                let mut inks = vec![0; (size.width * size.height) as usize];
                picture.render(&mut inks);

                let cell = Point::new(x >> shrink << shrink, y >> shrink << shrink);
                let bounds = projection.hexagon_bounds(cell, HEIGHT);
                assert_eq!(bounds.meet(&picture.area()), bounds);
                let mut lit = 0;
                for (&ink, index) in inks.iter().zip(0..) {
                    let at = Point::new(index % size.width as i32, index / size.width as i32);
                    let (ink, pixel) = (Ink(ink), Rect::new(at.x, at.y, 1, 1));
                    if ink.ramp() != Ink::ACCENT.ramp() {
                        continue;
                    }
                    assert_eq!(bounds.meet(&pixel), pixel);
                    assert!(
                        !picture
                            .cells_under(&pixel)
                            .meet(&Rect::new(x, y, 1, 1))
                            .is_empty()
                    );
                    if ink.level() >= 8 {
                        assert_eq!(projection.hexagon_at(at, HEIGHT), cell);
                        lit += 1;
                    }
                }
                assert!(lit > projection.pane.x * projection.pane.y, "{side}: {lit}");
            }
        }
    }
}
