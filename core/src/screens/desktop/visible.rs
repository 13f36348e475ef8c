//! Showing the plane, and the cells that are selected or about to be pasted.

use alloc::vec;
use alloc::vec::Vec;

use embedded_graphics::prelude::*;

use super::camera::Wide;
use crate::draw::strip::{CAPACITY, Strip};
use crate::draw::{Ink, Picture, palette::EMBER, rect::Rect};
use crate::grid::{self, Area, Grid, ViewMut, Word};
use crate::life::Edges;
use crate::sandbox::heap::Heap;
use crate::screens::canvas::Canvas;
use crate::screens::layout::GOLD;
use crate::screens::life::LifeScreen;
use crate::screens::life::camera::Camera;
use crate::world::Space;

/// The cells that a camera on the plane sees.
pub(super) struct VisibleCells {
    camera: Camera<Wide>,
    cells: Grid<Vec<Word>>,
}

impl VisibleCells {
    fn new(camera: Camera<Wide>, draw: impl FnOnce(&mut ViewMut<'_>)) -> Self {
        let Size { width, height } = camera.cells;
        let mut cells = Grid::over(vec![0; grid::words(width, height)], width, height);
        draw(&mut cells.view_mut());
        Self { camera, cells }
    }
}

impl LifeScreen<Heap> {
    /// Looks at the cells that the next frame will show.
    pub(super) fn look(&mut self) {
        let (camera, revision) = (self.camera, self.sandbox.revision());
        let is_current =
            |(visible, seen): &(VisibleCells, u32)| visible.camera == camera && *seen == revision;
        self.editor.plane = match (self.editor.plane.take(), &self.sandbox.world().space) {
            (Some(seen), Space::Plane(_)) if is_current(&seen) => Some(seen),
            (_, Space::Plane(plane)) => {
                let (left, top) = camera.lens.base.unwrap_or_default();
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
            self.sandbox.world().sample(left, top, shrink, cells);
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

    pub(super) fn show_plane(&self, canvas: &mut Canvas) {
        if let Some((VisibleCells { camera, cells }, _)) = &self.editor.plane {
            canvas.picture(&camera.picture(cells.view(), Edges::Dead), &camera.view);
        }
    }

    /// Shows the selection or the floating clip: its live cells in gold, in a frame.
    pub(super) fn show_marked(&self, canvas: &mut Canvas) {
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

impl Canvas<'_, '_> {
    /// Shows only the live cells of `picture`, in the colour of `ink`, over what is there.
    fn highlight(&mut self, picture: &Picture<'_>, within: &Rect, ink: Ink) {
        let Some(strip) = self.claim_picture(picture, within, ink.0.into()) else {
            return;
        };
        let mut layer = [Ink::BACKGROUND.0; CAPACITY];
        let inks = &mut layer;
        picture.paint(&mut Strip { inks, ..strip });
        let count = (strip.area.width() * strip.area.height()) as usize;
        for (pixel, over) in strip.inks.iter_mut().zip(layer.map(Ink)).take(count) {
            if [Ink::ACCENT.ramp(), EMBER].contains(&over.ramp()) {
                *pixel = ink.at_level(over.level()).0;
            }
        }
    }
}
