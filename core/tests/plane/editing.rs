//! Edits, queries and snapshots, against a set of cells.

use pocketgrid_core::life::Rule;
use pocketgrid_core::plane::{Area, Builder, LIMIT, Plane, PlaneError};
use proptest::prelude::*;

use crate::{Cells, GLIDER, blank, bounds, cells, cells_of, config, plane, soup};

#[derive(Clone, Debug)]
enum Edit {
    Fill(Area, bool),
    Crop(Area),
    Paste(Area, u64),
    Runs(Vec<(i64, i64, u64)>),
    /// Cut an area, and paste it moved.
    Move(Area, i64, i64),
    Translate(i64, i64),
    Collect,
}

fn coordinates() -> impl Strategy<Value = i64> {
    prop_oneof![8 => -100..100_i64, 1 => (-4..4_i64).prop_map(|n| n * 32), 1 => -1_i64 << 58..1 << 58]
}

fn edits() -> impl Strategy<Value = Edit> {
    let area = |most: u64| {
        (coordinates(), coordinates(), 1..most, 1..most)
            .prop_map(|(x, y, width, height)| Area::new(x, y, width, height))
    };
    let run = (
        coordinates(),
        coordinates(),
        prop_oneof![9 => 0..70_u64, 1 => 4000..4200_u64],
    );
    prop_oneof![
        3 => (area(70), any::<bool>()).prop_map(|(area, alive)| Edit::Fill(area, alive)),
        1 => area(200).prop_map(Edit::Crop),
        3 => (area(100), any::<u64>()).prop_map(|(area, seed)| Edit::Paste(area, seed)),
        2 => proptest::collection::vec(run, 0..6).prop_map(Edit::Runs),
        2 => (area(150), coordinates(), coordinates()).prop_map(|(area, x, y)| Edit::Move(area, x, y)),
        1 => (coordinates(), coordinates()).prop_map(|(x, y)| Edit::Translate(x, y)),
        1 => Just(Edit::Collect),
    ]
}

fn apply(edit: &Edit, plane: &mut Plane, model: &mut Cells) -> Result<(), PlaneError> {
    match *edit {
        Edit::Fill(area, alive) => {
            model.retain(|&(x, y)| !area.contains(x, y));
            model.extend(cells_of(area).filter(|_| alive));
            plane.fill(area, alive)
        }
        Edit::Crop(area) => {
            model.retain(|&(x, y)| area.contains(x, y));
            plane.crop(area)
        }
        Edit::Paste(area, seed) => {
            let grid = soup(area.width() as u32, area.height() as u32, seed);
            let place = |(x, y)| (area.left + i64::from(x), area.top + i64::from(y));
            model.extend(grid.cells().map(place));
            plane.paste(grid.view(), area.left, area.top)
        }
        Edit::Runs(ref runs) => {
            let mut builder = Builder::new(plane);
            for &(x, y, length) in runs {
                model.extend(cells_of(Area::new(x, y, length, 1)));
                builder.add_run(x, y, length)?;
            }
            builder.finish()
        }
        Edit::Move(area, dx, dy) => {
            let moved = |&(x, y): &_| {
                if area.contains(x, y) {
                    (x + dx, y + dy)
                } else {
                    (x, y)
                }
            };
            *model = model.iter().map(moved).collect();
            let piece = plane.cut(area)?;
            plane.paste_plane(&piece, dx, dy)
        }
        Edit::Translate(dx, dy) => {
            *model = model.iter().map(|&(x, y)| (x + dx, y + dy)).collect();
            plane.translate(dx, dy)
        }
        Edit::Collect => {
            plane.collect_garbage();
            Ok(())
        }
    }
}

