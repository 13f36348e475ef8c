//! How the dish is cut into tiles, and how windows are made of them.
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

use alloc::boxed::Box;
use alloc::vec;
use core::array;
use core::ops::Range;

use crate::life::vector::Vector;
use crate::life::window::{self, LANES, SIDE};

/// The tiles across and down.
pub(super) const ACROSS: usize = 128;
pub(super) const DOWN: usize = 128;
/// How many there are: a power of two, so that a mask can stand in for a check of bounds.
pub(super) const ROOM: usize = ACROSS * DOWN;
pub(super) const HEIGHT: usize = SIDE - 4;

/// From the first of four tiles that meet at a corner to each.
pub(super) const CORNERS: [usize; 4] = [0, 1, ACROSS, ACROSS + 1];

/// The first of four, which is `back` from `tile`. The limit is never met, but spares four checks.
#[inline(always)]
pub(super) fn north_west(tile: usize, back: usize) -> usize {
    tile.wrapping_sub(back).min(ROOM - ACROSS - 2)
}

/// A tile's cells at one step, as a window holds them. Row `y` of the dish is its row `y % 32`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Frame(pub [u64; LANES]);

impl Frame {
    #[inline(always)]
    pub(super) fn vector<V: Vector<N>, const N: usize>(&self, index: usize) -> V {
        V::from_lanes(self.0.as_chunks().0[index])
    }

    #[inline(always)]
    pub(super) fn set<V: Vector<N>, const N: usize>(&mut self, index: usize, rows: V) {
        self.0.as_chunks_mut().0[index] = rows.to_lanes();
    }

    #[inline(always)]
    pub(super) fn population(&self) -> u32 {
        self.0.iter().map(|lane| lane.count_ones()).sum()
    }

    /// The row at a [place](window::place).
    pub(super) fn row(&self, place: usize) -> u32 {
        (self.0[place / 2 % LANES] >> (place % 2 * SIDE)) as u32
    }

    pub(super) fn add(&mut self, place: usize, cells: u32) {
        self.0[place / 2 % LANES] |= u64::from(cells) << (place % 2 * SIDE);
    }
}

/// A frame for each tile.
pub(super) type Frames = Box<[Frame; ROOM]>;

pub(super) fn blank() -> Frames {
    let frames = vec![Frame::default(); ROOM].try_into();
    frames.unwrap_or_else(|_| unreachable!("there are as many as that"))
}

/// Parts of a window, for one kind of step in one row of tiles. Its size is rounded up, so that one
/// is found by a shift.
#[repr(align(512))]
pub(super) struct Masks {
    /// The rows that come from the northern two tiles.
    pub north: Frame,
    /// The new tile.
    pub tile: Frame,
    /// Its rows that are also in the next windows above or below.
    pub shared: Frame,
}

/// What differs between an even step, which reads to the south-east, and an odd one.
pub(super) struct Way {
    /// From a tile back to the north-western of its inputs.
    pub back: usize,
    /// How far the western inputs are shifted right, and the eastern left.
    pub shifts: (u32, u32),
    /// In two rows: the columns that come from the west, and those that the next window beside shares.
    pub western: u64,
    pub shared: u64,
    /// By the row of tiles: eight rows are seven windows high.
    pub masks: [Masks; 8],
}

impl Way {
    pub(super) fn new(is_odd: bool, spoilt: usize, lanes: usize) -> Self {
        let (near, far) = (spoilt as u32, (SIDE - 3 * spoilt) as u32);
        let (tile, strip) = (u32::MAX >> (2 * near) << near, !(u32::MAX << (2 * near)));
        let masks = |row: usize| {
            let mask = |rows: Range<usize>, columns: u32| {
                let mut frame = Frame::default();
                let top = row * HEIGHT + SIDE - 2 * usize::from(is_odd);
                rows.for_each(|y| frame.add(window::place(top + y, lanes), columns));
                frame
            };
            Masks {
                north: mask(if is_odd { 0..4 } else { 0..HEIGHT }, u32::MAX),
                tile: mask(2..2 + HEIGHT, tile),
                shared: mask(if is_odd { 2..6 } else { HEIGHT - 2..HEIGHT + 2 }, tile),
            }
        };
        let (back, shifts, western, shared) = match is_odd {
            false => (0, (near, far), tile >> near, strip << far),
            true => (ACROSS + 1, (far, near), strip, strip << near),
        };
        let twice = |columns: u32| u64::from(columns) * (1 + (1 << SIDE));
        Self {
            back,
            shifts,
            western: twice(western),
            shared: twice(shared),
            masks: array::from_fn(masks),
        }
    }
}
