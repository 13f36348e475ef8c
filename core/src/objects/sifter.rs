//! Showing that a pattern has settled: that it is pieces which each repeat alone, and never meet.

use alloc::vec::Vec;

use super::ash::Ash;
use super::cell::{self, Cell};
use super::classifier::{Classifier, MAX_CELLS};
use super::clusters::Clusters;
use super::course::{Piece, sweeps};
use crate::grid::Area;

/// The parts of one object are taken to be no more than this many rows apart, or its period if that
/// is more.
const LEAST_SPREAD: i64 = 32;

/// A cluster, or several that are taken as one.
enum Group {
    Waiting,
    /// With its hull.
    Repeats(Piece, Area),
    /// It is part of another.
    Joined,
}

/// Finds ash, and keeps its lists from one pattern to the next.
#[derive(Default)]
pub(crate) struct Sifter {
    clusters: Clusters,
    /// One for each cluster.
    groups: Vec<Group>,
    /// The groups that have been found to change.
    restless: Vec<usize>,
    /// No hull reaches further than this from the first row of its group's own cluster.
    spread: i64,
    /// The most cells that it can have run in vain, were nothing remembered.
    pub wasted: u64,
}

impl Sifter {
    /// The ash that cells, in order, are at `tick`. Gives `None` unless they are shown to be ash, of
    /// pieces with periods up to `max_period`.
    pub(crate) fn sift(
        &mut self,
        classifier: &mut Classifier,
        cells: &[Cell],
        tick: i64,
        max_period: usize,
    ) -> Option<Ash> {
        let lattice = classifier.rule.lattice();
        let reach = cell::reach(lattice);
        self.clusters.find(cells, lattice);
        classifier.work += 30 * cells.len() as u64;
        self.groups.clear();
        self.groups
            .extend(self.clusters.iter().map(|_| Group::Waiting));
        self.restless.clear();
        self.spread = 0;
        for index in 0..self.groups.len() {
            if let Group::Waiting = self.groups[index] {
                self.settle(classifier, index, tick, max_period)?;
            }
        }

        // Still lifes in different clusters never touch, but what changes may in another phase.
        while let Some(index) = self.restless.pop() {
            let Group::Repeats(piece, hull) = &self.groups[index] else {
                continue;
            };
            let (near, velocity) = (cell::widened(*hull, reach), piece.course.velocity);
            let rows = near.top - self.spread..near.bottom + self.spread;
            let mut nearby = self.clusters.starting_in(rows);
            classifier.charge(2 * nearby.len() as u64)?;
            let is_near = |other: usize| match &self.groups[other] {
                Group::Repeats(_, hull) => other != index && near.overlap(*hull).is_some(),
                _ => false,
            };
            let Some(other) = nearby.find(|&other| is_near(other)) else {
                continue;
            };
            let Group::Repeats(neighbour, _) = &self.groups[other] else {
                continue;
            };
            if neighbour.course.velocity.seen_from(velocity) != (0, 0) {
                return None;
            }
            let both = cell::sorted(piece.cells(tick).chain(neighbour.cells(tick)));
            self.groups[other] = Group::Joined;
            self.keep(index, classifier.piece(&both, tick, max_period)?);
        }

        let pieces = self.groups.drain(..).filter_map(|group| match group {
            Group::Repeats(piece, _) => Some(piece),
            _ => None,
        });
        let mut ash = Vec::with_capacity(self.clusters.iter().len());
        ash.extend(pieces);
        // Each ship is checked against all that stays, and against the ships before it.
        let target = |piece: &Piece| {
            (
                cell::widened(piece.hull(tick), reach),
                piece.course.velocity,
            )
        };
        let mut others = Vec::from_iter(ash.iter().filter(|it| !it.course.is_ship()).map(target));
        for ship in ash.iter().filter(|piece| piece.course.is_ship()) {
            classifier.charge(5 * others.len() as u64)?;
            let (hull, velocity) = (ship.hull(tick), ship.course.velocity);
            let meets =
                |&(area, other): &(Area, _)| sweeps(hull, [velocity.seen_from(other); 2], area);
            (!others.iter().any(meets)).then_some(())?;
            others.push(target(ship));
        }
        Some(Ash(ash))
    }

    /// Likewise, but quicker, for cells that are known to be the same two ticks later. The first tick
    /// cannot make clusters touch, so if each comes back alone, then neither does the second.
    #[allow(dead_code, reason = "only the census, a feature, uses it")]
    pub(crate) fn sift_blinking(
        &mut self,
        classifier: &mut Classifier,
        cells: &[Cell],
        tick: i64,
    ) -> Option<Ash> {
        self.clusters.find(cells, classifier.rule.lattice());
        let mut ash = Vec::with_capacity(2 * self.clusters.iter().len());
        for cluster in self.clusters.iter() {
            ash.push(
                classifier
                    .piece(cluster, tick, 2)
                    .filter(|piece| !piece.course.is_ship())?,
            );
        }
        Some(Ash(ash))
    }

    /// Finds the course of a cluster. One that has none alone is tried with ever more of what is
    /// around it, as the queen bee needs its blocks.
    fn settle(
        &mut self,
        classifier: &mut Classifier,
        index: usize,
        tick: i64,
        max_period: usize,
    ) -> Option<()> {
        let mut piece = classifier.piece(self.clusters.get(index), tick, max_period);
        let (mut cells, mut rows) = (Vec::new(), 3);
        while piece.is_none() && rows <= LEAST_SPREAD.max(max_period as i64) {
            if cells.is_empty() {
                cells.extend(self.clusters.get(index));
            }
            let (columns, _) = cell::reach(classifier.rule.lattice());
            let near = cell::widened(cell::bounds(&cells), (columns * rows / 2, rows));
            let count = cells.len();
            classifier.charge(5 * self.groups.len() as u64)?;
            for (other, group) in self.groups.iter_mut().enumerate() {
                let is_near = |area: Area| other != index && near.overlap(area).is_some();
                match group {
                    Group::Waiting if is_near(cell::bounds(self.clusters.get(other))) => {
                        cells.extend(self.clusters.get(other));
                    }
                    Group::Repeats(piece, hull) if is_near(*hull) => {
                        cells.extend(piece.cells(tick))
                    }
                    _ => continue,
                }
                *group = Group::Joined;
            }
            if cells.len() > count {
                cells = cell::sorted(cells);
                piece = classifier.piece(&cells, tick, max_period);
                let cost = (cells.len() * max_period).min(MAX_CELLS);
                self.wasted += if piece.is_none() { cost as u64 } else { 0 };
            }
            rows += rows / 2;
        }
        self.keep(index, piece?);
        Some(())
    }

    fn keep(&mut self, index: usize, piece: Piece) {
        if piece.course.phases.len() > 1 || piece.course.is_ship() {
            self.restless.push(index);
        }
        let hull = piece.hull(piece.tick);
        let first = self.clusters.get(index)[0].y();
        self.spread = self.spread.max(first - hull.top).max(hull.bottom - first);
        self.groups[index] = Group::Repeats(piece, hull);
    }
}
