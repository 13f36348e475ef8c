//! Finding the cycle of a whole pattern, in about `√n` looks at `n` ticks, and describing it.

use core::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::finder::{End, Finder};
use super::identity::{Identity, Kind, Profile};
use super::parts::Parts;
use super::speed::speed;
use super::subject::{MAX_LISTED, Moment, Move};
use crate::grid::Area;
use crate::objects::apgcode::Best;
use crate::objects::cell;
use crate::plane::PlaneError;

/// The most single ticks that are remembered, at 17 bytes each.
const MAX_REMEMBERED: u64 = 1 << 22;
/// The greatest width or height that gets a code.
const MAX_CODED_SIDE: u64 = 4096;

impl Finder {
    /// The period, if the pattern is now in a cycle of at most `most` ticks. Otherwise it may give
    /// anything. With `parts`, it is enough that the same shapes are to be seen.
    ///
    /// This is Shanks's baby-step giant-step. It remembers each of the next `stride` ticks, then
    /// goes on by strides. The first stride to pass the period lands on a remembered pattern.
    pub(super) async fn likely_period(
        &mut self,
        most: u64,
        mut parts: Option<&mut Parts>,
    ) -> Result<Option<u64>, PlaneError> {
        let stride = most.isqrt().next_power_of_two().min(MAX_REMEMBERED);
        let mut seen = HashMap::new();
        let mut tick = 0;
        loop {
            let (fingerprint, microseconds) = match &mut parts {
                Some(parts) => parts.fingerprint(&self.subject),
                None => self.subject.fingerprint(),
            };
            self.spend(microseconds).await;
            if let Some(earlier) = seen.get(&fingerprint) {
                return Ok(Some(tick - earlier).filter(|&period| period <= most));
            }
            if tick >= most {
                return Ok(None);
            }
            let mut ticks = stride;
            if tick < stride {
                seen.insert(fingerprint, tick);
                ticks = 1;
            }
            self.advance(ticks).await?;
            tick += ticks;
        }
    }

    /// Goes to `moment`, and gives how far the pattern moves, if it is the same after `period`.
    pub(super) async fn repeats(
        &mut self,
        moment: &Moment,
        period: u64,
    ) -> Result<Option<Move>, PlaneError> {
        self.subject.restore(moment)?;
        self.advance(period).await?;
        self.subject.rewind(moment)
    }

    /// The answer, if the second moment comes back after `period`. The first is the search's start.
    pub(super) async fn cycle(
        &mut self,
        moments: [&Moment; 2],
        period: u64,
    ) -> Result<Option<Identity>, PlaneError> {
        let Some(moved) = self.repeats(moments[1], period).await? else {
            return Ok(None);
        };
        self.shared.has_found.store(true, Relaxed);
        self.go_to_first(moments, End::Cycle(period)).await?;
        let population = self.subject.population();
        let mut identity = Identity::in_place(self.subject.tick(), period, population);
        let Some(mut parts) = Parts::new(&self.subject) else {
            return Ok(Some(identity));
        };
        if moved != (0, 0) {
            identity.kind = Kind::Spaceship;
            identity.displacement = Some(moved);
            identity.speed = Some(speed(parts.rule().neighbourhood(), moved, period));
        }
        if let Some(cells) = self.cells(parts.origin).await {
            let ash = parts.sift(&cells, 0, period);
            identity.objects = ash.map(|ash| ash.objects()).unwrap_or_default();
            self.spend(parts.take_work()).await;
        }
        self.survey(&parts, &mut identity).await?;
        Ok(Some(identity))
    }

    /// Runs through a period, and adds the code and the profile unless it is too large.
    async fn survey(&mut self, parts: &Parts, identity: &mut Identity) -> Result<(), PlaneError> {
        let (period, is_ship) = (
            identity.period.unwrap_or(1),
            identity.kind == Kind::Spaceship,
        );
        let (mut best, mut total) = (Some(Best::new(parts.rule())), 0);
        let Some(mut phase) = self.cells(parts.origin).await else {
            return Ok(());
        };
        let (mut area, mut profile) = (Area::default(), Profile::EMPTY);
        for _ in 0..period {
            let (bounds, population) = (cell::bounds(&phase), phase.len() as u64);
            // A ship's box goes with it.
            area = area.union(match is_ship {
                true => bounds.moved(-bounds.left, -bounds.top),
                false => bounds,
            });
            best = best.filter(|_| bounds.width().max(bounds.height()) <= MAX_CODED_SIDE);
            best.iter_mut().for_each(|best| best.consider(&phase));
            self.spend(population / 4).await;
            self.advance(1).await?;
            total += phase.len();
            let next = self.cells(parts.origin).await;
            let Some(next) = next.filter(|_| total <= MAX_LISTED) else {
                return Ok(());
            };
            let changed = cell::without(&phase, &next).chain(cell::without(&next, &phase));
            profile.changes += changed.count() as u64;
            profile.fewest = profile.fewest.min(population);
            profile.most = profile.most.max(population);
            phase = next;
        }
        (profile.width, profile.height) = (area.width(), area.height());
        identity.apgcode = best.map(|best| best.code(is_ship));
        identity.profile = (identity.kind != Kind::StillLife).then_some(profile);
        Ok(())
    }
}
