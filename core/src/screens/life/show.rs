//! How Life and Trilife look.

use embedded_graphics::prelude::*;

use super::{LifeScreen, Mode};
use crate::draw::font::Font;
use crate::draw::label::Label;
use crate::draw::pen::FINE;
use crate::draw::{Ink, rect::Rect, squares};
use crate::life::Lattice;
use crate::screens::canvas::{Align, Canvas, Type};
use crate::screens::chrome;
use crate::screens::layout::{Class, GOLD};
use crate::screens::platform::Hooks;
use crate::screens::play::Play;
use crate::screens::setting::Setting;

impl<S: Hooks> LifeScreen<S> {
    pub(super) fn show_world(&self, canvas: &mut Canvas) {
        let (camera, sandbox) = (&self.camera, &self.sandbox);
        if !canvas.touches(&camera.view) {
            return;
        }
        if let Some((cells, boundary)) = sandbox.field().zip(sandbox.boundary()) {
            canvas.picture(&camera.picture(cells, boundary.edges), &camera.view);
        }
        S::show(self, canvas);
    }

    pub(in crate::screens) fn show_cursor(&self, canvas: &mut Canvas) {
        let camera = &self.camera;
        let bounds = camera.bounds(self.cursor);
        let reach = self.layout.scale(8);
        if self.mode != Mode::Draw || !canvas.touches(&bounds.inset(-reach, -reach)) {
            return;
        }
        // A bright outline on a dark one shows over live cells and dead alike.
        let width = self.layout.pick([1, 1, 1, 2]);
        if self.sandbox.lattice() == Lattice::Triangle {
            return self.show_outline(canvas, &camera.corners(self.cursor));
        }
        let gap = squares::gap(bounds.width());
        let cell = Rect {
            right: bounds.right - gap,
            bottom: bounds.bottom - gap,
            ..bounds
        };
        let state = if self.sandbox.get(self.cursor) {
            Ink::ACCENT
        } else {
            Ink::BACKGROUND
        };
        for (grow, ink) in [
            (width + 2, Ink::BACKGROUND),
            (width + 1, GOLD),
            (1, Ink::BACKGROUND),
            (0, state),
        ] {
            let ring = cell.inset(-grow, -grow).meet(&camera.view);
            canvas.round(&ring, (cell.width() >> 2) + (grow >> 1), ink);
        }
    }

    /// Draws round a cell that is not a square. The corners are in the pen's fine units.
    pub(in crate::screens) fn show_outline(&self, canvas: &mut Canvas, corners: &[Point]) {
        let (width, Some(&last)) = (self.layout.pick([1, 1, 1, 2]), corners.last()) else {
            return;
        };
        for (radius, ink) in [(width + 2, Ink::BACKGROUND), (width, Ink::TEXT)] {
            let mut from = last;
            for &to in corners {
                canvas.line([from, to], radius * FINE / 2 + 2, ink, &self.camera.view);
                from = to;
            }
        }
    }

    pub(super) fn show_header(&self, canvas: &mut Canvas) {
        let (layout, sandbox) = (&self.layout, &self.sandbox);
        let (mut bar, font) = (layout.header(), layout.font());
        if !canvas.touches(&bar) {
            return;
        }
        // With no footer, the header lends its place to the hints when they are most wanted.
        let waiting = !sandbox.is_running() && sandbox.tick() == 0 && self.message.is_none();
        if layout.is_tiny() && (self.mode != Mode::Watch || waiting) {
            return chrome::hint_bar(canvas, &bar, font, self.hints());
        }
        bar = bar.inset(layout.gap() + layout.pick([0, 0, 1, 4]), 0);
        let (ink, state) = if self.is_ticking() {
            (Ink::ACCENT, "▶")
        } else {
            (GOLD, "‖")
        };
        canvas.text(
            &bar.cut_left(layout.pick([7, 9, 16, 28])),
            Type(Font::bold(font.height()), ink, Align::Left),
            state,
        );
        if layout.class == Class::Large {
            canvas.text(&bar, Type(font, Ink::TEXT, Align::Right), "≡");
            bar.right -= layout.scale(40);
        }
        if let Some((text, _)) = &self.message {
            canvas.text(&bar, Type(font, GOLD, Align::Left), text.as_ref());
            return;
        }

        let mut label = Label::default();
        if layout.class == Class::Large && layout.width >= layout.scale(720) {
            self.value(Setting::Rule, &mut label);
            let style = Type(Font::bold(font.height()), Ink::TEXT, Align::Left);
            canvas.text(&bar.cut_left(layout.scale(168)), style, &label);
            bar.left += layout.scale(12);
        }
        let (digits, widest) = match layout.class {
            Class::Large if layout.width >= layout.scale(900) => (13, 220),
            Class::Large => (8, 150),
            _ => (5, 170),
        };
        label = Label::default();
        match sandbox.goal().filter(|_| S::HAS_PLANE) {
            Some(goal) => _ = label.text("→ ").number(goal, digits - 3),
            _ => self.value(Setting::Speed, &mut label),
        }
        canvas.text(&bar, Type(font, Ink::MUTED, Align::Right), &label);

        let column = ((bar.width() * 13) >> 5).min(layout.scale(widest));
        for (name, number) in [("Tick", sandbox.tick()), ("Pop", sandbox.population())] {
            let mut area = bar.cut_left(column);
            area.left += canvas.text(&area, Type(font, Ink::MUTED, Align::Left), name)
                + (font.height() >> 1);
            canvas.text(
                &area,
                Type(font, Ink::TEXT, Align::Left),
                Label::default().number(number, digits),
            );
        }
    }
}
