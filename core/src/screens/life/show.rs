//! How Life and Trilife look.

use super::{LifeScreen, Mode};
use crate::draw::{Ink, rect::Rect, squares};
use crate::life::Lattice;
use crate::screens::canvas::{Align, Canvas, Type};
use crate::screens::chrome;
use crate::screens::font::Font;
use crate::screens::label::Label;
use crate::screens::layout::{Class, GOLD};
use crate::screens::pen::FINE;
use crate::screens::play::Play;
use crate::screens::setting::Setting;

impl LifeScreen<'_> {
    pub(super) fn show_field(&self, canvas: &mut Canvas) {
        let (camera, life) = (&self.field.camera, &self.field.life);
        if !canvas.touches(&camera.view) {
            return;
        }
        canvas.picture(&camera.picture(life.grid(), life.edges()), &camera.view);
        let bounds = camera.bounds(self.cursor);
        if self.mode != Mode::Draw || !canvas.touches(&bounds.inset(-8, -8)) {
            return;
        }
        // A bright outline on a dark one shows over live cells and dead alike.
        let width = self.layout.pick([1, 1, 1, 2]);
        if self.field.lattice() == Lattice::Triangle {
            let [a, b, c] = camera.corners(self.cursor);
            for (radius, ink) in [(width + 2, Ink::BACKGROUND), (width, Ink::TEXT)] {
                for ends in [[a, b], [b, c], [c, a]] {
                    canvas.line(ends, radius * FINE / 2 + 2, ink, &camera.view);
                }
            }
            return;
        }
        let gap = squares::gap(bounds.width());
        let cell = Rect {
            right: bounds.right - gap,
            bottom: bounds.bottom - gap,
            ..bounds
        };
        let state = if self.field.get(self.cursor) {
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

    pub(super) fn show_header(&self, canvas: &mut Canvas) {
        let (layout, life) = (&self.layout, &self.field.life);
        let (mut bar, font) = (layout.header(), layout.font());
        if !canvas.touches(&bar) {
            return;
        }
        // With no footer, the header lends its place to the hints when they are most wanted.
        if layout.is_tiny() && (self.mode != Mode::Watch || !self.running && life.tick() == 0) {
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

        let mut label = Label::default();
        if layout.class == Class::Large {
            canvas.text(&bar, Type(font, Ink::TEXT, Align::Right), "≡");
            bar.right -= 40;
            if layout.width >= 720 {
                self.value(Setting::Rule, &mut label);
                let style = Type(Font::bold(font.height()), Ink::TEXT, Align::Left);
                canvas.text(&bar.cut_left(180), style, &label);
            }
        }
        label = Label::default();
        self.value(Setting::Speed, &mut label);
        canvas.text(&bar, Type(font, Ink::MUTED, Align::Right), &label);

        let digits = layout.pick([5, 5, 5, 8]) as usize;
        let column = ((bar.width() * 13) >> 5).min(170);
        for (name, number) in [("Tick", life.tick()), ("Pop", self.field.population.into())] {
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
