//! Life and Trilife, judged by what the display shows.

use embedded_graphics::prelude::*;
use pocketgrid_core::draw::{Ink, Picture, Style};
use pocketgrid_core::grid::{self, Grid, View, Word};
use pocketgrid_core::life::{self, Edges, Lattice, Life, Rule};
use pocketgrid_core::pattern::builtins;
use pocketgrid_core::screens::{Pointer, Screen};

use crate::{Panel, Session, action, art, lcd, oled};

pub(crate) const CLEAR: &str = "B↓↓↓↓↓A";
/// The rows of the LCD between the header and the footer.
const FIELD: std::ops::Range<usize> = 22 * 240..220 * 240;

pub(crate) fn field(session: &mut Session<Ink>) -> Vec<Ink> {
    session.draw().pixels[FIELD].to_vec()
}

/// The live squares on the LCD, at the first zoom of 4 pixels.
pub(crate) fn squares(session: &mut Session<Ink>) -> Grid<Vec<Word>> {
    let (pixels, mut grid) = (field(session), empty(60, 49));
    for (x, y) in (0..49).flat_map(|y| (0..60).map(move |x| (x, y))) {
        grid.set(
            x,
            y,
            pixels[((4 * y + 2) * 240 + 4 * x + 1) as usize] == Ink::ACCENT,
        );
    }
    grid
}

pub(crate) fn empty(width: u32, height: u32) -> Grid<Vec<Word>> {
    Grid::new(vec![0; grid::words(width, height)], width, height).unwrap()
}

fn evolved(grid: View, ticks: u64) -> Life<Vec<Word>> {
    let mut life = Life::new(
        vec![0; life::words(60, 49)],
        60,
        49,
        Rule::LIFE,
        Edges::Torus,
    )
    .unwrap();
    life.edit(|field| field.paste(grid, 0, 0));
    life.advance(ticks);
    life
}

/// Loads a torus with these cells alive.
fn load(session: &mut Session<Ink>, size: Size, cells: &[(u32, u32)], rule: Rule) {
    let storage = vec![0; life::words(size.width, size.height)].leak();
    let mut life = Life::new(storage, size.width, size.height, rule, Edges::Torus).unwrap();
    life.edit(|grid| cells.iter().for_each(|&(x, y)| grid.set(x, y, true)));
    session.app.load(life);
}

fn is_bright(ink: &Ink) -> bool {
    ink.rgb().r().max(ink.rgb().g()) > 128
}

#[test]
fn it_steps_runs_at_its_speed_and_pauses() {
    let mut session = lcd(Screen::Life);
    assert_eq!(session.app.field_size(Lattice::Square), Size::new(60, 49));
    let soup = squares(&mut session);
    assert!((800..960).contains(&soup.population()), "30% of the field");

    assert_eq!(squares(session.keys("→")), evolved(soup.view(), 1).grid());
    assert_eq!(
        squares(session.keys("A").wait(2000)),
        evolved(soup.view(), 31).grid()
    );
    assert_eq!(
        squares(session.keys("↑↑↑↑↑").wait(500)),
        evolved(soup.view(), 151).grid()
    );
    assert_eq!(
        squares(session.keys("A").wait(2000)),
        evolved(soup.view(), 151).grid()
    );
    assert_eq!(session.app.update(session.now), None);
}

#[test]
fn a_stall_is_not_made_up_for() {
    let mut session = lcd(Screen::Life);
    let soup = squares(session.keys("A"));
    session.app.update(u64::MAX);
    assert_eq!(squares(&mut session), evolved(soup.view(), 1).grid());
}

#[test]
fn each_game_keeps_its_field_while_another_is_played() {
    let mut session = lcd(Screen::Life);
    let before = field(session.keys("→→"));
    session.keys("BA ↓A A").wait(1000).keys("BA ↑A");
    assert!(field(&mut session) == before);
}

