//! What every frame promises, whatever the input and the display.

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use pocketgrid_core::Rng;
use pocketgrid_core::draw::{Color, Ink};
use pocketgrid_core::grid::SizeError;
use pocketgrid_core::screens::{self, App, Hint, Platform, Pointer, Screen};

use crate::room::Host;
use crate::twenty48::game_of;
use crate::{Panel, Session, lcd};

const SCREENS: [Screen; 5] = [
    Screen::Menu,
    Screen::Life,
    Screen::Trilife,
    Screen::Twenty48,
    Screen::Room,
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize]
}

/// One thing that a player, the clock or a room might do.
fn act<C: Color>(session: &mut Session<C, impl Platform>, host: &mut Host, rng: &mut Rng) {
    let size = session.panel.size();
    let mut coordinate = |side: u32| match rng.below(30) {
        0 => pick(rng, &[i32::MIN, -1, i32::MAX]),
        _ => rng.below(side + 8) as i32 - 4,
    };
    let at = Point::new(coordinate(size.width), coordinate(size.height));
    match rng.below(40) {
        0 => session.app.open(pick(rng, &SCREENS)),
        1 => {
            let (side, least) = (pick(rng, &[4, 5, 6]), rng.below(28));
            let mut exponent = || pick(rng, &[0, 1, 1, 1]) * (least + 1 + rng.below(4)) as u8;
            let rows: Vec<Vec<u8>> = (0..side)
                .map(|_| (0..side).map(|_| exponent()).collect())
                .collect();
            session
                .app
                .restore(game_of(&rows), rng.next_u64() >> rng.below(64));
        }
        2 | 3 => host.act(rng),
        4..10 => {
            let steps = pick(rng, &[i32::MIN, -1, 1, 2, i32::MAX]);
            let pan = Point::new(at.x.saturating_sub(50), at.y.saturating_sub(50));
            let pointers = [
                Pointer::Press(at),
                Pointer::Drag(at),
                Pointer::Release(at),
                Pointer::Pan(pan),
                Pointer::Zoom(at, steps),
            ];
            session.app.point(pick(rng, &pointers), session.now);
        }
        10..16 => {
            session.wait(pick(rng, &[1, 16, 40, 100, 250]));
        }
        16..20 => {
            // Straight to a row of the options, which single presses would seldom reach.
            session.press('B');
            (0..rng.below(13)).for_each(|_| session.press('↓'));
            (0..rng.below(4)).for_each(|_| session.press(pick(rng, &['←', '→'])));
        }
        _ => session.press(pick(rng, &['↑', '↓', '←', '→', 'A', 'A', 'B'])),
    }
    host.sync(session);
}

/// Draws what has changed, and checks that against a whole redraw.
fn check_frame<C: Color>(session: &mut Session<C, impl Platform>, blank: C, place: &str) {
    assert!(
        session.draw().writes.iter().all(|&n| n <= 1),
        "a pixel was sent twice: {place}"
    );
    assert_eq!(
        session.app.draw(&mut session.panel),
        Ok(false),
        "a still screen was sent: {place}"
    );

    let mut whole = Panel::new(session.panel.size(), blank);
    session.app.invalidate();
    assert_eq!(session.app.draw(&mut whole), Ok(true));
    assert!(
        whole.writes.iter().all(|&n| n == 1),
        "a redraw missed a pixel: {place}"
    );
    assert!(
        whole.pixels == session.panel.pixels,
        "a change was not sent: {place}"
    );
}

fn play<C: Color>(width: u32, height: u32, blank: C, steps: u32) {
    for (seed, screen) in (0..).zip(&SCREENS[1..]) {
        let seed = seed + u64::from(width * height);
        let (mut session, mut rng) = (Session::new(width, height, blank, seed), Rng::new(seed));
        let mut host = Host::new();
        session.app.set_autoplay_nodes(50);
        session.app.open(*screen);
        for step in 0..steps {
            act(&mut session, &mut host, &mut rng);
            let place = format!("{width}×{height}, from {screen:?}, step {step}");
            check_frame(&mut session, blank, &place);
        }
    }
}

