//! A selection and a floating paste, and the commands that keep their result in view.

use alloc::string::ToString;

use embedded_graphics::prelude::*;

use super::visible::VisibleCells;
use crate::draw::Style;
use crate::grid::Area;
use crate::life::{Edges, Neighbourhood};
use crate::sandbox::heap::{Clip, Heap};
use crate::sandbox::{Cell, Error, Sandbox};
use crate::screens::input::Pointer;
use crate::screens::layout::Layout;
use crate::screens::life::camera::CLOSEST;
use crate::screens::life::{LifeScreen, Mode, sizes};
use crate::screens::platform::Hooks;

/// What a drag of the pointer does, when it does not draw.
#[derive(Clone, Copy)]
enum Drag {
    /// It selects from this cell.
    Select(Cell),
    /// It pans. This is where it last was.
    Pan(Point),
}

#[derive(Default)]
pub(crate) struct Editor {
    /// The plane as it is in view, and the sandbox's revision when it was seen.
    pub(super) plane: Option<(VisibleCells, u32)>,
    /// The selected or floating cells in view.
    pub(super) highlight: Option<VisibleCells>,
    pub(super) selection: Option<Area>,
    /// A paste. Its middle is at the cursor.
    pub(super) floating: Option<Clip>,
    drag: Option<Drag>,
    /// Where the pointer last was.
    pointer: Option<Point>,
}

impl LifeScreen<Heap> {
    pub(super) fn resize(&mut self, layout: Layout) {
        let steps = |layout| sizes::scales(layout, self.sandbox.lattice());
        let [smallest, first, largest] = steps(&layout);
        self.scale = (self.scale - steps(&self.layout)[1] + first).clamp(smallest, largest);
        let was_whole = self.camera.shows_whole_field();
        (self.layout, self.brush) = (layout, None);
        self.sandbox.end_stroke();
        self.camera.resize(layout);
        self.reset_choices();
        if was_whole {
            Heap::frame(self, self.scale.max(self.camera.zoom));
        }
    }

    /// Lets `change` work on the sandbox, and keeps the result in view.
    pub(super) fn edit<R>(&mut self, change: impl FnOnce(&mut Sandbox<Heap>) -> R) -> R {
        (self.brush, self.message) = (None, None);
        self.sandbox.end_stroke();
        let edits = self.sandbox.edits();
        let result = change(&mut self.sandbox);
        // Time does not pass under the cursor.
        if self.mode == Mode::Draw && self.sandbox.goal().is_some() {
            (self.mode, self.editor.floating) = (Mode::Watch, None);
        }
        self.catch_up();
        let changed_plane = self.sandbox.edits() != edits && self.sandbox.boundary().is_none();
        let is_hidden = |live: Area| live.overlap(self.camera.area_in_view()).is_none();
        if changed_plane && self.sandbox.bounds().is_some_and(is_hidden) {
            Heap::frame(self, self.scale);
        }
        result
    }

    pub(super) fn fit(&mut self) {
        let closest = match self.sandbox.boundary() {
            Some(_) => CLOSEST,
            // A glider as large as the window would be no help.
            None => self.scale + 2,
        };
        Heap::frame(self, closest);
    }

    pub(super) fn zoom(&mut self, steps: i32) {
        self.camera.zoom(self.camera.view.centre(), steps);
    }

    pub(super) fn select_all(&mut self) {
        self.deselect();
        self.editor.selection = self.sandbox.bounds();
    }

    pub(super) fn deselect(&mut self) -> bool {
        let was_floating = self.editor.floating.take().is_some();
        if was_floating {
            self.mode = Mode::Watch;
        }
        self.editor.drag = None;
        self.editor.selection.take().is_some() | was_floating
    }

    pub(super) fn erase_selection(&mut self) -> bool {
        let Some(area) = self.editor.selection.take() else {
            return false;
        };
        if let Err(error) = self.sandbox.erase(area) {
            self.report_error(error);
        }
        true
    }

