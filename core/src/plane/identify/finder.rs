//! The search itself, which can pause anywhere.
//!
//! It goes to a tick, its horizon, and asks there whether the whole pattern repeats, then whether it
//! has settled or grows steadily. If not, it tries a horizon four times as far.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::future::poll_fn;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use core::task::Poll;

use super::identity::{Identity, Kind, Plot};
use super::parts::Parts;
use super::subject::{Moment, Move, Subject};
use crate::objects::{ash::Ash, cell::Cell};
use crate::plane::PlaneError;

const FIRST_HORIZON: u64 = 16;
/// A plot has at most this many steps.
const PLOT_STEPS: u64 = 256;

/// What a [`Finder`] and its owner both see.
#[derive(Default)]
pub(super) struct Shared {
    /// Microseconds until it must pause.
    pub budget: AtomicU32,
    pub checked: AtomicU64,
    pub has_found: AtomicBool,
    pub wants_plot: AtomicBool,
}

/// What a pattern ends as.
#[derive(Clone, Copy)]
pub(super) enum End<'a> {
    /// The whole repeats with this period.
    Cycle(u64),
    /// With where its cells are counted from.
    Ash(&'a Ash, Move),
}

pub(super) struct Finder {
    pub subject: Subject,
    pub shared: Arc<Shared>,
}

impl Finder {
    pub(super) async fn identify(mut self, max_ticks: u64) -> Result<Identity, PlaneError> {
        let origin = self.subject.moment()?;
        let mut identity = self.search(&origin, max_ticks).await?;
        if self.shared.wants_plot.load(Relaxed) {
            let (start, period) = (identity.start.unwrap_or(0), identity.period.unwrap_or(1));
            let ticks = match identity.kind {
                Kind::Unsettled => max_ticks,
                Kind::Grows => 8 * period,
                _ => start + (start / 8).max(2 * period),
            };
            identity.plot = Some(self.plot(&origin, ticks).await?);
        }
        Ok(identity)
    }

    async fn search(&mut self, origin: &Moment, max_ticks: u64) -> Result<Identity, PlaneError> {
        let mut parts = Parts::new(&self.subject);
        let (mut latest, mut horizon) = (origin.clone(), FIRST_HORIZON.min(max_ticks));
        loop {
            if self.subject.tick() > horizon {
                self.subject.restore(&latest)?;
            }
            self.advance(horizon - self.subject.tick()).await?;
            latest = self.subject.moment()?;
            if let Some(period) = self.likely_period(horizon.max(1), None).await?
                && let Some(identity) = self.cycle([origin, &latest], period).await?
            {
                return Ok(identity);
            }
            if let Some(parts) = &mut parts
                && let Some(identity) = self.by_parts(parts, [origin, &latest], max_ticks).await?
            {
                return Ok(identity);
            }
            self.shared.checked.store(horizon, Relaxed);
            if horizon == max_ticks {
                return Ok(Identity::UNSETTLED);
            }
            horizon = (4 * horizon).min(max_ticks);
        }
    }

    async fn plot(&mut self, origin: &Moment, ticks: u64) -> Result<Plot, PlaneError> {
        let stride = ticks.div_ceil(PLOT_STEPS).next_power_of_two();
        self.subject.restore(origin)?;
        let mut populations = Vec::from([self.subject.population()]);
        while self.subject.tick() < ticks {
            self.advance(stride).await?;
            populations.push(self.subject.population());
        }
        Ok(Plot {
            stride,
            populations,
        })
    }

    /// Goes to the first tick that has reached `end`, given that `late` has.
    pub(super) async fn go_to_first(
        &mut self,
        [early, late]: [&Moment; 2],
        end: End<'_>,
    ) -> Result<(), PlaneError> {
        let (mut early, mut late) = (early.clone(), late.clone());
        if self.has_reached(end, &early).await? {
            late = early.clone();
        }
        while late.tick - early.tick > 1 {
            self.subject.restore(&early)?;
            self.advance((late.tick - early.tick) / 2).await?;
            let middle = self.subject.moment()?;
            match self.has_reached(end, &middle).await? {
                true => late = middle,
                false => early = middle,
            }
        }
        self.subject.restore(&late)
    }

    async fn has_reached(&mut self, end: End<'_>, moment: &Moment) -> Result<bool, PlaneError> {
        match end {
            End::Cycle(period) => Ok(self.repeats(moment, period).await?.is_some()),
            End::Ash(ash, origin) => {
                self.subject.restore(moment)?;
                let cells = ash.cells(moment.tick as i64);
                let may_be = self.subject.population() == cells.len() as u128;
                Ok(may_be && self.cells(origin).await == Some(cells))
            }
        }
    }

    /// The live cells, counted from `origin`, unless they are too many or too far from it.
    pub(super) async fn cells(&self, origin: Move) -> Option<Vec<Cell>> {
        let cells = self.subject.cells(origin);
        self.spend(10 + cells.as_ref().map_or(0, Vec::len) as u64 / 32)
            .await;
        cells
    }

    pub(super) async fn advance(&mut self, mut ticks: u64) -> Result<(), PlaneError> {
        while ticks > 0 {
            let budget = self.shared.budget.load(Relaxed);
            let (passed, microseconds) = self.subject.advance(ticks, budget)?;
            ticks -= passed;
            self.spend(microseconds).await;
        }
        Ok(())
    }

    /// Takes from the budget, and pauses until there is some left.
    pub(super) async fn spend(&self, microseconds: u64) {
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
