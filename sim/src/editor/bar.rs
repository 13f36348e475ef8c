//! The bar along the foot of the window: what the keys do just now, or a message.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use pocketgrid_core::draw::Ink;
use pocketgrid_core::screens::Hint;
use pocketgrid_core::screens::desktop::surface::{LINE, WARNING};

use super::panel::{Panel, Type};
use super::stage::{BAR_HEIGHT, Stage};

const MARGIN: i32 = 12;
const LEADING: i32 = 22;
const MAX_LINES: usize = 5;
const ALL_KEYS: Hint = Hint {
    keys: "F1",
    action: "All keys",
};
/// The room for that hint.
const ALL_KEYS_WIDTH: i32 = 112;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Message {
    pub text: String,
    /// Whether something went wrong. Such a message stays until the user does something else.
    pub is_problem: bool,
}

/// The app's hints, in the keyboard's terms.
pub(super) fn hints(stage: &Stage, hints: &[Hint]) -> Panel {
    let (mut panel, (width, _)) = (Panel::new(stage.density), stage.points());
    let on_keyboard = hints.iter().map(|&Hint { keys, action }| {
        let keys = match keys {
            "A" => "Enter",
            "B" => "Esc",
            arrows => arrows,
        };
        Hint { keys, action }
    });
    let (right, height) = (width - ALL_KEYS_WIDTH, BAR_HEIGHT as i32);
    let place = [MARGIN, 0, right - 2 * MARGIN, height];
    panel.hints(place, on_keyboard.collect::<Vec<_>>());
    panel.hints([right, 0, ALL_KEYS_WIDTH, height], [ALL_KEYS]);
    finish(panel, stage, height)
}

/// What is going on, which Escape stops.
pub(super) fn waiting(stage: &Stage, text: &str) -> Panel {
    let (text, is_problem) = (format!("{text} Esc stops"), false);
    message(stage, &Message { text, is_problem })
}

/// A long message makes the bar taller, over the display.
pub(super) fn message(stage: &Stage, message: &Message) -> Panel {
    let (mut panel, width) = (Panel::new(stage.density), stage.points().0 - 2 * MARGIN);
    let ink = if message.is_problem {
        WARNING
    } else {
        Ink::TEXT
    };
    let padding = (BAR_HEIGHT as i32 - LEADING) / 2;
    let mut top = padding;
    for line in panel.wrap(Type::SMALL, &message.text, width, MAX_LINES) {
        panel.text([MARGIN, top, width, LEADING], Type::SMALL, ink, line);
        top += LEADING;
    }
    finish(panel, stage, top + padding)
}

fn finish(mut panel: Panel, stage: &Stage, height: i32) -> Panel {
    // A point more covers what is left of a window that is not a whole number of them.
    let width = stage.points().0 + 1;
    panel.back([0, 1, width, height], 0, Ink::PANEL);
    panel.back([0, 0, width, 1], 0, LINE);
    let size = Size::new(stage.window.width, height as u32 * stage.density);
    panel.area = Rectangle::new(Point::zero() + stage.window - size, size);
    panel
}
