//! The piece of the plane in which one soup runs, with the origin at its middle.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::tiles::{Round, STEPS, Tiles};
use super::tiling::{ACROSS, DOWN, Frame, HEIGHT};
use crate::grid::Area;
use crate::life::AnyRule;
use crate::life::circuit::Circuit;
use crate::life::vector::{self, Job, Vector};
use crate::life::window::{self, SIDE};
use crate::objects::cell::{self, Cell};
use crate::objects::step::push_row;

/// The ticks between two looks at the dish. Most periods divide it.
pub(super) const ROUND: i64 = 2 * STEPS as i64;
/// What is within this many tiles of the edge could reach it in one round.
pub(super) const BRINK: usize = 7;

/// A tile, as it was when the last round ended.
#[derive(Clone, Copy, Default)]
struct Note {
    population: u16,
    is_used: bool,
}

pub(super) struct Dish {
    circuit: Circuit,
    tiles: Tiles,
    /// The corner of the first tile. The origin is in the middle of one.
    first: (i64, i64),
    notes: Vec<Note>,
    /// The tiles that have been computed since the dish was cleared, and a box around them.
    used: Vec<usize>,
    extent: Area,
    population: u32,
}

impl Dish {
    pub(super) fn new(rule: AnyRule) -> Self {
        let tiles = Tiles::new(rule.lattice());
        let first = |count: usize, size: usize| -((count / 2 * size + size / 2) as i64) - 1;
        Self {
            circuit: Circuit::new(rule),
            first: (first(ACROSS, tiles.width()), first(DOWN, HEIGHT)),
            tiles,
            notes: vec![Note::default(); ACROSS * DOWN],
            used: Vec::new(),
            extent: Area::default(),
            population: 0,
        }
    }

    pub(super) fn tick(&self) -> i64 {
        2 * i64::from(self.tiles.step)
    }

    pub(super) fn population(&self) -> u32 {
        self.population
    }

    /// How many windows have been computed since the dish was filled.
    pub(super) fn work(&self) -> u64 {
        self.tiles.work
    }

    /// Whether all that is in it repeats in place, within [`Self::sleeping_period`].
    pub(super) fn is_asleep(&self) -> bool {
        self.tiles.due[0].count() == 0
    }

    pub(super) fn sleeping_period(&self) -> usize {
        2 * self.tiles.frames.len()
    }

    /// Whether it is asleep, and the same after two ticks.
    pub(super) fn blinks(&self) -> bool {
        let (now, next) = (&self.tiles.frames[0], &self.tiles.frames[1]);
        // The next step's tiles lie further south-east.
        let (width, shift) = (self.tiles.width(), self.tiles.spoilt);
        let is_kept = |tile: usize| {
            let top = self.area(tile).top;
            let lost = (0..HEIGHT as i64).map(|down| {
                let (y, east) = (top + down, if down < 2 { tile - ACROSS } else { tile });
                let later = self.row(&next[east], y) << shift
                    | self.row(&next[east - 1], y) >> (width - shift);
                self.row(&now[tile], y) & !later
            });
            lost.fold(0, |all, row| all | row) == 0
        };
        let later = || self.used.iter().map(|&tile| next[tile].population());
        self.is_asleep() && later().sum::<u32>() == self.population && self.live().all(is_kept)
    }

    /// Starts again at tick 0, with these cells alone.
    pub(super) fn fill(&mut self, cells: &[Cell]) {
        let tiles = &mut self.tiles;
        for tile in self.used.drain(..).chain(tiles.due[0].iter()) {
            (tiles.frames.iter_mut()).for_each(|frames| frames[tile] = Frame::default());
            (self.notes[tile], tiles.woken[tile]) = (Note::default(), 0);
        }
        tiles.due[0].clear();
        (tiles.step, tiles.work, self.population) = (0, 0, 0);
        self.extent = Area::default();
        self.tiles.edited.clear();
        self.add(cells.iter().copied());
    }

