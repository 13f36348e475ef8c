//! Where the board and the three cards beside it go.

use embedded_graphics::prelude::*;

use crate::draw::font::Font;
use crate::draw::label::Label;
use crate::draw::{Ink, rect::Rect};
use crate::screens::canvas::{Align, Canvas, Type};
use crate::screens::layout::{Class, GOLD, Layout};
use crate::twenty48::Board;
use crate::widgets::twenty48::Slots;

pub(super) struct Arrangement {
    layout: Layout,
    pub slots: Slots,
    /// The first card, and the way from each to the next.
    card: Rect,
    next_card: Point,
    /// For a card's caption and for its value.
    fonts: [Font; 2],
}

impl Arrangement {
    /// Lays out a board like `board` in the display's rows above `bottom`.
    pub(super) fn new(layout: &Layout, board: &Board, bottom: i32) -> Self {
        let (side, margin) = (board.size().side() as u32, layout.pick([0, 3, 4, 16]));
        let all = Rect {
            bottom,
            ..layout.screen()
        }
        .inset(margin, margin);
        // The cards go in a column beside the board if there is room, and else in a row above it.
        let spare = all.width() - all.height() - margin;
        let beside = layout.is_tiny() || spare >= layout.pick([0, 40, 80, 160]);
        let thickness = match layout.class {
            Class::Tiny => 35,
            _ if beside => spare.min(layout.pick([0, 60, 110, 240])),
            _ => layout.pick([0, 22, 27, 72]),
        };
        let mut area = all;
        if layout.is_tiny() {
            area.right -= thickness + 1;
            area = area.centred(area.width().min(2 * area.height()), area.height());
        } else if beside {
            area.right -= thickness + margin;
            area = area.centred(area.height(), area.height());
        } else {
            area.top += thickness + margin;
            area.bottom += margin >> 1;
            area = area.centred(
                area.width().min(area.height()),
                area.width().min(area.height()),
            );
        }
        // A tiny display has oblong tiles that reach its edges, unless it is very wide.
        let slots = Slots::new(&area, side, !layout.is_tiny());
        let board = slots.board;

        let (card, next_card, fonts);
        if beside {
            // A large display has the title in the place of a first card.
            let titled = i32::from(layout.class == Class::Large);
            let pitch = ((board.height() + margin) as u32 / (3 + titled) as u32) as i32;
            let top = board.bottom + margin - 3 * pitch;
            card = Rect::new(area.right + margin.max(1), top, thickness, pitch - margin);
            next_card = Point::new(0, pitch);
            fonts = [layout.hint_font(), Font::bold(layout.pick([7, 9, 14, 28]))];
        } else {
            let row = board.centred(board.width().max(122), 0);
            let pitch = ((row.width() + margin) as u32 / 3) as i32;
            card = Rect::new(
                row.left,
                area.top - margin - thickness,
                pitch - margin,
                thickness,
            );
            next_card = Point::new(pitch, 0);
            fonts = [
                Font::regular(layout.pick([7, 7, 7, 13])),
                Font::bold(layout.pick([7, 7, 10, 20])),
            ];
        }
        Self {
            layout: *layout,
            slots,
            card,
            next_card,
            fonts,
        }
    }

    fn card_area(&self, index: i32) -> Rect {
        let (card, by) = (self.card, self.next_card * index);
        Rect::new(
            card.left + by.x,
            card.top + by.y,
            card.width(),
            card.height(),
        )
    }

    /// Shows the title, where there is room for one.
    pub(super) fn show_title(&self, canvas: &mut Canvas) {
        if self.layout.class == Class::Large && self.next_card.x == 0 {
            let area = self.card_area(-1).inset(self.layout.scale(12), 0);
            let font = Font::bold(self.layout.scale(44));
            canvas.text(&area, Type(font, GOLD, Align::Left), "2048");
            canvas.text(
                &area,
                Type(self.layout.font(), Ink::TEXT, Align::Right),
                "≡",
            );
        }
    }

    /// Shows an empty card, and gives the place for its text if it is being drawn.
    pub(super) fn card(&self, canvas: &mut Canvas, index: i32) -> Option<Rect> {
        let area = self.card_area(index);
        canvas.round(&area, self.layout.radius(), self.slots.ink);
        let text = self.fonts[0].height() + self.fonts[1].height();
        let height = (text + (text >> 1) + (text >> 2)).min(area.height() - self.layout.gap() + 1);
        let height = if self.layout.is_tiny() { 18 } else { height };
        canvas
            .touches(&area)
            .then(|| area.centred(area.width(), height))
    }

    /// Shows a card with a caption, and under it what `write` writes.
    pub(super) fn show_card(
        &self,
        canvas: &mut Canvas,
        index: i32,
        caption: &str,
        ink: Ink,
        write: &dyn Fn(&mut Label),
    ) {
        let Some(mut lower) = self.card(canvas, index) else {
            return;
        };
        let [font, bold] = self.fonts;
        let upper = lower.cut_top((lower.height() + font.height() - bold.height()) >> 1);
        canvas.text(&upper, Type(font, Ink::MUTED, Align::Centre), caption);
        let mut label = Label::default();
        write(&mut label);

        // With no shades between, a bold pen fills in a small 8.
        let is_blotted = canvas.mono && bold.height() <= 10;
        let font = if !is_blotted && bold.width(&label) + 4 <= lower.width() {
            bold
        } else {
            font
        };
        canvas.text(&lower, Type(font, ink, Align::Centre), &label);
    }

    /// Shows a bar along the foot of a card, `part` of `whole` long.
    pub(super) fn show_gauge(&self, canvas: &mut Canvas, index: i32, part: u32, whole: u32) {
        let card = self.card_area(index).inset(self.layout.radius(), 0);
        let length = (card.width() as u32 * part / whole) as i32;
        let height = self.layout.pick([1, 1, 2, 4]);
        canvas.fill(
            &Rect::new(card.left, card.bottom - height, length, height),
            GOLD,
        );
    }

    pub(super) fn show_score(&self, canvas: &mut Canvas, index: i32, caption: &str, score: u64) {
        let digits = self.layout.choose([6, 7, 7, 9]) as usize;
        self.show_card(canvas, index, caption, Ink::TEXT, &|label| {
            label.number(score, digits);
        });
    }
}
