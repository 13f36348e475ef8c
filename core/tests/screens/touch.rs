//! What a finger can reach without any button.

use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Ink;
use pocketgrid_core::screens::{Pointer, Screen};

use crate::lcd;
use crate::session::Session;

fn stroke(session: &mut Session<Ink>, from: (i32, i32), to: (i32, i32)) {
    let (from, to) = (from.into(), to.into());
    for pointer in [
        Pointer::Press(from),
        Pointer::Drag(to),
        Pointer::Release(to),
    ] {
        session.app.point(pointer, session.now);
    }
}

fn looks_alike(one: &mut Session<Ink>, other: &mut Session<Ink>) -> bool {
    one.wait(500).draw().pixels == other.wait(500).draw().pixels
}

#[test]
fn a_tap_on_a_hint_presses_its_nearest_key() {
    for (screen, before, x, key) in [
        (Screen::Menu, "", 0, "A"),
        (Screen::Menu, "", 62, "↑"),
        (Screen::Menu, "", 70, "↓"),
        (Screen::Menu, "", 100, "↓"),
        (Screen::Menu, "", 200, ""),
        (Screen::Life, "", 85, "B"),
        (Screen::Life, "", 135, "→"),
        (Screen::Life, "", 190, "←"),
        (Screen::Life, "B", 95, "B"),
        (Screen::Twenty48, "←↓", 30, "A"),
        (Screen::Twenty48, "←↓", 125, "←"),
        (Screen::Twenty48, "←↓", 152, "→"),
    ] {
        let [mut tapped, mut pressed] = [screen; 2].map(lcd);
        stroke(tapped.keys(before), (x, 230), (x, 230));
        let alike = looks_alike(&mut tapped, pressed.keys(before).keys(key));
        assert!(alike, "{screen:?} after {before:?}, at {x}");
    }
}

#[test]
fn in_pan_and_zoom_a_drag_pans() {
    let [mut dragged, mut panned, mut still] = [Screen::Life; 3].map(lcd);
    for session in [&mut dragged, &mut panned, &mut still] {
        session.keys("B↓↓↓↓A AA");
    }
    stroke(&mut dragged, (100, 100), (130, 80));
    panned
        .app
        .point(Pointer::Pan(Point::new(30, -20)), panned.now);
    assert!(looks_alike(&mut dragged, &mut panned) && !looks_alike(&mut dragged, &mut still));
}

#[test]
fn the_menus_title_leads_to_the_boot_loader() {
    let mut session = lcd(Screen::Menu);
    session.app.offer_boot_loader();
    for at in [(120, 15), (120, 132)] {
        stroke(&mut session, at, at);
    }
    assert!(session.app.wants_boot_loader());
}
