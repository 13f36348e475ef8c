//! The unbounded plane, kept as the tiles that have live cells.
//!
//! Nothing travels faster than one row and one square, or two triangles, a tick. So a tile, copied
//! with that much of its surroundings, can run alone for a round of ticks. And if neither it nor
//! its surroundings changed over the last round, it will not change over the next: time goes only
//! to the places where something happens, however far apart they are.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use pocketgrid_core::grid::{MAX_SIDE, SizeError, View};
use pocketgrid_core::life::{Edges, Lattice, Rule};
use pocketgrid_core::pattern::{MAX_CELLS, within_limit};

use super::area::{Area, Cells};
use crate::parallel;

/// Ticks in a round: a multiple of the commonest periods, so that such oscillators count as still.
const ROUND: u64 = 30;
const TILE_WIDTH: u32 = 448;
const TILE_HEIGHT: u32 = 256;
/// The fewest tiles that are worth starting a thread for.
const THREAD_TILES: usize = 8;

/// The live cells have spread past the limit.
#[derive(Debug, thiserror::Error)]
#[error(
    "at tick {tick} the pattern is {}x{} and has outgrown the limit of {MAX_CELLS} cells, \
     and {MAX_SIDE} on a side: give fewer --ticks, or a --size",
    live.width(),
    live.height()
)]
pub(super) struct Outgrown {
    tick: u64,
    live: Area,
}

#[derive(Clone)]
pub(super) struct Plane {
    rule: Rule,
    tick: u64,
    tiles: BTreeMap<Place, Tile>,
    /// Where the last round changed cells. `None` unless that was a whole round.
    stirred: Option<Vec<Area>>,
}

/// A tile's row and column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place(i64, i64);

#[derive(Clone, PartialEq)]
struct Tile {
    live: Area,
    cells: Cells,
}

impl Place {
    fn area(self) -> Area {
        let (left, top) = (
            self.1 * i64::from(TILE_WIDTH),
            self.0 * i64::from(TILE_HEIGHT),
        );
        Area::new(left, top, TILE_WIDTH, TILE_HEIGHT)
    }

    fn all_under(area: Area) -> impl Iterator<Item = Self> {
        let span = |start: i64, end: i64, side: u32| {
            start.div_euclid(side.into())..=(end - 1).div_euclid(side.into())
        };
        span(area.top, area.bottom, TILE_HEIGHT).flat_map(move |row| {
            span(area.left, area.right, TILE_WIDTH).map(move |column| Self(row, column))
        })
    }
}

impl Tile {
    /// The part of `source`, which covers `from`, that lies in `place`, unless it is empty.
    fn cut(place: Place, source: View, from: Area) -> Option<Self> {
        let area = place.area();
        let mut cells = area.blank().expect("a tile is a valid size");
        area.paste(&mut cells.view_mut(), source, from);
        let bounds = cells.bounds()?;
        let (left, top) = (
            area.left + i64::from(bounds.x),
            area.top + i64::from(bounds.y),
        );
        let live = Area::new(left, top, bounds.width, bounds.height);
        Some(Self { live, cells })
    }
}

