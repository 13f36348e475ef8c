//! A picture of objects, each on a card with its name and its count.

use alloc::format;
use alloc::vec;
use alloc::vec::Vec;

use embedded_graphics::prelude::{Point, Size};

use crate::draw::Ink;
use crate::draw::font::Font;
use crate::draw::rect::Rect;
use crate::draw::strip::Strip;
use crate::objects::name;
use crate::world::Portrait;

const COLUMNS: usize = 8;
/// A card's width and height, the space between two, and the room for the heading.
const CARD: (i32, i32) = (168, 204);
const GAP: i32 = 12;
const HEADING: i32 = 84;
/// The side of a card's picture.
const STAGE: i32 = CARD.0 - 2 * GAP;

/// Objects in rows, under a heading.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    /// The heading's two lines.
    pub heading: [&'a str; 2],
    /// Each object's code, and what to write under its name.
    pub cards: &'a [(&'a str, &'a str)],
}

impl Sheet<'_> {
    /// The size in pixels.
    pub fn size(&self) -> Size {
        let rows = self.cards.len().div_ceil(COLUMNS) as i32;
        let width = GAP + self.cards.len().clamp(COLUMNS / 2, COLUMNS) as i32 * (CARD.0 + GAP);
        Size::new(width as u32, (HEADING + rows * (CARD.1 + GAP)) as u32)
    }

    /// The index of each pixel's [`Ink`], row by row.
    pub fn render(&self) -> Vec<u8> {
        let Size { width, height } = self.size();
        let mut inks = vec![Ink::BACKGROUND.index(); (width * height) as usize];
        let strip = &mut Strip {
            inks: &mut inks,
            area: Rect::new(0, 0, width as i32, height as i32),
            mono: false,
        };
        let line = |top| Rect::new(2 * GAP, top, width as i32 - 4 * GAP, 0);
        write(strip, self.heading[0], line(20), Font::bold(20), Ink::TEXT);
        write(
            strip,
            self.heading[1],
            line(54),
            Font::regular(12),
            Ink::MUTED,
        );
        for (place, &(code, note)) in self.cards.iter().enumerate() {
            let left = GAP + (place % COLUMNS) as i32 * (CARD.0 + GAP);
            let top = HEADING + (place / COLUMNS) as i32 * (CARD.1 + GAP);
            strip.round(&Rect::new(left, top, CARD.0, CARD.1), GAP, Ink::PANEL);
            let line = |down| Rect::new(left + GAP, top + down, STAGE, 0);
            let stage = Rect::new(left + GAP, top + GAP, STAGE, STAGE);
            strip.round(&stage, GAP / 2, Ink::BACKGROUND);
            let stage = stage.inset(4, 4);
            if let Some(portrait) = Portrait::of(code, stage.width() as u16) {
                portrait.paint(strip, &stage, 22);
            }
            let bare = code.split('/').next().unwrap_or(code);
            let title = name(code).unwrap_or(bare);
            write(strip, title, line(STAGE + 20), Font::bold(10), Ink::TEXT);
            write(strip, note, line(STAGE + 39), Font::regular(10), Ink::MUTED);
        }
        inks
    }
}

/// Writes from the top left of `line`, and cuts short what is wider.
fn write(strip: &mut Strip<'_>, text: &str, line: Rect, font: Font, ink: Ink) {
    let shown = match font.width(text) <= line.width() {
        true => text.into(),
        false => format!("{}…", font.fit(text, line.width() - font.advance('…'))),
    };
    font.paint(strip, Point::new(line.left, line.top), &shown, ink);
}
