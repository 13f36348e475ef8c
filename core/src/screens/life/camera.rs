//! Which part of a world is in view, and how large.
//!
//! A *local* cell is one of the picture's. On a field it is the field's own.

use embedded_graphics::prelude::*;

use crate::draw::pen::FINE;
use crate::draw::{Picture, Style, paint::Painter, projection::Projection, rect::Rect};
use crate::grid::View;
use crate::life::{Edges, points_up};
use crate::sandbox::Cell;
use crate::screens::layout::Layout;

/// The side of a cell in points at each step of zoom from 0. Below 0, a point covers ever more
/// cells.
const SQUARES: [u8; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const TRIANGLES: [u8; 12] = [2, 4, 6, 8, 10, 12, 16, 20, 24, 32, 48, 64];
pub(crate) const CLOSEST: i32 = 11;
/// Here the whole plane is 128 pixels across.
pub(crate) const FARTHEST: i32 = -56;

pub(crate) const fn side(style: Style, zoom: i32) -> i32 {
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

/// What a camera can look at besides a field of squares or triangles. The bodies are for a camera
/// that looks at nothing else.
pub(crate) trait Lens: Copy + Sync {
    fn new(layout: &Layout) -> Self;

    fn painter(style: Style) -> &'static Painter {
        Painter::without_hexagons(style)
    }

    /// Pixels to a point.
    fn density(self) -> i32 {
        1
    }

    fn is_on_plane(self) -> bool {
        false
    }

    /// Moves the picture.
    fn pan(camera: &mut Camera<Self>, by: Point) {
        camera.pan_field(by);
    }

    /// Brings the middle of `cell` to `pixel`, or as near as a field allows.
    fn place(camera: &mut Camera<Self>, cell: Cell, pixel: Point) {
        camera.pan(pixel - camera.bounds(cell).centre());
    }

    /// A world's cell as a local one.
    fn local(_camera: &Camera<Self>, (x, y): Cell) -> Point {
        Point::new(x as i32, y as i32)
    }

    /// A local cell as the world's.
    fn cell(_camera: &Camera<Self>, local: Point) -> Cell {
        (local.x.into(), local.y.into())
    }

    /// The local cell at a pixel.
    fn local_at(camera: &Camera<Self>, pixel: Point) -> Point {
        camera.pane_cell_at(pixel)
    }

    /// The pixels around a local cell.
    fn local_bounds(camera: &Camera<Self>, cell: Point) -> Rect {
        camera.pane_cell_bounds(cell)
    }

    /// The step among local cells that looks like `step`.
    fn lean(_camera: &Camera<Self>, _from: Point, step: Point) -> Point {
        step
    }
}

/// A board's lens.
impl Lens for () {
    fn new(_: &Layout) -> Self {}
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Camera<L> {
    pub style: Style,
    pub zoom: i32,
    /// The part of the display that the world is seen through.
    pub view: Rect,
    /// The picture's size in local cells.
    pub cells: Size,
    /// Where the picture's top-left corner is on the display.
    pub origin: Point,
    pub lens: L,
}

impl<L: Lens> Camera<L> {
    pub(crate) fn new(layout: Layout, style: Style) -> Self {
        Self {
            style,
            zoom: 0,
            view: layout.body(),
            cells: Size::new_equal(1),
            origin: Point::zero(),
            lens: L::new(&layout),
        }
    }

    /// Whether it was framed for a field of this size, or with `None` for the plane.
    pub(crate) fn is_for(&self, field: Option<Size>) -> bool {
        field == Some(self.cells).filter(|_| !self.lens.is_on_plane())
    }

    /// A point stands for 2^this cells each way.
    pub(crate) fn shrink(&self) -> u32 {
        self.zoom.min(0).unsigned_abs()
    }

    pub(crate) fn unshrunk(&self) -> Projection {
        let side = side(self.style, self.zoom.max(0));
        Projection::new(self.style, side * self.lens.density())
    }

    pub(crate) fn projection(&self) -> Projection {
        Projection {
            shrink: if self.lens.is_on_plane() {
                0
            } else {
                self.shrink()
            },
            ..self.unshrunk()
        }
    }

    fn extent(&self) -> Point {
        self.projection()
            .extent(self.cells.width, self.cells.height)
    }

    /// Whether there is nothing to gain by zooming out.
    pub(crate) fn is_farthest(&self) -> bool {
        if self.lens.is_on_plane() {
            return self.zoom <= FARTHEST;
        }
        let extent = self.extent();
        let whole = extent.x <= self.view.width() && extent.y <= self.view.height();
        whole || self.zoom == 0 && matches!(self.style, Style::Triangles | Style::Cubes)
    }

    /// Shows the whole of a field, at `zoom` or as little farther out as that takes.
    pub(crate) fn frame_field(&mut self, cells: Size, zoom: i32) {
        (self.cells, self.zoom) = (cells, zoom);
        while !self.is_farthest() {
            self.zoom -= 1;
        }
        self.origin = self.view.centre() - self.extent() / 2;
        self.pan(Point::zero());
    }

    pub(crate) fn pan(&mut self, by: Point) {
        L::pan(self, by);
    }

    /// Moves the picture, as far as it still covers the view. Where it cannot, it is centred.
    pub(crate) fn pan_field(&mut self, by: Point) {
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
    pub(crate) fn zoom(&mut self, anchor: Point, steps: i32) {
        let cell = self.within(self.cell_at(anchor));
        let before = self.bounds(cell).centre();
        self.zoom = (self.zoom + steps.max(0)).min(CLOSEST);
        for _ in steps..0 {
            self.zoom -= i32::from(!self.is_farthest());
        }
        L::place(self, cell, before);
    }

    /// Pans as little as keeps `cell` and its surroundings in view.
    pub(crate) fn follow(&mut self, cell: Cell) {
        let (cell, view) = (self.bounds(cell), self.view.inset(8, 8));
        self.pan(Point::new(
            (view.left - cell.left).max(0) + (view.right - cell.right).min(0),
            (view.top - cell.top).max(0) + (view.bottom - cell.bottom).min(0),
        ));
    }

    pub(crate) fn local(&self, cell: Cell) -> Point {
        L::local(self, cell)
    }

    pub(crate) fn cell(&self, local: Point) -> Cell {
        L::cell(self, local)
    }

    /// The world's nearest cell.
    pub(crate) fn within(&self, cell: Cell) -> Cell {
        if self.lens.is_on_plane() {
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
    pub(crate) fn beside(&self, cell: Cell, step: Point) -> Cell {
        let (from, step) = (self.local(cell), self.projection().turn(step));
        self.within(self.cell(from + L::lean(self, from, step)))
    }

    /// The cell that a pixel shows, which may be outside the field.
    pub(crate) fn cell_at(&self, pixel: Point) -> Cell {
        self.cell(L::local_at(self, pixel))
    }

    /// The square or the triangle at a pixel.
    pub(crate) fn pane_cell_at(&self, pixel: Point) -> Point {
        let projection = self.projection();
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
    pub(crate) fn bounds(&self, cell: Cell) -> Rect {
        L::local_bounds(self, self.local(cell))
    }

    /// The pixels around a square or a triangle.
    pub(crate) fn pane_cell_bounds(&self, cell: Point) -> Rect {
        self.projection().bounds(cell).moved(self.origin)
    }

    /// A triangle's corners, in the pen's fine units.
    pub(crate) fn corners(&self, cell: Cell) -> [Point; 3] {
        let cell = self.local(cell);
        let (projection, bounds) = (self.projection(), L::local_bounds(self, cell));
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

    pub(crate) fn picture<'a>(&self, grid: View<'a>, edges: Edges) -> Picture<'a> {
        Picture {
            grid,
            projection: self.projection(),
            painter: L::painter(self.style),
            edges,
            origin: self.origin,
        }
    }
}
