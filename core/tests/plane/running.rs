//! Ticks on the plane, against the bounded engine and against known answers.

use pocketgrid_core::grid::{Grid, Word};
use pocketgrid_core::life::{self, AnyRule, Edges, Lattice, Life, Rule};
use pocketgrid_core::plane::{Area, LIMIT, Plane, PlaneError};
use proptest::prelude::*;

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, blank, cells, config, plane, soup};

const NAMED: [&str; 9] = [
    "B3/S23",
    "B36/S23",
    "B3/S23L",
    "B45/S34L",
    "B1/S2L",
    "B3/S2-i34q",
    "B2-a/S12",
    "B2o/S2m34H",
    "B13/S012V",
];

fn rules() -> impl Strategy<Value = AnyRule> {
    let totalistic = |lattice, counts: u16| {
        (0..counts / 2, 0..counts).prop_map(move |(birth, survival)| {
            AnyRule::from(Rule::new(lattice, birth << 1, survival).unwrap())
        })
    };
    // The first digit holds birth on 0, and the last has four spare bits.
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let map = proptest::collection::vec(proptest::sample::select(&digits[..]), 84)
        .prop_map(|digits| format!("MAPA{}A", String::from_utf8(digits).unwrap()));
    prop_oneof![
        3 => proptest::sample::select(&NAMED[..]).prop_map(|rule| rule.parse().unwrap()),
        1 => totalistic(Lattice::Square, 1 << 9),
        1 => totalistic(Lattice::Triangle, 1 << 13),
        1 => map.prop_map(|rule| rule.parse().unwrap()),
    ]
}

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    /// In slices of this budget.
    Slices(u64, u32),
    /// One slice of a run, which is then given up.
    Interrupt(u64),
    Fill(u32, u32, u32, bool),
    Rule(AnyRule),
    /// Run, then go back.
    Detour(u64),
}

const MOST_TICKS: u64 = 140;
const ACTIONS: usize = 4;

fn actions() -> impl Strategy<Value = Action> {
    let ticks = || prop_oneof![1..20_u64, 1..MOST_TICKS, Just(128)];
    prop_oneof![
        3 => ticks().prop_map(Action::Advance),
        2 => (ticks(), 0..20_u32).prop_map(|(ticks, budget)| Action::Slices(ticks, budget)),
        1 => ticks().prop_map(Action::Interrupt),
        1 => (0..100_u32, 0..100_u32, 1..40_u32, any::<bool>())
            .prop_map(|(x, y, side, alive)| Action::Fill(x, y, side, alive)),
        1 => rules().prop_map(Action::Rule),
        1 => ticks().prop_map(Action::Detour),
    ]
}

/// Does the same to a plane and to a field whose edges are out of reach.
fn compare(
    rule: AnyRule,
    (x, y): (i64, i64),
    start: Grid<Vec<Word>>,
    actions: &[Action],
    memory: usize,
) {
    let ticks = actions.iter().map(|action| match action {
        Action::Advance(ticks) | Action::Slices(ticks, _) | Action::Interrupt(ticks) => *ticks,
        _ => 0,
    });
    let margin = (ticks.sum::<u64>() as u32).next_multiple_of(2);
    let (width, height) = (
        start.width().max(140) + 4 * margin,
        start.height().max(140) + 2 * margin,
    );
    let storage = vec![0; life::words(width, height)];
    let mut field = Life::with_rule(storage, width, height, rule, Edges::Dead).unwrap();
    let mut plane = Plane::new(rule);
    plane.set_memory_limit(memory);

    // Triangles point the same way in both.
    let x = x + ((x ^ y) & 1);
    field.edit(|grid| grid.paste(start.view(), 2 * margin as i32, margin as i32));
    plane.paste(start.view(), x, y).unwrap();

    for action in actions {
        match *action {
            Action::Advance(ticks) => {
                plane.advance(ticks).unwrap();
                field.advance(ticks);
            }
            Action::Slices(mut ticks, budget) => {
                field.advance(ticks);
                while ticks > 0 {
                    ticks -= plane.advance_within(ticks, budget).unwrap();
                }
            }
            Action::Interrupt(ticks) => field.advance(plane.advance_within(ticks, 3).unwrap()),
            Action::Fill(left, top, side, alive) => {
                let (column, row) = (x + i64::from(left), y + i64::from(top));
                let area = Area::new(column, row, side.into(), side.into());
                plane.fill(area, alive).unwrap();
                let (left, top) = (left + 2 * margin, top + margin);
                for row in top..top + side {
                    field.edit(|grid| grid.set_run(row, left..left + side, alive));
                }
            }
            Action::Rule(rule) => {
                plane.set_rule(rule);
                field.set_rules(rule, Edges::Dead).unwrap();
            }
            Action::Detour(ticks) => {
                let before = plane.snapshot();
                plane.advance(ticks).unwrap();
                plane.restore(&before).unwrap();
            }
        }
        let mut seen = blank(width, height);
        let (left, top) = (x - i64::from(2 * margin), y - i64::from(margin));
        plane.draw(&mut seen.view_mut(), left, top, 0);
        assert!(seen == field.grid(), "after {action:?}");
        assert_eq!(plane.population(), field.grid().population().into());
        assert_eq!(plane.tick(), field.tick());
        assert!(plane.memory_used() <= memory);
    }
}

