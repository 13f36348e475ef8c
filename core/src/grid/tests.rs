use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Rng;

fn soup(width: u32, height: u32, seed: u64, percent: u8) -> Grid<Vec<Word>> {
    let mut grid = Grid::new(vec![Word::MAX; words(width, height) + 1], width, height).unwrap();
    grid.soup_percent(&mut Rng::new(seed), percent);
    grid
}

fn any_grid() -> impl Strategy<Value = Grid<Vec<Word>>> {
    let width = prop_oneof![1..200_u32, Just(64), Just(128)];
    let percent = prop::sample::select(vec![0, 1, 50, 99, 100]);
    (width, 1..6_u32, any::<u64>(), percent).prop_map(|(w, h, seed, p)| soup(w, h, seed, p))
}

/// The live cells as (row, column), read one by one. Also checks the padding.
fn model(grid: &Grid<Vec<Word>>) -> BTreeSet<(u32, u32)> {
    let all = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (y, x)));
    let live: BTreeSet<_> = all.filter(|&(y, x)| grid.get(x, y)).collect();
    assert_eq!(grid.population(), live.len() as u64);
    live
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn scans_find_the_cells(grid in any_grid()) {
        let live = model(&grid);
        assert!(grid.cells().map(|(x, y)| (y, x)).eq(live.iter().copied()));
        let xs: BTreeSet<_> = live.iter().map(|&(_, x)| x).collect();
        let bounds = live.first().map(|&(y, _)| Area {
            left: (*xs.first().unwrap()).into(),
            top: y.into(),
            right: (xs.last().unwrap() + 1).into(),
            bottom: (live.last().unwrap().0 + 1).into(),
        });
        assert_eq!(grid.bounds(), bounds);
        assert!(grid.runs(0).all(|run| !grid.get(run.end, 0)));
    }

    #[test]
    fn a_run_is_clipped(mut grid in any_grid(), y in 0..7_u32, a in 0..220_u32, b in 0..220_u32, alive: bool) {
        let mut expected = model(&grid);
        for x in (a..b).filter(|&x| x < grid.width() && y < grid.height()) {
            if alive { expected.insert((y, x)) } else { expected.remove(&(y, x)) };
        }
        grid.set_run(y, a..b, alive);
        assert_eq!(model(&grid), expected);
    }

    #[test]
    fn a_paste_is_clipped(mut grid in any_grid(), source in any_grid(), x in -210..210, y in -6..6) {
        let mut expected = grid.clone();
        for (column, row) in source.cells() {
            expected.set(column.wrapping_add_signed(x), row.wrapping_add_signed(y), true);
        }
        grid.paste(source.view(), x, y);
        assert_eq!(model(&grid), model(&expected));
    }
}

#[test]
fn far_coordinates_change_nothing() {
    let (mut grid, full) = (soup(70, 3, 0, 0), soup(70, 3, 0, 100));
    for (x, y) in [(i32::MIN, 0), (i32::MAX, 0), (0, i32::MIN), (0, i32::MAX)] {
        grid.paste(full.view(), x, y);
        grid.set(x as u32, y as u32, true);
    }
    grid.set(u32::MAX, u32::MAX, true);
    assert_eq!(grid.population(), 0);
}

#[test]
fn bad_sizes_are_named() {
    let error = |width, height| Grid::new([0; 4], width, height).unwrap_err();
    assert_eq!(error(0, 1), SizeError::Empty);
    assert_eq!(error(u32::MAX, u32::MAX), SizeError::TooLarge);
    assert_eq!(error(8, 5), SizeError::Storage { needed: 5 });
}

#[test]
fn a_soup_has_its_density() {
    for percent in [0, 1, 25, 37, 50, 100] {
        let mut grid = soup(1000, 1000, 1, percent);
        assert!(grid.population().abs_diff(u64::from(percent) * 10_000) < 2000);
        let by_percent = grid.clone();
        grid.soup(&mut Rng::new(1), f32::from(percent) / 100.0);
        assert!(grid == by_percent);
    }
}

#[test]
fn bands_cover_the_grid() {
    let mut grid = soup(70, 5, 0, 0);
    for mut band in grid.bands(2) {
        band.set(69, band.height() - 1, true);
    }
    assert!(grid.cells().eq([(69, 1), (69, 3), (69, 4)]));
}
