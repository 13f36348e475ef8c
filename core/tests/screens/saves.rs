//! The app as bytes.

use embedded_graphics::prelude::*;
use pocketgrid_core::Rng;
use pocketgrid_core::draw::Ink;
use pocketgrid_core::screens::{self, ResumeError, Screen};
use pocketgrid_core::twenty48::{self, Merge};

use crate::life::{CLEAR, squares};
use crate::twenty48::game_of;
use crate::{Session, lcd};

/// Saved on a 240×240 display. It is never rewritten.
const VERSION_1: &[u8] = include_bytes!("save-1.bin");

fn save<C: pocketgrid_core::draw::Color>(session: &Session<C>) -> Vec<u8> {
    let mut bytes = vec![0; screens::save_bytes(session.panel.size())];
    let length = session.app.save(&mut bytes).unwrap();
    assert_eq!(session.app.save(&mut vec![0; length / 3]), None);
    bytes.truncate(length);
    bytes
}

/// A drawing at tick 1 and 60 ticks a second, a flat Trilife pattern, and a second game of 2048.
fn played() -> Session<Ink> {
    let mut session = lcd(Screen::Life);
    session.keys(CLEAR).keys("← A→A→A B → ↑↑ BA");
    session.keys("↓A B↓↓→→A B↑→B → BA");
    session.keys("↓A ←↓→↑←↓→↑ B↓↓↓→↓→A ← BA");
    session
}

/// Each game, and its options from either end.
fn tour(session: &mut Session<Ink>) -> Vec<Vec<Ink>> {
    let mut pictures = Vec::new();
    for screen in [Screen::Life, Screen::Trilife, Screen::Twenty48] {
        session.app.open(screen);
        pictures.push(session.draw().pixels.clone());
        pictures.push(session.keys("B↑").draw().pixels.clone());
    }
    pictures
}

#[test]
fn a_resumed_app_shows_and_saves_the_same() {
    let (mut before, mut after) = (played(), Session::new(240, 240, Ink::BACKGROUND, 99));
    let bytes = save(&before);
    assert_eq!(after.app.resume(&bytes), Ok(()));
    assert_eq!(save(&after), bytes);
    assert!(tour(&mut after) == tour(&mut before));
}

#[test]
fn version_1_opens_whole() {
    let mut session = lcd(Screen::Life);
    assert_eq!(session.app.resume(VERSION_1), Ok(()));
    assert!(
        squares(&mut session)
            .cells()
            .eq([(31, 23), (31, 24), (31, 25)])
    );
    let game = session.app.game();
    assert_eq!(
        (game.board().size(), game.merge(), game.moves()),
        (twenty48::Size::Five, Merge::Classic, 1)
    );
    assert!(tour(&mut session) == tour(&mut played()));
    let replaced = *session.keys("B AA").app.game();
    assert_eq!(
        (replaced.moves(), replaced.score()),
        (8, session.app.best())
    );
}

#[test]
fn a_save_opens_on_another_display_with_the_fields_that_fit() {
    for (width, height) in [(128, 64), (320, 240), (960, 640)] {
        let mut session = Session::new(width, height, Ink::BACKGROUND, 1);
        assert_eq!(session.app.resume(VERSION_1), Ok(()));
        let mut back = lcd(Screen::Life);
        back.app.resume(&save(&session)).unwrap();
        assert_eq!(back.app.game(), played().app.game());
        assert_eq!(squares(&mut back).population(), 3);
    }
    let (large, mut small) = (
        Session::new(960, 640, Ink::BACKGROUND, 1),
        Session::new(128, 64, Ink::BACKGROUND, 1),
    );
    assert_eq!(small.app.resume(&save(&large)), Ok(()));
    assert_eq!(small.app.game(), large.app.game());
}

#[test]
fn a_cut_or_newer_save_changes_nothing_and_a_spoilt_one_never_panics() {
    let mut session = lcd(Screen::Life);
    let fresh = save(&session);
    for length in 0..VERSION_1.len() {
        assert_eq!(
            session.app.resume(&VERSION_1[..length]),
            Err(ResumeError::Damaged)
        );
    }
    assert_eq!(session.app.resume(&[255; 999]), Err(ResumeError::Damaged));
    assert_eq!(session.app.resume(&[3, 0, 0]), Err(ResumeError::Newer));
    assert_eq!(save(&session), fresh);

    let (mut rng, mut opened) = (Rng::new(1), 0);
    for at in (0..VERSION_1.len()).chain((0..200).cycle().take(600)) {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] = rng.next_u64() as u8 >> rng.below(8);
        if session.app.resume(&bytes).is_ok() {
            opened += 1;
            session
                .app
                .open([Screen::Life, Screen::Trilife, Screen::Twenty48][opened % 3]);
            session.keys("→ B↓A").draw();
        }
    }
    assert!(opened > 100);
}

#[test]
fn the_largest_state_fits_save_bytes() {
    for (width, height) in [(128, 64), (160, 128), (240, 240), (320, 240)] {
        let mut session = Session::new(width, height, Ink::BACKGROUND, 1);
        let mut rows = [[31; 6]; 6];
        rows[0][0] = 0;
        session
            .app
            .restore(game_of(&rows).with_score(u64::MAX), u64::MAX);
        let smallest_cells = "B↓↓↓↓↓↓↓↓←←←←←←A";
        session
            .keys("A")
            .keys(smallest_cells)
            .keys("BA ↓A")
            .keys(smallest_cells);
        session.keys("BA ↓A ← B↓↓A ←↓");
        // A tick and a count of moves can each take nine bytes more than they do here.
        assert!(save(&session).len() + 4 * 9 <= screens::save_bytes(Size::new(width, height)));
    }
}

#[test]
fn autoplays_game_stays_autoplays_after_a_restart() {
    let (mut session, mut later) = (lcd(Screen::Twenty48), lcd(Screen::Twenty48));
    session.keys("B↓A").wait(5000);
    later.app.resume(&save(&session)).unwrap();
    assert!(later.keys("←↓→↑").app.game().score() > 0);
    assert_eq!(later.app.best(), 0);
}

#[test]
fn the_revision_changes_with_the_save_but_not_with_each_tick() {
    let (mut session, mut rng) = (lcd(Screen::Life), Rng::new(1));
    let running = session.keys("A").app.revision();
    assert_eq!(session.wait(2000).app.revision(), running);
    assert_ne!(session.keys("A").app.revision(), running);

    for _ in 0..3000 {
        let before = (save(&session), session.app.revision());
        session.press(['↑', '↓', '↓', '←', '→', 'A', 'B'][rng.below(7) as usize]);
        assert!(save(&session) == before.0 || session.app.revision() != before.1);
    }
}
