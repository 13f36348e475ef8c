//! The first screen: a card for each game.

use embedded_graphics::prelude::*;

use super::canvas::{Align, Canvas, Type};
use super::input::{Button, Hint, cycle, hint};
use super::layout::{Class, GOLD, Layout};
use super::screen::Screen;
use crate::draw::font::Font;
use crate::draw::{
    Ink, Picture, Style,
    paint::Painter,
    palette::{EMBER, SLOT, tile_ink},
    rect::Rect,
};
use crate::grid::Grid;
use crate::widgets::twenty48::tile;

struct Entry {
    screen: Screen,
    name: &'static str,
    blurb: &'static str,
    ink: Ink,
}

const ENTRIES: [Entry; 4] = [
    Entry {
        screen: Screen::Life,
        name: "Life",
        blurb: "Conway's game",
        ink: Ink::ACCENT,
    },
    Entry {
        screen: Screen::Trilife,
        name: "Trilife",
        blurb: "Life on triangles",
        ink: Ink::new(EMBER, 11),
    },
    Entry {
        screen: Screen::Twenty48,
        name: "2048",
        blurb: "Slide and merge",
        ink: GOLD,
    },
    Entry {
        screen: Screen::Room,
        name: "Shared 2048",
        blurb: "Play with friends",
        ink: tile_ink(10),
    },
];

pub(super) fn hints(layout: &Layout) -> &'static [Hint] {
    const OPEN: Hint = hint("A", "Open");
    if is_row(layout) {
        const { &[OPEN, hint("←→", "Choose")] }
    } else {
        const { &[OPEN, hint("↑↓", "Choose")] }
    }
}

/// Whether the cards stand side by side.
fn is_row(layout: &Layout) -> bool {
    layout.class == Class::Large && layout.width >= layout.scale(800)
}

#[derive(Default)]
pub(super) struct Menu {
    selected: usize,
}

impl Menu {
    /// Gives the screen to open, if any.
    pub(super) fn press(&mut self, button: Button) -> Option<Screen> {
        let step = button.step();
        self.selected = cycle(self.selected, step.x + step.y, ENTRIES.len());
        ENTRIES
            .get(self.selected)
            .filter(|_| button == Button::A)
            .map(|entry| entry.screen)
    }

    pub(super) fn select(&mut self, screen: Screen) {
        if let Some(index) = ENTRIES.iter().position(|entry| entry.screen == screen) {
            self.selected = index;
        }
    }

    /// Whether a point is above the cards.
    pub(super) fn is_title(layout: &Layout, at: Point) -> bool {
        at.y < card(layout, 0).top
    }

    pub(super) fn screen_at(layout: &Layout, at: Point) -> Option<Screen> {
        let mut entries = (0..).zip(&ENTRIES);
        entries
            .find(|&(index, _)| card(layout, index).contains(at))
            .map(|(_, entry)| entry.screen)
    }

    pub(super) fn show(&self, canvas: &mut Canvas, layout: &Layout) {
        let first = card(layout, 0);
        let font = Font::bold(layout.pick([7, 10, 16, 44]));
        let height = first.top.min(4 * font.height());
        let mut title = Rect::new(3, first.top - height, layout.width, height);
        if !layout.is_tiny() {
            title.left = (layout.width - font.width("Pocketgrid")) >> 1;
        }

        title.left +=
            font.spacing() + canvas.text(&title, Type(font, Ink::TEXT, Align::Left), "Pocket");
        canvas.text(&title, Type(font, Ink::ACCENT, Align::Left), "grid");

        for (index, entry) in (0..).zip(&ENTRIES) {
            let (area, selected) = (card(layout, index), index as usize == self.selected);
            if layout.is_tiny() {
                entry.show_row(canvas, layout, &area, selected);
            } else if canvas.touches(&area) {
                entry.show_card(canvas, layout, area, selected);
            }
        }
    }
}

