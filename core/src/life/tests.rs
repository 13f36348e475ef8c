//! Every kernel and word width against a plain reference.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Rng;

type Field = Life<Vec<Word>, AnyRule>;

fn field(width: u32, height: u32, rule: impl Into<AnyRule>, edges: Edges) -> Field {
    let junk = vec![Word::MAX / 5; words(width, height)];
    Life::with_rule(junk, width, height, rule.into(), edges).unwrap()
}

/// The rules, a cell at a time.
fn reference_step(life: &mut Field) {
    let before = life.clone();
    let (grid, rule) = (before.grid(), life.rule());
    let (width, height) = (life.width() as i32, life.height() as i32);
    let alive = |x: i32, y: i32| match before.edges() {
        Edges::Torus => grid.get(x.rem_euclid(width) as u32, y.rem_euclid(height) as u32),
        _ => grid.get(x as u32, y as u32),
    };
    let outcomes = rule.0.outcomes();
    let mut next = life.grid_mut();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let inside = before.span(y as u32).contains(&(x as u32));
        let Some(rule) = rule.totalistic() else {
            let cells = (0..9).map(|i| alive(x - 1 + i % 3, y - 1 + i / 3));
            let block = cells.fold(0, |block, cell| 2 * block + u16::from(cell));
            next.set(x as u32, y as u32, inside && outcomes.unwrap().lives(block));
            continue;
        };
        let reaches = match rule.lattice() {
            Lattice::Square => [1, 1, 1],
            Lattice::Triangle if (x + y) % 2 == 0 => [1, 2, 2],
            Lattice::Triangle => [2, 2, 1],
        };
        let count = (-1..=1)
            .zip(reaches)
            .flat_map(|(dy, reach)| (-reach..=reach).map(move |dx| (dx, dy)))
            .filter(|&(dx, dy)| (dx, dy) != (0, 0) && alive(x + dx, y + dy))
            .count();
        let counts = if alive(x, y) {
            rule.survival()
        } else {
            rule.birth()
        };
        next.set(x as u32, y as u32, inside && (counts >> count) & 1 == 1);
    }
}

fn reference(life: &Field, ticks: u64) -> Field {
    let mut life = life.clone();
    (0..ticks).for_each(|_| reference_step(&mut life));
    life
}

pub(super) fn any_rule() -> impl Strategy<Value = AnyRule> {
    let lattice = select(vec![Lattice::Square, Lattice::Triangle]);
    // Rules that keep to low counts have a circuit of their own, so those at its limit come often.
    let counts =
        || (any::<u16>(), select(vec![6, 7, 8, 12])).prop_map(|(all, most)| all % (2 << most));
    // So do those under which no cell lives alone.
    let lonely = select(vec![0, 1]);
    let totalistic =
        (lattice, counts(), counts(), lonely).prop_map(|(lattice, birth, survival, lonely)| {
            let counts = (2 << lattice.neighbours()) - 1;
            let (birth, survival) = (birth & !1 & !(2 * lonely), survival & !lonely);
            AnyRule::from(Rule::new(lattice, birth & counts, survival & counts).unwrap())
        });
    let spelt = |pattern: &'static str| pattern.prop_map(|text| text.parse::<AnyRule>().unwrap());
    prop_oneof![
        1 => Just(AnyRule::LIFE),
        1 => Just(AnyRule::TRILIFE),
        6 => totalistic,
        2 => spelt("B([2-6][aceikn]{1,3}|[345][jqry]|4[twz]|[17][ce]|8){1,20}/S([2-6][aceikn]{1,3}|[345][jqry]|4[twz]|[17][ce]|0|8){1,20}"),
        3 => spelt("MAP[A-Za-f]([A-Za-z0-9+/]{5}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{85})"),
    ]
}

/// A size within 3 of one of `marks`.
pub(super) fn around(marks: &[u32]) -> impl Strategy<Value = u32> + use<> {
    (select(marks.to_vec()), -3..=3).prop_map(|(mark, off)| mark.saturating_add_signed(off))
}

fn any_soup(
    width: impl Strategy<Value = u32>,
    height: impl Strategy<Value = u32>,
    edges: &[Edges],
) -> impl Strategy<Value = Field> {
    let soup = (any::<u64>(), select(vec![15, 30, 50, 85]));
    (width, height, any_rule(), select(edges.to_vec()), soup).prop_map(
        |(width, height, rule, edges, (seed, percent))| {
            let even = rule.lattice() == Lattice::Triangle && edges == Edges::Torus;
            let fit = |side: u32| side + u32::from(even) * (side % 2);
            let mut life = field(fit(width), fit(height), rule, edges);
            life.edit(|grid| grid.soup_percent(&mut Rng::new(seed), percent));
            life
        },
    )
}

fn rowwise_matches<W: rowwise::Cells + From<bool> + PartialEq + core::fmt::Debug>(life: &Field) {
    let words = |life: &Field| -> Vec<W> {
        let word = |x: u32, y| {
            let cell = |bit| W::from(life.grid().get(x + bit, y)) << bit;
            (0..W::BITS).fold(W::NONE, |word, bit| word | cell(bit))
        };
        let starts = || (0..life.width()).step_by(W::BITS as usize);
        (0..life.height())
            .flat_map(|y| starts().map(move |x| word(x, y)))
            .collect()
    };
    let before = words(life);
    let mut after = vec![!W::NONE; before.len()];
    match Circuit::new(life.rule()) {
        Circuit::Counts(rule) => rowwise::tick(&before, &mut after, life.shape(), rule),
        Circuit::Table(table) => rowwise::tick_table(&before, &mut after, life.shape(), &table),
    }
    assert_eq!(after, words(&reference(life, 1)));
}

