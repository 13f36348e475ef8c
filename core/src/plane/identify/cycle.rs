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
use super::fingerprint::fingerprint;
use super::identity::{Identity, Kind, speed};
use crate::life::{Lattice, Neighbourhood};
use crate::plane::pace::WORK_PER_MICROSECOND;
use crate::plane::{Plane, PlaneError, Snapshot};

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
    plane: Plane,
    shared: Arc<Shared>,
}

type Move = (i64, i64);

impl Finder {
    pub(super) fn new(plane: Plane, shared: Arc<Shared>) -> Self {
        Self { plane, shared }
    }

    pub(super) async fn identify(mut self, max_ticks: u64) -> Result<Identity, PlaneError> {
        let origin = self.plane.snapshot();
        let (mut latest, mut horizon) = (origin.clone(), FIRST_HORIZON.min(max_ticks));
        loop {
            if self.plane.tick() > horizon {
                self.plane.restore(&latest)?;
            }
            self.advance(horizon - self.plane.tick()).await?;
            latest = self.plane.snapshot();
            if let Some(period) = self.likely_period(horizon.max(1)).await? {
                self.plane.restore(&latest)?;
                if let Some(moved) = self.repeats(period).await? {
                    self.shared.has_found.store(true, Relaxed);
                    self.go_to_start(origin, latest, period).await?;
                    return self.describe(period, moved).await;
                }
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
            let (fingerprint, squares) = fingerprint(&self.plane);
            self.spend(10 + squares / 16).await;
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

    /// How far the pattern moves, if it is exactly the same after `period`. The plane is left as it
    /// was.
    async fn repeats(&mut self, period: u64) -> Result<Option<Move>, PlaneError> {
        let Some(before) = self.plane.bounds() else {
            return Ok(Some((0, 0)));
        };
        let now = self.plane.snapshot();
        self.advance(period).await?;
        let after = self.plane.bounds().unwrap_or(before);
        let (dx, dy) = (after.left - before.left, after.top - before.top);
        let is_flipped = self.plane.rule().lattice() == Lattice::Triangle && (dx ^ dy) & 1 == 1;
        let mut is_same = !is_flipped && after == before.moved(dx, dy);
        if is_same {
            self.plane.translate(-dx, -dy)?;
            is_same = self.plane.matches(&now);
        }
        self.plane.restore(&now)?;
        Ok(is_same.then_some((dx, dy)))
    }

    /// Takes the plane to the first tick that repeats, given that `late` does.
    async fn go_to_start(
        &mut self,
        mut early: Snapshot,
        mut late: Snapshot,
        period: u64,
    ) -> Result<(), PlaneError> {
        self.plane.restore(&early)?;
        if self.repeats(period).await?.is_some() {
            return Ok(());
        }
        while late.tick() - early.tick() > 1 {
            self.plane.restore(&early)?;
            self.advance((late.tick() - early.tick()) / 2).await?;
            match self.repeats(period).await? {
                Some(_) => late = self.plane.snapshot(),
                None => early = self.plane.snapshot(),
            }
        }
        self.plane.restore(&late)
    }

    async fn describe(&mut self, period: u64, moved: Move) -> Result<Identity, PlaneError> {
        let (rule, population) = (self.plane.rule(), self.plane.population());
        let mut identity = Identity::in_place(self.plane.tick(), period, population);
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
            let population = self.plane.population();
            cells += population;
            if cells > MAX_CODED_CELLS || best.consider(&self.plane).is_none() {
                return Ok(None);
            }
            self.spend(10 + population as u64 / 4).await;
            self.advance(1).await?;
        }
        Ok(Some(best.0))
    }

    async fn advance(&mut self, mut ticks: u64) -> Result<(), PlaneError> {
        while ticks > 0 {
            let (before, budget) = (self.plane.stepper.work, self.shared.budget.load(Relaxed));
            ticks -= self.plane.advance_within(ticks, budget)?;
            let work = self.plane.stepper.work - before;
            self.spend(work.div_ceil(WORK_PER_MICROSECOND)).await;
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