fn card(layout: &Layout, index: i32) -> Rect {
    let gap = layout.gap();
    match layout.class {
        Class::Tiny => Rect::new(0, 16 + 12 * index, 64, 11),
        _ if is_row(layout) => {
            let (width, height) = (layout.scale(196), layout.scale(256));
            let row = layout.screen().centred(4 * width, height);
            let top = row.top + layout.scale(56);
            Rect::new(row.left + width * index, top, width, height).inset(gap >> 1, 0)
        }
        _ => {
            let mut list = layout.body();
            list.top += layout.pick([0, 5, 10, 100]).min(layout.height >> 3);
            let pitch = (list.height().min(layout.width) >> 2).min(layout.scale(120));
            let list = list.centred((layout.width - 4 * gap).min(7 * pitch), 4 * pitch);
            Rect::new(
                list.left,
                list.top + index * pitch,
                list.width(),
                pitch - gap + 1,
            )
        }
    }
}

impl Entry {
    /// A name in a list, with the picture beside the list if it is selected.
    fn show_row(&self, canvas: &mut Canvas, layout: &Layout, area: &Rect, selected: bool) {
        let mut ink = Ink::TEXT;
        if selected {
            canvas.round(area, 2, Ink::ACCENT);
            ink = Ink::BACKGROUND;
            let side = Rect {
                left: area.right + 4,
                ..layout.screen()
            };

            self.show_icon(canvas, &side.centred(52, 52));
        }
        canvas.text(
            &area.inset(4, 0),
            Type(Font::PIXEL, ink, Align::Left),
            self.name,
        );
    }

    fn show_card(&self, canvas: &mut Canvas, layout: &Layout, area: Rect, selected: bool) {
        let (radius, rim) = (layout.radius() + 2, layout.pick([1, 1, 2, 3]));
        let rim = if selected { rim } else { 1 };
        let outline = if canvas.mono && selected {
            Ink::TEXT
        } else if selected {
            self.ink
        } else {
            SLOT
        };
        canvas.round(&area, radius, outline);
        canvas.round(&area.inset(rim, rim), radius - rim, Ink::BACKGROUND);

        let mut words = area;
        let (icon, align) = if area.height() > area.width() {
            words.bottom -= 2 * layout.gap();
            let margin = layout.scale(28);
            (
                words.cut_top(area.width()).inset(margin, margin),
                Align::Centre,
            )
        } else {
            words.left += layout.gap() >> 1;
            let icon = words
                .cut_left(area.height())
                .inset(layout.gap(), layout.gap());
            words.left += layout.gap();
            (icon, Align::Left)
        };
        self.show_icon(canvas, &icon);

        let font = Font::bold(layout.pick([7, 9, 11, 18]));
        if layout.class != Class::Small {
            words = words.centred(words.width(), 3 * font.height());
            let blurb = Rect {
                top: words.centre().y,
                ..words
            };
            let style = Type(layout.hint_font(), Ink::MUTED, align);
            canvas.text(&blurb, style, self.blurb);
            words.bottom = blurb.top + 1;
        }
        canvas.text(&words, Type(font, Ink::TEXT, align), self.name);
    }

    fn show_icon(&self, canvas: &mut Canvas, area: &Rect) {
        let side = area.height();
        let (rows, style, cell, width): (&[_], _, _, _) = match self.screen {
            Screen::Life => (
                &[0b010, 0b100, 0b111],
                Style::Squares,
                (side * 86 + 128) >> 8,
                3,
            ),
            Screen::Trilife => (&[0b111, 0b111], Style::Cubes, (side >> 2) * 2 + 2, 3),
            Screen::Twenty48 => return tile::show(canvas, area, 11),
            _ => {
                let half = (side - (side >> 4)) >> 1;
                for (index, exponent) in (0..).zip([2, 4, 7, 10]) {
                    let (left, top) = ((index & 1) * (side - half), (index >> 1) * (side - half));
                    let area = Rect::new(area.left + left, area.top + top, half, half);
                    canvas.round(&area, half >> 2, tile_ink(exponent));
                    let style = Type(Font::bold(half >> 1), Ink::BACKGROUND, Align::Centre);
                    canvas.text(&area, style, ["↑", "→", "←", "↓"][index as usize & 3]);
                }
                return;
            }
        };
        let grid = Grid::over(rows, width, rows.len() as u32);
        let mut picture =
            Picture::painted_by(Painter::without_hexagons(style), grid, style, cell as u32);
        let whole = picture.area();
        let placed = area.centred(whole.right, whole.bottom);
        picture.origin = Point::new(placed.left, placed.top);
        canvas.picture(&picture, &placed);
    }
}
