//! The dish's tiles, and the loop that steps those that are awake.
//!
//! A tile has a frame for each of its last few steps. If its four inputs are as they were that many
//! steps ago then so is it, and it sleeps.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::{array, mem};

use super::tiling::{ACROSS, CORNERS, Frame, Frames, ROOM, Way, blank, north_west};
use crate::life::count::{Bits, gate};
use crate::life::vector::Vector;
use crate::life::window::{self, LANES, SIDE, Sweep, Tick};
use crate::life::{Lattice, vector_bits};

/// The steps in a round.
pub(super) const STEPS: usize = 24;

/// Tiles, by their numbers.
pub(super) struct List {
    /// With room for a few that are written, and then not counted.
    tiles: Box<[u16; ROOM + CORNERS.len()]>,
    count: usize,
}

impl List {
    fn new() -> Self {
        let tiles = Box::new([0; _]);
        Self { tiles, count: 0 }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.tiles[..self.count]
            .iter()
            .map(|&tile| usize::from(tile) % ROOM)
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn get(&self, index: usize) -> usize {
        self.tiles[index % ROOM].into()
    }

    pub(super) fn clear(&mut self) {
        self.count = 0;
    }
}

pub(super) struct Tiles {
    /// The columns that a step spoils on each side. A frame has its tile's columns after these.
    pub spoilt: usize,
    /// The [place](window::place) of each row.
    pub places: [u8; SIDE],
    lanes: usize,
    /// For each step of the cycle, every tile's frame.
    pub frames: Vec<Frames>,
    ways: [Way; 2],
    /// The steps that have been made.
    pub step: u16,
    /// The tiles that the next even step must compute, and the next odd one.
    pub due: [List; 2],
    /// For each tile, the latest step that it was due for, counted from 1.
    pub woken: Box<[u16; ROOM]>,
    /// The tiles that have been computed since this was cleared, and whether each is among them.
    pub recent: List,
    pub is_recent: Box<[bool; ROOM]>,
    /// For each tile, all its frames that have been computed since then, laid over each other, if
    /// that was asked for.
    pub trails: Frames,
    leaves_trails: bool,
    /// The tiles whose first frames have been set since the last round.
    pub edited: Vec<usize>,
    /// What one part of a step leaves for the next, for each tile that is due.
    scratch: Frames,
    /// How many windows have been computed.
    pub work: u64,
}

impl Tiles {
    pub(super) fn new(lattice: Lattice) -> Self {
        // The commonest oscillators sleep: period 2 on squares, and 8 on triangles.
        let (spoilt, frames) = match lattice {
            Lattice::Square => (2, 2),
            Lattice::Triangle => (4, 4),
        };
        let lanes = (vector_bits() / u64::BITS) as usize;
        Self {
            spoilt,
            places: array::from_fn(|y| window::place(y, lanes) as u8),
            lanes,
            frames: (0..frames).map(|_| blank()).collect(),
            ways: [false, true].map(|is_odd| Way::new(is_odd, spoilt, lanes)),
            step: 0,
            due: [List::new(), List::new()],
            woken: Box::new([0; ROOM]),
            recent: List::new(),
            is_recent: Box::new([false; ROOM]),
            trails: blank(),
            leaves_trails: false,
            edited: Vec::new(),
            scratch: blank(),
            work: 0,
        }
    }

    pub(super) fn width(&self) -> usize {
        SIDE - 2 * self.spoilt
    }

    /// Has the next step compute a tile.
    fn wake(&mut self, tile: usize) {
        if mem::replace(&mut self.woken[tile], self.step + 1) <= self.step {
            let due = &mut self.due[usize::from(self.step % 2)];
            due.tiles[due.count] = tile as u16;
            due.count += 1;
        }
    }

    /// The first half of a step: the frames that are due.
    #[inline(always)]
    fn compute<V: Vector<N>, const N: usize>(&mut self, rule: &impl Tick) {
        let (step, cycle) = (usize::from(self.step), self.frames.len() - 1);
        let frames = [step & cycle, (step + 1) & cycle];
        let Ok([before, after]) = self.frames.get_disjoint_mut(frames) else {
            return;
        };
        let (before, after, trails) = (&**before, &mut **after, &mut *self.trails);
        let (due, way) = (&self.due[step % 2], &self.ways[step % 2]);
        let (back, shifts, western) = (way.back, way.shifts, V::splat(way.western));
        let leaves_trails = self.leaves_trails;

        // A loop for each tick lets the processor overlap more windows than one for both.
        for (tile, scratch) in due.iter().zip(&mut *self.scratch) {
            let north = &way.masks[tile / ACROSS % 8].north;
            let first = north_west(tile, back);
            let [nw, ne, sw, se] = CORNERS.map(|it| &before[first + it]);
            let mut window = [V::NONE; LANES / 2];
            for (i, rows) in window.iter_mut().enumerate().take(LANES / N) {
                let north: V = north.vector(i);
                let west = north.select(nw.vector(i), sw.vector(i));
                let east = north.select(ne.vector(i), se.vector(i));
                *rows = western.select(west >> shifts.0, east << shifts.1);
            }
            for (i, &rows) in rule.tick(window).iter().enumerate().take(LANES / N) {
                scratch.set(i, rows);
            }
        }
        for (tile, scratch) in due.iter().zip(&mut *self.scratch) {
            let masks = &way.masks[tile / ACROSS % 8];
            let mut window = [V::NONE; LANES / 2];
            for (i, rows) in window.iter_mut().enumerate().take(LANES / N) {
                *rows = scratch.vector(i);
            }
            let (mut changed, mut shared_changed) = (V::NONE, V::NONE);
            for (i, &rows) in rule.tick(window).iter().enumerate().take(LANES / N) {
                let (new, old) = (rows & masks.tile.vector(i), after[tile].vector(i));
                after[tile].set(i, new);
                if leaves_trails {
                    let trail = new | trails[tile].vector(i);
                    trails[tile].set(i, trail);
                }
                changed = gate!(changed, new, old => changed | (new ^ old));
                shared_changed = shared_changed | ((new ^ old) & masks.shared.vector(i));
            }
            scratch.set(0, changed);
            scratch.set(1, shared_changed);
        }
    }

