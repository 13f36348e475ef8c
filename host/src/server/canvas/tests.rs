use std::collections::BTreeSet;

use pocketgrid_core::Rng;
use pocketgrid_core::life::{Edges, Rule};
use pocketgrid_io::Code;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::command::{Change, Fill, Named, Open, Rules, Spelt, Stroke};
use super::frame;
use super::layout::{self, MAX_SIDE, Size};
use super::session::Session;
use crate::server::gate::Gate;

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

type Cells = BTreeSet<(u32, u32)>;

fn open(width: u32, height: u32, rule: Rule, edges: Edges) -> Session {
    let open = Open {
        wanted: Size::new(width, height),
        rule: Spelt(rule),
        edges,
        soup: None,
        kept: None,
    };
    Session::open(&open, &[], Gate::default().work(), Rng::new(1)).unwrap()
}

fn life() -> Session {
    open(64, 48, Rule::LIFE, Edges::Torus)
}

fn cells(session: &Session) -> Cells {
    session.field().grid().cells().collect()
}

fn fill(percent: u8) -> Change {
    let density = percent.try_into().unwrap();
    Change::Fill(Fill { density })
}

fn paint(cells: impl IntoIterator<Item = (u32, u32)>) -> Change {
    let cells = cells.into_iter().collect();
    Change::Paint(Stroke { alive: true, cells })
}

fn load(text: &str) -> Change {
    Change::Load(text.to_owned().into())
}

fn resize(width: u32, height: u32) -> Change {
    Change::Resize(Size::new(width, height))
}

fn steps_back(session: &mut Session) -> usize {
    std::iter::from_fn(|| session.change(Change::Back).ok()).count()
}

fn any_rules() -> impl Strategy<Value = (Rule, Edges)> {
    prop::sample::select(vec![
        (Rule::LIFE, Edges::Torus),
        (Rule::LIFE, Edges::Dead),
        (Rule::TRILIFE, Edges::Torus),
        (Rule::TRILIFE, Edges::Dead),
        (Rule::TRILIFE, Edges::Hexagon),
    ])
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_resize_only_moves_the_pattern(
        (rule, edges) in any_rules(),
        (width, height) in (1..150u32, 1..90u32),
        spots in prop::collection::vec((0..150u32, 0..90u32), 1..12),
        sizes in prop::collection::vec((1..200u32, 1..120u32), 1..4),
    ) {
        let mut session = open(width, height, rule, edges);
        session.change(paint(spots.iter().map(|(x, y)| (x % width, y % height)))).unwrap();
        for (width, height) in sizes {
            let (before, old) = (cells(&session), Size::of(session.field()));
            session.change(resize(width, height)).unwrap();
            let after = cells(&session);
            prop_assert_eq!(after.len(), before.len());

            // One shift explains every cell, give or take a trip round the old torus.
            let Some(&(x0, y0)) = before.first() else { continue };
            let turns = if edges == Edges::Torus { -1..=1 } else { 0..=0 };
            let lands = |x: i64, y: i64| turns.clone().any(|across| turns.clone().any(|down| {
                let x = x + across * i64::from(old.width);
                let y = y + down * i64::from(old.height);
                x >= 0 && y >= 0 && after.contains(&(x as u32, y as u32))
            }));
            let explained = after.iter().any(|&(x1, y1)| {
                let (dx, dy) = (i64::from(x1) - i64::from(x0), i64::from(y1) - i64::from(y0));
                let upright = rule == Rule::LIFE || (dx % 2, dy % 2) == (0, 0);
                let same_face = rule == Rule::LIFE || edges == Edges::Torus || dx % 6 == 0;
                upright
                    && same_face
                    && before.iter().all(|&(x, y)| lands(i64::from(x) + dx, i64::from(y) + dy))
            });
            prop_assert!(explained, "{before:?} became {after:?}");
        }
    }

    #[test]
    fn packing_is_a_bit_a_cell_and_reversible(width in 1..140u32, height in 1..6u32) {
        let mut session = open(width, height, Rule::LIFE, Edges::Dead);
        session.change(fill(50)).unwrap();
        let grid = session.field().grid();
        let bytes = frame::pack(grid);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let byte = bytes[(y * width.div_ceil(8) + x / 8) as usize];
            prop_assert_eq!(byte >> (x % 8) & 1 == 1, grid.get(x, y));
        }
        let mut copy = layout::exact(Size::new(width, height), Rule::LIFE, Edges::Dead).unwrap();
        copy.edit(|cells| frame::unpack(&bytes, cells)).unwrap();
        prop_assert!(copy.grid() == grid);
    }
}

#[test]
fn a_field_takes_the_wanted_size_and_a_pattern_returns_to_its_place() {
    let mut session = life();
    session.change(load(GLIDER)).unwrap();
    let before = cells(&session);
    for (width, height) in [(201, 33), (30, 100), (64, 48)] {
        session.change(resize(width, height)).unwrap();
        assert_eq!(Size::of(session.field()), Size::new(width, height));
    }
    assert_eq!(cells(&session), before);
}

#[test]
fn a_glider_halfway_round_the_torus_survives_a_resize() {
    let mut session = life();
    let astride = [(0, 47), (1, 0), (63, 1), (0, 1), (1, 1)];
    session.change(paint(astride)).unwrap();
    session.change(resize(100, 70)).unwrap();
    assert_eq!(Size::of(session.field()), Size::new(100, 70));
    assert!(
        session.save().ends_with("bo$2bo$3o!\n"),
        "{}",
        session.save()
    );
}

