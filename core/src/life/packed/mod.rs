//! The kernel for many ticks on a processor with vectors.
//!
//! In a grid stored by rows, about half the work of a tick is shifting bits between words. So for
//! a longer run the grid is repacked such that no cell's neighbour is in its own vector. It is cut
//! into tiles, one for each bit of a vector: 64 down, and one across for each lane.
//!
//! ```text
//!             lane 0    lane 1    lane 2    lane 3
//!           ┌─────────┬─────────┬─────────┬─────────┐
//!    bit 0  │ a b     │ a b     │ a b     │ a b     │    Every a is in one vector,
//!           │ c       │ c       │ c       │ c       │    every b in the next, and
//!           ├─────────┼─────────┼─────────┼─────────┤    every c in the vector that
//!    bit 1  │ a b     │ a b     │ a b     │ a b     │    starts the next row.
//!           │ c       │ c       │ c       │ c       │
//!           ├─────────┼─────────┼─────────┼─────────┤
//!    …
//! ```
//!
//! A tick is then the textbook loop over one tile, with vectors for cells and gates for
//! arithmetic ([`sweep`]). Bits cross between tiles only in a border around it ([`border`]).

mod border;
mod mask;
mod sweep;
mod tiles;
mod transpose;

use core::marker::PhantomData;

use border::Border;
use mask::Mask;
use tiles::Tiles;

use super::circuit::{Circuit, Kernel};
use super::fate::Fate;
use super::hexagon::Hexagon;
use super::shape::Shape;
use super::table::Table;
use super::vector::{self, Job, MAX_LANES, Vector};
use crate::grid::{self, Word};

/// Below these, most of each vector would be empty or border.
const MIN_WIDTH: u32 = 64;
const MIN_HEIGHT: u32 = 32;
/// Packing and unpacking cost about as much as this many ticks by rows.
const MIN_TICKS: u64 = 2;

/// The words of room that the kernel needs; none where it does not run.
pub(super) const fn words(width: u32, height: u32) -> usize {
    if !vector::AVAILABLE || width < MIN_WIDTH || height < MIN_HEIGHT {
        return 0;
    }
    tiles::words(width, height, MAX_LANES)
}

/// Whether repacking is worth its cost.
pub(super) const fn pays(shape: Shape, ticks: u64) -> bool {
    ticks > MIN_TICKS && words(shape.width, shape.height) > 0
}

/// A run of ticks on `cells`, with [`words`] of `spare` room.
pub(super) struct Run<'a> {
    pub cells: &'a mut [Word],
    pub spare: &'a mut [Word],
    pub shape: Shape,
    pub hexagon: Option<Hexagon>,
    pub circuit: &'a Circuit,
    pub ticks: u64,
}

// Not generic, so that the kernels are compiled once, with this crate's optimisation.
#[inline(never)]
pub(super) fn advance(mut run: Run<'_>) {
    if let Some(hexagon) = &mut run.hexagon {
        // Only the hexagon's own rows are packed, from an even one so that no triangle turns over.
        let [rows, ..] = hexagon.ranges();
        let within = |y: i32| y.clamp(0, run.shape.height as i32) as u32;
        let (top, bottom) = (within(rows.start) & !1, within(rows.end));
        if top == bottom {
            return;
        }
        let words = |rows| grid::words(run.shape.width, rows);
        run.cells = &mut run.cells[words(top)..words(bottom)];
        (*hexagon, run.shape.height) = (hexagon.seen_from(top), bottom - top);
    }
    vector::dispatch(run);
}

impl Job for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector<N>, const N: usize>(self) {
        let mut tiles = Tiles::<N>::new(self.spare, self.shape, self.circuit.lattice());
        transpose::pack::<V, N>(self.cells, &tiles);
        self.circuit.run(Ticks::<V, N> {
            mask: self.hexagon.map(|hexagon| Mask::new(hexagon, &tiles)),
            tiles: &mut tiles,
            count: self.ticks,
            vector: PhantomData,
        });
        transpose::unpack::<V, N>(&tiles, self.cells);
    }
}

struct Ticks<'a, 'room, V, const N: usize> {
    tiles: &'a mut Tiles<'room, N>,
    mask: Option<Mask<'room, N>>,
    count: u64,
    vector: PhantomData<V>,
}

impl<V: Vector<N>, const N: usize> Ticks<'_, '_, V, N> {
    /// `REACH` is how far a neighbourhood extends sideways. `sweep` ticks one row or more from
    /// row `y` on, and gives their number.
    #[inline(always)]
    fn by_rows<const REACH: usize>(self, sweep: impl Fn(&Tiles<N>, usize) -> usize) {
        let tiles = self.tiles;
        let border = Border::<REACH>::of(tiles);
        for _ in 0..self.count {
            border.fill::<V, N>(tiles);
            let mut y = 0;
            while y < tiles.rows {
                let ticked = y..y + sweep(tiles, y);
                y = ticked.end;
                if let Some(mask) = &self.mask {
                    for y in ticked {
                        mask.apply::<V>(tiles.row(y), y);
                    }
                }
            }
            tiles.follow_sweep();
        }
    }
}

impl<V: Vector<N>, const N: usize> Kernel for Ticks<'_, '_, V, N> {
    type Output = ();

    #[inline(always)]
    fn squares(self, fate: &impl Fate) {
        self.by_rows::<1>(
            #[inline(always)]
            |tiles, y| {
                if takes_two_rows::<N, _>(fate) && y + 1 < tiles.rows {
                    sweep::two_rows_of_squares::<V, N>(tiles.rows_from(y), fate);
                    return 2;
                }
                sweep::squares::<V, N>(tiles.rows_from(y), fate);
                1
            },
        );
    }

    #[inline(always)]
    fn triangles(self, fate: &impl Fate) {
        self.by_rows::<2>(
            #[inline(always)]
            |tiles, y| {
                sweep::triangles::<V, N>(tiles.rows_from(y), y % 2 == 0, fate);
                1
            },
        );
    }

    #[inline(always)]
    fn table(self, table: &impl Table) {
        self.by_rows::<1>(
            #[inline(always)]
            |tiles, y| {
                sweep::table::<V, N>(tiles.rows_from(y), table);
                1
            },
        );
    }
}

/// The widest vectors come with 32 registers, which are enough for any circuit.
#[inline(always)]
const fn takes_two_rows<const N: usize, F: Fate>(_: &F) -> bool {
    F::SMALL || N == MAX_LANES
}
