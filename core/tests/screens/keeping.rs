//! What a board holds on to: games that were replaced, and drawings across a power cut.

use embedded_graphics::prelude::*;
use pocketgrid_core::Rng;
use pocketgrid_core::draw::Ink;
use pocketgrid_core::screens::{self, Pointer, Screen};
use pocketgrid_core::twenty48;

use crate::Session;
use crate::life::{CLEAR, squares};

const UNDO: &str = "B↓↓↓↓↓↓↓A";
const REDO: &str = "B↓↓↓↓↓↓↓↓A";

/// Saved on a 240×240 display. It is never rewritten.
const VERSION_2: &[u8] = include_bytes!("save-2.bin");

/// A board with a history, in Life.
fn board(width: u32, height: u32) -> Session<Ink> {
    let mut session = Session::new(width, height, Ink::BACKGROUND, 1);
    let storage = vec![0; screens::undo_bytes(Size::new(width, height))];
    session.app.keep_undo(storage.leak());
    session.app.open(Screen::Life);
    session
}

fn save(session: &Session<Ink>) -> Vec<u8> {
    let mut bytes = vec![0; screens::save_bytes(session.panel.size())];
    let length = session.app.save(&mut bytes).unwrap();
    bytes[..length].to_vec()
}

fn restarted(session: &Session<Ink>, width: u32, height: u32) -> Session<Ink> {
    let mut later = board(width, height);
    later.app.resume(&save(session)).unwrap();
    later
}

/// The lit pixels of the field, which tell this file's drawings apart.
fn lit(session: &mut Session<Ink>) -> usize {
    let field = &session.draw().pixels[22 * 240..220 * 240];
    field.iter().filter(|&&ink| ink == Ink::ACCENT).count()
}

/// The fields that Undo reaches, from the last that Redo does.
fn reachable(session: &Session<Ink>) -> Vec<usize> {
    let (mut session, mut found) = (restarted(session, 240, 240), Vec::new());
    let moves = |session: &mut Session<Ink>, keys| {
        session.app.revision() != session.keys(keys).app.revision()
    };
    while moves(&mut session, REDO) {}
    loop {
        found.push(lit(&mut session));
        if !moves(&mut session, UNDO) {
            return found;
        }
    }
}

/// Clears the field, and draws a row of cells. Gives its [`lit`] pixels.
fn draw(session: &mut Session<Ink>, cells: usize) -> usize {
    session.keys(CLEAR).keys("←");
    (0..cells).for_each(|_| _ = session.keys("A→"));
    lit(&mut restarted(session.keys("B"), 240, 240))
}

#[test]
fn each_drawing_can_be_reached_after_any_actions_and_power_cuts() {
    let actions = [
        CLEAR,
        "B↓A",       // Random fill.
        "B↓↓→A",     // A pattern.
        "B↑→B A",    // Reseed, and a run.
        "B↑↑↑→→→→B", // The Rule row.
        "→→",
        "B↓↓↓↓↓↓A", // Reset.
        UNDO,
        UNDO,
        REDO,
    ];
    for seed in 0..8 {
        let (mut session, mut rng, mut drawn) = (board(240, 240), Rng::new(seed), Vec::new());
        for _ in 0..40 {
            match rng.below(14) as usize {
                10 | 11 => drawn.push(draw(&mut session, 6 + drawn.len())),
                12 | 13 => session = restarted(&session, 240, 240),
                action => _ = session.keys(actions[action]).wait(3000),
            }
        }
        let found = reachable(&session);
        assert!(
            drawn.iter().all(|it| found.contains(it)),
            "seed {seed}: {found:?}"
        );
    }
}

#[test]
fn the_latest_drawing_outlasts_the_largest_soups_and_a_smaller_display() {
    let mut session = board(240, 240);
    // The smallest cells, so that the field takes all of its storage.
    session.keys("B↑↑↑↑←←←A");
    let drawn = draw(&mut session, 7);
    for _ in 0..9 {
        session.keys("B↓A →");
    }
    let small = restarted(&session, 128, 64);
    assert!(reachable(&session).contains(&drawn) && reachable(&small).contains(&drawn));
}

/// A drawing of 5 cells under a soup, and games of 2048 on each size of board.
fn played() -> Session<Ink> {
    let mut session = board(240, 240);
    draw(&mut session, 5);
    session.keys("B↓A").app.open(Screen::Twenty48);
    session.keys("←↓→↑ B↓↓↓→A ←↓→ B↓↓↓→A ←↓");
    session
}

#[test]
fn a_new_size_of_2048_keeps_the_earlier_games_also_in_version_2() {
    let drawn = draw(&mut board(240, 240), 5);
    let mut fixture = board(240, 240);
    fixture.app.resume(VERSION_2).unwrap();
    for mut session in [restarted(&played(), 240, 240), fixture] {
        assert!(reachable(&session).contains(&drawn));
        session.app.open(Screen::Twenty48);
        let games = [(); 3].map(|()| {
            let game = session.keys("B↑A").app.game();
            (game.board().size(), game.moves())
        });
        use twenty48::Size::*;
        assert_eq!(games, [(Five, 3), (Four, 4), (Six, 2)]);
    }
}

#[test]
fn autoplays_game_sets_no_best_score_on_another_display() {
    let (mut session, mut other) = (board(240, 240), board(128, 64));
    session.app.open(Screen::Twenty48);
    session.keys("B↓A").wait(9000);
    other.app.resume_2048(&save(&session)).unwrap();
    assert_eq!(
        (other.app.game(), other.app.best()),
        (session.app.game(), 0)
    );
    other.app.restore(*session.app.game(), 4);
    assert!(other.app.game().score() > 4 && other.app.best() == 4);
}

#[test]
fn a_swipe_scrolls_the_options_and_runs_no_row() {
    let mut session = board(240, 240);
    let soup = squares(&mut session);
    let top = session.keys("B").draw().pixels.clone();
    let at = Point::from;
    for (from, to, is_at_top) in [
        ((100, 150), (100, 40), false),
        ((100, 40), (100, 200), true),
        ((60, 90), (180, 92), true),
    ] {
        for pointer in [
            Pointer::Press(at(from)),
            Pointer::Drag(at(to)),
            Pointer::Release(at(to)),
        ] {
            session.app.point(pointer, 0);
        }
        // A row that the swipe did not select shows where the list is.
        let second = 240 * 60..240 * 70;
        assert_eq!(
            session.draw().pixels[second.clone()] == top[second],
            is_at_top
        );
    }
    assert_eq!(squares(session.keys("B")), soup);
}
