//! Changes of edges and size.

use pocketgrid_core::life::{Edges, Lattice};
use pocketgrid_core::pattern::Boundary;
use pocketgrid_core::sandbox::{Cell, Error, Notice, Sandbox};

use super::{go_to, state, with_pattern};

/// The one move that takes every cell of `before` to `after`.
fn shift(before: &[Cell], after: &[Cell]) -> Cell {
    let (dx, dy) = (after[0].0 - before[0].0, after[0].1 - before[0].1);
    assert!(
        before
            .iter()
            .map(|(x, y)| (x + dx, y + dy))
            .eq(after.iter().copied())
    );
    (dx, dy)
}

#[test]
fn a_soup_is_bounded_and_a_pattern_or_a_cleared_field_is_not() {
    let mut sandbox = with_pattern("Gosper gun");
    assert_eq!(sandbox.boundary(), None);
    sandbox.fill(30, 20).unwrap();
    assert_eq!(
        sandbox.boundary(),
        Some(Boundary::new(30, 20, Edges::Torus))
    );
    sandbox.clear();
    assert_eq!((sandbox.boundary(), sandbox.population()), (None, 0));
}

#[test]
fn no_change_of_edges_loses_a_drawn_triangle_or_its_face() {
    let ring = [
        Some(Edges::Torus),
        Some(Edges::Hexagon),
        None,
        Some(Edges::Hexagon),
        Some(Edges::Dead),
    ];
    for (width, height) in [(31, 9), (8, 40), (64, 32), (1, 1)] {
        let mut sandbox = Sandbox::new(Lattice::Triangle, 1);
        sandbox
            .set_grid(Some(Boundary::new(width, height, Edges::Dead)))
            .unwrap();
        for (x, y) in [
            (0, 0),
            (width - 1, 0),
            (0, height - 1),
            (width - 1, height - 1),
        ] {
            sandbox.paint((x.into(), y.into()), true);
        }
        let drawing = state(&sandbox).cells;
        for edges in ring {
            sandbox.set_edges(edges).unwrap();
            assert_eq!(sandbox.boundary().map(|field| field.edges), edges);
            let (dx, dy) = shift(&drawing, &state(&sandbox).cells);
            assert_eq!((dx + 3 * dy).rem_euclid(6), 0);
        }
    }
}

#[test]
fn a_visit_to_the_plane_leaves_a_field_as_it_was() {
    let mut sandbox = Sandbox::new(Lattice::Square, 1);
    sandbox.fill(33, 21).unwrap();
    let before = state(&sandbox);
    sandbox.set_edges(None).unwrap();
    sandbox.set_edges(Some(Edges::Torus)).unwrap();
    assert_eq!(state(&sandbox), before);
}

#[test]
fn a_size_that_holds_the_cells_keeps_them_and_a_smaller_one_says_so() {
    let mut sandbox = with_pattern("Gosper gun");
    let gun = state(&sandbox).cells;
    for (width, height) in [(100, 100), (36, 9), (37, 50)] {
        sandbox
            .set_grid(Some(Boundary::new(width, height, Edges::Dead)))
            .unwrap();
        shift(&gun, &state(&sandbox).cells);
        assert_eq!(sandbox.take_notice(), None);
    }
    sandbox
        .set_grid(Some(Boundary::new(30, 9, Edges::Dead)))
        .unwrap();
    assert_eq!(sandbox.take_notice(), Some(Notice::Trimmed));
}

#[test]
fn cells_too_far_apart_for_any_field_stay_on_the_plane() {
    let mut sandbox = with_pattern("Gosper gun");
    go_to(&mut sandbox, 1 << 30);
    let population = sandbox.population();
    assert!(matches!(
        sandbox.set_edges(Some(Edges::Torus)),
        Err(Error::TooLarge { .. })
    ));
    assert_eq!(
        (sandbox.boundary(), sandbox.population()),
        (None, population)
    );
}

#[test]
fn a_larger_hexagon_holds_all_that_a_smaller_one_did() {
    for (width, height) in (64..90).flat_map(|width| (32..37).map(move |height| (width, height))) {
        let mut sandbox = Sandbox::new(Lattice::Triangle, 1);
        let hexagon = |width, height| Some(Boundary::new(width, height, Edges::Hexagon));
        sandbox.set_grid(hexagon(64, 32)).unwrap();
        (0..64 * 32).for_each(|at| sandbox.paint((at % 64, at / 64), true));
        let population = sandbox.population();
        sandbox.set_grid(hexagon(width, height)).unwrap();
        assert_eq!(sandbox.population(), population, "{width}x{height}");
    }
}