const RECTANGLES: [Edges; 2] = [Edges::Torus, Edges::Dead];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), cases: 400, ..Default::default() })]

    #[test]
    fn each_word_width_matches(
        life in any_soup(around(&[4, 32, 64, 96, 128]), around(&[4, 64, 128]), &RECTANGLES),
    ) {
        rowwise_matches::<u32>(&life);
        rowwise_matches::<u64>(&life);
    }

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn each_vector_width_matches(
        life in any_soup(
            prop_oneof![64..200_u32, around(&[128, 256, 512])],
            prop_oneof![32..140_u32, around(&[64, 128, 192])],
            &[Edges::Torus, Edges::Dead, Edges::Hexagon],
        ),
        ticks in 1..8_u64,
    ) {
        // Stepping is checked against the reference above and below, and is much quicker.
        let mut expected = life.clone();
        (0..ticks).for_each(|_| expected.step());
        for kind in 0..=vector::runners::<packed::Run>().count() {
            let mut life = life.clone();
            let (shape, circuit) = (life.shape(), &Circuit::new(life.rule()));
            let hexagon = life.hexagon();
            let (cells, spare) = life.cells_and_spare();
            let runner = vector::runners().nth(kind).unwrap_or(vector::emulated::runner());
            runner(packed::Run { cells, spare, shape, hexagon, circuit, ticks });
            assert_eq!(life.grid(), expected.grid());
        }
    }

    #[test]
    fn advancing_matches(
        mut life in any_soup(1..140_u32, 1..70_u32, &[Edges::Torus, Edges::Dead, Edges::Hexagon]),
        ticks in 0..6_u64,
    ) {
        let expected = reference(&life, ticks);
        life.advance(ticks);
        assert_eq!((life.grid(), life.tick()), (expected.grid(), ticks));
    }
}

#[test]
fn the_vectors_pass() {
    let files = [
        include_str!("../../tests/vectors/life.json"),
        include_str!("../../tests/vectors/trilife.json"),
    ];
    for file in files {
        let cases: Vec<serde_json::Value> = serde_json::from_str(file).unwrap();
        assert!(!cases.is_empty());
        for case in cases {
            let text = |key: &str| case[key].as_str().unwrap();
            let picture = |key: &str| {
                let rows: Vec<String> = serde_json::from_value(case[key].clone()).unwrap();
                let (rule, edges) = (
                    text("rule").parse::<Rule>().unwrap(),
                    text("edges").parse().unwrap(),
                );
                let mut life = field(rows[0].len() as u32, rows.len() as u32, rule, edges);
                for (row, y) in rows.iter().zip(0..) {
                    for (cell, x) in row.chars().zip(0..) {
                        life.edit(|grid| grid.set(x, y, cell == '#'));
                    }
                }
                life
            };
            let mut life = picture("before");
            life.advance(case["ticks"].as_u64().unwrap());
            assert_eq!(life.grid(), picture("after").grid(), "{}", text("name"));
        }
    }
}

#[test]
fn a_hexagon_is_regular_and_as_large_as_fits() {
    for (width, height) in (1..40).flat_map(|width| (1..24).map(move |height| (width, height))) {
        let mut life = field(width, height, Rule::TRILIFE, Edges::Hexagon);
        life.edit(|grid| grid.soup_percent(&mut Rng::new(0), 100));
        let fits = |side: u32| {
            let lefts = 0..(width + 2).saturating_sub(4 * side);
            let tops = 0..(height + 1).saturating_sub(2 * side);
            lefts
                .into_iter()
                .any(|x| tops.clone().any(|y| (x + y + side) % 2 == 1))
        };
        let side = (1..12).rev().find(|&side| fits(side)).unwrap_or(0);
        assert_eq!(life.grid().population(), u64::from(6 * side * side));
        if let Some((x, y)) = life.grid().cells().next() {
            assert!(points_up(x as i32, y as i32));
        }
    }
}

#[test]
fn the_documented_hexagon() {
    let life = field(8, 4, Rule::TRILIFE, Edges::Hexagon);
    assert!(
        (0..5)
            .map(|y| life.span(y))
            .eq([2..7, 1..8, 1..8, 2..7, 0..0])
    );
}

#[test]
fn a_refused_change_keeps_the_field() {
    let mut life = field(5, 4, Rule::LIFE, Edges::Torus);
    life.edit(|grid| grid.set(1, 1, true));
    assert_eq!(
        life.set_rules(AnyRule::TRILIFE, Edges::Torus),
        Err(SizeError::OddTorus)
    );
    assert_eq!(
        life.reshape(5, 5, AnyRule::LIFE, Edges::Dead),
        Err(SizeError::Storage { needed: 10 })
    );
    assert_eq!(
        life.reshape(u32::MAX, u32::MAX, AnyRule::LIFE, Edges::Dead),
        Err(SizeError::TooLarge)
    );
    assert_eq!(
        (life.rule(), life.edges(), life.height()),
        (AnyRule::LIFE, Edges::Torus, 4)
    );
    assert!(life.grid().cells().eq([(1, 1)]));
}

#[test]
fn rules_are_checked_and_spelt() {
    assert_eq!(Rule::new(Lattice::Square, 0b1001, 0), None);
    assert_eq!(Rule::new(Lattice::Square, 0b1000, 1 << 9), None);
    let rule = Rule::new(Lattice::Triangle, 0b11 << 9, 1 | 1 << 12).unwrap();
    assert_eq!(rule.to_string(), "B9X/S0ZL");
    assert_eq!(Rule::LIFE.to_string(), "B3/S23");
}
