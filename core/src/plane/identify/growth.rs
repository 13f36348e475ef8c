//! Proving that a pattern grows steadily.
//!
//! Follow its source: a gun, or a puffer's engine. Some way around that, the cells are the same after
//! one period. Draw a box well inside this calm.
//!
//! ```text
//!     ┌─────────── calm ───────────┐
//!     │    ┌────── box ─────┐      │
//!     │    │  source  o   o │ o   o│  o   o      o
//!     │    └────────────────┘ new  │
//!     └────────────────────────────┘
//! ```
//!
//! The growth goes on for ever if what is outside the box is ash; if in a period that runs as it
//! would alone, and is joined by some new objects; if nothing from beyond the calm will come back; and
//! if no later copy of a new object will meet an object of another velocity.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::finder::Finder;
use super::identity::{Identity, Kind};
use super::parts::Parts;
use super::speed::speed;
use super::subject::Moment;
use crate::grid::Area;
use crate::objects::ash::Ash;
use crate::objects::cell::{self, Cell};
use crate::objects::course::{Piece, Velocity, sweeps};
use crate::plane::PlaneError;

/// The likeliest moves of the source that are tried.
const CANDIDATES: usize = 3;
/// A shape that there are more of than this says little about where the source has gone.
const RARE: usize = 8;
/// The box is tried at each of these sixteenths of its greatest size, since its edge may cut an object.
const SIZES: [i64; 6] = [15, 14, 13, 11, 9, 6];
/// The longest period of an object that is emitted, or left behind.
const MAX_OBJECT_PERIOD: u64 = 120;

impl Finder {
    /// The answer, if `before`, the cells at `now`, grow with a period that divides `rhythm`.
    pub(super) async fn growth(
        &mut self,
        parts: &mut Parts,
        now: &Moment,
        before: &[Cell],
        rhythm: u64,
    ) -> Result<Option<Identity>, PlaneError> {
        let after = self.cells_after(parts, now, rhythm).await?;
        for (far, core) in likely_sources(parts, before, &after, rhythm as i64) {
            let mut widest = 0;
            for period in (1..=rhythm as i64).filter(|&period| rhythm as i64 % period == 0) {
                let times = rhythm as i64 / period;
                let moves = Cell::new(far.x() / times, far.y() / times);
                if moves.times(times) != far || cell::turns_over(moves, parts.rule().lattice()) {
                    continue;
                }
                let claim = Claim {
                    before,
                    after: &self.cells_after(parts, now, period as u64).await?,
                    tick: now.tick,
                    core,
                    source: Velocity { moves, period },
                };
                // A period that is no calmer than a shorter one is a multiple of the true one.
                let calm = claim.calm(parts);
                for size in SIZES.into_iter().filter(|_| calm > period.max(2 * widest)) {
                    let added = claim.prove(parts, calm, (calm - period) * size / 16);
                    self.spend(parts.take_work() + before.len() as u64 / 8)
                        .await;
                    if let Some(added) = added {
                        return Ok(Some(claim.identity(parts, &added)));
                    }
                }
                widest = widest.max(calm);
            }
        }
        Ok(None)
    }

    /// The cells some ticks after `now`: none if they cannot be listed.
    async fn cells_after(
        &mut self,
        parts: &Parts,
        now: &Moment,
        ticks: u64,
    ) -> Result<Vec<Cell>, PlaneError> {
        self.subject.restore(now)?;
        self.advance(ticks).await?;
        Ok(self.cells(parts.origin).await.unwrap_or_default())
    }
}

/// The moves that the most cells have made, among clusters of rare shapes that are not objects. Each
/// comes with a box around where those clusters were.
fn likely_sources(
    parts: &mut Parts,
    before: &[Cell],
    after: &[Cell],
    ticks: i64,
) -> Vec<(Cell, Area)> {
    let mut corners = HashMap::<u64, Vec<Cell>>::new();
    for (shape, corner) in parts.shapes(after) {
        corners.entry(shape).or_default().push(corner);
    }
    let mut votes = HashMap::<Cell, (usize, Area)>::new();
    for (index, (shape, corner)) in parts.shapes(before).into_iter().enumerate() {
        let later = corners
            .get(&shape)
            .filter(|later| later.len() <= RARE && !parts.is_whole(index));
        let cluster = parts.clusters.get(index);
        for moves in later.into_iter().flatten().map(|&later| later - corner) {
            if moves.x().abs() <= 2 * ticks && moves.y().abs() <= ticks {
                let (cells, area) = votes.entry(moves).or_default();
                (*cells, *area) = (*cells + cluster.len(), area.union(cell::bounds(cluster)));
            }
        }
    }
    let most = votes.values().map(|vote| vote.0).max().unwrap_or(0);
    votes.retain(|_, vote| 2 * vote.0 >= most);
    let take_best = || {
        let (&moves, _) = votes.iter().max_by_key(|&(moves, vote)| (vote.0, moves))?;
        votes.remove(&moves).map(|(_, area)| (moves, area))
    };
    core::iter::from_fn(take_best).take(CANDIDATES).collect()
}

