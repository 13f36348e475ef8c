//! The app on the heap, as a window uses it.

use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Ink;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::plane::Area;
use pocketgrid_core::screens::{Pointer, Screen};
use pocketgrid_core::world::{Format, Options, World};

use crate::{Window, action};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

fn window(width: u32, height: u32, density: u32, file: &str) -> Window {
    let mut session = Window::on(Screen::Menu);
    session.resize(width, height, density);
    let opened = World::open(file.as_bytes(), &Options::default()).unwrap();
    let lattice = opened.world.rule().lattice();
    session.app.replace(lattice, |it| it.load(opened.world));
    session.app.open(match lattice {
        Lattice::Square => Screen::Life,
        Lattice::Triangle => Screen::Trilife,
    });
    session
}

fn saved(session: &Window) -> String {
    let sandbox = session.app.sandbox(session.app.lattice().unwrap());
    sandbox
        .to_world()
        .save(Format::Macrocell)
        .unwrap()
        .to_string()
}

fn is_lit(ink: Ink) -> bool {
    ink.rgb().r() >= 80 || ink.rgb().g() >= 128
}

/// The lit pixels under a header of 48 points.
fn lit(session: &mut Window, density: i32) -> Vec<Point> {
    let panel = session.draw();
    let pixels = panel.bounding_box().points().zip(&panel.pixels);
    pixels
        .filter(|(at, ink)| at.y >= 48 * density && is_lit(**ink))
        .map(|(at, _)| at)
        .collect()
}

fn point(session: &mut Window, pointers: &[Pointer]) {
    pointers
        .iter()
        .for_each(|&pointer| session.app.point(pointer, session.now));
}

fn click(session: &mut Window, at: Point) {
    point(session, &[Pointer::Press(at), Pointer::Release(at)]);
}

#[test]
fn a_click_lights_the_cell_under_it_anywhere_on_the_plane_at_any_density() {
    for (rule, keys) in [
        ("B3/S23", ""),
        ("B2/S34H", ""),
        ("B3/S23L", ""),
        ("B3/S23L", "B↑→B"),
    ] {
        for density in [1, 2] {
            let file =
                format!("#CXRLE Pos=-4000000000001,77777777777\nx = 1, y = 1, rule = {rule}\no!");
            let mut session = window(480 * density, 400 * density, density, &file);
            session.keys(keys).app.select_all();
            session.app.erase_selection();
            session.app.zoom(2);
            for step in 0..12 {
                point(&mut session, &[Pointer::Pan(Point::new(-777, 313 * step))]);
                let at = Point::new(5 + step * 41, 390 - step * 29) * density as i32;
                click(&mut session, at);
                let cell = lit(&mut session, density as i32);
                let near = |pixel: &Point, reach| {
                    (*pixel - at).abs().x.max((*pixel - at).abs().y) <= reach * density as i32
                };
                assert!(cell.iter().any(|pixel| near(pixel, 3)), "{rule} at {at}");
                assert!(cell.iter().all(|pixel| near(pixel, 32)), "{rule} at {at}");
                assert!(session.app.undo());
            }
        }
    }
}

#[test]
fn the_plane_pans_to_the_pixel() {
    for file in [
        GLIDER,
        "x = 4, y = 2, rule = B3/S23L\nb3o$b3o!",
        "x = 3, y = 3, rule = B2/S34H\nbo$2bo$3o!",
    ] {
        let mut session = window(480, 400, 1, file);
        let before = lit(&mut session, 1);
        let pans = [(8000, -8000), (-1, 3), (-7900, 7950)];
        point(
            &mut session,
            &pans.map(|(x, y)| Pointer::Pan(Point::new(x, y))),
        );
        let moved: Vec<Point> = before.iter().map(|&at| at + Point::new(99, -47)).collect();
        assert!(
            !before.is_empty() && lit(&mut session, 1) == moved,
            "{file}"
        );
    }
}

#[test]
fn a_vast_pattern_fits_and_zooms_out_to_a_point_and_back() {
    let mut session = window(480, 400, 1, GLIDER);
    session.keys("B↓↓AA").app.edit(|gun| gun.go_to(1 << 50));
    session.wait(1).app.fit();
    let stream = lit(&mut session, 1);
    let span = stream[stream.len() - 1] - stream[0];
    assert!(
        span.x > 150 && (span.x - span.y).abs() <= 2,
        "a diagonal of {span}"
    );

    let before = saved(&session);
    session.app.zoom(-1000);
    click(&mut session, Point::new(100, 100));
    assert!((1..=4).contains(&lit(&mut session, 1).len()));
    assert_eq!(saved(&session), before, "a click from afar does not draw");
    session.app.edit(|sandbox| sandbox.reset());
    session.app.fit();
    assert!(lit(&mut session, 1).len() > 36 * 30);
}

#[test]
fn a_resize_changes_no_world() {
    for screen in [Screen::Life, Screen::Trilife] {
        let mut session = Window::on(screen);
        let before = saved(session.keys("→"));
        for (width, height, density) in [(1000, 700, 1), (1, 1, 3), (900, 500, 2), (5120, 90, 2)] {
            session.resize(width, height, density).draw();
            assert_eq!(saved(&session), before);
        }
        assert!(session.app.undo() && !session.app.undo());
    }
}

#[test]
fn a_dense_display_shows_the_same_field_with_twice_the_pixels() {
    let soup = |density| {
        let mut session = window(640 * density, 480 * density, density, GLIDER);
        saved(session.keys("B↓A"))
    };
    assert_eq!(soup(2), soup(1));
}

#[test]
fn a_selection_is_copied_and_its_clip_lands_under_the_pointer() {
    let mut session = window(480, 400, 1, GLIDER);
    let glider = lit(&mut session, 1);
    let (from, to) = (Point::new(200, 180), Point::new(280, 260));
    point(
        &mut session,
        &[
            Pointer::Select(from),
            Pointer::Drag(to),
            Pointer::Release(to),
        ],
    );
    assert_eq!(
        session
            .app
            .selection()
            .map(|area| (area.width(), area.height())),
        Some((11, 11))
    );
    let clip = session.app.copy().unwrap().unwrap();
    assert!(session.app.erase_selection() && lit(&mut session, 1).is_empty());

    session.app.float(clip).unwrap();
    let at = Point::new(240 - 80, 224 + 40);
    point(&mut session, &[Pointer::Hover(at)]);
    let preview = lit(&mut session, 1);
    assert_eq!(
        (
            action(&session),
            session.app.sandbox(Lattice::Square).bounds()
        ),
        ("Place", None)
    );
    click(&mut session, at);
    let placed = lit(&mut session, 1);
    assert!(
        glider
            .iter()
            .map(|&at| at + Point::new(-80, 40))
            .eq(placed.iter().copied())
    );
    assert!(preview.len() > placed.len() && action(&session) == "Run");

    let clip = session.app.copy().unwrap().unwrap();
    session.app.float(clip).unwrap();
    session.keys("→→ B");
    assert_eq!(
        (lit(&mut session, 1), session.app.floating().is_none()),
        (placed, true)
    );
    assert_eq!(
        session
            .app
            .sandbox(Lattice::Square)
            .copy(Area::ALL)
            .unwrap()
            .width(),
        3
    );
}

#[test]
fn a_wide_rule_survives_the_rule_row() {
    let mut session = window(960, 640, 1, "x = 3, y = 1, rule = B3/S2-i34q\n3o!");
    let before = saved(&session);
    assert_ne!(saved(session.keys("B↑↑↑→")), before);
    assert_eq!(saved(session.keys("←")), before);
}
