//! The camera on a dense screen, on hexagons and on the unbounded plane.
//!
//! On the plane it looks at a small field that is just larger than the view. Each cell of that stands for a
//! block of 2^shrink cells each way, and `base` is the block at its top left. As the picture moves,
//! the field moves with it by whole periods, so that the numbers in pixels stay small.

use embedded_graphics::prelude::*;

use crate::draw::paint::Painter;
use crate::draw::pen::FINE;
use crate::draw::{CUBE_PERIOD, Style, rect::Rect};
use crate::plane::{Area, LIMIT};
use crate::sandbox::Cell;
use crate::screens::layout::Layout;
use crate::screens::life::camera::{CLOSEST, Camera, FARTHEST, Lens};

const PERIOD: Point = Point::new(CUBE_PERIOD.0 as i32, CUBE_PERIOD.1 as i32);
/// Cells this far from the view are as good as any farther, and their pixels do not overflow.
const FAR: i64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Wide {
    density: i32,
    /// On the plane, the block of cells that local (0, 0) stands for.
    pub base: Option<Cell>,
}

impl Lens for Wide {
    fn painter(style: Style) -> &'static Painter {
        Painter::of(style)
    }

    fn new(layout: &Layout) -> Self {
        let (density, base) = (layout.scale(1), None);
        Self { density, base }
    }

    fn density(self) -> i32 {
        self.density
    }

    fn is_on_plane(self) -> bool {
        self.base.is_some()
    }

    fn pan(camera: &mut Camera<Self>, by: Point) {
        match camera.lens.base {
            Some(base) => camera.pan_plane(by, base),
            None => camera.pan_field(by),
        }
    }

    fn place(camera: &mut Camera<Self>, cell: Cell, pixel: Point) {
        match camera.lens.base {
            Some(_) => camera.look_at(cell, pixel),
            None => camera.pan_field(pixel - camera.bounds(cell).centre()),
        }
    }

    fn local(camera: &Camera<Self>, (x, y): Cell) -> Point {
        let Some((left, top)) = camera.lens.base else {
            return Point::new(x as i32, y as i32);
        };
        let local = |at: i64, base: i64| {
            (at >> camera.shrink())
                .saturating_sub(base)
                .clamp(-FAR, FAR) as i32
        };
        Point::new(local(x, left), local(y, top))
    }

    fn cell(camera: &Camera<Self>, local: Point) -> Cell {
        let Some((left, top)) = camera.lens.base else {
            return (local.x.into(), local.y.into());
        };
        let cell = |local: i32, base: i64| {
            let at = (i128::from(base) + i128::from(local)) << camera.shrink();
            at.clamp((-LIMIT).into(), (LIMIT - 1).into()) as i64
        };
        (cell(local.x, left), cell(local.y, top))
    }

    fn local_at(camera: &Camera<Self>, pixel: Point) -> Point {
        if camera.style != Style::Hexagons {
            return camera.pane_cell_at(pixel);
        }
        (camera.projection()).hexagon_at(pixel - camera.origin, camera.cells.height)
    }

    fn local_bounds(camera: &Camera<Self>, cell: Point) -> Rect {
        if camera.style != Style::Hexagons {
            return camera.pane_cell_bounds(cell);
        }
        let cell = (camera.projection()).hexagon_bounds(cell, camera.cells.height);
        let Point { x, y } = camera.origin;
        Rect::new(x + cell.left, y + cell.top, cell.width(), cell.height())
    }

    /// Rows of hexagons lean, so straight up or down is a zigzag.
    fn lean(camera: &Camera<Self>, from: Point, step: Point) -> Point {
        match camera.style {
            Style::Hexagons if (from.y + step.y.min(0)) & 1 == 1 => step + Point::new(step.y, 0),
            _ => step,
        }
    }
}

impl Camera<Wide> {
    /// A hexagon's corners, in the pen's fine units.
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