    /// Brings cells to life.
    pub(super) fn add(&mut self, cells: impl Iterator<Item = Cell>) {
        let mut tile = (0, Area::default());
        for cell in cells {
            let (x, y) = (cell.x(), cell.y());
            if !tile.1.contains(x, y) {
                let (column, row) = self.tile_at(x, y);
                tile.0 = row as usize * ACROSS + column as usize;
                tile.1 = self.area(tile.0);
                if !self.tiles.edited.contains(&tile.0) {
                    self.tiles.edited.push(tile.0);
                }
            }
            let place = self.tiles.places[(y - self.first.1) as usize % SIDE];
            let column = (x - tile.1.left) as usize + self.tiles.spoilt;
            self.tiles.frames[0][tile.0].add(place.into(), 1 << column);
        }
        for index in 0..self.tiles.edited.len() {
            self.recount(self.tiles.edited[index]);
        }
    }

    /// Runs for a [`ROUND`]. It is quicker if it need leave no [trail](Self::has_trail).
    pub(super) fn run(&mut self, leaves_trails: bool) {
        let tiles = &mut self.tiles;
        window::run(
            &self.circuit,
            Round {
                tiles,
                leaves_trails,
            },
        );
        vector::dispatch(Recount(self));
    }

    #[inline(always)]
    fn recount(&mut self, tile: usize) {
        let note = Note {
            population: self.tiles.frames[0][tile].population() as u16,
            is_used: true,
        };
        let earlier = mem::replace(&mut self.notes[tile], note);
        self.population += u32::from(note.population);
        self.population -= u32::from(earlier.population);
        if !earlier.is_used {
            self.used.push(tile);
            self.extent = self.extent.union(self.area(tile));
        }
    }

    /// The column and row of a cell's tile, which may be outside the dish.
    fn tile_at(&self, x: i64, y: i64) -> (i64, i64) {
        let (x, y) = (x - self.first.0, y - self.first.1);
        // Dividing by a constant is much quicker.
        let column = match self.tiles.width() {
            HEIGHT => x.div_euclid(HEIGHT as i64),
            _ => x.div_euclid(HEIGHT as i64 - 4),
        };
        (column, y.div_euclid(HEIGHT as i64))
    }

    pub(super) fn area(&self, tile: usize) -> Area {
        let (left, top) = (tile % ACROSS * self.tiles.width(), tile / ACROSS * HEIGHT);
        let (left, top) = (self.first.0 + left as i64, self.first.1 + top as i64);
        Area::new(left, top, self.tiles.width() as u64, HEIGHT as u64)
    }

    /// The dish, but for a border of so many tiles.
    pub(super) fn inside(&self, border: usize) -> Area {
        let first = border * ACROSS + border;
        self.area(first).union(self.area(ACROSS * DOWN - 1 - first))
    }

    /// A box around all that has lived in it.
    pub(super) fn extent(&self) -> Area {
        self.extent
    }

    /// The tiles that hold part of `area`, and may have been used.
    fn tiles_in(&self, area: Area) -> impl Iterator<Item = usize> + use<> {
        let area = area.overlap(self.extent);
        let ends = area.map(|it| {
            (
                self.tile_at(it.left, it.top),
                self.tile_at(it.right - 1, it.bottom - 1),
            )
        });
        let ((left, top), (right, bottom)) = ends.unwrap_or(((0, 1), (0, 0)));
        (top as usize..bottom as usize + 1)
            .flat_map(move |row| row * ACROSS + left as usize..row * ACROSS + right as usize + 1)
    }

    /// The tiles in `area` that have live cells.
    pub(super) fn live_in(&self, area: Area) -> impl Iterator<Item = usize> {
        (self.tiles_in(area)).filter(|&tile| self.notes[tile].population > 0)
    }

    /// All the tiles that have live cells.
    pub(super) fn live(&self) -> impl Iterator<Item = usize> {
        (self.used.iter().copied()).filter(|&tile| self.notes[tile].population > 0)
    }

