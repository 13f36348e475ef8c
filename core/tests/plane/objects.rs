//! The objects that patterns settle into or grow by, and their codes.

use std::collections::BTreeSet;

use pocketgrid_core::life::{AnyRule, Lattice, Rule};
use pocketgrid_core::objects::name;
use pocketgrid_core::pattern::library;
use pocketgrid_core::plane::identify::{Identity, Kind, Search};
use pocketgrid_core::plane::{Area, Plane};
use pocketgrid_core::sandbox::Sandbox;
use pocketgrid_core::world::{Options, Space, World};
use proptest::prelude::*;

use crate::identify::identify;
use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, cells, config, plane, soup};

const BLOCK: &str = "2o$2o";
const SWITCH_ENGINE: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo";

fn life(rle: &str) -> Identity {
    identify(&plane("B3/S23", rle), 100_000)
}

/// Patterns, each with its corner.
fn together(patterns: &[(&str, i64, i64)]) -> Plane {
    let mut all = plane("B3/S23", "");
    for &(rle, x, y) in patterns {
        all.paste_plane(&plane("B3/S23", rle), x, y).unwrap();
    }
    all
}

fn unbounded(world: &World) -> Plane {
    let Space::Plane(plane) = &world.space else {
        panic!("it has edges");
    };
    plane.clone()
}

fn opened(code: &str) -> Plane {
    unbounded(
        &World::open(code.as_bytes(), &Options::default())
            .unwrap()
            .world,
    )
}

#[test]
fn methuselahs_guns_and_puffers_are_told_in_full() {
    let puffer = "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$\
        3bo2b2o11b2o2bo$2bo3b2o11b2o3bo";
    for (rle, line) in [
        (
            R_PENTOMINO,
            "settles at tick 1103, 116 cells: \
            8 blocks, 6 gliders, 4 beehives, 4 blinkers, 1 boat, 1 loaf, 1 ship",
        ),
        (
            "bo$3bo$2o2b3o",
            "settles at tick 5206, 633 cells: 41 blinkers, 34 blocks, 30 beehives, 13 gliders, \
            8 boats, 5 loaves, 3 ships, 2 barges, 2 ponds, 1 mango",
        ),
        (GOSPER_GUN, "grows, period 30: each period adds 1 glider"),
        (
            SWITCH_ENGINE,
            "grows, period 288, c/12 diagonal: each period adds 8 blocks",
        ),
        (
            puffer,
            "grows, period 128, c/2 orthogonal: each period adds 4 blinkers, 1 × xs14_39e0e93",
        ),
        (
            "10o",
            "oscillator from tick 2, period 15, 18 cells, xp15_4r4z4r4: pentadecathlon; \
            box 16×9, 12 to 40 cells, heat 22.4",
        ),
    ] {
        assert_eq!(format!("{:#}", life(rle)), line);
    }
}

#[test]
fn only_what_runs_the_same_alone_is_parted() {
    let counts = |rle| Vec::from_iter(life(rle).objects.iter().map(ToString::to_string));
    assert_eq!(counts("2ob2o$2ob2o"), ["2 blocks"]);
    assert_eq!(counts("5o"), ["4 blinkers"]);
    assert_eq!(counts("2o$o2bo$2b2o"), ["1 aircraft carrier"]);
    assert_eq!(counts("2o$2o2$4o$o2bo"), ["1 block on table"]);
    let shuttle = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo";
    assert_eq!(counts(shuttle), ["1 queen bee shuttle"]);
}

#[test]
fn what_can_be_parted_in_two_ways_is_parted_alike_however_it_is_turned() {
    let turned = [
        "obobo$bobo$2bobo$2obo$o$bo",
        "b2o2bo$obobo$3bobo$2bobo$3bobo",
    ];
    let [a, b] = turned.map(|rle| identify(&plane("B2/S013V", rle), 100));
    assert_eq!((&a.apgcode, &a.objects), (&b.apgcode, &b.objects));
    assert_eq!(a.objects.iter().map(|it| it.count).sum::<u64>(), 3);
}

#[test]
fn a_collision_beyond_the_search_is_never_taken_for_an_ending() {
    // The glider and the gun's stream each reach a block after about 400,000 ticks.
    let far = 100_000;
    for (rle, lane) in [(GLIDER, 0), (GOSPER_GUN, 14)] {
        let hit = together(&[(rle, 0, 0), (BLOCK, far + lane, far)]);
        assert_eq!(identify(&hit, 5000), Identity::UNSETTLED, "{rle}");
        let missed = together(&[(rle, 0, 0), (BLOCK, far + lane + 30, far)]);
        assert_ne!(identify(&missed, 5000).kind, Kind::Unsettled, "{rle}");
    }
    // Here a glider comes back to the gun.
    let struck = together(&[(GOSPER_GUN, 0, 0), (GLIDER, 5 - far, -far)]);
    assert_eq!(identify(&struck, 5000), Identity::UNSETTLED);
}