#[test]
fn the_cursor_draws_and_erases() {
    let mut session = lcd(Screen::Life);
    session.keys(CLEAR).keys("← A→A→A→A A B");
    assert!(
        squares(&mut session)
            .cells()
            .eq([(30, 24), (31, 24), (32, 24)])
    );
    assert!(
        squares(session.keys("→"))
            .cells()
            .eq([(31, 23), (31, 24), (31, 25)])
    );
}

#[test]
fn a_drag_draws_an_unbroken_line_and_one_from_a_live_cell_erases() {
    let mut session = lcd(Screen::Life);
    session.keys(CLEAR);
    let mut drag = |from, to| {
        let [from, to] = [from, to].map(|x| Point::new(x, 65));
        for pointer in [
            Pointer::Press(from),
            Pointer::Drag(to),
            Pointer::Release(to),
            Pointer::Drag(to * 2),
        ] {
            session.app.point(pointer, 0);
        }
        squares(&mut session)
    };
    assert!(drag(9, 201).cells().eq((2..=50).map(|x| (x, 10))));
    assert!(drag(41, 300).cells().eq((2..10).map(|x| (x, 10))));
}

#[test]
fn a_click_lights_the_triangle_under_it() {
    for view in ["", "B↑→B"] {
        let mut session = lcd(Screen::Trilife);
        session.keys(view).keys(CLEAR);
        session.app.point(Pointer::Zoom(Point::new(100, 100), 3), 0);
        let mut missed = 0;
        for at in (0..200).map(|i| Point::new(80 + i * 7 % 61, 90 + i * 11 % 53)) {
            session.app.point(Pointer::Press(at), 0);
            let ink = session.draw().pixels[(at.y * 240 + at.x) as usize];
            // A pixel on an edge is as little as half lit.
            missed += u32::from(ink.rgb().r() < 80);
            session.app.point(Pointer::Press(at), 0);
        }
        assert_eq!(missed, 0);
        assert!(!field(&mut session).iter().any(is_bright));
    }
}

#[test]
fn zooming_and_panning_come_back_to_the_whole_field() {
    let mut session = lcd(Screen::Life);
    let whole = field(&mut session);
    let zoomed = field(session.keys("B↓↓↓↓A AA"));
    let panned = field(session.keys("→"));
    assert!(zoomed != whole);
    assert!(
        panned[..216] == zoomed[24..240] && panned != zoomed,
        "an eighth of the view's height"
    );
    session
        .app
        .point(Pointer::Zoom(Point::new(10, 200), -20), 0);
    assert!(field(&mut session) == whole);
}

#[test]
fn a_settled_soup_is_reseeded_only_if_the_option_is_on() {
    // So thin a soup is dead or still within a few ticks.
    let thin = "B↓←←←←←A";
    let changes = |keys: &str| {
        let mut session = lcd(Screen::Life);
        session.keys(thin).keys(keys).keys("A").wait(20_000);
        let before = squares(&mut session);
        // An even number of ticks, for the blinkers.
        squares(session.wait(4000)) != before
    };
    assert!(changes(""));
    assert!(!changes("B↑→B"));
}

#[test]
fn a_drawing_is_never_reseeded() {
    let mut session = lcd(Screen::Life);
    session.keys(CLEAR).keys("← A→A↓A←A B A").wait(20_000);
    assert_eq!(squares(&mut session).population(), 4);
}

#[test]
fn every_built_in_pattern_fits_the_smallest_display() {
    for (screen, lattice) in [
        (Screen::Life, Lattice::Square),
        (Screen::Trilife, Lattice::Triangle),
    ] {
        let mut session = oled(screen);
        for pattern in builtins(lattice)
            .iter()
            .cycle()
            .skip(1)
            .take(builtins(lattice).len())
        {
            let below_header = &session.keys("B↓↓→A").draw().pixels[10 * 128..];
            assert!(
                below_header.iter().any(|pixel| pixel.is_on()),
                "{}",
                pattern.name()
            );
        }
    }
}