fn check(plane: &Plane, model: &Cells) {
    assert_eq!(&cells(plane), model);
    assert_eq!(plane.population(), model.len() as u128);
    assert_eq!(plane.bounds(), bounds(model));
    let runs: Vec<_> = plane.runs().collect();
    assert!(runs.is_sorted_by(|a, b| (a.top, a.right) < (b.top, b.left)));
    for &(x, y) in model.iter().step_by(97) {
        assert!(plane.get(x, y));
        assert_eq!(plane.get(x + 1, y - 1), model.contains(&(x + 1, y - 1)));
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn edits_and_snapshots_agree_with_a_set(edits in proptest::collection::vec(edits(), 1..7)) {
        let (mut plane, mut model) = (Plane::new(Rule::LIFE), Cells::new());
        let mut history = Vec::new();
        for edit in &edits {
            history.push((plane.snapshot(), model.clone()));
            apply(edit, &mut plane, &mut model).unwrap();
            check(&plane, &model);
            for (snapshot, then) in &history {
                prop_assert_eq!(plane.matches(snapshot), model == *then);
            }
        }
        plane.collect_garbage();
        for (snapshot, then) in &history {
            plane.restore(snapshot).unwrap();
            prop_assert_eq!(&cells(&plane), then);
        }
    }

    #[test]
    fn a_pixel_is_set_if_any_of_its_cells_lives(
        edits in proptest::collection::vec(edits(), 1..4),
        (width, height, dx, dy) in (1..150_u32, 1..90_u32, 0..150_i64, 0..90_i64),
    ) {
        let (mut plane, mut model) = (Plane::new(Rule::LIFE), Cells::new());
        for edit in &edits {
            apply(edit, &mut plane, &mut model).unwrap();
        }
        let (x, y) = model.first().copied().unwrap_or_default();
        for zoom in [0, 1, 2, 3, 4, 5, 6, 7, 20, 57, 63, 1000] {
            let shift = zoom.min(63);
            let (left, top) = ((x >> shift) - dx % i64::from(width), (y >> shift) - dy % i64::from(height));
            let (mut seen, mut expected) = (soup(width, height, 0), blank(width, height));
            plane.draw(&mut seen.view_mut(), left, top, zoom);
            for &(x, y) in &model {
                if let (Ok(x), Ok(y)) = (((x >> shift) - left).try_into(), ((y >> shift) - top).try_into()) {
                    expected.set(x, y, true);
                }
            }
            prop_assert_eq!(seen, expected, "at zoom {}", zoom);
        }
    }
}

#[test]
fn the_whole_plane_can_be_filled_and_nothing_outside_it() {
    let mut plane = Plane::new(Rule::LIFE);
    plane.fill(Area::ALL, true).unwrap();
    assert_eq!(
        (plane.population(), plane.bounds()),
        (1 << 126, Some(Area::ALL))
    );
    assert!(plane.get(-LIMIT, LIMIT - 1) && !plane.get(i64::MIN, 0) && !plane.get(0, LIMIT));

    let full = plane.snapshot();
    for at in [LIMIT, -LIMIT - 1, i64::MAX, i64::MIN] {
        let refused = Err(PlaneError::OutOfRange);
        assert_eq!(plane.set(at, 0, true), refused);
        assert_eq!(plane.set(0, at, false), Ok(()));
        assert_eq!(plane.translate(at, at), refused);
        assert_eq!(plane.paste(soup(9, 9, 1).view(), 0, at), refused);
        assert_eq!(Builder::new(&mut plane).add_run(at, 0, 1), refused);
        assert!(plane.matches(&full));
        let mut seen = blank(9, 9);
        plane.draw(&mut seen.view_mut(), 0, at.saturating_mul(2), 0);
        assert_eq!(seen.population(), 0);
    }
}

#[test]
fn a_paste_that_does_not_fit_changes_nothing() {
    let (mut glider, limit) = (plane("B3/S23", GLIDER), 3 << 20);
    glider.set_memory_limit(limit);
    let before = cells(&glider);
    let outcome = glider.paste(soup(6000, 6000, 1).view(), 0, 0);
    assert_eq!(outcome, Err(PlaneError::OutOfMemory { limit }));
    assert_eq!(cells(&glider), before);
}

#[test]
fn a_snapshot_holds_its_cells_only_while_it_lives() {
    let mut plane = Plane::new(Rule::LIFE);
    plane.paste(soup(1024, 1024, 1).view(), 0, 0).unwrap();
    let snapshot = plane.snapshot();
    assert_eq!(
        plane.clone().restore(&snapshot),
        Err(PlaneError::ForeignSnapshot)
    );
    plane.clear();
    plane.collect_garbage();
    assert!(plane.memory_used() > 1024 * 1024 / 8);
    drop(snapshot);
    plane.collect_garbage();
    assert_eq!(plane.memory_used(), Plane::new(Rule::LIFE).memory_used());
}
