//! Large grids, a band of rows at a time: for the cache's sake, and on several threads.
//!
//! Nothing travels faster than a row a tick. So a band, copied with `n` rows of its surroundings
//! above and below, can run alone for `n` ticks and still be right in the middle.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use pocketgrid_core::grid::{self, Grid, SizeError, ViewMut, Word};
use pocketgrid_core::life::{self, AnyRule, Edges, Life};
pub use pocketgrid_core::world::Field;
use rayon::prelude::*;
use rayon::{ThreadPoolBuilder, current_thread_index};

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
pub fn field(
    width: u32,
    height: u32,
    rule: impl Into<AnyRule>,
    edges: Edges,
) -> Result<Field, SizeError> {
    if width.max(height) > grid::MAX_SIDE {
        return Err(SizeError::TooLarge);
    }
    let storage = vec![0; life::words(width, height)].into_boxed_slice();
    Life::with_rule(storage, width, height, rule.into(), edges)
}

/// As [`Life::advance`], on up to `threads` threads.
pub fn advance(field: &mut Field, ticks: u64, threads: NonZeroUsize) {
    let (rows, threads) = cut(field.width(), field.height(), threads);
    if rows >= field.height() {
        field.advance(ticks);
    } else {
        advance_in_bands(field, ticks, rows, threads);
    }
}

/// As [`Life::advance_within`], on up to `threads` threads.
pub fn advance_within(field: &mut Field, ticks: u64, budget: u32, threads: NonZeroUsize) -> u64 {
    let (_, useful) = cut(field.width(), field.height(), threads);
    field.advance_on_threads(ticks, budget, useful, |field, ticks| {
        advance(field, ticks, threads);
    })
}

/// The rows in a band, and how many of the threads to use.
fn cut(width: u32, height: u32, threads: NonZeroUsize) -> (u32, usize) {
    let cells = u64::from(width) * u64::from(height);
    // A thread's workspace takes two bits for each cell of its band. On a large grid, three bands to a
    // thread keep all the workspaces within a bit a cell.
    let share = if cells > 2 * BAND_CELLS { 3 } else { 1 };
    let useful = (cells / THREAD_CELLS).min(u64::from(height / MIN_ROWS) / share);
    let threads = useful.clamp(1, threads.get() as u64);
    let bands = cells.div_ceil(BAND_CELLS).max(share * threads);
    let rows = height.div_ceil(bands.next_multiple_of(threads) as u32);
    // Even, so that each band's triangles point as the field's do.
    (rows.max(MIN_ROWS).next_multiple_of(2), threads as usize)
}

fn advance_in_bands(field: &mut Field, ticks: u64, rows: u32, threads: usize) {
    // If the system has no threads to spare, the calling one does all the work.
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
    let workspace = |_| Mutex::new(vec![0; life::words(field.width(), rows + 2 * ROUND)]);
    let workspaces: Vec<_> = (0..threads).map(workspace).collect();
    for done in (0..ticks).step_by(ROUND as usize) {
        let round = (ticks - done).min(ROUND.into());
        let tops = (0..field.height()).step_by(rows as usize);
        let bands: Vec<_> = tops.map(|top| Band::of(field, top, rows)).collect();
        let work = |thread: usize, (cells, band): (ViewMut, &Band)| {
            let mut workspace = workspaces[thread].lock().expect("no other thread uses it");
            band.advance(cells, round, &mut workspace);
        };
        field.edit(|grid| {
            let jobs = grid.bands(rows).zip(&bands);
            match &pool {
                Some(Some(pool)) => pool.install(|| {
                    let thread = || current_thread_index().unwrap_or(0);
                    jobs.par_bridge().for_each(|job| work(thread(), job));
                }),
                _ => jobs.for_each(|job| work(0, job)),
            }
        });
    }
    field.set_tick(field.tick().wrapping_add(ticks));
}

/// What a band needs to run alone, besides its own cells.
struct Band {
    rule: AnyRule,
    edges: Edges,
    /// The band's first row, and the rows in the whole field.
    top: u32,
    height: u32,
    /// The rows around the band, as they were when the round began. Past a dead edge there are none.
    above: Option<Grid<Vec<Word>>>,
    below: Option<Grid<Vec<Word>>>,
}

impl Band {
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
            rule: field.rule(),
            edges: field.edges(),
            top,
            height,
            above: copy(top as i32 - reach(top) as i32, reach(top)),
            below: copy(bottom as i32, reach(height - bottom)),
        }
    }

    fn advance(&self, mut cells: ViewMut, ticks: u64, workspace: &mut [Word]) {
        let rows = |side: &Option<Grid<_>>| side.as_ref().map_or(0, Grid::height);
        let (top, bottom) = (rows(&self.above), rows(&self.above) + cells.height());
        let in_hexagon = self.edges == Edges::Hexagon;
        let edges = if in_hexagon { Edges::Dead } else { self.edges };
        let mut life = Life::with_rule(
            workspace,
            cells.width(),
            bottom + rows(&self.below),
            self.rule,
            edges,
        )
        .expect("a workspace has room for any band, and a torus is cut into even bands");
        life.edit(|grid| {
            grid.paste(cells.view(), 0, top as i32);
            for (side, y) in [(&self.above, 0), (&self.below, bottom)] {
                if let Some(side) = side {
                    grid.paste(side.view(), 0, y as i32);
                }
            }
        });
        if in_hexagon {
            life.advance_band_of_hexagon(ticks, self.top - top, self.height);
        } else {
            life.advance(ticks);
        }
        cells.clear();
        cells.paste(life.grid(), 0, -(top as i32));
    }
}

#[cfg(test)]
mod tests {
    use pocketgrid_core::Rng;
    use pocketgrid_core::life::{Lattice, Rule};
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
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 90, ..Default::default() })]

        #[test]
        fn bands_give_the_whole_fields_answer(
            (width, height, rows) in (1..400_u32, ROUND + 1..300, 1..60_u32),
            triangles in any::<bool>(),
            edges in proptest::sample::select(vec![Edges::Torus, Edges::Dead, Edges::Hexagon]),
            (ticks, threads) in (0..150_u64, 1..4_usize),
        ) {
            let lattice = if triangles { Lattice::Triangle } else { Lattice::Square };
            let wraps = edges == Edges::Torus;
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
            let workspaces = threads * life::words(SIDE, rows + 2 * ROUND);
            let surroundings = grid::words(SIDE, SIDE.div_ceil(rows) * 2 * ROUND);
            assert!(workspaces + surroundings <= 2 * grid::words(SIDE, SIDE));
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

    #[test]
    fn skipping_takes_over_from_the_threads_once_a_soup_has_thinned_out() {
        for edges in [Edges::Torus, Edges::Dead, Edges::Hexagon] {
            let mut threaded = field(2100, 1022, Rule::TRILIFE, edges).unwrap();
            threaded.edit(|grid| grid.soup(&mut Rng::new(1), 0.75));
            let (mut whole, mut left) = (threaded.clone(), 700);
            whole.advance(left);
            while left > 0 {
                left -= advance_within(&mut threaded, left, 100, NonZeroUsize::new(2).unwrap());
            }
            assert!(threaded.grid() == whole.grid() && threaded.tick() == 700);
        }
    }
}