#[test]
fn a_loaded_field_runs() {
    let (mut session, blinker) = (lcd(Screen::Menu), [(28, 24), (29, 24), (30, 24)]);
    load(&mut session, Size::new(60, 49), &blinker, Rule::LIFE);
    assert_eq!(
        (session.app.screen(), action(&session)),
        (Screen::Life, "Pause")
    );
    assert!(
        squares(session.wait(67))
            .cells()
            .eq([(29, 23), (29, 24), (29, 25)])
    );
}

#[test]
fn loaded_triangles_keep_the_way_they_point() {
    let mut pattern = empty(1, 1);
    pattern.set(0, 0, true);
    let mut alone = Panel::new(Size::new(12, 10), Ink::BACKGROUND);
    let Ok(()) = Picture::new(pattern.view(), Style::Triangles, 12).draw(&mut alone);
    let up = alone.pixels[7 * 12 + 6];
    for (width, height) in [(10, 10), (12, 10), (10, 12), (12, 12)] {
        let mut session = lcd(Screen::Menu);
        load(
            &mut session,
            Size::new(width, height),
            &[(4, 4)],
            Rule::TRILIFE,
        );
        assert!(
            field(session.keys("B↑→B")).contains(&up),
            "{width}×{height}"
        );
    }
}

#[test]
fn one_cell_of_a_huge_field_still_shows() {
    let mut session = lcd(Screen::Menu);
    load(
        &mut session,
        Size::new(3000, 2000),
        &[(2999, 1999)],
        Rule::LIFE,
    );
    assert_eq!(
        field(&mut session)
            .iter()
            .filter(|&&ink| ink == Ink::ACCENT)
            .count(),
        1
    );
    assert!(!field(session.keys("→")).contains(&Ink::ACCENT));
}

#[test]
fn a_wide_field_stays_whole_when_the_view_turns_it() {
    let mut session = Session::new(480, 200, Ink::BACKGROUND, 1);
    let size = session.app.field_size(Lattice::Triangle);
    for corner in [(0, 0), (size.width - 1, size.height - 1)] {
        load(&mut session, size, &[corner], Rule::TRILIFE);
        let cubes = session.draw().pixels.clone();
        let flat = &session.keys("B↑→B").draw().pixels[22 * 480..180 * 480];
        assert!(flat.iter().any(is_bright), "{corner:?}");
        assert!(session.keys("B↑→B").draw().pixels == cubes);
    }
}

#[test]
fn a_rule_that_is_no_preset_keeps_its_place_among_them() {
    let shown = |rule: &str, keys: &str| {
        let mut session = lcd(Screen::Menu);
        load(
            &mut session,
            Size::new(60, 49),
            &[(9, 9), (10, 9)],
            rule.parse().unwrap(),
        );
        let options = session.keys("B↑↑↑").keys(keys).draw().pixels.clone();
        (options, squares(session.keys("B→→")))
    };
    let own = shown("B357/S1358", "");
    assert_eq!(own.1.population(), 2, "a domino survives on one neighbour");
    for keys in ["→←", "←→", "→→→→→→→→→→→"] {
        assert!(shown("B357/S1358", keys) == own, "{keys}");
    }
    assert_eq!(shown("B357/S1358", "→").1.population(), 0);
    assert!(shown("B357/S1357", "").0 != own.0, "its digits are shown");
}

#[test]
fn the_pattern_row_names_a_pattern_only_while_that_is_loaded() {
    // The third row of the options, which on this display hide the field.
    let row = |session: &mut Session<_>| {
        let row = art(session.keys("B").draw(), 0, 22, 120, 10);
        session.keys("B");
        row
    };
    let mut session = oled(Screen::Life);
    let unnamed = row(&mut session);
    assert_eq!(row(session.keys("B↓↓→→B")), unnamed, "only looked at");
    let gun = row(session.keys("B↓↓AA"));
    assert_ne!(gun, unnamed);
    assert_eq!(row(session.keys("→→")), gun);
    assert_eq!(row(session.keys("B↓A")), unnamed, "a soup again");
}