fn soups() -> impl Strategy<Value = Grid<Vec<Word>>> {
    (1..130_u32, 1..130_u32, any::<u64>())
        .prop_map(|(width, height, seed)| soup(width, height, seed))
}

fn places() -> impl Strategy<Value = (i64, i64)> {
    let far = || 10_000 - LIMIT..LIMIT - 10_000;
    prop_oneof![3 => (-200..200_i64, -200..200_i64), 1 => (far(), far())]
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn the_plane_agrees_with_a_bounded_field(
        (rule, place, start) in (rules(), places(), soups()),
        actions in proptest::collection::vec(actions(), 1..=ACTIONS),
    ) {
        compare(rule, place, start, &actions, 1 << 30);
    }

    #[test]
    fn it_agrees_in_so_little_memory_that_it_collects_constantly(
        (rule, place, start) in (rules(), places(), soups()),
        actions in proptest::collection::vec(actions(), 1..ACTIONS),
    ) {
        compare(rule, place, start, &actions, 500 << 10);
    }
}

#[test]
fn large_soups_agree_through_dense_steps() {
    let actions = [
        Action::Slices(250, 300),
        Action::Interrupt(99),
        Action::Advance(77),
    ];
    for (rule, memory) in [
        ("B3/S23", 1 << 30),
        ("B45/S34L", 1 << 30),
        ("B3/S2-i34q", 2 << 20),
    ] {
        compare(
            rule.parse().unwrap(),
            (-777, 5),
            soup(1500, 1400, 1),
            &actions,
            memory,
        );
    }
}

#[test]
fn most_ticks_of_chaos_are_not_remembered() {
    let mut plane = Plane::new(Rule::LIFE);
    plane.paste(soup(1500, 1400, 1).view(), 0, 0).unwrap();
    let cells = plane.memory_used();
    plane.advance(512).unwrap();
    // Hashed steps alone would keep 32 copies of the cells: one for every 16 ticks.
    assert!(
        plane.memory_used() < cells * 24,
        "{cells} {}",
        plane.memory_used()
    );
}

#[test]
fn long_runs_give_the_known_populations() {
    for (rle, ticks, population) in [
        (GOSPER_GUN, 1_000_000_000, 166_666_713),
        (R_PENTOMINO, 1_000_000_000_000, 116),
        (R_PENTOMINO, 1 << 60, 116),
        ("3o", u64::MAX, 3),
        ("o", u64::MAX, 0),
    ] {
        let mut plane = plane("B3/S23", rle);
        plane.advance(ticks).unwrap();
        assert_eq!((plane.tick(), plane.population()), (ticks, population));
    }
}

#[test]
fn populations_are_exact_past_64_bits() {
    // From one cell, this rule has filled (4^(n + 1) - 1) / 3 cells at tick 2^n - 1.
    let mut plane = plane("B1/S01234V", "o");
    plane.advance((1 << 50) - 1).unwrap();
    assert_eq!(plane.population(), ((1 << 102) - 1) / 3);
}

#[test]
fn little_memory_gives_the_same_cells_after_a_long_run() {
    let run = |memory| {
        let mut plane = Plane::new(Rule::LIFE);
        plane.set_memory_limit(memory);
        plane.paste(soup(150, 150, 3).view(), -70, -70).unwrap();
        plane.advance(1_000_003).unwrap();
        plane
    };
    let roomy = run(1 << 30);
    for share in [2, 8, 32] {
        let cramped = run(roomy.memory_used() / share);
        assert!(cramped.memory_used() <= cramped.memory_limit());
        assert_eq!(cells(&cramped), cells(&roomy));
    }
}

#[test]
fn a_pattern_that_outgrows_the_memory_stops_at_a_true_tick() {
    let start = || plane("B2/S", "2o$obo$3bo");
    let (mut cramped, mut roomy, limit) = (start(), start(), 128 << 10);
    cramped.set_memory_limit(limit);
    assert_eq!(
        cramped.advance(1 << 40),
        Err(PlaneError::OutOfMemory { limit })
    );
    assert!(cramped.tick() > 100);
    roomy.advance(cramped.tick()).unwrap();
    assert_eq!(cells(&cramped), cells(&roomy));
}

#[test]
fn a_glider_cannot_leave_the_plane() {
    let mut glider = plane("B3/S23", GLIDER);
    glider.advance((LIMIT as u64 - 3) * 4).unwrap();
    let corner = Area::new(LIMIT - 3, LIMIT - 3, 3, 3);
    assert_eq!(glider.bounds(), Some(corner));
    assert_eq!(glider.advance(4), Err(PlaneError::OutOfRange));
    assert_eq!(glider.bounds(), Some(corner));
    assert_eq!(glider.advance(100), Err(PlaneError::TooManyTicks));
}

#[test]
fn a_long_run_shows_its_progress_in_small_slices() {
    let mut plane = Plane::new(Rule::LIFE);
    plane.paste(soup(256, 256, 1).view(), 0, 0).unwrap();
    let (mut left, mut slices) = (1 << 40, Vec::new());
    while left > 0 {
        slices.push(plane.advance_within(left, 100).unwrap());
        left -= slices[slices.len() - 1];
    }
    assert!(slices.contains(&0), "some steps take several slices");
    assert!(slices.iter().filter(|&&ticks| ticks > 0).count() > 10);
}
