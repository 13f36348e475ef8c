//! Large grids, a band of rows at a time: for the cache's sake, and on several threads.
//!
//! Nothing travels faster than a row a tick. So a band, copied with `n` rows of its surroundings
//! above and below, can run alone for `n` ticks and still be right in the middle.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

use pocketgrid_core::grid::{self, Grid, SizeError, ViewMut, Word};
use pocketgrid_core::life::{self, Edges, Life, Rule};

/// A field on the heap.
pub type Field = Life<Box<[Word]>>;

/// The most ticks between two exchanges of rows. More would mean fewer repackings but more rows
/// computed twice.
const ROUND: u32 = 64;
/// The cells in a band that stays in the cache.
const BAND_CELLS: u64 = 1 << 25;
/// The fewest rows in a band, so that its surroundings are the smaller part of the work.
const MIN_ROWS: u32 = 4 * ROUND;
/// The fewest cells that are worth starting a thread for.
const THREAD_CELLS: u64 = 1 << 20;

/// An empty field. Its memory is claimed only as it is used.
pub fn field(width: u32, height: u32, rule: Rule, edges: Edges) -> Result<Field, SizeError> {
    if width.max(height) > grid::MAX_SIDE {
        return Err(SizeError::TooLarge);
    }
    let storage = vec![0; life::words(width, height)].into_boxed_slice();
    Life::new(storage, width, height, rule, edges)
}

/// As [`Life::advance`], on up to `threads` threads.
pub fn advance(field: &mut Field, ticks: u64, threads: NonZeroUsize) {
    let (rows, threads) = cut(field.width(), field.height(), threads);
    if rows >= field.height() || field.edges() == Edges::Hexagon {
        field.advance(ticks);
    } else {
        advance_in_bands(field, ticks, rows, threads);
    }
}

/// The rows in a band, and how many of the threads to use.
fn cut(width: u32, height: u32, threads: NonZeroUsize) -> (u32, usize) {
    let cells = u64::from(width) * u64::from(height);
    // A thread's bench takes two bits for each cell of its band. On a large grid, three bands to a
    // thread keep all the benches within a bit a cell.
    let share = if cells > 2 * BAND_CELLS { 3 } else { 1 };
    let useful = (cells / THREAD_CELLS).min(u64::from(height / MIN_ROWS) / share);
    let threads = useful.clamp(1, threads.get() as u64);
    let bands = cells.div_ceil(BAND_CELLS).max(share * threads);
    let rows = height.div_ceil(bands.next_multiple_of(threads) as u32);
    // Even, so that each band's triangles point as the field's do.
    (rows.max(MIN_ROWS).next_multiple_of(2), threads as usize)
}

fn advance_in_bands(field: &mut Field, ticks: u64, rows: u32, threads: usize) {
    let (width, rule, edges) = (field.width(), field.rule(), field.edges());
    let bench = |_| vec![0; life::words(width, rows + 2 * ROUND)];
    let mut benches: Vec<_> = (0..threads).map(bench).collect();
    for done in (0..ticks).step_by(ROUND as usize) {
        let round = (ticks - done).min(ROUND.into());
        let tops = (0..field.height()).step_by(rows as usize);
        let surroundings: Vec<_> = tops.map(|top| Surroundings::of(field, top, rows)).collect();
        field.edit(|grid| {
            let queue = Mutex::new(grid.bands(rows).zip(&surroundings));
            let next = || queue.lock().ok()?.next();
            let work = |bench: &mut [Word]| {
                while let Some((band, surroundings)) = next() {
                    surroundings.advance(band, round, rule, edges, bench);
                }
            };
            thread::scope(|scope| {
                let (own, others) = benches.split_at_mut(1);
                for bench in others {
                    // If the system has no thread to spare, the others take this one's share.
                    let _ = thread::Builder::new().spawn_scoped(scope, || work(bench));
                }
                work(&mut own[0]);
            });
        });
    }
    field.set_tick(field.tick().wrapping_add(ticks));
}

/// The rows around a band, as they were when the round began. Past a dead edge there are none.
struct Surroundings {
    above: Option<Grid<Vec<Word>>>,
    below: Option<Grid<Vec<Word>>>,
}

