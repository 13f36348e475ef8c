//! The list that B opens over a game.

use embedded_graphics::prelude::*;

use super::canvas::{Align, Canvas, Type};
use super::chrome;
use super::input::{Button, Hint, Pointer, cycle, hint};
use super::layout::{Class, Layout};
use super::play::Play;
use super::setting::{Kind, Setting};
use crate::draw::label::Label;
use crate::draw::{Ink, rect::Rect};

/// Where a button leaves the player.
pub(super) enum Next {
    Options,
    Game,
    Menu,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    selected: usize,
    /// The first row in view.
    first: usize,
    /// The column and the row of pixels that a finger holds, and whether it has swiped.
    grip: Option<(i16, i16, bool)>,
}

/// Where the list is on the display.
struct Sheet {
    card: Rect,
    /// The first row in view.
    row: Rect,
    rows: usize,
}

impl Sheet {
    fn new(layout: &Layout, count: usize) -> Self {
        let (row, pad) = (layout.row(), layout.pick([2, 3, 5, 10]));
        let area = match layout.class {
            Class::Tiny => layout.screen(),
            _ => layout.body().inset(layout.gap(), layout.gap() >> 1),
        };
        let rows = count.min(((area.height() - 2 * pad) as u32 / row as u32) as usize);
        let width = area.width().min(2 * layout.pick([70, 70, 115, 170]));
        let mut card = area.centred(width, rows as i32 * row + 2 * pad);
        if layout.class == Class::Large {
            // Under the button that opens it, leaving the game in view.
            card = Rect::new(area.right - width, area.top, width, card.height());
        }
        let mut inside = card.inset(pad, pad);
        if rows < count {
            inside.right -= pad + 1;
        }
        Self {
            card,
            row: inside.cut_top(row),
            rows,
        }
    }
}

impl Options {
    /// Scrolls as little as brings the selected row into view, with no blank rows below.
    pub(super) fn scroll(&mut self, game: &dyn Play, layout: &Layout) {
        let count = game.settings().len();
        let rows = Sheet::new(layout, count).rows;
        let first = self.first.min(self.selected).min(count - rows);
        self.first = first.max((self.selected + 1).saturating_sub(rows));
    }

    /// The selected row, or the first if that has gone: a room's rows come and go.
    fn setting(self, game: &dyn Play) -> Setting {
        game.settings()
            .get(self.selected)
            .copied()
            .unwrap_or(Setting::Menu)
    }

    pub(super) fn press(&mut self, button: Button, game: &mut dyn Play, layout: &Layout) -> Next {
        let (setting, count) = (self.setting(game), game.settings().len());
        match (button, setting.describe().1) {
            (Button::B, _) => return Next::Game,
            (Button::A, _) if setting == Setting::Menu => return Next::Menu,
            (Button::A, Kind::Value) => game.adjust(setting, 1),
            (Button::A, _) => {
                if game.choose(setting) {
                    return Next::Game;
                }
            }
            (Button::Left | Button::Right, _) => game.adjust(setting, button.step().x),
            (Button::Up | Button::Down, _) => {
                self.selected = cycle(self.selected, button.step().y, count);
                self.scroll(game, layout);
            }
        }
        Next::Options
    }

    /// A drag scrolls the list, and a tap gives the button that it stands for.
    pub(super) fn point(
        &mut self,
        pointer: Pointer,
        game: &dyn Play,
        layout: &Layout,
    ) -> Option<Button> {
        match (pointer, self.grip.take()) {
            (Pointer::Press(at), _) => self.grip = Some((at.x as i16, at.y as i16, false)),
            (Pointer::Drag(to), Some((x, from, has_swiped))) => {
                let (count, height) = (game.settings().len(), layout.row());
                let (rows, by) = (Sheet::new(layout, count).rows, to.y - i32::from(from));
                let first = self.first.saturating_add_signed((-by / height) as isize);
                self.first = first.min(count - rows);
                self.selected = self.selected.clamp(self.first, self.first + rows - 1);
                let held = from + (by / height * height) as i16;
                let reach = by.abs().max((to.x - i32::from(x)).abs());
                self.grip = Some((x, held, has_swiped || reach > height / 2));
            }
            (Pointer::Release(at), Some((.., false))) => return self.click(at, game, layout),
            _ => {}
        }
        None
    }

