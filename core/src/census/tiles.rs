//! The dish's tiles, and the loop that steps those that are awake.
//!
//! A step is two ticks of a window, which leaves 28 good rows of 28 columns (24 on triangles): a
//! tile. The grid of tiles shifts south-east in one step and back in the next, so that each window
//! is made of only four tiles.
//!
//! ```text
//!     ┌───────┬─ ─        the window of an even step: a tile,
//!     │ ┌─────┼─┐         with a strip of each of three others,
//!     │ │     │ │         and inside it the tile that it gives
//!     ├─┼─────┼─┤
//!       └─────┴─┘
//! ```
//!
//! A tile has a frame for each of its last few steps. If its four inputs are as they were that many
//! steps ago then so is it, and it sleeps.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;
use core::{array, mem};

use crate::life::count::{Bits, gate};
use crate::life::vector::Vector;
use crate::life::window::{self, LANES, SIDE, Sweep, Tick};
use crate::life::{Lattice, vector_bits};

/// The tiles across and down. The first is odd, to spread a column of tiles over the cache.
pub(super) const ACROSS: usize = 127;
pub(super) const DOWN: usize = 128;
/// Room for every tile's number, so that a mask can stand in for a check of bounds.
const ROOM: usize = (ACROSS * DOWN).next_power_of_two();
pub(super) const HEIGHT: usize = SIDE - 4;

/// A tile's cells at one step, as a window holds them. Row `y` of the dish is its row `y % 32`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Frame(pub [u64; LANES]);

impl Frame {
    #[inline(always)]
    fn vector<V: Vector<N>, const N: usize>(&self, index: usize) -> V {
        V::from_lanes(self.0.as_chunks().0[index])
    }

    /// The row at a [place](window::place).
    pub(super) fn row(&self, place: usize) -> u32 {
        (self.0[place / 2 % LANES] >> (place % 2 * SIDE)) as u32
    }

    pub(super) fn add(&mut self, place: usize, cells: u32) {
        self.0[place / 2 % LANES] |= u64::from(cells) << (place % 2 * SIDE);
    }
}

/// Parts of a window, for one kind of step in one row of tiles.
struct Masks {
    /// The rows that come from the northern two tiles.
    north: Frame,
    /// The new tile.
    tile: Frame,
    /// Its rows that are also in the next windows above or below.
    shared: Frame,
}

/// A list that can be added to without a branch, since no processor could predict it.
pub(super) struct List {
    tiles: Box<[u16; ROOM]>,
    count: usize,
}

impl List {
    fn new() -> Self {
        let tiles = Box::new([0; ROOM]);
        Self { tiles, count: 0 }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.tiles[..self.count].iter().map(|&tile| tile.into())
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
    pub frames: Vec<Box<[Frame; ROOM]>>,
    /// By whether the step is odd, then by the row of tiles: eight rows are seven windows high.
    masks: [[Masks; 8]; 2],
    /// The steps that have been made.
    pub step: u16,
    /// The tiles that the next step must compute.
    pub due: List,
    spare: List,
    /// For each tile, the latest step that it was due for, counted from 1.
    pub woken: Box<[u16; ROOM]>,
    /// The tiles that have been computed since this was cleared, and whether each is among them.
    pub recent: List,
    pub is_recent: Box<[bool; ROOM]>,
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
        let columns = u32::MAX >> (2 * spoilt) << spoilt;
        let masks = |is_odd: usize, row: usize| {
            let mask = |rows: Range<usize>, columns: u32| {
                let mut frame = Frame::default();
                let top = row * HEIGHT + SIDE - 2 * is_odd;
                rows.for_each(|y| frame.add(window::place(top + y, lanes), columns));
                frame
            };
            Masks {
                north: mask([0..HEIGHT, 0..4][is_odd].clone(), u32::MAX),
                tile: mask(2..2 + HEIGHT, columns),
                shared: mask([HEIGHT - 2..HEIGHT + 2, 2..6][is_odd].clone(), columns),
            }
        };
        let plane = |_| vec![Frame::default(); ROOM].try_into().ok();
        Self {
            spoilt,
            places: array::from_fn(|y| window::place(y, lanes) as u8),
            lanes,
            frames: (0..frames).filter_map(plane).collect(),
            masks: array::from_fn(|is_odd| array::from_fn(|row| masks(is_odd, row))),
            step: 0,
            due: List::new(),
            spare: List::new(),
            woken: Box::new([0; ROOM]),
            recent: List::new(),
            is_recent: Box::new([false; ROOM]),
            work: 0,
        }
    }

