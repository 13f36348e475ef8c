//! Finding a pattern's cycle, in about `√n` looks at `n` ticks.
//!
//! The search goes to a tick, its horizon, and asks whether the pattern there comes back within as
//! many ticks again. If not, it tries a horizon four times as far. If so, bisection finds the first
//! tick at which it does.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::future::poll_fn;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use core::task::Poll;

use hashbrown::HashMap;

use super::apgcode::Best;
use super::identity::{Identity, Kind, speed};
use super::subject::{Moment, Move, Subject};
use crate::life::Neighbourhood;
use crate::plane::PlaneError;

const FIRST_HORIZON: u64 = 16;
/// The most single ticks that are remembered, at 17 bytes each.
const MAX_REMEMBERED: u64 = 1 << 22;
/// The most live cells, over a whole period, that get an apgcode.
const MAX_CODED_CELLS: u128 = 4_000_000;

/// What a [`Finder`] and its owner both see.
#[derive(Default)]
pub(super) struct Shared {
    /// Microseconds until it must pause.
    pub budget: AtomicU32,
    pub checked: AtomicU64,
    pub has_found: AtomicBool,
}

pub(super) struct Finder {
    subject: Subject,
    shared: Arc<Shared>,
}

impl Finder {
    pub(super) fn new(subject: Subject, shared: Arc<Shared>) -> Self {
        Self { subject, shared }
    }

    pub(super) async fn identify(mut self, max_ticks: u64) -> Result<Identity, PlaneError> {
        let origin = self.subject.moment()?;
        let (mut latest, mut horizon) = (origin.clone(), FIRST_HORIZON.min(max_ticks));
        loop {
            if self.subject.tick() > horizon {
                self.subject.restore(&latest)?;
            }
            self.advance(horizon - self.subject.tick()).await?;
            latest = self.subject.moment()?;
            if let Some(period) = self.likely_period(horizon.max(1)).await?
                && let Some(moved) = self.repeats(&latest, period).await?
            {
                self.shared.has_found.store(true, Relaxed);
                self.go_to_start(origin, latest, period).await?;
                return self.describe(period, moved).await;
            }
            self.shared.checked.store(horizon, Relaxed);
            if horizon == max_ticks {
                return Ok(Identity::UNSETTLED);
            }
            horizon = (4 * horizon).min(max_ticks);
        }
    }

    /// The period, if the pattern is now in a cycle of at most `most` ticks. Otherwise it may give
    /// anything.
    ///
    /// This is Shanks's baby-step giant-step. It remembers each of the next `stride` ticks, then
    /// goes on by strides. The first stride to pass the period lands on a remembered pattern.
    async fn likely_period(&mut self, most: u64) -> Result<Option<u64>, PlaneError> {
        let stride = most.isqrt().next_power_of_two().min(MAX_REMEMBERED);
        let mut seen = HashMap::new();
        let mut tick = 0;
        loop {
            let (fingerprint, microseconds) = self.subject.fingerprint();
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
    async fn repeats(&mut self, moment: &Moment, period: u64) -> Result<Option<Move>, PlaneError> {
        self.subject.restore(moment)?;
        self.advance(period).await?;
        self.subject.rewind(moment)
    }

    /// Goes to the first tick that repeats, given that `late` does.
    async fn go_to_start(
        &mut self,
        mut early: Moment,
        mut late: Moment,
        period: u64,
    ) -> Result<(), PlaneError> {
        if self.repeats(&early, period).await?.is_some() {
            return Ok(());
        }
        while late.tick - early.tick > 1 {
            self.subject.restore(&early)?;
            self.advance((late.tick - early.tick) / 2).await?;
            let middle = self.subject.moment()?;
            match self.repeats(&middle, period).await? {
                Some(_) => late = middle,
                None => early = middle,
            }
        }
        self.subject.restore(&late)
    }

    async fn describe(&mut self, period: u64, moved: Move) -> Result<Identity, PlaneError> {
        let population = self.subject.population();
        let mut identity = Identity::in_place(self.subject.tick(), period, population);
        let Subject::Plane(plane) = &self.subject else {
            return Ok(identity);
        };
        let rule = plane.rule();
        if moved != (0, 0) {
            identity.kind = Kind::Spaceship;
            identity.displacement = Some(moved);
            identity.speed = Some(speed(rule.neighbourhood(), moved, period));
        }
        let is_square = matches!(
            rule.neighbourhood(),
            Neighbourhood::Moore | Neighbourhood::VonNeumann
        );
        if is_square && rule.is_isotropic() {
            identity.apgcode = self.columns(period).await?.map(|code| match identity.kind {
                Kind::StillLife => format!("xs{population}_{code}"),
                Kind::Spaceship => format!("xq{period}_{code}"),
                _ => format!("xp{period}_{code}"),
            });
        }
        Ok(identity)
    }

    /// The part of the apgcode after its `_`.
    async fn columns(&mut self, period: u64) -> Result<Option<String>, PlaneError> {
        let (mut best, mut cells) = (Best::default(), 0);
        for _ in 0..period {
            let Subject::Plane(plane) = &self.subject else {
                return Ok(None);
            };
            let population = plane.population();
            cells += population;
            if cells > MAX_CODED_CELLS || best.consider(plane).is_none() {
                return Ok(None);
            }
            self.spend(10 + population as u64 / 4).await;
            self.advance(1).await?;
        }
        Ok(Some(best.0))
    }

    async fn advance(&mut self, mut ticks: u64) -> Result<(), PlaneError> {
        while ticks > 0 {
            let budget = self.shared.budget.load(Relaxed);
            let (passed, microseconds) = self.subject.advance(ticks, budget)?;
            ticks -= passed;
            self.spend(microseconds).await;
        }
        Ok(())
    }

    /// Takes from the budget, and pauses until there is some left.
    async fn spend(&self, microseconds: u64) {
        let budget = &self.shared.budget;
        let left = u64::from(budget.load(Relaxed)).saturating_sub(microseconds);
        budget.store(left as u32, Relaxed);
        poll_fn(|_| match budget.load(Relaxed) {
            0 => Poll::Pending,
            _ => Poll::Ready(()),
        })
        .await;
    }
}
