//! A host's work in the background: beating, sweeping, making space, and following other hosts'
//! commits.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{sleep, timeout};

use super::host::Host;
use super::message::Message;
use super::secret::RoomId;
use super::{RESPITE, sequels, task};
use crate::server::store::{Key, Unavailable};

/// Every room is swept this often, in case a host came and went unseen.
const SWEEP_PERIOD: Duration = Duration::from_secs(10 * 60);

/// How many rooms a sweep reads at once.
const SWEEP_WIDTH: usize = 64;

/// While the store is full, abandoned rooms are ended this often.
const EVICTION_PERIOD: Duration = Duration::from_millis(500);

/// A full store spares a room for this long, so that a reload or a restart does not end it.
const SPARED: Duration = Duration::from_secs(8);

/// Starts the work, which lasts until the host drains.
pub(crate) fn start(host: Arc<Host>, mut notices: mpsc::UnboundedReceiver<Key>) {
    tokio::spawn(host.draining.clone().run_until_cancelled_owned(async move {
        loop {
            let work = AssertUnwindSafe(keep_up(&host, &mut notices));
            let _ = work.catch_unwind().await;
            tracing::error!("the rooms' upkeep panicked, and starts again");
            sleep(RESPITE).await;
        }
    }));
}

/// Ends only by a panic.
async fn keep_up(host: &Arc<Host>, notices: &mut mpsc::UnboundedReceiver<Key>) {
    tokio::join!(
        host.heartbeat.keep_beating(),
        keep_sweeping(host),
        keep_making_space(host),
        follow(host, notices)
    );
}

async fn follow(host: &Host, notices: &mut mpsc::UnboundedReceiver<Key>) {
    while let Some(key) = notices.recv().await {
        host.post_if_running(RoomId(key), Message::Refresh(None));
    }
}

/// Ends a tenth of the abandoned rooms at a time, so that few end beyond those that had to.
async fn keep_making_space(host: &Host) {
    loop {
        sleep(EVICTION_PERIOD).await;
        if host.is_open() && host.heartbeat.is_full() {
            let count = host.abandoned.len().div_ceil(10);
            for id in host.abandoned.pop_older(SPARED, count) {
                host.post_if_running(id, Message::Evict);
            }
        }
    }
}

async fn keep_sweeping(host: &Arc<Host>) {
    loop {
        if let Err(cause) = sweep(host).await {
            host.heartbeat.fail(&cause);
        }
        let _ = timeout(SWEEP_PERIOD, host.heartbeat.alarm.notified()).await;
    }
}

/// Has every room read afresh, those in play here first. A room's task starts the grace of dead
/// hosts' seats, and stays to see the room out if nobody is connected to it anywhere.
async fn sweep(host: &Arc<Host>) -> Result<(), Unavailable> {
    let running = host.running();
    let width = Arc::new(Semaphore::new(SWEEP_WIDTH));
    for &id in &running {
        refresh(host, id, &width).await;
    }
    for id in host.heartbeat.store.keys().await?.into_iter().map(RoomId) {
        if !running.contains(&id) && id.0 != sequels::KEY {
            refresh(host, id, &width).await;
        }
    }
    Ok(())
}

async fn refresh(host: &Arc<Host>, id: RoomId, width: &Arc<Semaphore>) {
    let permit = width.clone().acquire_owned().await.ok();
    task::post(host, id, None, Message::Refresh(permit));
}