impl Plane {
    /// A plane with `seed` at its origin.
    pub fn new(seed: View, rule: Rule) -> Self {
        let area = Area::new(0, 0, seed.width(), seed.height());
        let cut = |place| Some((place, Tile::cut(place, seed, area)?));
        Self {
            rule,
            tick: 0,
            tiles: Place::all_under(area).filter_map(cut).collect(),
            stirred: None,
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The box around the live cells.
    pub fn live(&self) -> Option<Area> {
        self.tiles
            .values()
            .map(|tile| tile.live)
            .reduce(Area::union)
    }

    /// A copy of the cells in `area`.
    pub fn cells(&self, area: Area) -> Result<Cells, SizeError> {
        let mut cells = area.blank()?;
        for (place, tile) in self.tiles_under(area) {
            area.paste(&mut cells.view_mut(), tile.cells.view(), place.area());
        }
        Ok(cells)
    }

    /// Moves on by at least one tick and at most `most`, and returns how many.
    pub fn advance(&mut self, most: u64, threads: NonZeroUsize) -> Result<u64, Outgrown> {
        let fits = |area: &Area| within_limit(area.width(), area.height());
        let is_settled = self.stirred.as_ref().is_some_and(Vec::is_empty);
        let ticks = match self.live() {
            None => most,
            Some(_) if is_settled && most >= ROUND => most - most % ROUND,
            Some(live) => {
                // Close to the limit, single ticks find the one that passes it.
                let is_safe = fits(&live.grown(self.reach(ROUND)));
                let ticks = if is_safe { most.min(ROUND) } else { 1 };
                self.run_round(ticks, threads);
                ticks
            }
        };
        self.tick += ticks;
        let tick = self.tick;
        match self.live().filter(|live| !fits(live)) {
            Some(live) => Err(Outgrown { tick, live }),
            None => Ok(ticks),
        }
    }

    /// How many columns and rows a change can cross in `ticks`.
    fn reach(&self, ticks: u64) -> (i64, i64) {
        let rows = ticks.cast_signed();
        match self.rule.lattice() {
            Lattice::Square => (rows, rows),
            Lattice::Triangle => (2 * rows, rows),
        }
    }

    fn tiles_under(&self, area: Area) -> impl Iterator<Item = (&Place, &Tile)> {
        Place::all_under(area).filter_map(|place| self.tiles.get_key_value(&place))
    }

    fn run_round(&mut self, ticks: u64, threads: NonZeroUsize) {
        let stirred = (self.stirred.take().filter(|_| ticks == ROUND))
            .unwrap_or_else(|| self.tiles.values().map(|tile| tile.live).collect());
        let places: BTreeSet<_> = (stirred.into_iter())
            .flat_map(|area| Place::all_under(area.grown(self.reach(ticks))))
            .collect();

        let mut stirred = Vec::new();
        for (place, tile) in self.changes(places, ticks, threads) {
            stirred.extend(tile.as_ref().map(|new| new.live));
            let old = match tile {
                Some(tile) => self.tiles.insert(place, tile),
                None => self.tiles.remove(&place),
            };
            stirred.extend(old.map(|old| old.live));
        }
        self.stirred = (ticks == ROUND).then_some(stirred);
    }

    /// The tiles among `places` that will be different in `ticks`.
    fn changes(
        &self,
        places: BTreeSet<Place>,
        ticks: u64,
        threads: NonZeroUsize,
    ) -> Vec<(Place, Option<Tile>)> {
        let threads = threads.get().min(places.len() / THREAD_TILES);
        let queue = Mutex::new(places.into_iter());
        let work = || -> Vec<_> {
            std::iter::from_fn(|| queue.lock().ok()?.next())
                .map(|place| (place, self.future(place, ticks)))
                .filter(|(place, tile)| tile.as_ref() != self.tiles.get(place))
                .collect()
        };
        thread::scope(|scope| {
            // If the system has no thread to spare, the others take this one's share.
            let others: Vec<_> = (1..threads)
                .flat_map(|_| thread::Builder::new().spawn_scoped(scope, work))
                .collect();
            let mut changes = work();
            for other in others {
                changes.extend(other.join().expect("running a tile does not panic"));
            }
            changes
        })
    }

    fn future(&self, place: Place, ticks: u64) -> Option<Tile> {
        let surroundings = place.area().grown(self.reach(ticks));
        let live = (self.tiles_under(surroundings))
            .filter_map(|(_, tile)| tile.live.overlap(surroundings))
            .reduce(Area::union)?;
        let area = live
            .grown(self.reach(ticks))
            .overlap(surroundings)?
            .upright();
        let mut field = parallel::field(area.width(), area.height(), self.rule, Edges::Dead)
            .expect("a tile and its surroundings are a valid size");
        field.edit(|cells| {
            for (place, tile) in self.tiles_under(area) {
                area.paste(cells, tile.cells.view(), place.area());
            }
        });
        field.advance(ticks);
        Tile::cut(place, field.grid(), area)
    }
}

#[cfg(test)]
mod tests {
    use pocketgrid_core::Rng;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Rules that settle, that travel, and that spread at full speed.
    const RULES: [&str; 6] = [
        "Life",
        "HighLife",
        "Replicator",
        "B3/S23L",
        "B45/S34L",
        "B1/S2L",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 48, ..Default::default() })]

        #[test]
        fn tiles_give_the_answer_of_one_large_field(
            rule in proptest::sample::select(&RULES[..]),
            (width, height, seed) in (1..600_u32, 1..300_u32, any::<u64>()),
            (stops, threads) in (proptest::collection::vec(1..130_u64, 1..4), 1..4_usize),
        ) {
            let rule: Rule = rule.parse().unwrap();
            let start = Area::new(0, 0, width, height);
            let mut soup = start.blank().unwrap();
            soup.soup(&mut Rng::new(seed), 0.1);

            let ticks: u64 = stops.iter().sum();
            let all = start.grown((2 * ticks as i64, ticks as i64)).upright();
            let mut field = parallel::field(all.width(), all.height(), rule, Edges::Dead).unwrap();
            field.edit(|cells| all.paste(cells, soup.view(), start));
            field.advance(ticks);

            let mut plane = Plane::new(soup.view(), rule);
            for mut left in stops {
                while left > 0 {
                    left -= plane.advance(left, threads.try_into().unwrap()).unwrap();
                }
            }
            prop_assert!(plane.cells(all).unwrap() == field.grid());
            prop_assert_eq!(plane.live().map(Area::width), field.grid().bounds().map(|b| b.width));
        }
    }
}
