//! Copy, erase, turn, flip and paste.

use pocketgrid_core::life::{AnyRule, Edges, Lattice};
use pocketgrid_core::pattern::Boundary;
use pocketgrid_core::plane::Area;
use pocketgrid_core::sandbox::heap::Clip;
use pocketgrid_core::sandbox::{Cell, Error, Notice, Sandbox};

use super::{cells, go_to, state, with_pattern};

type Move = fn(&mut Clip) -> Result<(), Error>;

/// A clip's cells from its corner, and for triangles which way the corner points.
fn shape(clip: &Clip) -> (Vec<Cell>, Cell) {
    let Area { left, top, .. } = clip.world().bounds().unwrap();
    let cells = cells(clip.world()).into_iter();
    (
        cells.map(|(x, y)| (x - left, y - top)).collect(),
        (clip.snap((0, 0)).0 & 1, 0),
    )
}

/// The clip some ticks after it is pasted.
fn evolved(clip: &Clip) -> Clip {
    let rule = clip.world().rule();
    let mut sandbox = Sandbox::new(rule.lattice(), 1);
    sandbox.set_rule(rule).unwrap();
    sandbox.paste(clip, (-7, 1002)).unwrap();
    go_to(&mut sandbox, 3);
    sandbox.copy(Area::ALL).unwrap()
}

#[test]
fn a_turned_or_flipped_pattern_runs_as_the_original_does() {
    for (rule, turns) in [("B3/S23", 4), ("B2/S34H", 6), ("B3/S23L", 6)] {
        let rule: AnyRule = rule.parse().unwrap();
        let mut sandbox = Sandbox::new(rule.lattice(), 1);
        sandbox.set_rule(rule).unwrap();
        sandbox.fill(24, 12).unwrap();
        for (change, order) in [(Clip::turn as Move, turns), (Clip::flip, 2)] {
            let mut clip = sandbox.copy(Area::new(3, 2, 20, 9)).unwrap();
            let (first, mut later) = (shape(&clip), evolved(&clip));
            for count in 1..=order {
                change(&mut clip).unwrap();
                change(&mut later).unwrap();
                assert_eq!(shape(&evolved(&clip)), shape(&later), "{rule}");
                assert_eq!(shape(&clip) == first, count == order, "{rule}");
            }
        }
    }
}

#[test]
fn a_turn_is_clockwise() {
    let mut sandbox = Sandbox::new(Lattice::Square, 1);
    // An L, whose foot then hangs down on the left.
    [(0, 0), (0, 1), (0, 2), (1, 2)]
        .into_iter()
        .for_each(|cell| sandbox.paint(cell, true));
    let mut clip = sandbox.copy(Area::ALL).unwrap();
    clip.turn().unwrap();
    assert_eq!(shape(&clip).0, [(0, 0), (1, 0), (2, 0), (0, 1)]);
}

#[test]
fn cut_and_paste_put_the_same_cells_back() {
    for edges in [None, Some(Edges::Torus)] {
        let mut sandbox = Sandbox::new(Lattice::Triangle, 1);
        sandbox.fill(40, 20).unwrap();
        sandbox.set_edges(edges).unwrap();
        let (before, area) = (state(&sandbox), Area::new(-5, 3, 30, 8));
        let clip = sandbox.copy(area).unwrap();
        sandbox.erase(area).unwrap();
        let outside = before
            .cells
            .iter()
            .copied()
            .filter(|&(x, y)| !area.contains(x, y));
        assert!(outside.eq(state(&sandbox).cells) && !sandbox.is_soup());

        let Area { left, top, .. } = clip.world().bounds().unwrap();
        sandbox.paste(&clip, (left, top)).unwrap();
        assert_eq!(state(&sandbox), before);
    }
}

#[test]
fn a_paste_that_cannot_be_whole_says_why() {
    let mut gun = with_pattern("Gosper gun");
    let clip = gun.copy(Area::ALL).unwrap();
    assert_eq!(
        Sandbox::new(Lattice::Triangle, 1).paste(&clip, (0, 0)),
        Err(Error::Lattice)
    );
    assert!(matches!(
        gun.paste(&clip, (i64::MAX, i64::MIN)),
        Err(Error::Plane(_))
    ));

    let mut field = Sandbox::new(Lattice::Square, 1);
    field
        .set_grid(Some(Boundary::new(40, 9, Edges::Dead)))
        .unwrap();
    for (corner, notice) in [
        ((4, 0), None),
        ((5, 0), Some(Notice::Trimmed)),
        ((i64::MIN, i64::MAX), Some(Notice::Trimmed)),
    ] {
        field.paste(&clip, corner).unwrap();
        assert_eq!(field.take_notice(), notice);
    }
    go_to(&mut gun, 1 << 30);
    let mut vast = gun.copy(Area::ALL).unwrap();
    assert_eq!(
        field.paste(&vast, (0, 0)),
        Err(Error::DoesNotFit {
            width: 40,
            height: 9
        })
    );
    assert_eq!(vast.turn(), Err(Error::Unwieldy));
}

#[test]
fn a_paste_wraps_round_a_torus() {
    let glider = with_pattern("Glider").copy(Area::ALL).unwrap();
    let mut torus = Sandbox::new(Lattice::Square, 1);
    torus
        .set_grid(Some(Boundary::new(9, 7, Edges::Torus)))
        .unwrap();
    torus.paste(&glider, (-1, 6)).unwrap();
    let wrapped = shape(&glider)
        .0
        .into_iter()
        .map(|(x, y)| ((x + 8) % 9, (y + 6) % 7));
    assert!(wrapped.clone().all(|cell| torus.get(cell)));
    assert_eq!((torus.population(), torus.take_notice()), (5, None));
}

#[test]
fn cubes_stay_cubes_when_they_are_turned_flipped_and_pasted_anywhere() {
    let cube = |(x, y): Cell| (0..6).map(move |at| (x + at % 3, y + at / 3));
    let mut source = Sandbox::new(Lattice::Triangle, 1);
    for corner in [(3, 1), (12, 2), (-9, 7)] {
        cube(corner).for_each(|cell| source.paint(cell, true));
    }
    let mut clip = source.copy(Area::ALL).unwrap();
    for step in 0..14 {
        let change: Move = if step % 7 == 6 {
            Clip::flip
        } else {
            Clip::turn
        };
        change(&mut clip).unwrap();
        let mut sandbox = Sandbox::new(Lattice::Triangle, 1);
        sandbox.paste(&clip, (step * 5, -step)).unwrap();
        let corners = state(&sandbox).cells.into_iter();
        let corners = corners.filter(|&(x, y)| (x + 3 * y).rem_euclid(6) == 0);
        let whole = corners.filter(|&corner| cube(corner).all(|cell| sandbox.get(cell)));
        assert_eq!(whole.count(), 3, "step {step}");
    }
}
