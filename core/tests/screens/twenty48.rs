//! 2048 alone.

use embedded_graphics::prelude::*;
use pocketgrid_core::Direction;
use pocketgrid_core::screens::{Pointer, Screen};
use pocketgrid_core::twenty48::{Board, Game, Merge, Size};

use crate::{action, art, lcd, oled};

pub(crate) fn game_of(exponents: &[impl AsRef<[u8]>]) -> Game {
    Game::from_board(Board::from_exponents(exponents).unwrap(), Merge::Cascade, 1)
}

#[test]
fn keys_play_the_engines_game_and_best_outlives_it() {
    let mut session = lcd(Screen::Twenty48);
    let mut game = *session.app.game();
    for (key, direction) in "↑↓←→".chars().zip(Direction::ALL).cycle().take(40) {
        // Without waiting: no key is lost to an animation.
        session.press(key);
        game.play(direction);
    }
    assert_eq!(*session.app.game(), game);
    let best = game.score();
    assert!(best > 0 && game.undo());
    assert_eq!(*session.keys("A").app.game(), game);
    session.keys("B↓↓A");
    assert_eq!((session.app.game().moves(), session.app.best()), (0, best));
}

#[test]
fn a_slide_moves_through_frames_and_ends_on_the_plain_board() {
    let mut session = lcd(Screen::Twenty48);
    session
        .app
        .restore(game_of(&[[1, 0, 0, 1], [0, 0, 0, 5], [0; 4], [0; 4]]), 0);
    let mut frames = vec![session.draw().pixels.clone()];
    session.press('←');
    while session.app.is_animating() {
        frames.push(session.wait(16).draw().pixels.clone());
    }
    frames.dedup();
    assert!(
        frames.len() >= 10 && session.now <= 250,
        "{} frames",
        frames.len()
    );
    assert_eq!(session.app.update(session.now), None);

    let mut plain = lcd(Screen::Twenty48);
    plain.app.restore(*session.app.game(), session.app.best());
    assert!(frames.last() == Some(&plain.draw().pixels));
}

#[test]
fn size_and_merge_wait_for_a() {
    let mut session = lcd(Screen::Twenty48);
    let game = *session.keys("←↓").app.game();
    assert_eq!(*session.keys("B↓↓↓→↓→B").app.game(), game);
    let game = session.keys("B↓↓↓←↓→A").app.game();
    assert_eq!(
        (game.board().size(), game.merge()),
        (Size::Six, Merge::Classic)
    );
}

#[test]
fn autoplay_plays_in_slices_until_a_key_stops_it() {
    let mut session = lcd(Screen::Twenty48);
    session.keys("B↓A");
    assert_eq!(session.app.update(0), Some(0));
    let moves = session.wait(3000).app.game().moves();
    assert!((10..20).contains(&moves), "{moves} moves");
    // A screenshot waits for this.
    assert!((0..20).any(|_| {
        session.now += 16;
        session.app.update(session.now);
        !session.app.is_animating()
    }));
    let moves = session.app.game().moves();
    assert_eq!(session.keys("A").wait(3000).app.game().moves(), moves);
    assert_eq!(session.app.update(session.now), None);
}

#[test]
fn a_win_is_announced_once_and_play_goes_on() {
    let mut session = lcd(Screen::Twenty48);
    session
        .app
        .restore(game_of(&[[10, 10, 0, 0], [0; 4], [0; 4], [0; 4]]), 0);
    let announced = session.keys("←").draw().pixels.clone();
    assert_eq!(action(&session), "Continue");
    assert!(session.keys("A").draw().pixels != announced);
    assert_eq!(session.app.game().board().largest(), 2048);
    assert_eq!(action(session.keys("↓→")), "Undo");
}

#[test]
fn a_win_amid_quick_moves_is_announced_at_the_first_pause() {
    let mut session = lcd(Screen::Twenty48);
    session
        .app
        .restore(game_of(&[[10, 10, 0, 0], [0; 4], [0; 4], [0; 4]]), 0);
    for key in "←↓→".chars() {
        session.press(key);
        session.wait(100);
    }
    assert_eq!(action(session.wait(500)), "Continue");
    assert_eq!(action(session.keys("↑")), "Undo");
}