    /// The tiles that the next step computes, with the population of each.
    pub(super) fn awake(&self) -> impl Iterator<Item = (usize, u16)> {
        (self.tiles.due[0].iter()).map(|tile| (tile, self.notes[tile].population))
    }

    /// Whether no live cell, but in the tiles that are `ignored`, can be in `area` during the next
    /// round without leaving a [trail](Self::has_trail); and none that is awake is within `caution`.
    pub(super) fn is_clear(&self, area: Area, caution: i64, ignored: &[usize]) -> bool {
        let tiles = &self.tiles;
        // A tile that sleeps shows again what it held in the round's first steps.
        let steps = tiles.frames.len() as i64 - 1;
        let near = cell::widened(area, (steps * tiles.spoilt as i64, steps * 2));
        let wary = cell::widened(near, (caution * tiles.spoilt as i64 / 2, caution));
        self.live_in(wary).all(|tile| {
            let is_awake = tiles.woken[tile] > tiles.step || self.tiles.edited.contains(&tile);
            let area = if is_awake { wary } else { near };
            ignored.contains(&tile) || !self.has_cells(&tiles.frames[0][tile], tile, area)
        })
    }

    /// Whether a step in the last round may have computed a live cell in `area`.
    pub(super) fn has_trail(&self, area: Area) -> bool {
        // At odd steps the tiles lay further south-east.
        let (left, top) = (area.left - self.tiles.spoilt as i64, area.top - 2);
        let (area, trails) = (Area { left, top, ..area }, &self.tiles.trails);
        (self.tiles_in(area))
            .any(|tile| self.tiles.is_recent[tile] && self.has_cells(&trails[tile], tile, area))
    }

    fn has_cells(&self, frame: &Frame, tile: usize, area: Area) -> bool {
        let own = self.area(tile);
        // A trail has two more rows.
        let bottom = own.bottom + 2;
        Area { bottom, ..own }.overlap(area).is_some_and(|part| {
            let cells = (part.top..part.bottom).fold(0, |all, y| all | self.row(frame, y));
            cells >> (part.left - own.left) & !(u32::MAX << part.width()) != 0
        })
    }

    /// Row `y` of the dish, from a tile's first column.
    fn row(&self, frame: &Frame, y: i64) -> u32 {
        let place = self.tiles.places[(y - self.first.1) as usize % SIDE];
        frame.row(place.into()) >> self.tiles.spoilt
    }

    /// Replaces `cells` by those of some tiles, in order.
    pub(super) fn read(&self, tiles: impl Iterator<Item = usize>, cells: &mut Vec<Cell>) {
        cells.clear();
        for tile in tiles {
            let (area, frame) = (self.area(tile), &self.tiles.frames[0][tile]);
            let row = |y: i64| self.row(frame, y);
            let rows = (area.top..area.bottom).rev();
            let mut live = rows.fold(0_u32, |live, y| live << 1 | u32::from(row(y) != 0));
            while live != 0 {
                let y = area.top + i64::from(live.trailing_zeros());
                push_row(cells, Cell::new(area.left, y), row(y));
                live &= live - 1;
            }
        }
        *cells = cell::sorted(mem::take(cells));
    }

    /// Kills a tile's cells.
    pub(super) fn erase(&mut self, tile: usize) {
        self.tiles.frames[0][tile] = Frame::default();
        self.population -= u32::from(mem::take(&mut self.notes[tile].population));
        self.tiles.edited.push(tile);
    }
}

/// Brings the notes up to date. It is a job because counting bits is much quicker with the newer
/// instructions.
struct Recount<'a>(&'a mut Dish);

impl Job for Recount<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize>(self) {
        let Self(dish) = self;
        for index in 0..dish.tiles.recent.count() {
            dish.recount(dish.tiles.recent.get(index));
        }
    }
}
