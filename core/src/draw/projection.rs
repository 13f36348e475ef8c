//! Where cells fall in pixels.

use embedded_graphics::prelude::*;

use super::rect::Rect;

/// How a grid's cells are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Squares, for Life.
    Squares,
    /// Rows of flat triangles, for Trilife.
    Triangles,
    /// Triangles shaded as the faces of isometric cubes. So that the cubes stand upright, the
    /// grid's rows run down the picture and its columns across.
    Cubes,
    /// Hexagons, for a [hexagonal](crate::life::Neighbourhood::Hexagonal) rule. A grid is a
    /// parallelogram that leans right.
    Hexagons,
}

/// A style at a scale. It cuts the picture into equal rectangles, or *panes*: a pane is one square,
/// the halves of two triangles on either side of a diagonal, or half a hexagon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Projection {
    pub style: Style,
    /// A pane's width and height in pixels.
    pub pane: Point,
    /// A square or a hexagon stands for 2^shrink cells each way.
    pub shrink: u32,
}

impl Projection {
    /// Cells with sides of `side` pixels, which except for squares is rounded up to even.
    pub(crate) const fn new(style: Style, side: i32) -> Self {
        let half = (side + 1) >> 1;
        let altitude = (half * 443 + 128) >> 8; // half × √3
        let pane = match style {
            Style::Squares => Point::new(side, side),
            Style::Cubes => Point::new(altitude, half),
            _ => Point::new(half, altitude),
        };
        Self {
            style,
            pane,
            shrink: 0,
        }
    }

    /// Turns the grid's (x, y) into the picture's (across, down), or back.
    pub(crate) const fn turn(&self, point: Point) -> Point {
        match self.style {
            Style::Cubes => Point::new(point.y, point.x),
            _ => point,
        }
    }

    /// The panes across and down the picture of a grid.
    pub(crate) const fn panes(&self, width: u32, height: u32) -> Point {
        let (width, height) = (width as i32, height as i32);
        let shrunk = Point::new(
            ((width - 1) >> self.shrink) + 1,
            ((height - 1) >> self.shrink) + 1,
        );
        match self.style {
            Style::Squares => shrunk,
            Style::Hexagons => Point::new(2 * shrunk.x + shrunk.y - 1, shrunk.y),
            _ => self.turn(Point::new(width + 1, height)),
        }
    }

    /// The width and height in pixels of the picture of a grid.
    pub(crate) const fn extent(&self, width: u32, height: u32) -> Point {
        let panes = self.panes(width, height);
        let tip = match self.style {
            Style::Hexagons => self.tip(),
            _ => 0,
        };
        Point::new(panes.x * self.pane.x, panes.y * self.pane.y + tip)
    }

    /// The largest field whose picture is within `view` pixels. One of triangles has even sides, so
    /// that it can be a torus.
    pub(crate) const fn cells_within(&self, view: Point) -> Size {
        let (view, pane) = (self.turn(view), self.turn(self.pane));
        let (width, height) = (view.x as u32 / pane.x as u32, view.y as u32 / pane.y as u32);
        match self.style {
            Style::Triangles | Style::Cubes => Size::new((width - 1) & !1, height & !1),
            // A parallelogram. Each row takes half a hexagon from the width, and at most half of it all.
            Style::Hexagons => {
                let rows = if height - 1 < width / 2 {
                    height - 1
                } else {
                    width / 2
                };
                Size::new((width - rows).div_ceil(2), rows)
            }
            Style::Squares => Size::new(width, height),
        }
    }

    /// The box around a square or a triangle, from the picture's corner.
    pub(crate) fn bounds(&self, cell: Point) -> Rect {
        let first = self.turn(Point::new(cell.x >> self.shrink, cell.y >> self.shrink));
        let (corner, size) = (first.component_mul(self.pane), self.extent(1, 1));
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// The panes that `area` touches, in a picture whose corner is at `origin`. The area must be
    /// inside the picture.
    pub(crate) fn panes_under(&self, area: &Rect, origin: Point) -> Rect {
        let pane = |pixel: i32, size: i32| (pixel as u32 / (size as u32).max(1)) as i32;
        Rect {
            left: pane(area.left - origin.x, self.pane.x),
            top: pane(area.top - origin.y, self.pane.y),
            right: pane(area.right - 1 - origin.x, self.pane.x) + 1,
            bottom: pane(area.bottom - 1 - origin.y, self.pane.y) + 1,
        }
    }

    /// The squares or triangles that show in `panes`.
    pub(crate) fn cells_in(&self, panes: &Rect) -> Rect {
        let first = self.turn(Point::new(panes.left, panes.top));
        let end = self.turn(Point::new(panes.right, panes.bottom));
        let overlap = i32::from(self.style != Style::Squares);
        Rect {
            left: ((first.x << self.shrink) - overlap).max(0),
            top: first.y << self.shrink,
            right: end.x << self.shrink,
            bottom: end.y << self.shrink,
        }
    }
}

#[allow(dead_code, reason = "only the screens, a feature, use some of it")]
impl Projection {
    /// The height of a hexagon's tip in pixels.
    pub(super) const fn tip(&self) -> i32 {
        if self.pane.x < 3 {
            0
        } else {
            (self.pane.y + 1) / 3
        }
    }

    /// The panes to the left of row `down`, in the picture of a grid of `height` rows.
    pub(super) fn indent(&self, down: i32, height: u32) -> i32 {
        ((height as i32 - 1) >> self.shrink) - down
    }

    /// The cells whose hexagons show in `panes`.
    pub(super) fn hexagons_in(&self, panes: &Rect, height: u32) -> Rect {
        let top = (panes.top - 1).max(0);
        let left = (panes.left - self.indent(top, height)) >> 1;
        let last = (panes.right - 1 - self.indent(panes.bottom - 1, height)) >> 1;
        Rect {
            left: left.max(0) << self.shrink,
            top: top << self.shrink,
            right: (last.max(0) + 1) << self.shrink,
            bottom: panes.bottom << self.shrink,
        }
    }

    /// The box around a cell's hexagon, from the corner of the picture of a grid of `height` rows.
    pub(crate) fn hexagon_bounds(&self, cell: Point, height: u32) -> Rect {
        let (across, down, pane) = (cell.x >> self.shrink, cell.y >> self.shrink, self.pane);
        let left = (2 * across + self.indent(down, height)) * pane.x;
        Rect::new(left, down * pane.y, 2 * pane.x, pane.y + self.tip())
    }

    /// The cell whose hexagon holds a pixel. Either may be outside the picture.
    pub(crate) fn hexagon_at(&self, pixel: Point, height: u32) -> Point {
        let in_row = |down: i32| {
            let across = (pixel.x.div_euclid(self.pane.x) - self.indent(down, height)) >> 1;
            Point::new(across << self.shrink, down << self.shrink)
        };
        let down = pixel.y.div_euclid(self.pane.y);
        let bounds = self.hexagon_bounds(in_row(down), height);
        let aside = (2 * pixel.x + 1 - bounds.left - bounds.right).abs();
        let above_tip = (2 * (pixel.y - bounds.top) + 1) * self.pane.x < aside * self.tip();
        in_row(down - i32::from(above_tip))
    }
}