    pub(super) fn float(&mut self, clip: Clip) -> Result<(), Error> {
        self.sandbox.check_clip(&clip)?;
        self.deselect();
        let view = self.camera.view;
        let at = self.editor.pointer.filter(|&at| view.contains(at));
        self.cursor = self.cell_under(at.unwrap_or(view.centre()));
        (self.mode, self.brush, self.editor.floating) = (Mode::Draw, None, Some(clip));
        Ok(())
    }

    /// Pastes the floating clip, and says whether there was one.
    pub(super) fn place_clip(&mut self) -> bool {
        let Some(clip) = self.editor.floating.take() else {
            return false;
        };
        self.mode = Mode::Watch;
        let Area { left, top, .. } = self.area_of(&clip);
        if let Err(error) = self.sandbox.paste(&clip, (left, top)) {
            self.report_error(error);
        }
        true
    }

    /// Where a floating clip would land. It stays within a field, but may wrap round a torus.
    pub(super) fn area_of(&self, clip: &Clip) -> Area {
        let start = |middle: i64, length: u64, side: Option<u32>| {
            let start = middle.saturating_sub_unsigned(length / 2);
            side.map_or(start, |side| {
                start
                    .min(i64::from(side).saturating_sub_unsigned(length))
                    .max(0)
            })
        };
        let field = (self.sandbox.boundary()).filter(|field| field.edges != Edges::Torus);
        let (left, top) = clip.snap((
            start(self.cursor.0, clip.width(), field.map(|field| field.width)),
            start(
                self.cursor.1,
                clip.height(),
                field.map(|field| field.height),
            ),
        ));
        Area::new(left, top, clip.width(), clip.height())
    }

    fn cell_under(&self, at: Point) -> Cell {
        self.camera.within(self.camera.cell_at(at))
    }

    /// Takes the pointer if it is selecting, pasting or panning, and says whether it was.
    pub(super) fn point_as_editor(&mut self, pointer: Pointer) -> bool {
        let (view, floating) = (self.camera.view, self.editor.floating.is_some());
        if let Pointer::Hover(at) | Pointer::Press(at) | Pointer::Drag(at) = pointer {
            self.editor.pointer = Some(at);
            if floating && view.contains(at) {
                self.cursor = self.cell_under(at);
            }
        }
        if let Pointer::Press(_) | Pointer::Release(_) = pointer {
            self.editor.drag = None;
        }
        match (pointer, self.editor.drag) {
            (Pointer::Press(at) | Pointer::Select(at), _) if floating && view.contains(at) => {
                self.place_clip();
            }
            (Pointer::Select(at), _) if view.contains(at) => {
                let cell = self.cell_under(at);
                self.editor.drag = Some(Drag::Select(cell));
                self.select(cell, cell);
            }
            (Pointer::Drag(to), Some(Drag::Select(from))) => self.select(from, self.cell_under(to)),
            // Where a pixel is many cells, a stroke would only do damage that cannot be seen.
            (Pointer::Press(at), _) if view.contains(at) && self.camera.zoom < 0 => {
                self.editor.drag = Some(Drag::Pan(at));
            }
            (Pointer::Drag(to), Some(Drag::Pan(from))) => {
                self.camera.pan(to - from);
                self.editor.drag = Some(Drag::Pan(to));
            }
            // A click that drops the selection does not draw as well.
            (Pointer::Press(at), _) => return self.deselect() && view.contains(at),
            _ => return false,
        }
        true
    }

    fn select(&mut self, from: Cell, to: Cell) {
        let side = 1 << self.camera.shrink();
        let block = |(x, y): Cell| Area::new(x, y, side, side);
        self.editor.selection = Some(block(from).union(block(to)));
    }

    pub(super) fn report_error(&mut self, error: Error) {
        let mut text = error.to_string();
        if let Some(first) = text.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        self.tell(text);
    }

    /// Hexagons for a hexagonal rule, and squares for any other on that lattice.
    pub(super) fn style_for_rule(&self) -> Style {
        match (self.sandbox.rule().neighbourhood(), self.camera.style) {
            (Neighbourhood::Hexagonal, _) => Style::Hexagons,
            (_, Style::Hexagons) => sizes::style(self.sandbox.lattice()),
            (_, style) => style,
        }
    }
}
