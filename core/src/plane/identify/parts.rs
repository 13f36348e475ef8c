//! What a pattern that never repeats as a whole becomes, from its parts.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::mem;
use core::sync::atomic::Ordering::Relaxed;

use hashbrown::{DefaultHashBuilder, HashSet};

use super::finder::{End, Finder};
use super::identity::{Identity, Kind};
use super::speed::gcd;
use super::subject::{Moment, Move, Subject};
use crate::life::AnyRule;
use crate::objects::ash::Ash;
use crate::objects::cell::{self, Cell, SPAN};
use crate::objects::classifier::{Classifier, MAX_PERIOD};
use crate::objects::clusters::Clusters;
use crate::objects::sifter::Sifter;
use crate::plane::PlaneError;

/// The most cells that are looked at, over all the looks for a rhythm at one horizon.
const MAX_LOOKED: u128 = 4_000_000;
/// The most nanoseconds of sifting between two pauses.
const MAX_SIFTING: u64 = 300_000_000;
/// The longest rhythm is the square of this, and takes twice as many looks.
const MAX_LOOKS: u64 = 128;
/// A pattern is taken for growth, and not for ash, if it gains cells in this many rhythms running.
const RISES: u32 = 3;
/// The shapes repeat sooner than an object does, if there are copies of it in different phases. So
/// it is given as long as for this many, and at least that many ticks.
const COPIES: u64 = 6;
const LEAST_PERIOD: u64 = 60;

/// The means to take a plane's cells apart.
pub(super) struct Parts {
    /// Cells are counted from here.
    pub origin: Move,
    pub clusters: Clusters,
    classifier: Classifier,
    sifter: Sifter,
    hashes: DefaultHashBuilder,
    /// The period with which the same shapes were last seen.
    rhythm: Option<u64>,
}

impl Parts {
    /// There are none of a field, or of nothing.
    pub(super) fn new(subject: &Subject) -> Option<Self> {
        let Subject::Plane(plane) = subject else {
            return None;
        };
        let live = plane.bounds()?.upright();
        let mut classifier = Classifier::new(plane.rule());
        classifier.allowance = MAX_SIFTING;
        Some(Self {
            origin: (live.left, live.top),
            clusters: Clusters::default(),
            classifier,
            sifter: Sifter::default(),
            hashes: DefaultHashBuilder::default(),
            rhythm: None,
        })
    }

    pub(super) fn rule(&self) -> AnyRule {
        self.classifier.rule
    }

    pub(super) fn sift(&mut self, cells: &[Cell], tick: u64, max_period: u64) -> Option<Ash> {
        let max_period = max_period.min(MAX_PERIOD as u64) as usize;
        (self.sifter).sift(&mut self.classifier, cells, tick as i64, max_period)
    }

    /// The microseconds that sifting has taken since this was last called.
    pub(super) fn take_work(&mut self) -> u64 {
        mem::take(&mut self.classifier.work) / 1000
    }

    /// Whether a cluster is a common sort of object by itself.
    pub(super) fn is_whole(&mut self, cluster: usize) -> bool {
        (self.classifier.piece(self.clusters.get(cluster), 0, 4)).is_some()
    }

    /// Finds the clusters, and gives for each a hash of its shape and its corner.
    pub(super) fn shapes(&mut self, cells: &[Cell]) -> Vec<(u64, Cell)> {
        let lattice = self.rule().lattice();
        self.clusters.find(cells, lattice);
        let shape = |cluster: &[Cell]| {
            let corner = cell::corner(cell::bounds(cluster), lattice);
            let stir = |hash: u64, &cell: &Cell| self.hashes.hash_one((hash, cell - corner));
            (cluster.iter().fold(0, stir), corner)
        };
        self.clusters.iter().map(shape).collect()
    }

    /// A hash of which shapes there are, whatever their number and places, and its cost in
    /// microseconds. It repeats in ash, and also in a gun with its stream.
    pub(super) fn fingerprint(&mut self, subject: &Subject) -> (u64, u64) {
        let cells = subject.cells(self.origin).unwrap_or_default();
        let shapes: HashSet<_> = self.shapes(&cells).iter().map(|shape| shape.0).collect();
        let hash = shapes.into_iter().fold(0, u64::wrapping_add);
        (hash, 10 + cells.len() as u64 / 12)
    }
}

impl Finder {
    /// The answer, if the pattern is ash at the second moment, or grows steadily from then on.
    pub(super) async fn by_parts(
        &mut self,
        parts: &mut Parts,
        moments: [&Moment; 2],
        max_ticks: u64,
    ) -> Result<Option<Identity>, PlaneError> {
        let now = moments[1];
        self.subject.restore(now)?;
        let population = self.subject.population();
        if now.tick > SPAN || population > MAX_LOOKED / 4 {
            return Ok(None);
        }
        let Some(cells) = self.cells(parts.origin).await else {
            return Ok(None);
        };
        parts.rhythm = self.rhythm(parts, now, population).await?;
        let Some(rhythm) = parts.rhythm else {
            return Ok(None);
        };
        self.subject.restore(now)?;
        let (mut latest, mut rises) = (population, true);
        for _ in 0..RISES {
            self.advance(rhythm).await?;
            let earlier = mem::replace(&mut latest, self.subject.population());
            rises &= latest > earlier;
        }
        if rises {
            return self.growth(parts, now, &cells, rhythm).await;
        }

        let ash = parts.sift(&cells, now.tick, (COPIES * rhythm).max(LEAST_PERIOD));
        self.spend(parts.take_work()).await;
        let Some(ash) = ash else {
            return Ok(None);
        };
        if let Some(period) = common_period(&ash).filter(|&period| period <= max_ticks) {
            return self.cycle(moments, period).await;
        }
        self.shared.has_found.store(true, Relaxed);
        self.go_to_first(moments, End::Ash(&ash, parts.origin))
            .await?;
        Ok(Some(Identity {
            kind: Kind::Settles,
            start: Some(self.subject.tick()),
            population: Some(self.subject.population()),
            objects: ash.objects(),
            ..Identity::UNSETTLED
        }))
    }

    /// A period with which the same shapes come back, if one is soon found.
    async fn rhythm(
        &mut self,
        parts: &mut Parts,
        now: &Moment,
        population: u128,
    ) -> Result<Option<u64>, PlaneError> {
        // One that was found while the pattern was small may take too long to find again.
        let looks = ((MAX_LOOKED / 2 / population.max(1)) as u64).min(MAX_LOOKS);
        let most = (now.tick / 4).min(looks * looks);
        let earlier = parts.rhythm.filter(|_| looks < MAX_LOOKS);
        Ok(self.likely_period(most, Some(parts)).await?.max(earlier))
    }
}

/// The period of the whole, if its pieces all keep pace.
fn common_period(ash: &Ash) -> Option<u64> {
    let first = ash.0.first()?.course.velocity;
    let mut velocities = ash.0.iter().map(|piece| piece.course.velocity);
    velocities.try_fold(1_u64, |common, velocity| {
        let period = velocity.period as u64;
        (velocity.seen_from(first) == (0, 0)).then_some(())?;
        common.checked_mul(period / gcd(common, period))
    })
}