    /// Shows all of `live`, at `zoom` or as little farther out as that takes.
    pub(super) fn frame_plane(&mut self, live: Option<Area>, zoom: i32) {
        let live = live.unwrap_or(Area::new(0, 0, 1, 1));
        let middle = (
            live.left.midpoint(live.right),
            live.top.midpoint(live.bottom),
        );
        let room = self
            .view
            .inset(self.view.width() >> 4, self.view.height() >> 4);
        for zoom in (FARTHEST..=zoom.min(CLOSEST)).rev() {
            self.zoom = zoom;
            self.look_at(middle, self.view.centre());
            let outline = self.outline(live);
            if outline.width() <= room.width() && outline.height() <= room.height() {
                return self.pan(self.view.centre() - outline.centre());
            }
        }
    }

    /// Puts the middle of `cell` at `pixel`, on the plane.
    fn look_at(&mut self, (x, y): Cell, pixel: Point) {
        let projection = self.unshrunk();
        let view = projection.turn(Point::new(self.view.width(), self.view.height()));
        let mut cells = view.component_div(projection.turn(projection.pane)) + PERIOD * 4;
        if self.style == Style::Hexagons {
            // Each is two panes wide, and each row starts a pane further left.
            cells.x = (cells.x + cells.y) / 2 + PERIOD.x * 2;
        }
        self.cells = Size::new(cells.x as u32, cells.y as u32);
        let start = |at: i64, period: i32| {
            let block = at >> self.shrink();
            block - block.rem_euclid(period.into())
        };
        self.lens.base = Some((start(x, PERIOD.x), start(y, PERIOD.y)));
        self.origin = Point::zero();
        self.pan(pixel - self.bounds((x, y)).centre());
    }

    /// Moves the picture, and the field with it, until the plane's end is in the middle of the view.
    fn pan_plane(&mut self, by: Point, (left, top): Cell) {
        self.origin += by;
        let middle = Point::new(self.cells.width as i32, self.cells.height as i32) / 2;
        let periods = (Wide::local_at(self, self.view.centre()) - middle).component_div(PERIOD);
        let shift = periods.component_mul(PERIOD);
        self.origin += Wide::local_bounds(self, shift).centre()
            - Wide::local_bounds(self, Point::zero()).centre();
        let limit = LIMIT >> self.shrink();
        let moved = |base: i64, by: i32, middle: i32| {
            let far =
                (base + i64::from(by) + i64::from(middle)).abs() > limit + i64::from(PERIOD.x);
            if far && (by < 0) == (base < 0) {
                base
            } else {
                base + i64::from(by)
            }
        };
        self.lens.base = Some((
            moved(left, shift.x, middle.x),
            moved(top, shift.y, middle.y),
        ));
    }

    /// A camera on the plane that shows each cell where this one does.
    pub(super) fn unbounded(&self) -> Self {
        let (mut camera, cell) = (*self, self.cell_at(self.view.centre()));
        camera.look_at(cell, self.bounds(cell).centre());
        camera
    }

    /// Follows the view to a new size, with the same cell in its middle.
    pub(super) fn resize(&mut self, layout: Layout) {
        let middle = self.within(self.cell_at(self.view.centre()));
        let offset = self.bounds(middle).centre() - self.view.centre();
        (self.view, self.lens.density) = (layout.body(), layout.scale(1));
        Wide::place(self, middle, self.view.centre() + offset);
    }

    pub(super) fn shows_whole_field(&self) -> bool {
        self.lens.base.is_none() && self.is_farthest()
    }

    /// A box of cells that holds all those in view.
    pub(super) fn area_in_view(&self) -> Area {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = self.view;
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let cells = corners.map(|(x, y)| self.cell_at(Point::new(x, y)));
        let [first, rest @ ..] = cells.map(|(x, y)| Area::new(x, y, 1, 1));
        rest.into_iter().fold(first, Area::union)
    }

    /// The pixels around an area.
    pub(super) fn outline(&self, area: Area) -> Rect {
        let (right, bottom) = (area.right - 1, area.bottom - 1);
        let corners = [
            (area.left, area.top),
            (right, area.top),
            (area.left, bottom),
            (right, bottom),
        ];
        let [first, rest @ ..] = corners.map(|cell| self.bounds(cell));
        rest.into_iter().fold(first, |all, cell| Rect {
            left: all.left.min(cell.left),
            top: all.top.min(cell.top),
            right: all.right.max(cell.right),
            bottom: all.bottom.max(cell.bottom),
        })
    }
}
