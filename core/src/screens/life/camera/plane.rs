//! The camera on the unbounded plane.
//!
//! It looks at a small field that is just larger than the view. Each cell of that stands for a
//! block of 2^shrink cells each way, and `base` is the block at its top left. As the picture moves,
//! the field moves with it by whole periods, so that the numbers in pixels stay small.

use embedded_graphics::prelude::*;

use super::Camera;
use crate::draw::{Style, rect::Rect};
use crate::plane::{Area, LIMIT};
use crate::sandbox::Cell;
use crate::screens::layout::Layout;

/// Here the whole plane is 128 pixels across.
pub(super) const FARTHEST: i32 = -56;
/// Moved by this, triangles point the same way and cubes keep their faces.
const PERIOD: Point = Point::new(6, 2);
/// Cells this far from the view are as good as any farther, and their pixels do not overflow.
const FAR: i64 = 1 << 16;

impl Camera {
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
        for zoom in (FARTHEST..=zoom.min(super::CLOSEST)).rev() {
            self.zoom = zoom;
            self.look_at(middle, self.view.centre());
            let outline = self.outline(live);
            if outline.width() <= room.width() && outline.height() <= room.height() {
                return self.pan(self.view.centre() - outline.centre());
            }
        }
    }

    /// Puts the middle of `cell` at `pixel`, on the plane.
    pub(super) fn look_at(&mut self, (x, y): Cell, pixel: Point) {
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
        self.base = Some((start(x, PERIOD.x), start(y, PERIOD.y)));
        self.origin = Point::zero();
        self.pan(pixel - self.bounds((x, y)).centre());
    }

    /// Moves the picture, and the field with it, until the plane's end is in the middle of the view.
    pub(super) fn pan_plane(&mut self, by: Point, (left, top): Cell) {
        self.origin += by;
        let middle = Point::new(self.cells.width as i32, self.cells.height as i32) / 2;
        let periods = (self.local_at(self.view.centre()) - middle).component_div(PERIOD);
        let shift = periods.component_mul(PERIOD);
        self.origin +=
            self.local_bounds(shift).centre() - self.local_bounds(Point::zero()).centre();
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
        self.base = Some((
            moved(left, shift.x, middle.x),
            moved(top, shift.y, middle.y),
        ));
    }

    pub(super) fn local_on_plane(&self, (x, y): Cell, (left, top): Cell) -> Point {
        let local =
            |at: i64, base: i64| (at >> self.shrink()).saturating_sub(base).clamp(-FAR, FAR) as i32;
        Point::new(local(x, left), local(y, top))
    }

    pub(super) fn cell_on_plane(&self, local: Point, (left, top): Cell) -> Cell {
        let cell = |local: i32, base: i64| {
            let at = (i128::from(base) + i128::from(local)) << self.shrink();
            at.clamp((-LIMIT).into(), (LIMIT - 1).into()) as i64
        };
        (cell(local.x, left), cell(local.y, top))
    }

    /// A camera on the plane that shows each cell where this one does.
    pub(crate) fn unbounded(&self) -> Self {
        let (mut camera, cell) = (*self, self.cell_at(self.view.centre()));
        camera.look_at(cell, self.bounds(cell).centre());
        camera
    }

    /// Follows the view to a new size, with the same cell in its middle.
    pub(crate) fn resize(&mut self, layout: Layout) {
        let middle = self.within(self.cell_at(self.view.centre()));
        let offset = self.bounds(middle).centre() - self.view.centre();
        (self.view, self.density) = (layout.body(), layout.scale(1));
        self.place(middle, self.view.centre() + offset);
    }

    pub(crate) fn shows_whole_field(&self) -> bool {
        self.base.is_none() && self.is_farthest()
    }

    /// A box of cells that holds all those in view.
    pub(crate) fn area_in_view(&self) -> Area {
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
    pub(crate) fn outline(&self, area: Area) -> Rect {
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
