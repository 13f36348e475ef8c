//! This host's heartbeat, and what it learns from it: whether the store works and which hosts live.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use metrics::Gauge;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use super::meters::Meters;
use super::refusals;
use super::room::Millis;
use super::secret;
use crate::server::refusal::Refusal;
use crate::server::store::{Node, Store, Unavailable};

const BEAT: Duration = Duration::from_millis(500);

/// A host that has not beaten for this long is taken for dead.
const LIFE: Duration = Duration::from_secs(3);

/// A store that takes this long over a heartbeat is taken for unreachable.
const STALL: Duration = Duration::from_secs(10);

/// The time by the clock that deadlines are stored in. It may step either way.
pub(crate) fn now() -> Millis {
    let elapsed = SystemTime::UNIX_EPOCH.elapsed();
    #[cfg(test)]
    let elapsed = elapsed.map(|time| time - super::tests::CLOCK_SET_BACK.get());
    elapsed.unwrap_or_default().as_millis() as Millis
}

pub(crate) struct Heartbeat {
    pub node: Node,
    pub store: Box<dyn Store>,
    /// Rung when rooms may have been left untended: a host has died, or this one was cut off.
    pub alarm: Notify,
    view: Mutex<View>,
    up: Gauge,
    full: Gauge,
}

struct View {
    is_up: bool,
    is_full: bool,
    open_since: Millis,
    /// When the last heartbeat got through.
    beat_at: Millis,
    living: HashSet<Node>,
    /// After an outage the other hosts' heartbeats have lapsed too. Until this, none counts as dead.
    lenient_until: Instant,
}

impl Heartbeat {
    pub(crate) async fn start(store: Box<dyn Store>, meters: &Meters) -> Result<Self, Unavailable> {
        let node = secret::random();
        let beat = store.beat(node, LIFE).await?;
        let view = Mutex::new(View {
            is_up: true,
            is_full: false,
            living: beat.living.into_iter().collect(),
            open_since: now(),
            beat_at: now(),
            lenient_until: Instant::now(),
        });
        let heartbeat = Self {
            node,
            store,
            alarm: Notify::new(),
            view,
            up: meters.store_up.clone(),
            full: meters.store_full.clone(),
        };
        heartbeat.up.set(1);
        heartbeat.note_space(beat.is_full);
        Ok(heartbeat)
    }

    pub(crate) fn is_up(&self) -> bool {
        self.view.lock().is_up
    }

    /// Whether the store was out of space when it last answered.
    pub(crate) fn is_full(&self) -> bool {
        self.view.lock().is_full
    }

    /// When this host started, or last came back into touch with its store.
    pub(crate) fn open_since(&self) -> Millis {
        let (mut view, now) = (self.view.lock(), now());
        view.open_since = view.open_since.min(now);
        // After the computer has slept, a room may wake before the heartbeat does.
        match Duration::from_millis(now.saturating_sub(view.beat_at)) > LIFE {
            true => now,
            false => view.open_since,
        }
    }

    /// Takes the store for unavailable until a heartbeat gets through, which rings the alarm.
    pub(crate) fn fail(&self, cause: &Unavailable) {
        if std::mem::replace(&mut self.view.lock().is_up, false) {
            self.up.set(0);
            tracing::error!(%cause, "the store is unavailable; rooms are paused");
        }
    }

    /// As `fail`, and gives what the player is told.
    pub(crate) fn refuse(&self, cause: &Unavailable) -> Refusal {
        self.fail(cause);
        refusals::unavailable()
    }

    pub(crate) async fn keep_beating(&self) {
        let mut last_cause = None;
        loop {
            sleep(BEAT).await;
            let was_up = self.is_up();
            match timeout(STALL, self.store.beat(self.node, LIFE)).await {
                Ok(Ok(beat)) => {
                    last_cause = None;
                    self.note_space(beat.is_full);
                    let last = self.view.lock().beat_at;
                    let gap = Duration::from_millis(now().saturating_sub(last));
                    if !was_up || gap > LIFE {
                        self.resume(gap);
                    }
                    self.view.lock().beat_at = now();
                    self.count_the_living(beat.living);
                }
                Ok(Err(cause)) => {
                    // What keeps the store down may not be what brought it down.
                    if !was_up && last_cause.as_ref() != Some(&cause) {
                        tracing::error!(%cause, "the store is still unavailable");
                    }
                    self.fail(&cause);
                    last_cause = Some(cause);
                }
                Err(_) => self.fail(&Unavailable::new("it does not answer")),
            }
        }
    }

    fn note_space(&self, is_full: bool) {
        if std::mem::replace(&mut self.view.lock().is_full, is_full) == is_full {
            return;
        }
        self.full.set(u8::from(is_full));
        if is_full {
            tracing::error!(
                "the store is full; play is paused until rooms end or it gets more space"
            );
        } else {
            // The sweep wakes the rooms whose autoplay has been waiting.
            self.alarm.notify_one();
            tracing::info!("the store has space again");
        }
    }

    fn resume(&self, gap: Duration) {
        let mut view = self.view.lock();
        view.is_up = true;
        view.open_since = now();
        view.lenient_until = Instant::now() + LIFE;
        drop(view);
        self.up.set(1);
        self.alarm.notify_one();
        tracing::info!(after = ?gap, "in touch with the store again");
    }

    fn count_the_living(&self, living: Vec<Node>) {
        let mut view = self.view.lock();
        if Instant::now() < view.lenient_until {
            return view.living.extend(living);
        }
        let before = std::mem::replace(&mut view.living, living.into_iter().collect());
        let gone = before.difference(&view.living).count();
        drop(view);
        if gone > 0 {
            self.alarm.notify_one();
            tracing::info!(hosts = gone, "other hosts have stopped; sweeping rooms");
        }
    }

    /// Which of `nodes` are dead. One that the last heartbeat did not list may only be new, so the
    /// store is asked again before any is condemned.
    pub(crate) async fn dead_among(
        &self,
        mut nodes: HashSet<Node>,
    ) -> Result<HashSet<Node>, Unavailable> {
        nodes.retain(|node| !self.view.lock().living.contains(node));
        if !nodes.is_empty() {
            let living = self.store.beat(self.node, LIFE).await?.living;
            let mut view = self.view.lock();
            let lenient = Instant::now() < view.lenient_until;
            (view.living).extend(nodes.extract_if(|node| lenient || living.contains(node)));
        }
        Ok(nodes)
    }
}