    /// Selects the row at a point, and gives the button that a click there stands for.
    fn click(&mut self, at: Point, game: &dyn Play, layout: &Layout) -> Option<Button> {
        let Sheet {
            card,
            mut row,
            rows,
        } = Sheet::new(layout, game.settings().len());
        for index in self.first..self.first + rows {
            if row.contains(at) {
                self.selected = index;
                let mut value = Label::default();
                game.value(self.setting(game), &mut value);
                let [less, _, more] = stepper(&row, layout, &value);
                return Some(match self.setting(game).describe().1 {
                    Kind::Action => Button::A,
                    _ if at.x >= more.left => Button::Right,
                    _ if less.inset(-layout.gap(), 0).contains(at) => Button::Left,
                    _ => Button::A,
                });
            }
            row = Rect::new(row.left, row.bottom, row.width(), row.height());
        }
        (!card.contains(at)).then_some(Button::B)
    }

    pub(super) fn hints(self, game: &dyn Play) -> &'static [Hint] {
        const BACK: Hint = hint("B", "Back");
        const ROWS: Hint = hint("↑↓", "Choose");
        const CHANGE: Hint = hint("←→", "Change");
        match self.setting(game).describe().1 {
            Kind::Action => const { &[hint("A", "Select"), BACK, ROWS] },
            Kind::Value => &[CHANGE, BACK, ROWS],
            Kind::Choice => const { &[hint("A", "Apply"), BACK, CHANGE, ROWS] },
        }
    }

    pub(super) fn show(self, canvas: &mut Canvas, game: &dyn Play, layout: &Layout) {
        let (settings, font) = (game.settings(), layout.font());
        let Sheet {
            card,
            mut row,
            rows,
        } = Sheet::new(layout, settings.len());
        chrome::card(canvas, layout, &card);
        if rows < settings.len() {
            let length = rows as u32 * row.height() as u32;
            let at =
                |index: usize| row.top + (length * index as u32 / settings.len() as u32) as i32;
            let (left, width) = ((row.right + card.right - 2) >> 1, layout.pick([1, 1, 3, 4]));
            let thumb = Rect {
                top: at(self.first),
                bottom: at(self.first + rows),
                left,
                right: left + width,
            };
            canvas.round(&thumb, 2, Ink::MUTED);
        }
        for &setting in settings.iter().skip(self.first).take(rows) {
            if canvas.touches(&row.inset(0, -1)) {
                let selected = setting == self.setting(game);
                let [name_ink, value_ink] = if selected {
                    canvas.round(&row, layout.radius(), Ink::ACCENT);
                    [Ink::BACKGROUND; 2]
                } else {
                    [Ink::TEXT, Ink::MUTED]
                };
                let (name, kind) = setting.describe();
                let mut value = Label::default();
                game.value(setting, &mut value);
                let [less, middle, more] = stepper(&row, layout, &value);
                let words = Rect {
                    right: less.left,
                    ..row.inset(layout.gap() + 1, 0)
                };
                canvas.text(&words, Type(font, name_ink, Align::Left), name);
                let style = Type(font, value_ink, Align::Centre);
                canvas.text(&middle, style, &value);
                if kind != Kind::Action && (selected || layout.class == Class::Large) {
                    canvas.text(&less, style, "‹");
                    canvas.text(&more, style, "›");
                }
            }
            row = Rect::new(row.left, row.bottom, row.width(), row.height());
        }
    }
}

/// The end of a row: an arrow, the value and another arrow.
fn stepper(row: &Rect, layout: &Layout, value: &str) -> [Rect; 3] {
    let arrow = layout.pick([7, 7, 14, 28]);
    // A long rule is cut short, so that the row keeps its name.
    let most = row.width() - 2 * arrow - 3 * layout.font().height() - layout.gap() - 2;
    let width = layout.font().width(value).min(most);
    let mut rest = Rect {
        left: row.right - width - 2 * arrow,
        ..*row
    };
    [rest.cut_left(arrow), rest.cut_left(width), rest]
}