    pub(super) fn width(&self) -> usize {
        SIDE - 2 * self.spoilt
    }

    /// Has the next step compute a tile.
    pub(super) fn wake(&mut self, tile: usize) {
        if mem::replace(&mut self.woken[tile], self.step + 1) <= self.step {
            self.due.tiles[self.due.count] = tile as u16;
            self.due.count += 1;
        }
    }

    #[inline(always)]
    fn step<V: Vector<N>, const N: usize>(&mut self, rule: &impl Tick) {
        let (step, is_odd) = (usize::from(self.step), self.step % 2 == 1);
        let cycle = self.frames.len() - 1;
        let frames = [step & cycle, (step + 1) & cycle];
        let Ok([before, after]) = self.frames.get_disjoint_mut(frames) else {
            return;
        };
        let (before, after, masks) = (&**before, &mut **after, &self.masks[step % 2]);

        // An even step reads to the south-east, and the odd one after it to the north-west.
        let (near, far) = (self.spoilt as u32, (SIDE - 3 * self.spoilt) as u32);
        let strip = u32::MAX >> (SIDE - 2 * self.spoilt);
        let (back, onward, shifts, western, shared) = match is_odd {
            false => (0, 1, (near, far), u32::MAX >> (2 * near), strip << far),
            true => (ACROSS + 1, ROOM - 1, (far, near), strip, strip << near),
        };
        let each_row = |columns: u32| u64::from(columns) * (1 + (1 << SIDE));
        let (western, shared) = (V::splat(each_row(western)), V::splat(each_row(shared)));

        let (next, stamp) = (&mut *self.spare.tiles, self.step + 2);
        let (recent, is_recent) = (&mut *self.recent.tiles, &mut *self.is_recent);
        let woken = Cell::from_mut(&mut *self.woken).as_array_of_cells();
        let (mut count, mut recent_count) = (0, self.recent.count);
        for tile in self.due.iter().map(|tile| tile % ROOM) {
            let masks = &masks[tile / ACROSS % 8];
            let input = |offset: usize| &before[(tile + offset).wrapping_sub(back) % ROOM];
            let [nw, ne, sw, se] = [input(0), input(1), input(ACROSS), input(ACROSS + 1)];
            let mut window = [V::NONE; LANES / 2];
            for (i, rows) in window.iter_mut().enumerate().take(LANES / N) {
                let north: V = masks.north.vector(i);
                let west = north.select(nw.vector(i), sw.vector(i));
                let east = north.select(ne.vector(i), se.vector(i));
                *rows = western.select(west >> shifts.0, east << shifts.1);
            }
            let window = rule.tick(rule.tick(window));

            let (mut changed, mut shared_changed) = (V::NONE, V::NONE);
            for (i, &rows) in window.iter().enumerate().take(LANES / N) {
                let (new, old) = (rows & masks.tile.vector(i), after[tile].vector(i));
                after[tile].0.as_chunks_mut().0[i] = new.to_lanes();
                changed = gate!(changed, new, old => changed | (new ^ old));
                shared_changed = shared_changed | ((new ^ old) & masks.shared.vector(i));
            }
            for (offset, wakes) in [
                (0, changed.meets(changed)),
                (1, changed.meets(shared)),
                (ACROSS, shared_changed.meets(shared_changed)),
                (ACROSS + 1, shared_changed.meets(shared)),
            ] {
                let other = (tile + onward * offset) % ROOM;
                let earlier = woken[other].get();
                woken[other].set(core::hint::select_unpredictable(wakes, stamp, earlier));
                next[count % ROOM] = other as u16;
                count += usize::from(wakes & (earlier != stamp));
            }
            recent[recent_count % ROOM] = tile as u16;
            recent_count += usize::from(!mem::replace(&mut is_recent[tile], true));
        }
        self.work += self.due.count as u64;
        (self.spare.count, self.recent.count) = (count, recent_count);
        mem::swap(&mut self.due, &mut self.spare);
        self.step += 1;
    }
}

/// Steps until this many steps have been made. No live cell may come near the edges.
pub(super) struct Until<'a>(pub &'a mut Tiles, pub u16);

impl Sweep for Until<'_> {
    #[inline(always)]
    fn sweep<V: Vector<N>, const N: usize>(self, rule: impl Tick) {
        let Self(tiles, end) = self;
        assert_eq!(tiles.lanes, N, "the vectors were limited during a census");
        while tiles.step < end && tiles.due.count > 0 {
            tiles.step::<V, N>(&rule);
        }
        tiles.step = end;
    }
}
