//! What a board's shell may add: undo, patterns from the computer and the boot loader.

use embedded_graphics::prelude::*;
use pocketgrid_core::life::Rule;
use pocketgrid_core::pattern::parse_any_rule;
use pocketgrid_core::sandbox::Error;
use pocketgrid_core::screens::{self, Screen};

use crate::life::{CLEAR, empty, squares};
use crate::{action, art, lcd, oled};

#[test]
fn reset_undo_and_redo_bring_a_drawing_back() {
    let mut session = lcd(Screen::Life);
    let storage = vec![0; screens::undo_bytes(Size::new(240, 240))];
    session.app.keep_undo(storage.leak());
    let drawing = squares(session.keys(CLEAR).keys("← A→A→A→A B"));
    assert!(squares(session.keys("A").wait(1000)) != drawing);
    assert_eq!(squares(session.keys("B↓↓↓↓↓↓A")), drawing);
    assert_eq!(action(&session), "Run");

    assert_eq!(squares(session.keys(CLEAR)).population(), 0);
    assert_eq!(squares(session.keys("B↓↓↓↓↓↓↓A")), drawing);
    assert_eq!(squares(session.keys("B↓↓↓↓↓↓↓↓A")).population(), 0);
}

#[test]
fn cells_open_paused_in_the_middle_or_are_refused_with_the_room_there_is() {
    let (mut session, mut blinker) = (lcd(Screen::Menu), empty(3, 1));
    blinker.set_run(0, 0..3, true);
    session
        .app
        .open_cells(Rule::LIFE, None, blinker.view())
        .unwrap();
    assert_eq!(
        (session.app.screen(), action(&session)),
        (Screen::Life, "Run")
    );
    let opened = squares(&mut session);
    assert!(opened.cells().eq([(28, 24), (29, 24), (30, 24)]));

    let no_room = Err(Error::DoesNotFit {
        width: 120,
        height: 99,
    });
    assert_eq!(
        session
            .app
            .open_cells(Rule::LIFE, None, empty(500, 500).view()),
        no_room
    );
    let (_, torus) = parse_any_rule("B3/S23:T900,900").unwrap();
    assert_eq!(
        session.app.open_cells(Rule::LIFE, torus, blinker.view()),
        no_room
    );
    assert_eq!(squares(&mut session), opened);
    assert_eq!(
        session
            .app
            .open_cells(Rule::LIFE, None, empty(120, 99).view()),
        Ok(())
    );
}

#[test]
fn the_header_tells_for_a_while_that_cells_have_reached_the_edge() {
    let mut session = oled(Screen::Life);
    session.keys("B↓↓→A A");
    // "Tick" stands here, whenever nothing else does.
    let mut word = || art(session.wait(500).draw(), 8, 0, 16, 10);
    let tick = word();
    let told: Vec<bool> = (0..60).map(|_| word() != tick).collect();
    assert_eq!(told.iter().filter(|&&told| told).count(), 8, "four seconds");
    assert!(!told[0] && !told[59]);
}

#[test]
fn the_boot_loader_is_a_row_only_where_it_is_offered() {
    let mut session = lcd(Screen::Menu);
    let menu = session.draw().pixels.clone();
    assert!(session.keys("B").draw().pixels == menu);

    session.app.offer_boot_loader();
    assert!(session.draw().pixels == menu);
    assert!(session.keys("BA B↓B").draw().pixels == menu);
    assert!(!session.app.wants_boot_loader());
    assert!(session.keys("B↓A").app.wants_boot_loader());
}

#[test]
fn only_a_game_that_moves_by_itself_is_busy() {
    let mut session = lcd(Screen::Life);
    let mut busy = |keys| session.keys(keys).app.is_busy();
    assert!(!busy("→") && busy("A") && !busy("B") && !busy("A ↓↓A ←"));
    assert!(busy("B↓A") && !busy("A"));
}
