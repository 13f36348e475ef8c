//! What patterns become: known objects, and small soups against a search of every tick.

use std::collections::HashMap;

use pocketgrid_core::life::{self, AnyRule, Edges, Lattice, Life};
use pocketgrid_core::plane::identify::{Identity, Kind, Search};
use pocketgrid_core::plane::{Area, DEFAULT_MEMORY, Plane};
use pocketgrid_core::world::Field;
use proptest::prelude::*;

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, cells, config, plane, soup};

pub(crate) fn identify(plane: &Plane, max_ticks: u64) -> Identity {
    finish(Search::new(plane, max_ticks).unwrap())
}

fn finish(mut search: Search) -> Identity {
    loop {
        if let Some(identity) = search.resume(50).unwrap() {
            return identity;
        }
    }
}

#[test]
fn known_objects_get_their_names() {
    let pulsar = "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
        2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o";
    for (rle, line) in [
        ("2o$2o", "still life, 4 cells, xs4_33"),
        ("b2o$o2bo$b2o", "still life, 6 cells, xs6_696"),
        ("2o$o", "still life from tick 1, 4 cells, xs4_33"),
        ("2o43b2o$2o43b2o", "still life, 8 cells, xs8_33yzy033"),
        ("3o", "oscillator, period 2, 3 cells, xp2_7"),
        (
            "10o",
            "oscillator from tick 2, period 15, 18 cells, xp15_4r4z4r4",
        ),
        (
            pulsar,
            "oscillator, period 3, 48 cells, xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        ),
        (
            GLIDER,
            "spaceship, period 4, c/4 diagonal, 5 cells, xq4_153",
        ),
        (
            "bo2bo$o$o3bo$4o",
            "spaceship, period 4, c/2 orthogonal, 9 cells, xq4_6frc",
        ),
        ("6bo$2o$bo3b3o", "dies at tick 130"),
        ("", "dies at tick 0"),
        (R_PENTOMINO, "settles at tick 1103, 116 cells"),
        (GOSPER_GUN, "grows, period 30"),
    ] {
        assert_eq!(identify(&plane("B3/S23", rle), 2000).to_string(), line);
    }
}

#[test]
fn a_cycle_is_found_exactly_when_it_starts_and_fits_within_the_limit() {
    let (diehard, row) = (plane("B3/S23", "6bo$2o$bo3b3o"), plane("B3/S23", "10o"));
    assert_eq!(identify(&diehard, 129), Identity::UNSETTLED);
    assert_eq!(identify(&diehard, 130).kind, Kind::Dies);
    assert_eq!(identify(&row, 14), Identity::UNSETTLED);
    assert_eq!(identify(&row, 15).period, Some(15));
    assert_eq!(identify(&row, u64::MAX).period, Some(15));
}

#[test]
fn a_late_start_is_found_without_visiting_every_tick() {
    // A glider and a block destroy each other, wherever on the glider's path the block is.
    let collision = |distance: i64, offset: i64| {
        let mut both = plane("B3/S23", GLIDER);
        let block = plane("B3/S23", "2o$2o");
        both.paste_plane(&block, distance + offset, distance)
            .unwrap();
        identify(&both, 1 << 24)
    };
    let near = collision(10, 0);
    let far = collision(1_000_010, 0);
    assert_eq!(far.kind, near.kind);
    assert_eq!(far.start, Some(near.start.unwrap() + 4_000_000));
}

/// A field with a pattern's corner at (`x`, `y`), and the rest of it wrapped round.
fn field(pattern: &Plane, (width, height): (u32, u32), edges: Edges, (x, y): (i64, i64)) -> Field {
    let storage = vec![0; life::words(width, height)].into_boxed_slice();
    let mut field = Life::with_rule(storage, width, height, pattern.rule(), edges).unwrap();
    let wrap = |at: i64, side: u32| at.rem_euclid(side.into()) as u32;
    for (dx, dy) in cells(pattern) {
        field.edit(|grid| grid.set(wrap(x + dx, width), wrap(y + dy, height), true));
    }
    field
}

fn lifted(field: &Field, area: Area) -> Search {
    Search::lifted(field, area, DEFAULT_MEMORY, 1000).unwrap()
}

#[test]
fn an_object_is_itself_wherever_it_lies_on_a_torus() {
    for (rule, rle) in [
        ("B3/S23", GLIDER),
        ("B3/S23", "3o"),
        ("B3/S23", "6bo$2o$bo3b3o"),
        ("B3/S23L", "4o"),
    ] {
        let pattern = plane(rule, rle);
        let expected = identify(&pattern, 1000);
        assert_ne!(expected.kind, Kind::Unsettled);
        let corners = (-8..2).flat_map(|x| (-3..2).map(move |y| (x, y)));
        for corner in corners.filter(|(x, y)| (x + y) % 2 == 0) {
            let torus = field(&pattern, (20, 12), Edges::Torus, corner);
            assert_eq!(
                finish(lifted(&torus, Area::ALL)),
                expected,
                "{rle} at {corner:?}"
            );
        }
    }
}

#[test]
fn only_what_is_selected_or_on_a_torus_is_joined_across_the_seam() {
    let across = |edges| field(&plane("B3/S23", "3o4$5b2o$5b2o"), (20, 12), edges, (-1, 2));
    let kind = |edges, area| finish(lifted(&across(edges), area)).kind;
    assert_eq!(kind(Edges::Torus, Area::new(0, 0, 20, 4)), Kind::Oscillator);
    assert_eq!(kind(Edges::Torus, Area::new(0, 0, 19, 4)), Kind::Dies);
    assert_eq!(kind(Edges::Torus, Area::new(3, 5, 4, 4)), Kind::StillLife);
    assert_eq!(kind(Edges::Torus, Area::new(30, 0, 4, 4)), Kind::Dies);
    assert_eq!(kind(Edges::Dead, Area::new(0, 0, 20, 4)), Kind::Dies);
}

#[test]
fn what_goes_right_round_a_torus_is_identified_there() {
    let stripes = field(&plane("B3/S23", "8o2$8o"), (8, 4), Edges::Torus, (0, 0));
    let search = lifted(&stripes, Area::ALL);
    assert!(search.has_edges());
    assert_eq!(finish(search).to_string(), "still life, 16 cells");
}

#[test]
fn a_glider_on_a_large_torus_is_an_oscillator() {
    let torus = field(
        &plane("B3/S23", GLIDER),
        (2000, 2000),
        Edges::Torus,
        (-1, -1),
    );
    let identity = finish(Search::on_field(torus, 1_000_000));
    assert_eq!(identity.to_string(), "oscillator, period 8000, 5 cells");
}

#[test]
fn an_answer_names_the_worlds_own_ticks() {
    let mut diehard = plane("B3/S23", "6bo$2o$bo3b3o");
    let mut torus = field(&diehard, (64, 64), Edges::Torus, (-3, -1));
    diehard.advance(100).unwrap();
    torus.advance(100);
    for search in [
        Search::new(&diehard, 1000).unwrap(),
        lifted(&torus, Area::ALL),
        Search::on_field(torus, 1000),
    ] {
        let identity = finish(search);
        assert_eq!(identity.to_string(), "dies at tick 130");
        assert_eq!((identity.tick, identity.start), (100, Some(30)));
    }
}

/// The start, period and displacement of the first cycle that closes within `ticks`.
fn every_tick(mut plane: Plane, ticks: u64) -> Option<(u64, u64, (i64, i64))> {
    let mut seen = HashMap::new();
    (0..=ticks).find_map(|tick| {
        let (left, top) = plane.bounds().map_or((0, 0), |live| (live.left, live.top));
        let shape: Vec<_> = cells(&plane)
            .iter()
            .map(|(x, y)| (x - left, y - top))
            .collect();
        let is_flipped = plane.rule().lattice() == Lattice::Triangle && (left + top) % 2 != 0;
        plane.advance(1).unwrap();
        let (start, x, y) = seen.insert((shape, is_flipped), (tick, left, top))?;
        Some((start, tick - start, (left - x, top - y)))
    })
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn soups_agree_with_a_search_of_every_tick(
        rule in proptest::sample::select(&["B3/S23", "B3/S23L", "B45/S34L", "B2/S34H", "B3/S2-i34q"][..]),
        (seed, x, y) in (any::<u64>(), -40..40_i64, -40..40_i64),
    ) {
        const TICKS: u64 = 70;
        let mut plane = Plane::new(rule.parse::<AnyRule>().unwrap());
        plane.paste(soup(7, 5, seed).view(), x, y).unwrap();
        let found = identify(&plane, TICKS);
        let cycle = found.start.filter(|_| found.kind != Kind::Settles).map(|start| {
            (start, found.period.unwrap_or(1), found.displacement.unwrap_or_default())
        });
        let expected = every_tick(plane, 2 * TICKS).filter(|&(start, period, _)| start.max(period) <= TICKS);
        prop_assert_eq!(cycle, expected);
    }

    #[test]
    fn fields_agree_with_a_search_of_every_tick(
        rule in proptest::sample::select(&["B3/S23", "B3/S23L", "B2/S34H", "B3/S2-i34q"][..]),
        edges in proptest::sample::select(&[Edges::Torus, Edges::Dead, Edges::Hexagon][..]),
        (seed, width, height) in (any::<u64>(), 1..10_u32, 1..8_u32),
    ) {
        const TICKS: u64 = 100;
        let empty = Plane::new(rule.parse::<AnyRule>().unwrap());
        let mut field = field(&empty, (2 * width, 2 * height), edges, (0, 0));
        field.edit(|grid| grid.paste(soup(20, 16, seed).view(), 0, 0));
        let found = finish(Search::on_field(field.clone(), TICKS));
        let mut seen = HashMap::new();
        let expected = (0..=2 * TICKS).find_map(|tick| {
            let start = seen.insert(field.grid().cells().collect::<Vec<_>>(), tick);
            field.step();
            start.map(|start| (start, tick - start))
        });
        prop_assert_eq!(
            found.start.map(|start| (start, found.period.unwrap_or(1))),
            expected.filter(|&(start, period)| start.max(period) <= TICKS)
        );
    }
}
