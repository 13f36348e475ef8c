//! What patterns become: known objects, and small soups against a search of every tick.

use std::collections::HashMap;

use pocketgrid_core::life::{AnyRule, Lattice};
use pocketgrid_core::plane::Plane;
use pocketgrid_core::plane::identify::{Identity, Kind, Search};
use proptest::prelude::*;

use crate::{GLIDER, GOSPER_GUN, R_PENTOMINO, cells, config, plane, soup};

fn identify(plane: &Plane, max_ticks: u64) -> Identity {
    let mut search = Search::new(plane, max_ticks).unwrap();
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
        (R_PENTOMINO, "unsettled"),
        (GOSPER_GUN, "unsettled"),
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
        let cycle = found.start.map(|start| {
            (start, found.period.unwrap_or(1), found.displacement.unwrap_or_default())
        });
        let expected = every_tick(plane, 2 * TICKS).filter(|&(start, period, _)| start.max(period) <= TICKS);
        prop_assert_eq!(cycle, expected);
    }
}