#[test]
fn stepping_back_retraces_ticks_strokes_and_rules() {
    let mut session = life();
    session.change(fill(35)).unwrap();
    let mut trail = Vec::new();
    for tick in 0..200 {
        match tick {
            70 | 71 => session.change(paint((0..20).map(|x| (x, 9)))).unwrap(),
            150 => {
                let rule = Some(Spelt("B36/S23".parse().unwrap()));
                let edges = Some(Edges::Dead);
                session
                    .change(Change::Rules(Rules { rule, edges }))
                    .unwrap();
            }
            _ => {}
        }
        trail.push((tick, session.field().rule(), cells(&session)));
        session.tick(false);
    }
    while let Some(earlier) = trail.pop() {
        session.change(Change::Back).unwrap();
        let field = session.field();
        assert_eq!((field.tick(), field.rule(), cells(&session)), earlier);
    }
    assert!(!session.can_step_back());
    assert_eq!(session.change(Change::Back).unwrap_err().code, Code::NoMove);
}

#[test]
fn stepping_back_past_a_resize_keeps_the_new_size() {
    let mut session = life();
    session.change(load(GLIDER)).unwrap();
    let first = session.save();
    session.tick(false);
    session.change(resize(90, 90)).unwrap();
    session.tick(false);
    assert_eq!(steps_back(&mut session), 2);
    assert_eq!(Size::of(session.field()), Size::new(90, 90));
    assert_eq!(session.save(), first);
}

#[test]
fn history_is_bounded_in_ticks_and_in_bytes() {
    let mut small = open(8, 8, Rule::LIFE, Edges::Torus);
    (0..64 * 200).for_each(|_| small.tick(false));
    assert_eq!(steps_back(&mut small), 8192);

    let mut largest = open(MAX_SIDE, MAX_SIDE, Rule::LIFE, Edges::Torus);
    for _ in 0..5 {
        largest.change(paint([(1, 1)])).unwrap();
        largest.tick(false);
    }
    assert_eq!(steps_back(&mut largest), 2);
}

#[test]
fn only_an_untouched_soup_is_refilled_when_it_settles() {
    let refills = |change: Option<Change>, reseed| {
        let mut session = open(72, 36, Rule::TRILIFE, Edges::Hexagon);
        session.change(fill(25)).unwrap();
        change
            .into_iter()
            .for_each(|change| session.change(change).unwrap());
        (0..2000).for_each(|_| session.tick(reseed));
        session.field().tick() < 2000
    };
    assert!(refills(None, true));
    assert!(!refills(None, false));
    assert!(!refills(Some(paint([(36, 18)])), true));
}

#[test]
fn every_built_in_pattern_fits_the_smallest_field() {
    for (rule, edges) in [(Rule::LIFE, Edges::Torus), (Rule::TRILIFE, Edges::Hexagon)] {
        for builtin in pocketgrid_core::pattern::builtins(rule.lattice()) {
            let mut session = open(8, 8, rule, edges);
            let name = builtin.name().to_owned();
            session.change(Change::Pattern(Named { name })).unwrap();
            assert_eq!(session.field().rule(), builtin.rule());
            assert_eq!(
                session.field().grid().bounds().unwrap().width,
                builtin.width()
            );
        }
    }
}

#[test]
fn a_solid_block_of_any_shape_gets_a_hexagon_around_it() {
    for (width, height) in [(1, 1), (300, 2), (2, 300), (200, 100), (101, 99)] {
        let mut session = open(40, 20, Rule::TRILIFE, Edges::Hexagon);
        let block = format!("{width}o$").repeat(height) + "!";
        session.change(load(&block)).unwrap();
        assert_eq!(cells(&session).len(), width * height);
    }
}

#[test]
fn a_files_own_torus_outlasts_resizes_and_is_saved_with_it() {
    let mut session = life();
    let file = "x = 3, y = 3, rule = B3/S23:T30,20\nbo$2bo$3o!";
    session.change(load(file)).unwrap();
    session.change(resize(90, 90)).unwrap();
    assert_eq!(Size::of(session.field()), Size::new(30, 20));
    assert!(session.save().contains("B3/S23:T30,20"));
    session.change(Change::Clear).unwrap();
    assert_eq!(Size::of(session.field()), Size::new(90, 90));
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut session = life();
    session.change(load(GLIDER)).unwrap();
    session.tick(false);
    let before = cells(&session);
    for (change, code, cause) in [
        (
            load("x = 1, y = 1, rule = B3/S23L\no!"),
            Code::Invalid,
            "Trilife page",
        ),
        (
            load("x = 1, y = 1, rule = WireWorld\no!"),
            Code::Invalid,
            "WireWorld",
        ),
        (
            load("x = 9, y = 1, rule = B3/S23:T4,4\n9o!"),
            Code::Invalid,
            "4x4",
        ),
        (load("o5000bo!"), Code::TooLarge, "5002x1"),
        (resize(MAX_SIDE + 1, 9), Code::TooLarge, "4096x4096"),
        (resize(0, 9), Code::Invalid, "at least one cell"),
    ] {
        let refusal = session.change(change).unwrap_err();
        assert_eq!(refusal.code, code, "{refusal}");
        assert!(refusal.message.contains(cause), "{refusal}");
        assert_eq!(
            (cells(&session), session.field().tick()),
            (before.clone(), 1)
        );
    }
}