impl Surroundings {
    fn of(field: &Field, top: u32, rows: u32) -> Self {
        let (width, height) = (field.width(), field.height());
        let wraps = field.edges() == Edges::Torus;
        let copy = |from: i32, rows: u32| {
            let mut copy = Grid::new(vec![0; grid::words(width, rows)], width, rows).ok()?;
            for lap in if wraps { -1..=1 } else { 0..=0 } {
                copy.paste(field.grid(), 0, lap * height as i32 - from);
            }
            Some(copy)
        };
        let reach = |room: u32| if wraps { ROUND } else { ROUND.min(room) };
        let bottom = height.min(top + rows);
        Self {
            above: copy(top as i32 - reach(top) as i32, reach(top)),
            below: copy(bottom as i32, reach(height - bottom)),
        }
    }

    fn advance(&self, mut band: ViewMut, ticks: u64, rule: Rule, edges: Edges, bench: &mut [Word]) {
        let rows = |side: &Option<Grid<_>>| side.as_ref().map_or(0, Grid::height);
        let (top, bottom) = (rows(&self.above), rows(&self.above) + band.height());
        let mut life = Life::new(bench, band.width(), bottom + rows(&self.below), rule, edges)
            .expect("a bench has room for any band, and a torus is cut into even bands");
        life.edit(|grid| {
            grid.paste(band.view(), 0, top as i32);
            for (side, y) in [(&self.above, 0), (&self.below, bottom)] {
                if let Some(side) = side {
                    grid.paste(side.view(), 0, y as i32);
                }
            }
        });
        life.advance(ticks);
        band.clear();
        band.paste(life.grid(), 0, -(top as i32));
    }
}

#[cfg(test)]
mod tests {
    use pocketgrid_core::Rng;
    use pocketgrid_core::life::Lattice;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// A soup under a rule in which every change spreads at full speed, so that no error fades.
    fn restless(width: u32, height: u32, lattice: Lattice, edges: Edges) -> Field {
        let rule = Rule::new(lattice, 0b1010_1010, 0b0101_0101).unwrap();
        let mut field = field(width, height, rule, edges).unwrap();
        field.edit(|grid| grid.soup(&mut Rng::new(width.into()), 0.4));
        field
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 60, ..Default::default() })]

        #[test]
        fn bands_give_the_whole_fields_answer(
            (width, height, rows) in (1..140_u32, ROUND + 1..300, 1..60_u32),
            (triangles, wraps) in any::<(bool, bool)>(),
            (ticks, threads) in (0..150_u64, 1..4_usize),
        ) {
            let lattice = if triangles { Lattice::Triangle } else { Lattice::Square };
            let edges = if wraps { Edges::Torus } else { Edges::Dead };
            let fit = |side: u32| if triangles && wraps { side.next_multiple_of(2) } else { side };
            let mut banded = restless(fit(width), fit(height), lattice, edges);
            let mut whole = banded.clone();
            whole.advance(ticks);
            advance_in_bands(&mut banded, ticks, 2 * rows, threads);
            assert_eq!((banded.grid(), banded.tick()), (whole.grid(), ticks));
        }
    }

    #[test]
    fn a_large_grid_stays_within_three_bits_a_cell_on_any_threads() {
        const SIDE: u32 = 16_384;
        for wanted in 1..=256 {
            let (rows, threads) = cut(SIDE, SIDE, NonZeroUsize::new(wanted).unwrap());
            assert!((wanted.min(16)..=wanted).contains(&threads));
            let benches = threads * life::words(SIDE, rows + 2 * ROUND);
            let surroundings = grid::words(SIDE, SIDE.div_ceil(rows) * 2 * ROUND);
            assert!(benches + surroundings <= 2 * grid::words(SIDE, SIDE));
        }
    }

    #[test]
    fn threads_change_nothing_under_any_edges() {
        for edges in [Edges::Torus, Edges::Dead, Edges::Hexagon] {
            let mut threaded = restless(2100, 1022, Lattice::Triangle, edges);
            let mut whole = threaded.clone();
            whole.advance(70);
            advance(&mut threaded, 70, NonZeroUsize::new(2).unwrap());
            assert!(threaded.grid() == whole.grid());
        }
    }
}
