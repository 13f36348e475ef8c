//! With no history, a drawing is replaced only by a second press.

use embedded_graphics::prelude::Size;
use pocketgrid_core::screens::{self, Screen};

use crate::{action, oled};

/// The keys from the first row of the options to each that replaces the field.
const ROWS: [&str; 4] = ["↓", "↓↓→", "↓↓↓↓↓", "↑↑↑↑"];
const DRAW: &str = "←A→AB";

#[test]
fn without_a_history_a_row_that_replaces_a_drawing_asks_first() {
    for row in ROWS {
        let mut session = oled(Screen::Life);
        let drawing = session.keys(DRAW).draw().pixels.clone();
        // Leaving the options is a no, each time.
        for _ in 0..2 {
            let before = session.keys("B").keys(row).draw().pixels.clone();
            assert_ne!(session.keys("A").draw().pixels, before, "{row}");
            assert_eq!(session.keys("B").draw().pixels, drawing, "{row}");
        }
        session.keys("B").keys(row).keys("AA");
        assert_eq!(action(&session), "Run", "{row}");
        assert_ne!(session.draw().pixels, drawing, "{row}");
    }
}

#[test]
fn a_soup_or_a_drawing_that_undo_reaches_is_replaced_at_once() {
    for row in ROWS {
        assert_eq!(
            action(oled(Screen::Life).keys("B").keys(row).keys("A")),
            "Run"
        );
        let mut session = oled(Screen::Life);
        let history = vec![0; screens::undo_bytes(Size::new(128, 64))];
        session.app.keep_undo(history.leak());
        assert_eq!(
            action(session.keys(DRAW).keys("B").keys(row).keys("A")),
            "Run"
        );
    }
}
