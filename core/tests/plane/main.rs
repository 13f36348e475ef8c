//! The unbounded plane, through the public interface.

mod editing;
mod identify;
mod macrocell;
mod objects;
mod running;

use std::collections::BTreeSet;

use pocketgrid_core::Rng;
use pocketgrid_core::grid::{self, Grid, Word};
use pocketgrid_core::life::AnyRule;
use pocketgrid_core::plane::{Area, Builder, Plane};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Columns and rows.
type Cells = BTreeSet<(i64, i64)>;

const GLIDER: &str = "bo$2bo$3o";
const R_PENTOMINO: &str = "b2o$2o$bo";
const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(12),
        cases,
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Default::default()
    }
}

/// A plane with these run-length encoded cells, from the origin.
fn plane(rule: &str, rle: &str) -> Plane {
    let mut plane = Plane::new(rule.parse::<AnyRule>().unwrap());
    let mut builder = Builder::new(&mut plane);
    let (mut x, mut y) = (0, 0);
    for item in rle.split_inclusive(['b', 'o', '$']) {
        let (count, tag) = item.split_at(item.len() - 1);
        let count = count.parse().unwrap_or(1);
        if tag == "o" {
            builder.add_run(x, y, count as u64).unwrap();
        }
        (x, y) = if tag == "$" {
            (0, y + count)
        } else {
            (x + count, y)
        };
    }
    builder.finish().unwrap();
    plane
}

fn blank(width: u32, height: u32) -> Grid<Vec<Word>> {
    Grid::new(vec![0; grid::words(width, height)], width, height).unwrap()
}

fn soup(width: u32, height: u32, seed: u64) -> Grid<Vec<Word>> {
    let mut soup = blank(width, height);
    soup.soup(&mut Rng::new(seed), 0.35);
    soup
}

fn cells_of(area: Area) -> impl Iterator<Item = (i64, i64)> {
    (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| (x, y)))
}

fn cells(plane: &Plane) -> Cells {
    plane.runs().flat_map(cells_of).collect()
}

fn bounds(cells: &Cells) -> Option<Area> {
    (cells.iter().map(|&(x, y)| Area::new(x, y, 1, 1))).reduce(Area::union)
}