#[test]
fn a_plot_has_the_population_at_even_steps_until_after_the_end() {
    let mut pentomino = plane("B3/S23", R_PENTOMINO);
    let mut search = Search::new(&pentomino, 10_000).unwrap().with_plot();
    let plot = search.resume(u32::MAX).unwrap().unwrap().plot.unwrap();
    for population in plot.populations {
        assert_eq!(population, pentomino.population());
        pentomino.advance(plot.stride).unwrap();
    }
    assert!((1103..1300).contains(&pentomino.tick()));
}

#[test]
fn the_librarys_objects_keep_their_code_and_speed_however_they_are_turned() {
    let mut speeds = BTreeSet::new();
    for lattice in [Lattice::Square, Lattice::Triangle] {
        for builtin in library(lattice) {
            let mut sandbox = Sandbox::new(lattice, 0);
            sandbox.place(builtin).unwrap();
            let mut clip = sandbox.copy(Area::ALL).unwrap();
            let first = identify(&unbounded(clip.world()), 100);
            let Some(code) = &first.apgcode else {
                continue;
            };
            for turn in 0..12 {
                if turn == 6 { clip.flip() } else { clip.turn() }.unwrap();
                let turned = identify(&unbounded(clip.world()), 100);
                assert_eq!(
                    (&turned.apgcode, &turned.speed),
                    (&first.apgcode, &first.speed)
                );
            }
            assert_eq!(identify(&opened(code), 100).apgcode, first.apgcode);
            if builtin.rule() == Rule::TRILIFE && first.objects[0].code == *code {
                assert_eq!(name(code), Some(builtin.name()), "{code}");
            }
            speeds.extend(first.speed.filter(|_| lattice == Lattice::Triangle));
        }
    }
    let gliders = [3, 5, 7, 8, 18].map(|period| format!("c/{period} orthogonal"));
    assert_eq!(speeds, gliders.into());
}

#[test]
fn each_find_does_what_it_is_known_for() {
    for find in library(Lattice::Triangle).filter(|it| it.rule() == Rule::TRILIFE) {
        let mut sandbox = Sandbox::new(Lattice::Triangle, 0);
        sandbox.place(find).unwrap();
        let mut plane = unbounded(sandbox.world());
        match find.name().rsplit(' ').next().unwrap() {
            "soup" if find.name() == "Growing soup" => {
                plane.advance(240_000).unwrap();
                assert_eq!(plane.population(), 37_337);
            }
            "soup" => {
                plane.advance(285_000).unwrap();
                assert_eq!(identify(&plane, 10_000).start, Some(442));
            }
            period => {
                let (found, period) = (identify(&plane, 100), period.parse().unwrap_or(1));
                assert_eq!(
                    (found.start, found.period),
                    (Some(0), Some(period)),
                    "{find:?}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(config(120))]

    /// It is checked far beyond where the search looked.
    #[test]
    fn what_a_soup_is_said_to_become_is_what_it_becomes(
        rule in proptest::sample::select(&["B3/S23", "B3/S23L", "B45/S34L", "B2/S34H", "B2o/S2m34H", "B3/S2-i34q"][..]),
        seed in any::<u64>(),
    ) {
        let mut plane = Plane::new(rule.parse::<AnyRule>().unwrap());
        plane.paste(soup(14, 12, seed).view(), 0, 0).unwrap();
        let found = identify(&plane, 5000);
        prop_assume!(found.start.is_some());
        plane.advance(found.start.unwrap()).unwrap();
        prop_assert_eq!(Some(plane.population()), found.population);

        let by_itself = |code: &str| {
            let mut alone = opened(code);
            alone.set_rule(plane.rule());
            identify(&alone, 500)
        };
        let (mut fewest, mut most) = (0, 0);
        for object in &found.objects {
            let alone = by_itself(&object.code);
            prop_assert_eq!((alone.start, alone.apgcode.as_ref()), (Some(0), Some(&object.code)));
            let still = alone.population.unwrap() as u64;
            fewest += object.count * alone.profile.map_or(still, |it| it.fewest);
            most += object.count * alone.profile.map_or(still, |it| it.most);
        }
        plane.advance(1 << 24).unwrap();
        prop_assert!((fewest..=most).contains(&(cells(&plane).len() as u64)));
    }

    #[test]
    fn growth_among_debris_is_as_steady_as_it_is_said_to_be(
        source in proptest::sample::select(&[GOSPER_GUN, SWITCH_ENGINE][..]),
        (seed, x, y) in (any::<u64>(), -90..90_i64, -90..90_i64),
    ) {
        let mut plane = together(&[(source, 0, 0)]);
        plane.paste(soup(6, 6, seed).view(), x, y).unwrap();
        let found = identify(&plane, 5000);
        prop_assume!(found.kind == Kind::Grows);
        // The objects' own periods divide 60, and each of these has one population.
        let cells = |code: &str| opened(code).population();
        let added: u128 = found.objects.iter().map(|it| u128::from(it.count) * cells(&it.code)).sum();
        plane.advance(5000).unwrap();
        let before = plane.population();
        plane.advance(60_000 * found.period.unwrap()).unwrap();
        prop_assert_eq!(plane.population() - before, 60_000 * added);
    }
}