#[test]
fn a_lost_game_offers_another_and_autoplay_rests() {
    let mut session = lcd(Screen::Twenty48);
    session.app.restore(
        game_of(&[[0, 5, 6, 7], [8, 7, 8, 9], [4, 5, 6, 7], [8, 7, 8, 9]]),
        0,
    );
    session.keys("B↓A").wait(2000);
    assert!(session.app.game().over());
    assert_eq!(
        (action(&session), session.app.update(2000)),
        ("New game", None)
    );
    assert_eq!(session.keys("A").app.game().moves(), 0);
}

#[test]
fn undo_brings_back_a_game_that_a_new_one_replaced() {
    // A on a lost game, New game, New game twice, and another size.
    for (lost, keys) in [
        (true, "A"),
        (false, "B↓↓A"),
        (false, "B↓↓A B↓↓A"),
        (false, "B↓↓↓→A"),
    ] {
        let mut session = lcd(Screen::Twenty48);
        while session.keys("←↓→↑").app.game().over() != lost {}
        let old = *session.app.game();
        assert_eq!(session.keys(keys).app.game().moves(), 0);
        assert_eq!(action(&session), "Undo");
        assert_eq!(*session.keys("A").app.game(), old, "{keys}");
        assert_eq!(session.keys("B↑A").app.game().moves(), old.moves() - 1);
    }
}

#[test]
fn a_game_that_autoplay_has_moved_in_never_sets_the_best_score() {
    let mut session = lcd(Screen::Twenty48);
    let best = session.keys("←↓→↑←↓→↑").app.best();
    assert!(best > 0);
    session.keys("B↓A").wait(10_000).keys("←↓→↑");
    assert!(session.app.game().score() > best);
    // Nor once it has been replaced and brought back.
    assert_eq!(session.keys("B↓↓A A ←↓→↑").app.best(), best);

    session.keys("B↓↓A").keys(&"←↓→↑".repeat(10));
    assert!(session.app.best() > best);
    assert_eq!(session.app.best(), session.app.game().score());
}

#[test]
fn a_swipe_slides_once_and_a_tap_does_nothing() {
    let mut session = lcd(Screen::Twenty48);
    session
        .app
        .restore(game_of(&[[1, 0, 0, 0], [0; 4], [0; 4], [0; 4]]), 0);
    let at = |x| Point::new(x, 120);
    let swipe = [
        Pointer::Press(at(60)),
        Pointer::Drag(at(100)),
        Pointer::Drag(at(160)),
        Pointer::Release(at(160)),
    ];
    for pointer in swipe
        .into_iter()
        .chain([Pointer::Press(at(99)), Pointer::Release(at(100))])
    {
        session.app.point(pointer, 0);
    }
    let game = session.app.game();
    assert_eq!((game.moves(), game.board().tile(3, 0)), (1, 2));
}

#[test]
fn clicks_reach_a_game_and_its_options() {
    let mut session = lcd(Screen::Menu);
    // 2048's card, the score, Size's right arrow, and Size itself.
    for (x, y) in [(120, 150), (60, 15), (225, 132), (30, 132)] {
        session.app.point(Pointer::Press(Point::new(x, y)), 0);
        session.app.point(Pointer::Release(Point::new(x, y)), 0);
    }
    assert_eq!(session.app.game().board().size(), Size::Five);
}

#[test]
fn large_tiles_are_legible_on_the_smallest_display() {
    let mut session = oled(Screen::Twenty48);
    session
        .app
        .restore(game_of(&[[11, 17, 0, 0], [0; 4], [0; 4], [0; 4]]), 0);
    let tiles = [
        "######################.######################.",
        "##..###..####..##..###.###.###..###..##.#####.",
        "#.##.#.##.##.#.#.##.##.##..##.##.#.##.#.#####.",
        "####.#.##.#.##.#.##.##.###.#####.#.##.#.##.##.",
        "###.##.##.#.##.##..###.###.####.###..##.#.###.",
        "##.###.##.#....#.##.##.###.###.###.##.#..####.",
        "#.####.##.####.#.##.##.###.##.####.##.#.#.###.",
        "#....##..#####.##..###.##...#....##..##.##.##.",
        "######################.######################.",
    ];
    assert_eq!(art(session.draw(), 0, 3, 46, 9), tiles);
}
