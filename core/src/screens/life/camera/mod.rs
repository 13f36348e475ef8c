//! Which part of a world is in view, and how large.
//!
//! A *local* cell is one of the picture's. On a field it is the field's own.

#[cfg(feature = "plane")]
mod plane;

use embedded_graphics::prelude::*;

use crate::draw::{Picture, Style, paint::Painter, projection::Projection, rect::Rect};
use crate::grid::View;
use crate::life::{Edges, points_up};
use crate::sandbox::{Cell, Sandbox};
use crate::screens::layout::Layout;
use crate::screens::pen::FINE;

/// The side of a cell in points at each step of zoom from 0. Below 0, a point covers ever more
/// cells.
const SQUARES: [u8; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const TRIANGLES: [u8; 12] = [2, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64];
pub(super) const CLOSEST: i32 = 11;

pub(super) const fn side(style: Style, zoom: i32) -> i32 {
    let sides = match style {
        Style::Squares => &SQUARES,
        _ => &TRIANGLES,
    };
    if 0 <= zoom && zoom <= CLOSEST {
        sides[zoom as usize] as i32
    } else {
        1
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Camera {
    pub style: Style,
    pub zoom: i32,
    /// The part of the display that the world is seen through.
    pub view: Rect,
    /// The picture's size in local cells.
    pub cells: Size,
    /// Where the picture's top-left corner is on the display.
    origin: Point,
    /// Pixels to a point.
    #[cfg(feature = "plane")]
    density: i32,
    /// On the plane, the block of cells that local (0, 0) stands for.
    #[cfg(feature = "plane")]
    pub base: Option<Cell>,
}

impl Camera {
    pub(super) fn new(layout: Layout, style: Style) -> Self {
        Self {
            style,
            zoom: 0,
            view: layout.body(),
            cells: Size::new_equal(1),
            origin: Point::zero(),
            #[cfg(feature = "plane")]
            density: layout.scale(1),
            #[cfg(feature = "plane")]
            base: None,
        }
    }

    /// Whether it was framed for a world of this shape.
    pub(super) fn is_for(&self, sandbox: &Sandbox<'_>) -> bool {
        let field = sandbox
            .field()
            .map(|cells| Size::new(cells.width(), cells.height()));
        field == Some(self.cells).filter(|_| !self.is_on_plane())
    }

    fn is_on_plane(&self) -> bool {
        #[cfg(feature = "plane")]
        return self.base.is_some();
        #[cfg(not(feature = "plane"))]
        false
    }

    /// A point stands for 2^this cells each way.
    pub(super) fn shrink(&self) -> u32 {
        self.zoom.min(0).unsigned_abs()
    }

    fn unshrunk(&self) -> Projection {
        let side = side(self.style, self.zoom.max(0));
        #[cfg(feature = "plane")]
        let side = side * self.density;
        Projection::new(self.style, side)
    }

    fn projection(&self) -> Projection {
        Projection {
            shrink: if self.is_on_plane() { 0 } else { self.shrink() },
            ..self.unshrunk()
        }
    }

    fn extent(&self) -> Point {
        self.projection()
            .extent(self.cells.width, self.cells.height)
    }

    /// Whether there is nothing to gain by zooming out.
    fn is_farthest(&self) -> bool {
        #[cfg(feature = "plane")]
        if self.is_on_plane() {
            return self.zoom <= plane::FARTHEST;
        }
        let extent = self.extent();
        let whole = extent.x <= self.view.width() && extent.y <= self.view.height();
        whole || self.zoom == 0 && matches!(self.style, Style::Triangles | Style::Cubes)
    }

    /// Shows the whole of a world, at `zoom` or as little farther out as that takes.
    pub(super) fn frame(&mut self, sandbox: &Sandbox<'_>, zoom: i32) {
        let Some(cells) = sandbox.field() else {
            #[cfg(feature = "plane")]
            self.frame_plane(sandbox.bounds(), zoom);
            return;
        };
        #[cfg(feature = "plane")]
        self.base.take();
        (self.cells, self.zoom) = (Size::new(cells.width(), cells.height()), zoom);
        while !self.is_farthest() {
            self.zoom -= 1;
        }
        self.origin = self.view.centre() - self.extent() / 2;
        self.pan(Point::zero());
    }

    /// Moves the picture, as far as it still covers the view. Where it cannot, it is centred.
    pub(super) fn pan(&mut self, by: Point) {
        #[cfg(feature = "plane")]
        if let Some(base) = self.base {
            return self.pan_plane(by, base);
        }
        let settle = |at: i32, extent: i32, start: i32, end: i32| match end - start - extent {
            spare @ 0.. => start + (spare >> 1),
            _ => at.min(start).max(end - extent),
        };
        let (extent, view) = (self.extent(), self.view);
        self.origin = Point::new(
            settle(self.origin.x + by.x, extent.x, view.left, view.right),
            settle(self.origin.y + by.y, extent.y, view.top, view.bottom),
        );
    }

    /// Zooms in by `steps`, or out, keeping the cell at `anchor` there.
    pub(super) fn zoom(&mut self, anchor: Point, steps: i32) {
        let cell = self.within(self.cell_at(anchor));
        let before = self.bounds(cell).centre();
        self.zoom = (self.zoom + steps.max(0)).min(CLOSEST);
        for _ in steps..0 {
            self.zoom -= i32::from(!self.is_farthest());
        }
        self.place(cell, before);
    }

    /// Brings the middle of `cell` to `pixel`, or as near as a field allows.
    fn place(&mut self, cell: Cell, pixel: Point) {
        #[cfg(feature = "plane")]
        if self.is_on_plane() {
            return self.look_at(cell, pixel);
        }
        self.pan(pixel - self.bounds(cell).centre());
    }

    /// Pans as little as keeps `cell` and its surroundings in view.
    pub(super) fn follow(&mut self, cell: Cell) {
        let (cell, view) = (self.bounds(cell), self.view.inset(8, 8));
        self.pan(Point::new(
            (view.left - cell.left).max(0) + (view.right - cell.right).min(0),
            (view.top - cell.top).max(0) + (view.bottom - cell.bottom).min(0),
        ));
    }

    /// A world's cell as a local one.
    pub(super) fn local(&self, cell: Cell) -> Point {
        #[cfg(feature = "plane")]
        if let Some(base) = self.base {
            return self.local_on_plane(cell, base);
        }
        Point::new(cell.0 as i32, cell.1 as i32)
    }

    /// A local cell as the world's.
    pub(super) fn cell(&self, local: Point) -> Cell {
        #[cfg(feature = "plane")]
        if let Some(base) = self.base {
            return self.cell_on_plane(local, base);
        }
        (local.x.into(), local.y.into())
    }

    /// The world's nearest cell.
    pub(super) fn within(&self, cell: Cell) -> Cell {
        if self.is_on_plane() {
            return cell;
        }
        let last = Point::new(self.cells.width as i32 - 1, self.cells.height as i32 - 1);
        self.cell(
            self.local(cell)
                .component_min(last)
                .component_max(Point::zero()),
        )
    }

    /// The cell one step from `cell`, in a direction on the display.
    pub(super) fn beside(&self, cell: Cell, step: Point) -> Cell {
        let (from, step) = (self.local(cell), self.projection().turn(step));
        // Rows of hexagons lean, so straight up or down is a zigzag.
        #[cfg(feature = "plane")]
        let step = match self.style {
            Style::Hexagons if (from.y + step.y.min(0)) & 1 == 1 => step + Point::new(step.y, 0),
            _ => step,
        };
        self.within(self.cell(from + step))
    }

    /// The cell that a pixel shows, which may be outside the field.
    pub(super) fn cell_at(&self, pixel: Point) -> Cell {
        self.cell(self.local_at(pixel))
    }

    fn local_at(&self, pixel: Point) -> Point {
        let projection = self.projection();
        #[cfg(feature = "plane")]
        if self.style == Style::Hexagons {
            return projection.hexagon_at(pixel - self.origin, self.cells.height);
        }
        let (at, pane) = (
            projection.turn(pixel - self.origin),
            projection.turn(projection.pane),
        );
        let (x, y) = (
            at.x.div_euclid(pane.x.max(1)),
            at.y.div_euclid(pane.y.max(1)),
        );
        if self.style == Style::Squares {
            return Point::new(x << projection.shrink, y << projection.shrink);
        }
        // The pixel's centre within its pane, in half pixels, against the pane's diagonal.
        let (along, down) = (2 * (at.x - x * pane.x) + 1, 2 * (at.y - y * pane.y) + 1);
        let from_apex = if points_up(x, y) {
            down
        } else {
            2 * pane.y - down
        };
        let before = along * pane.y + from_apex * pane.x < 2 * pane.x * pane.y;
        Point::new(x - i32::from(before), y)
    }

    /// The pixels around a cell.
    pub(super) fn bounds(&self, cell: Cell) -> Rect {
        self.local_bounds(self.local(cell))
    }

    fn local_bounds(&self, cell: Point) -> Rect {
        let projection @ Projection { pane, shrink, .. } = self.projection();
        #[cfg(feature = "plane")]
        if self.style == Style::Hexagons {
            let cell = projection.hexagon_bounds(cell, self.cells.height);
            let Point { x, y } = self.origin;
            return Rect::new(x + cell.left, y + cell.top, cell.width(), cell.height());
        }
        let first = projection.turn(Point::new(cell.x >> shrink, cell.y >> shrink));
        let (corner, size) = (
            self.origin + first.component_mul(pane),
            projection.extent(1, 1),
        );
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    /// A triangle's corners, in the pen's fine units.
    pub(super) fn corners(&self, cell: Cell) -> [Point; 3] {
        let cell = self.local(cell);
        let (projection, bounds) = (self.projection(), self.local_bounds(cell));
        let pane = projection.turn(projection.pane);
        let (apex, base) = if points_up(cell.x, cell.y) {
            (0, pane.y)
        } else {
            (pane.y, 0)
        };
        let corner =
            |x, y| (Point::new(bounds.left, bounds.top) + projection.turn(Point::new(x, y))) * FINE;
        [
            corner(0, base),
            corner(pane.x, apex),
            corner(2 * pane.x, base),
        ]
    }

    /// A hexagon's corners, likewise.
    #[cfg(feature = "plane")]
    pub(super) fn hexagon(&self, cell: Cell) -> [Point; 6] {
        let bounds @ Rect {
            left,
            top,
            right,
            bottom,
        } = self.bounds(cell);
        let (middle, tip) = (
            bounds.centre().x,
            bounds.height() - self.projection().pane.y,
        );
        let corners = [
            (middle, top),
            (right, top + tip),
            (right, bottom - tip),
            (middle, bottom),
            (left, bottom - tip),
            (left, top + tip),
        ];
        corners.map(|(x, y)| Point::new(x, y) * FINE)
    }

    pub(super) fn picture<'a>(&self, grid: View<'a>, edges: Edges) -> Picture<'a> {
        Picture {
            grid,
            projection: self.projection(),
            painter: match cfg!(feature = "plane") {
                true => Painter::of(self.style),
                false => Painter::without_hexagons(self.style),
            },
            edges,
            origin: self.origin,
        }
    }
}
