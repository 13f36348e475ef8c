//! Showing the plane, and the cells that are selected or about to be pasted.

use alloc::vec;
use alloc::vec::Vec;

use embedded_graphics::prelude::*;

use crate::draw::rect::Rect;
use crate::grid::{self, Grid, ViewMut, Word};
use crate::life::Edges;
use crate::plane::Area;
use crate::screens::canvas::Canvas;
use crate::screens::layout::GOLD;
use crate::screens::life::LifeScreen;
use crate::screens::life::camera::Camera;
use crate::world::Space;

/// The cells that a camera on the plane sees.
pub(super) struct VisibleCells {
    camera: Camera,
    cells: Grid<Vec<Word>>,
}

impl VisibleCells {
    fn new(camera: Camera, draw: impl FnOnce(&mut ViewMut<'_>)) -> Self {
        let Size { width, height } = camera.cells;
        let mut cells = Grid::over(vec![0; grid::words(width, height)], width, height);
        draw(&mut cells.view_mut());
        Self { camera, cells }
    }
}

impl LifeScreen<'_> {
    /// Looks at the cells that the next frame will show.
    pub(crate) fn look(&mut self) {
        let (camera, revision) = (self.camera, self.sandbox.revision());
        let is_current =
            |(visible, seen): &(VisibleCells, u32)| visible.camera == camera && *seen == revision;
        self.editor.plane = match (
            self.editor.plane.take(),
            self.sandbox.world().map(|world| &world.space),
        ) {
            (Some(seen), Some(Space::Plane(_))) if is_current(&seen) => Some(seen),
            (_, Some(Space::Plane(plane))) => {
                let (left, top) = camera.base.unwrap_or_default();
                let draw = |cells: &mut ViewMut<'_>| plane.draw(cells, left, top, camera.shrink());
                Some((VisibleCells::new(camera, draw), revision))
            }
            _ => None,
        };
        self.editor.highlight = self.marked().map(|area| self.look_at_marked(area));
    }

    /// The floating clip's place, or the selection.
    fn marked(&self) -> Option<Area> {
        let floating = self.editor.floating.as_ref();
        floating
            .map(|clip| self.area_of(clip))
            .or(self.editor.selection)
    }

    fn look_at_marked(&self, area: Area) -> VisibleCells {
        let camera = self.camera.unbounded();
        let ((left, top), shrink) = (camera.cell(Point::zero()), camera.shrink());
        VisibleCells::new(camera, |cells| {
            if let Some(clip) = &self.editor.floating {
                return clip.sample(
                    left.saturating_sub(area.left),
                    top.saturating_sub(area.top),
                    shrink,
                    cells,
                );
            }
            self.sandbox.sample(left, top, shrink, cells);
            let first = camera.local((area.left, area.top));
            let last = camera.local((area.right - 1, area.bottom - 1));
            for y in 0..cells.height() {
                let inside = (first.y..=last.y).contains(&(y as i32));
                let end = if inside {
                    (last.x + 1).max(0) as u32
                } else {
                    0
                };
                cells.set_run(y, 0..first.x.max(0) as u32, false);
                cells.set_run(y, end..u32::MAX, false);
            }
        })
    }

    pub(crate) fn show_plane(&self, canvas: &mut Canvas) {
        if let Some((VisibleCells { camera, cells }, _)) = &self.editor.plane {
            canvas.picture(&camera.picture(cells.view(), Edges::Dead), &camera.view);
        }
    }

    /// Shows the selection or the floating clip: its live cells in gold, in a frame.
    pub(crate) fn show_marked(&self, canvas: &mut Canvas) {
        let Some((area, VisibleCells { camera, cells })) =
            self.marked().zip(self.editor.highlight.as_ref())
        else {
            return;
        };
        canvas.highlight(
            &camera.picture(cells.view(), Edges::Dead),
            &camera.view,
            GOLD,
        );
        let line = self.layout.scale(1);
        let outer = camera.outline(area).inset(-2 * line, -2 * line);
        let inner = outer.inset(line, line);
        let sides = [
            Rect {
                bottom: inner.top,
                ..outer
            },
            Rect {
                top: inner.bottom,
                ..outer
            },
            Rect {
                right: inner.left,
                ..outer
            },
            Rect {
                left: inner.right,
                ..outer
            },
        ];
        for side in sides {
            canvas.fill(&side.meet(&camera.view), GOLD);
        }
    }
}
