//! Parting a pattern that repeats into ones that each run the same alone.
//!
//! Live cells that are neighbours, or of which one is a parent of the other, make an *island*, which
//! cannot be parted. Islands touch only at dead cells, the *gaps*: some of a gap's neighbours, without
//! the others, may give birth there. So a way to part the islands is right if in no gap the
//! neighbours from one part give birth.
//!
//! ```text
//!     o o . o o     Two blocks: the gaps            o o . o      One object: without the
//!     o o . o o     see two cells of each.          o . o o      rest, each half gives birth.
//! ```

use alloc::vec;
use alloc::vec::Vec;

use super::cell::{self, Cell};
use super::sets::Sets;
use crate::life::births::{Births, Neighbours};
use crate::life::points_up;

/// The colours that a search may try, in all, before it leaves the pattern whole.
const PATIENCE: u32 = 50_000;

/// What each island around a dead cell gives it, by ascending island.
type Gap = Vec<(usize, Neighbours)>;

/// A pattern's parts.
pub(crate) struct Parting {
    /// The first phase of each: only one, if it cannot be parted.
    pub parts: Vec<Vec<Cell>>,
    /// Whether another way might have been found, had the pattern been turned or in another phase.
    pub is_a_choice: bool,
}

/// After its last phase the pattern is its first again, moved by `moves`.
pub(crate) fn split(phases: &[Vec<Cell>], moves: Cell, births: &Births) -> Parting {
    let mut islands = Sets::default();
    islands.reset(phases.iter().map(Vec::len).sum());
    for_each_place(phases, moves, births, &mut |live, around| {
        if let Some(live) = live {
            around
                .iter()
                .for_each(|&(cell, _)| islands.join(cell, live));
        }
    });
    let (island_of, count) = islands.number();

    // Only the gaps in which some of the islands would give birth are kept.
    let (mut gaps, mut gap) = (Vec::new(), Gap::new());
    for_each_place(phases, moves, births, &mut |_, around| {
        gap.clear();
        for &(cell, bit) in around {
            let island = island_of[cell] as usize;
            match gap.binary_search_by_key(&island, |&(island, _)| island) {
                Ok(at) => gap[at].1 |= bit,
                Err(at) => gap.insert(at, (island, bit)),
            }
        }
        let mut subsets = 1..(1_u32 << gap.len()) - 1;
        if subsets.any(|subset| births.is_born(neighbours(&gap, |at, _| subset >> at & 1 == 1))) {
            gaps.push(gap.clone());
        }
    });

    let mut bound = Sets::default();
    bound.reset(count);
    for gap in &gaps {
        (gap.iter()).for_each(|&(island, _)| bound.join(gap[0].0, island));
    }
    let (apart, groups) = bound.number();
    let search = |colours| colour(count, &gaps, colours, births);
    let chosen = (groups == 1)
        .then(|| search(2).or_else(|| search(4)))
        .flatten();
    let part_of = chosen.as_deref().unwrap_or(apart);
    let mut parts = vec![Vec::new(); count];
    for (&cell, &island) in phases[0].iter().zip(island_of) {
        parts[part_of[island as usize] as usize].push(cell);
    }
    parts.retain(|part| !part.is_empty());
    Parting {
        parts,
        is_a_choice: chosen.is_some(),
    }
}

/// Takes a place: which live cell it is, now or after a tick, if any; and the live cells that it sees.
/// Cells are counted in order, through all the phases.
type Visit<'a> = &'a mut dyn FnMut(Option<usize>, &[(usize, Neighbours)]);

/// Visits each place that sees a live cell, in each phase. It holds only a row's at once.
fn for_each_place(phases: &[Vec<Cell>], moves: Cell, births: &Births, visit: Visit) {
    let (mut first, mut around) = (0, Vec::new());
    for (tick, phase) in phases.iter().enumerate() {
        let (next, next_first, moved) = match phases.get(tick + 1) {
            Some(next) => (next, first + phase.len(), Cell::default()),
            None => (&phases[0], 0, moves),
        };
        let rows = cell::widened(cell::bounds(phase), (0, 1));
        for y in rows.top..rows.bottom {
            let start_of = |row: i64| phase.partition_point(|cell| cell.y() < row);
            // To be sorted, each sighting is one number: the place's column, the cell, and its bit.
            let sightings = (start_of(y - 1)..start_of(y + 2)).flat_map(|at| {
                let (x, row) = (phase[at].x(), phase[at].y());
                (births.seen_from(points_up(x as i32, row as i32)))
                    .filter(move |&((_, dy), _)| row + i64::from(dy) == y)
                    .map(move |((dx, _), bit)| {
                        (16 * at as i64 + i64::from(bit.ilog2()), x + i64::from(dx))
                    })
            });
            let sightings = cell::sorted(sightings.map(|(seen, column)| Cell::new(seen, column)));
            for sightings in sightings.chunk_by(|a, b| a.y() == b.y()) {
                let (place, seen) = (
                    Cell::new(sightings[0].y(), y),
                    sightings.iter().map(|it| it.x()),
                );
                around.clear();
                around.extend(seen.map(|seen| (first + seen as usize / 16, 1 << (seen % 16))));
                let then = next
                    .binary_search(&(place - moved))
                    .map(|at| next_first + at);
                let now = |_| phase.binary_search(&place).map(|at| first + at);
                visit(then.or_else(now).ok(), &around);
            }
        }
        first += phase.len();
    }
}

/// What some of a gap's islands give it. Each is chosen by its place in the gap, or by its number.
fn neighbours(gap: &Gap, is_chosen: impl Fn(usize, usize) -> bool) -> Neighbours {
    let chosen = (gap.iter().enumerate()).filter(|&(at, &(island, _))| is_chosen(at, island));
    chosen.fold(0, |all, (_, (_, bits))| all | bits)
}

/// Searches for a right way to give the islands at least two colours, and at most `colours`.
fn colour(islands: usize, gaps: &[Gap], colours: u32, births: &Births) -> Option<Vec<u32>> {
    let mut closed_by = vec![Vec::new(); islands];
    for gap in gaps {
        closed_by[gap[gap.len() - 1].0].push(gap);
    }
    // Each island starts at the next colour, so that the first way found makes parts of a like size.
    let mut tries = vec![0];
    for _ in 0..PATIENCE {
        let colour_of = |island: usize| (island as u32 + tries[island]) % colours;
        let is_right = closed_by[tries.len() - 1].iter().all(|gap| {
            let part = |colour| neighbours(gap, |_, island| colour_of(island) == colour);
            (0..colours).all(|colour| !births.is_born(part(colour)))
        });
        if is_right && tries.len() < islands {
            tries.push(0);
        } else if is_right && (0..islands).any(|island| colour_of(island) != 0) {
            return Some((0..islands).map(colour_of).collect());
        } else {
            while tries.pop_if(|tried| *tried + 1 == colours).is_some() {}
            // The first island's colour makes no difference.
            *tries[1..].last_mut()? += 1;
        }
    }
    None
}