    /// The second half: waking the tiles that read what has changed. No processor could predict
    /// which do, so it does not branch on that. As part of the loop before, it takes twice as long,
    /// since that loop's loads must then wait to learn where these stores go.
    #[inline(always)]
    fn spread<V: Vector<N>, const N: usize, const IS_ODD: bool>(&mut self) {
        let [even, odd] = &mut self.due;
        let (due, next) = if IS_ODD { (odd, even) } else { (even, odd) };
        let (shared, stamp) = (
            V::splat(self.ways[usize::from(IS_ODD)].shared),
            self.step + 2,
        );
        let (woken, next_tiles, mut count) = (&mut *self.woken, &mut *next.tiles, 0);
        let (recent, is_recent) = (&mut *self.recent.tiles, &mut *self.is_recent);
        let mut recent_count = self.recent.count;
        for (tile, scratch) in due.iter().zip(&*self.scratch) {
            // There is always room, and saying so here spares four checks.
            count %= ROOM;
            recent[recent_count % ROOM] = tile as u16;
            recent_count += usize::from(!mem::replace(&mut is_recent[tile], true));
            let (changed, shared_changed): (V, V) = (scratch.vector(0), scratch.vector(1));
            let wakes = [
                changed.meets(changed),
                changed.meets(shared),
                shared_changed.meets(shared_changed),
                shared_changed.meets(shared),
            ];
            // What a step read to one side, the next reads from the other.
            let first = north_west(tile, if IS_ODD { ACROSS + 1 } else { 0 });
            for (corner, wakes) in wakes.into_iter().enumerate() {
                let reader = first + CORNERS[if IS_ODD { 3 - corner } else { corner }];
                let earlier = woken[reader];
                let latest = select_unpredictable(wakes, stamp, earlier);
                (woken[reader], next_tiles[count]) = (latest, reader as u16);
                count += usize::from(earlier < latest);
            }
        }
        self.work += mem::take(&mut due.count) as u64;
        (next.count, self.recent.count) = (count, recent_count);
        self.step += 1;
    }

    /// Wakes what an edit needs, after so many steps of the round that follows it.
    fn follow_edits(&mut self, steps: usize) {
        let mut edited = mem::take(&mut self.edited);
        if steps == 0 {
            for &tile in &edited {
                CORNERS.into_iter().for_each(|back| self.wake(tile - back));
            }
        } else if steps + 1 == self.frames.len() {
            // An edited frame did not come from the tile's inputs, so it cannot be used again.
            edited.drain(..).for_each(|tile| self.wake(tile));
        }
        self.edited = edited;
    }
}

/// Makes [`STEPS`]. No live cell may come near the edges.
pub(super) struct Round<'a> {
    pub tiles: &'a mut Tiles,
    pub leaves_trails: bool,
}

impl Sweep for Round<'_> {
    #[inline(always)]
    fn sweep<V: Vector<N>, const N: usize>(self, rule: impl Tick) {
        let Self {
            tiles,
            leaves_trails,
        } = self;
        assert_eq!(tiles.lanes, N, "the vectors were limited during a census");
        for tile in tiles.recent.iter() {
            tiles.is_recent[tile] = false;
            if tiles.leaves_trails {
                tiles.trails[tile] = Frame::default();
            }
        }
        tiles.leaves_trails = leaves_trails;
        tiles.recent.clear();
        let end = tiles.step + STEPS as u16;
        for steps in 0..STEPS {
            if !tiles.edited.is_empty() {
                tiles.follow_edits(steps);
            } else if tiles.due[steps % 2].count == 0 {
                break;
            }
            tiles.compute::<V, N>(&rule);
            match steps % 2 {
                0 => tiles.spread::<V, N, false>(),
                _ => tiles.spread::<V, N, true>(),
            }
        }
        tiles.step = end;
    }
}
