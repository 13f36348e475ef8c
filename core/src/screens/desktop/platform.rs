//! The heap's part in the screen of Life and Trilife.

use alloc::borrow::Cow;
use alloc::string::ToString;

use super::camera::Wide;
use super::editor::Editor;
use crate::draw::Style;
use crate::draw::label::Label;
use crate::life::{AnyRule, Edges, Lattice};
use crate::pattern::{Builtin, library};
use crate::sandbox::heap::Heap;
use crate::sandbox::lent::save::Saved;
use crate::sandbox::{Error, Notice, Sandbox, Speed};
use crate::screens::canvas::Canvas;
use crate::screens::input::{ARROWS, Button, Hint, Pointer, hint};
use crate::screens::life::{LifeScreen, Mode};
use crate::screens::platform::{Hooks, Platform};

impl Platform for Heap {}

impl Hooks for Heap {
    type Rule = AnyRule;
    type Lens = Wide;
    type Text = Cow<'static, str>;
    type Editor = Editor;

    const FASTEST: Speed = Speed::MAX;
    const HAS_PLANE: bool = true;

    fn has_history(_: &Sandbox<Self>) -> bool {
        true
    }

    fn rule(sandbox: &Sandbox<Self>) -> AnyRule {
        sandbox.rule()
    }

    fn set_rule(sandbox: &mut Sandbox<Self>, rule: AnyRule) {
        sandbox.set_rule(rule).ok();
    }

    fn spell(rule: AnyRule, label: &mut Label) -> &mut Label {
        label.shortened(&rule.to_string())
    }

    fn clear(sandbox: &mut Sandbox<Self>) {
        sandbox.clear();
    }

    fn patterns(lattice: Lattice) -> impl Iterator<Item = &'static Builtin> {
        library(lattice)
    }

    fn place(screen: &mut LifeScreen<Self>, pattern: &Builtin) -> bool {
        screen.sandbox.place(pattern).is_ok()
    }

    fn set_edges(screen: &mut LifeScreen<Self>, edges: Option<Edges>) -> bool {
        let outcome = screen.sandbox.set_edges(edges);
        if let Err(error @ Error::TooLarge { .. }) = outcome {
            screen.report_error(error);
        }
        outcome.is_ok()
    }

    fn save(_: &Sandbox<Self>, _: &mut [u8]) -> Option<usize> {
        Some(0)
    }

    fn resume(_: &mut Sandbox<Self>, _: Saved<'_>) {}

    fn frame(screen: &mut LifeScreen<Self>, zoom: i32) {
        screen.camera.style = screen.style_for_rule();
        if screen.sandbox.boundary().is_some() {
            screen.camera.lens.base = None;
            screen.frame_field(zoom);
        } else {
            screen.camera.frame_plane(screen.sandbox.bounds(), zoom);
        }
    }

    fn opened(screen: &mut LifeScreen<Self>) {
        screen.deselect();
    }

    fn catch_up(screen: &mut LifeScreen<Self>, notice: Option<Notice>) {
        if screen.camera.style != screen.style_for_rule() {
            Self::frame(screen, screen.scale);
        }
        if let Some(notice) = notice {
            screen.tell(notice.to_string());
        }
    }

    fn go(screen: &mut LifeScreen<Self>, travel: fn(&mut Sandbox<Self>) -> bool) -> bool {
        screen.edit(travel)
    }

    fn press(screen: &mut LifeScreen<Self>, button: Button) -> bool {
        let is_taken = match button {
            Button::A => screen.place_clip(),
            Button::B => screen.deselect(),
            _ => false,
        };
        screen.catch_up();
        is_taken
    }

    fn point(screen: &mut LifeScreen<Self>, pointer: Pointer) -> bool {
        screen.point_as_editor(pointer)
    }

    fn look(screen: &mut LifeScreen<Self>) {
        screen.look();
    }

    fn show(screen: &LifeScreen<Self>, canvas: &mut Canvas) {
        screen.show_plane(canvas);
        screen.show_marked(canvas);
        match screen.camera.style {
            _ if screen.mode != Mode::Draw || screen.editor.floating.is_some() => {}
            Style::Hexagons => screen.show_outline(canvas, &screen.camera.hexagon(screen.cursor)),
            _ => screen.show_cursor(canvas),
        }
    }

    fn hints(screen: &LifeScreen<Self>) -> Option<&'static [Hint]> {
        const PLACING: &[Hint] = &[
            hint("A", "Place"),
            hint("B", "Cancel"),
            hint(ARROWS, "Move"),
        ];
        screen.editor.floating.as_ref().map(|_| PLACING)
    }
}

impl Label {
    /// Appends as much of an ASCII text as fits, with "…" for the rest.
    fn shortened(&mut self, text: &str) -> &mut Self {
        let room = self.0.capacity() - self.0.len();
        match text.get(..room.saturating_sub('…'.len_utf8())) {
            Some(start) if text.len() > room => self.text(start).text("…"),
            _ => self.text(text),
        }
    }
}
