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

/// The first phase of each part: only one, if it cannot be parted. After its last phase the pattern
/// is its first again, moved by `moves`.
pub(crate) fn split(phases: &[Vec<Cell>], moves: Cell, births: &Births) -> Vec<Vec<Cell>> {
    let mut islands = Sets::default();
    let mut gaps = find_islands(phases, moves, births, &mut islands);
    let (island_of, count) = islands.number();
    gaps.retain_mut(|gap| {
        let mut around = Gap::new();
        for (cell, bit) in gap.drain(..) {
            let island = island_of[cell] as usize;
            match around.binary_search_by_key(&island, |&(island, _)| island) {
                Ok(at) => around[at].1 |= bit,
                Err(at) => around.insert(at, (island, bit)),
            }
        }
        *gap = around;
        let mut subsets = 1..(1_u32 << gap.len()) - 1;
        subsets.any(|subset| births.is_born(neighbours(gap, |at, _| subset >> at & 1 == 1)))
    });

    let mut bound = Sets::default();
    bound.reset(count);
    for gap in &gaps {
        (gap.iter()).for_each(|&(island, _)| bound.join(gap[0].0, island));
    }
    let part_of = match bound.number() {
        (_, 1) => [2, 4]
            .into_iter()
            .find_map(|colours| colour(count, &gaps, colours, births))
            .unwrap_or(vec![0; count]),
        (numbers, _) => numbers.to_vec(),
    };
    let mut parts = vec![Vec::new(); count];
    for (&cell, &island) in phases[0].iter().zip(island_of) {
        parts[part_of[island as usize] as usize].push(cell);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// Joins the cells of all phases, counted in order, into islands. Gives the gaps, with cells in
/// place of islands.
fn find_islands(phases: &[Vec<Cell>], moves: Cell, births: &Births, sets: &mut Sets) -> Vec<Gap> {
    sets.reset(phases.iter().map(Vec::len).sum());
    let (mut gaps, mut first) = (Vec::new(), 0);
    for (tick, phase) in phases.iter().enumerate() {
        let (next, next_first, moved) = match phases.get(tick + 1) {
            Some(next) => (next, first + phase.len(), Cell::default()),
            None => (&phases[0], 0, moves),
        };
        let seen_from = |cell: Cell| {
            let offsets = births.seen_from(points_up(cell.x() as i32, cell.y() as i32));
            offsets.map(move |((dx, dy), bit)| (cell + Cell::new(dx.into(), dy.into()), bit))
        };
        let mut near = cell::sorted(
            phase
                .iter()
                .flat_map(|&cell| seen_from(cell))
                .map(|it| it.0),
        );
        near.dedup();
        let mut around = vec![heapless::Vec::<(u32, Neighbours), 13>::new(); near.len()];
        for (index, &cell) in (first as u32..).zip(phase) {
            for (place, bit) in seen_from(cell) {
                let _ = around[near.partition_point(|&it| it < place)].push((index, bit));
            }
        }
        for (place, around) in near.into_iter().zip(around) {
            let around = around.iter().map(|&(cell, bit)| (cell as usize, bit));
            let now = phase.binary_search(&place).map(|at| first + at);
            let then = || {
                next.binary_search(&(place - moved))
                    .map(|at| next_first + at)
            };
            match then().or(now) {
                Ok(live) => around.for_each(|(cell, _)| sets.join(cell, live)),
                Err(_) if around.len() > 1 => gaps.push(around.collect()),
                Err(_) => {}
            }
        }
        first += phase.len();
    }
    gaps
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
