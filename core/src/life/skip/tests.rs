//! The skipping against the plain kernel, on every lattice and with every kind of edge.

use alloc::vec;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Rng;
use crate::grid::Grid;
use crate::life::tests::{any_rule, around};
use crate::life::{self, Edges, Lattice};

const EDGES: [Edges; 3] = [Edges::Torus, Edges::Dead, Edges::Hexagon];
/// Rules of every family under which a soup settles.
const SETTLING: [&str; 7] = [
    "B3/S23",
    "B36/S23",
    "B3/S23L",
    "B456/S34L",
    "B2/S34H",
    "B3/S2-i34q",
    "B23/S234V",
];
const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn field(width: u32, height: u32, rule: AnyRule, edges: Edges) -> Field {
    let is_even = rule.lattice() == Lattice::Triangle && edges == Edges::Torus;
    let [width, height] = [width, height].map(|side| side + u32::from(is_even) * (side % 2));
    let junk = vec![Word::MAX / 5; life::words(width, height)].into_boxed_slice();
    Life::with_rule(junk, width, height, rule, edges).unwrap()
}

fn with_glider(side: u32) -> Field {
    let mut field = field(side, side, AnyRule::LIFE, Edges::Torus);
    field.edit(|grid| GLIDER.iter().for_each(|&(x, y)| grid.set(x, y, true)));
    field
}

/// Adds a small soup: as often as not against the end of the rows, and likewise of the columns.
fn sprinkle(field: &mut Field, seed: u64) {
    let mut patch = Grid::new([0; grid::words(14, 14)], 14, 14).unwrap();
    patch.soup_percent(&mut Rng::new(seed), 35);
    let place = |bits: u64, side: u32| match bits % 4 {
        0 => -3,
        1 => side as i32 - 11,
        _ => (bits / 4 % u64::from(side)) as i32 - 7,
    };
    let (x, y) = (place(seed, field.width), place(seed >> 32, field.height));
    field.edit(|grid| grid.paste(patch.view(), x, y));
}

fn any_field(sides: &[u32]) -> impl Strategy<Value = Field> + use<> {
    let settling = select(&SETTLING[..]).prop_map(|rule| rule.parse().unwrap());
    let rule = prop_oneof![3 => settling, 1 => any_rule()];
    let seeds = prop::collection::vec(any::<u64>(), 1..6);
    (
        around(sides),
        around(sides),
        rule,
        select(&EDGES[..]),
        seeds,
    )
        .prop_map(|(width, height, rule, edges, seeds)| {
            let mut field = field(width, height, rule, edges);
            seeds.iter().for_each(|&seed| sprinkle(&mut field, seed));
            field
        })
}

/// Gives the microseconds that it was charged.
fn run(field: &mut Field, mut ticks: u64, budget: u32) -> u64 {
    let mut cost = 0;
    while ticks > 0 {
        let (passed, microseconds) = field.skip(ticks, budget);
        assert!(passed > 0);
        (ticks, cost) = (ticks - passed, cost + microseconds);
    }
    cost
}

#[derive(Clone, Debug)]
enum Action {
    Run { ticks: u64, budget: u32, times: u32 },
    Sprinkle(u64),
    Step,
    SetRules(AnyRule, Edges),
}

fn any_action() -> impl Strategy<Value = Action> {
    let ticks = prop_oneof![1..20_u64, select(vec![1, 8, 16, 64]), 20..1500_u64];
    let run = (ticks, select(vec![1, 30, 100_000]), 1..4_u32);
    let rule = select(&SETTLING[..]).prop_map(|rule| rule.parse().unwrap());
    prop_oneof![
        6 => run.prop_map(|(ticks, budget, times)| Action::Run { ticks, budget, times }),
        1 => any::<u64>().prop_map(Action::Sprinkle),
        1 => Just(Action::Step),
        1 => (rule, select(&EDGES[..])).prop_map(|(rule, edges)| Action::SetRules(rule, edges)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(25),
        cases: 300,
        failure_persistence: None,
        ..Default::default()
    })]

    /// Here the tiles run even where they are the slower way.
    #[test]
    fn tiles_match_the_plain_kernel(
        mut plain in any_field(&[4, 16, 32, 48, 64, 130, 200]),
        round in prop_oneof![Just(16), 1..16_u64],
    ) {
        let round = round.min(blocks::most_ticks(plain.rule.lattice()));
        let mut tiled = plain.clone();
        let mut tiles = Tiles::new(&tiled, Circuit::new(tiled.rule));
        let mut awake = Awake::around_life(&tiles, tiled.cells_and_spare().0, round);
        for _ in 0..40 {
            awake.advance(&mut tiles, tiled.cells_and_spare().0);
            plain.advance(round);
            prop_assert!(tiled.grid() == plain.grid(), "at tick {}", plain.tick);
        }
    }

    #[test]
    fn any_runs_and_edits_match_the_plain_kernel(
        mut plain in any_field(&[4, 64, 256, 500, 640]),
        actions in prop::collection::vec(any_action(), 1..8),
    ) {
        let mut skipping = plain.clone();
        for action in actions {
            for (field, skips) in [(&mut plain, false), (&mut skipping, true)] {
                match action {
                    Action::Run { ticks, budget, times } if skips => {
                        (0..times).for_each(|_| _ = run(field, ticks, budget));
                    }
                    Action::Run { ticks, times, .. } => field.advance(ticks * u64::from(times)),
                    Action::Sprinkle(seed) => sprinkle(field, seed),
                    Action::Step => field.step(),
                    Action::SetRules(rule, edges) => _ = field.set_rules(rule, edges),
                }
            }
            prop_assert!(skipping.grid() == plain.grid(), "after {action:?}");
            prop_assert_eq!(skipping.tick, plain.tick);
        }
    }

    #[test]
    fn whole_cycles_match_the_plain_kernel(
        mut plain in any_field(&[4, 12, 32, 64]),
        ticks in 5_000..20_000_u64,
    ) {
        let mut skipping = plain.clone();
        run(&mut skipping, ticks, 100);
        plain.advance(ticks);
        prop_assert!(skipping.grid() == plain.grid());
    }
}

#[test]
fn a_glider_goes_round_a_torus_any_number_of_times_for_the_price_of_a_few() {
    for side in [8, 61, 64, 250, 2000] {
        let (mut far, mut near) = (with_glider(side), with_glider(side));
        let ticks = 4 * u64::from(side) * 1_000_000_000_000 + 37;
        assert!(run(&mut far, ticks, 1000) < 100_000, "on {side}");
        near.advance(37);
        assert!(far.grid() == near.grid() && far.tick == ticks, "on {side}");
    }
}

#[test]
fn what_is_empty_or_settled_costs_next_to_nothing() {
    for (rule, edges) in SETTLING
        .iter()
        .flat_map(|rule| EDGES.map(|edges| (rule, edges)))
    {
        let mut empty = field(1000, 1000, rule.parse().unwrap(), edges);
        assert!(run(&mut empty, u64::MAX, 1000) < 1000, "{rule}, {edges}");
    }

    // A glider, beside a half of the field that is full of blinkers.
    let mut ash = with_glider(2048);
    for (x, y) in (0..120).flat_map(|x| (0..250).map(move |y| (1030 + 8 * x, 4 + 8 * y))) {
        ash.edit(|grid| grid.set_run(y, x..x + 3, true));
    }
    let mut plain = ash.clone();
    let every_cell = Skipper::new(&ash).field_tick * 2048 / 1000;
    assert!(run(&mut ash, 2048, 1000) < every_cell / 10);
    plain.advance(2048);
    assert!(ash.grid() == plain.grid());
}