/// Takes at most `most` strips of a frame, as an async driver would.
fn take_strips<C: Color>(session: &mut Session<C>, most: usize) {
    session.panel.writes.fill(0);
    let mut frame = session.app.frame::<C>();
    for _ in 0..most {
        let Some(strip) = frame.next_strip() else {
            return;
        };
        assert!((1..=screens::Strip::<C>::MAX_PIXELS).contains(&strip.colors().len()));
        let Ok(()) = session.panel.fill_contiguous(&strip.area(), strip.colors());
    }
}

fn compare_strips_with_draw<C: Color>(width: u32, height: u32, blank: C) {
    let [mut drawn, mut taken] = [(); 2].map(|()| {
        let mut session = Session::new(width, height, blank, 3);
        session.app.set_autoplay_nodes(50);
        (session, Host::new(), Rng::new(width.into()))
    });
    for step in 0..200 {
        for (session, host, rng) in [&mut drawn, &mut taken] {
            act(session, host, rng);
        }
        take_strips(&mut taken.0, usize::MAX);
        let (drawn, taken) = (drawn.0.draw(), &taken.0.panel);
        assert!(drawn.pixels == taken.pixels, "other pixels at step {step}");
        assert!(drawn.writes == taken.writes, "other areas at step {step}");
    }
}

#[test]
fn strips_are_what_draw_sends() {
    compare_strips_with_draw(128, 64, BinaryColor::On);
    compare_strips_with_draw(135, 240, Rgb565::RED);
    compare_strips_with_draw(320, 240, Rgb565::RED);
}

#[test]
fn a_frame_that_is_dropped_part_way_is_sent_again() {
    let mut session = lcd(Screen::Menu);
    session.draw();
    session.app.open(Screen::Life);
    take_strips(&mut session, 2);
    take_strips(&mut session, usize::MAX);
    assert!(session.panel.writes.iter().all(|&n| n == 1));
}

#[test]
fn random_play_on_the_smallest_displays() {
    play(128, 64, BinaryColor::On, 1000);
    play(128, 64, Gray4::WHITE, 500);
}

#[test]
fn random_play_on_lcds() {
    play(160, 128, Rgb565::RED, 400);
    play(240, 240, Rgb565::RED, 400);
    play(320, 240, Rgb565::RED, 200);
}

#[test]
fn random_play_in_a_window() {
    play(960, 640, Rgb888::RED, 80);
}

/// One of the commands that a window has keys for.
#[cfg(feature = "plane")]
fn command(session: &mut crate::Window, rng: &mut Rng) {
    use pocketgrid_core::life::AnyRule;

    let app = &mut session.app;
    let at = Point::new(rng.below(600) as i32 - 40, rng.below(500) as i32 - 40);
    match rng.below(16) {
        0 => {
            let (width, height) = pick(
                rng,
                &[(128, 64), (200, 333), (520, 410), (500, 800), (3, 3)],
            );
            session.resize(width, height, rng.below(5));
        }
        1 => _ = app.undo(),
        2 => _ = app.redo(),
        3 => app.fit(),
        4 => app.zoom(pick(rng, &[i32::MIN, -9, -3, 5, i32::MAX])),
        5 => app.select_all(),
        6 => _ = app.erase_selection(),
        7 => _ = app.copy().map(|clip| app.float(clip.unwrap())),
        8 => _ = app.floating().map(|clip| clip.turn()),
        9 => app.point(Pointer::Hover(at), session.now),
        10 => app.point(Pointer::Select(at), session.now),
        11 => _ = app.edit(|sandbox| sandbox.set_edges(None)),
        12 => _ = app.edit(|sandbox| sandbox.set_rule("B2/S34H".parse::<AnyRule>().unwrap())),
        13 => _ = app.edit(|sandbox| sandbox.step_back()),
        14 => _ = app.edit(|sandbox| sandbox.reset()),
        _ => app.open(pick(rng, &[Screen::Life, Screen::Trilife])),
    }
}

#[cfg(feature = "plane")]
#[test]
fn random_play_on_the_heap() {
    for seed in 0..6 {
        let (mut session, mut rng, mut host) =
            (crate::Window::on(Screen::Life), Rng::new(seed), Host::new());
        session.app.set_autoplay_nodes(50);
        for step in 0..200 {
            command(&mut session, &mut rng);
            act(&mut session, &mut host, &mut rng);
            check_frame(
                &mut session,
                Ink::TEXT,
                &format!("seed {seed}, step {step}"),
            );
        }
    }
}