/// That a pattern's source has some velocity, with the cells at a tick and one period later.
struct Claim<'a> {
    before: &'a [Cell],
    after: &'a [Cell],
    tick: u64,
    /// Around the heart of the source, at that tick.
    core: Area,
    source: Velocity,
}

impl Claim<'_> {
    fn identity(&self, parts: &Parts, added: &Ash) -> Identity {
        let Velocity { moves, period } = self.source;
        let (moved, period) = ((moves.x(), moves.y()), period as u64);
        Identity {
            kind: Kind::Grows,
            period: Some(period),
            displacement: Some(moved),
            speed: (moved != (0, 0)).then(|| speed(parts.rule().neighbourhood(), moved, period)),
            objects: added.objects(),
            ..Identity::UNSETTLED
        }
    }

    /// The rows around the source in which nothing has changed.
    fn calm(&self, parts: &Parts) -> i64 {
        let (area, moves) = (self.core, self.source.moves);
        let pace = cell::reach(parts.rule().lattice()).0 / 2;
        let distance = |cell: Cell| {
            let columns = (area.left - cell.x()).max(cell.x() + 1 - area.right);
            (columns / pace)
                .max(area.top - cell.y())
                .max(cell.y() + 1 - area.bottom)
        };
        let after: Vec<_> = self.after.iter().map(|&cell| cell - moves).collect();
        let changed = cell::without(self.before, &after).chain(cell::without(&after, self.before));
        changed.map(distance).min().unwrap_or(0) - 1
    }

    /// What each period adds, if a box with `margin` rows around the source proves it.
    fn prove(&self, parts: &mut Parts, calm: i64, margin: i64) -> Option<Ash> {
        let Velocity { moves, period } = self.source;
        let (later, (dx, dy)) = (self.tick + period as u64, (moves.x(), moves.y()));
        let reach = cell::reach(parts.rule().lattice());
        let inside = widened_by(parts, self.core, margin);
        let [inner, outer] = part(parts, self.before, inside);
        let [inner_after, outer_after] = part(parts, self.after, inside.moved(dx, dy));
        let moved = inner.iter().map(|&cell| cell + moves);
        moved.eq(inner_after.iter().copied()).then_some(())?;

        let old = parts
            .sift(&outer, self.tick, MAX_OBJECT_PERIOD)?
            .cells(later as i64);
        let new: Vec<_> = cell::without(&outer_after, &old).collect();
        (!new.is_empty() && old.len() + new.len() == outer_after.len()).then_some(())?;
        let added = parts.sift(&new, later, MAX_OBJECT_PERIOD)?;
        let all = parts.sift(&outer_after, later, MAX_OBJECT_PERIOD)?;

        // In a period, nothing in the box can touch a cell outside this.
        let busy =
            widened_by(parts, cell::bounds(&inner_after), period + 2).union(cell::bounds(&new));
        let calm = widened_by(parts, self.core, calm).moved(dx, dy);
        let stays_clear = |piece: &Piece| {
            let (hull, velocity) = (piece.hull(later as i64), piece.course.velocity);
            let (hull_and_reach, source) =
                (cell::widened(hull, reach), self.source.seen_from(velocity));
            let meets = |new: &Piece| match new.course.velocity.seen_from(velocity) {
                (0, 0) => false,
                heading => sweeps(new.hull(later as i64), [source, heading], hull_and_reach),
            };
            let is_calm = calm.union(hull) == calm;
            (is_calm || !sweeps(busy, [source; 2], hull_and_reach)) && !added.0.iter().any(meets)
        };
        all.0.iter().all(stays_clear).then_some(added)
    }
}

/// An area, and as far around it as a change can spread in `ticks`.
fn widened_by(parts: &Parts, area: Area, ticks: i64) -> Area {
    let (columns, rows) = cell::reach(parts.rule().lattice());
    cell::widened(area, (columns / 2 * ticks, rows / 2 * ticks))
}

/// The cells of the clusters that touch `area`, then those of the others.
fn part(parts: &mut Parts, cells: &[Cell], area: Area) -> [Vec<Cell>; 2] {
    parts.clusters.find(cells, parts.rule().lattice());
    let mut sides = [Vec::new(), Vec::new()];
    for cluster in parts.clusters.iter() {
        sides[usize::from(area.overlap(cell::bounds(cluster)).is_none())].extend(cluster);
    }
    sides.map(cell::sorted)
}