#[test]
fn random_play_on_odd_displays() {
    for (width, height) in [
        (128, 128),
        (135, 240),
        (256, 64),
        (129, 127),
        (240, 200),
        (240, 320),
        (480, 400),
        (128, 700),
    ] {
        play(width, height, Ink::TEXT, 30);
    }
    play(400, 240, BinaryColor::On, 40);
    play(2100, 64, Ink::TEXT, 20);
}

#[test]
fn a_small_change_sends_little() {
    let mut session = lcd(Screen::Life);
    session.keys("←").draw();
    let sent = session
        .keys("→")
        .draw()
        .writes
        .iter()
        .filter(|&&n| n > 0)
        .count();
    assert!(
        (1..=32 * 32).contains(&sent),
        "moving the cursor sent {sent} pixels"
    );
}

#[test]
fn still_screens_ask_for_no_wake_up() {
    for screen in SCREENS {
        assert_eq!(lcd(screen).app.update(5), None, "{screen:?}");
    }
}

#[test]
fn still_screens_do_not_depend_on_when_keys_were_pressed() {
    let keys = "A→→ B↓→A ←↑AB BA ↓A→ BA ↓A ←↓→↓A←";
    let (mut hasty, mut slow) = (lcd(Screen::Menu), lcd(Screen::Menu));
    for key in keys.chars().filter(|&key| key != ' ') {
        hasty.press(key);
        slow.wait(777).press(key);
    }
    assert!(hasty.wait(1000).draw().pixels == slow.wait(1000).draw().pixels);
    assert_eq!(hasty.app.screen(), Screen::Twenty48);
}

#[test]
fn a_display_that_failed_is_sent_everything_again() {
    struct Unplugged;
    impl OriginDimensions for Unplugged {
        fn size(&self) -> Size {
            Size::new(240, 240)
        }
    }
    impl DrawTarget for Unplugged {
        type Color = Ink;
        type Error = ();
        fn draw_iter<I: IntoIterator<Item = Pixel<Ink>>>(&mut self, _: I) -> Result<(), ()> {
            Err(())
        }
    }
    let mut session = lcd(Screen::Menu);
    session.draw();
    assert_eq!(session.keys("↓").app.draw(&mut Unplugged), Err(()));
    assert!(session.draw().writes.iter().all(|&n| n == 1));
}

#[test]
fn short_storage_is_refused_with_what_is_needed() {
    let size = Size::new(128, 64);
    let needed = screens::words(size);
    let error = App::new(&mut vec![0; needed - 1], size, 0).err();
    assert_eq!(error, Some(SizeError::Storage { needed }));
}

#[test]
fn a_display_that_is_too_small_is_refused_for_the_widgets() {
    for size in [(0, 0), (64, 32), (127, 200), (200, 63)].map(Size::from) {
        let error = App::new(&mut vec![0; screens::words(size)], size, 0).err();
        assert!(error.unwrap().to_string().contains("widgets::Ambient"));
    }
}

#[test]
fn messages_and_hints_cover_their_target_once() {
    let long = "src/main.rs:12: ünïcödé 日本語 ".repeat(40);
    let hints = [Hint {
        keys: "Enter",
        action: "Run",
    }; 30];
    for size in [
        Size::new(5, 3),
        Size::new(128, 64),
        Size::new(960, 36),
        Size::new(240, 240),
    ] {
        let mut panel = Panel::new(size, Ink::ACCENT);
        let Ok(()) = screens::draw_message(&mut panel, "Crashed", &long);
        assert!(panel.writes.iter().all(|&n| n == 1));
        assert!(
            size.height < 64 || panel.pixels.contains(&Ink::TEXT),
            "no text at {size}"
        );
        let Ok(()) = screens::draw_hints(&mut panel, &hints);
        assert!(panel.writes.iter().all(|&n| n == 2));
    }
}

#[test]
fn the_menu_hints_at_the_way_that_its_cards_run() {
    for (width, height, keys) in [(240, 240, "↑↓"), (960, 640, "←→")] {
        let session = Session::new(width, height, Ink::BACKGROUND, 1);
        assert_eq!(session.app.hints()[1].keys, keys);
    }
}
