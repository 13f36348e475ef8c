//! The thread that sends every stream's ticks.
//!
//! Waking a task or a thread costs more than a small tick does. So one thread wakes on each beat,
//! and computes and writes all the ticks that are due. A tick that would hold up the others goes to
//! a task instead: one that is large, one whose client is behind, and any when the thread is late.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, thread};

use parking_lot::{Condvar, Mutex};
use tokio::runtime::Handle;
use tokio::task::{coop, yield_now};

use super::stream::{Meters, Stream};
use crate::server::socketio::{Delivery, Peer};

/// When the thread is this late, it needs the other cores' help.
const MAX_LATENESS: Duration = Duration::from_millis(2);

/// A stream, until it is taken back. Its lock comes before the queue's.
type Slot = Arc<Mutex<Option<Stream>>>;

pub(super) struct Metronome {
    /// The streams that wait for a beat. The others are being ticked.
    queue: Mutex<BTreeMap<(Instant, usize), Slot>>,
    has_sooner: Condvar,
    meters: Meters,
}

/// A stream's place in the queue: by its beat, and then by its address.
fn key(slot: &Slot, stream: &Stream) -> (Instant, usize) {
    (stream.schedule.beat(), Arc::as_ptr(slot).addr())
}

impl Metronome {
    /// Starts the thread, which lasts as long as the process.
    pub(super) fn start() -> io::Result<Arc<Self>> {
        let metronome = Arc::new(Self {
            queue: Mutex::default(),
            has_sooner: Condvar::new(),
            meters: Meters::register(),
        });
        let (own, runtime) = (metronome.clone(), Handle::current());
        thread::Builder::new()
            .name("metronome".into())
            .spawn(move || {
                let _context = runtime.enter();
                loop {
                    // As in a task, a fault ends only the stream that has it.
                    let _ = catch_unwind(AssertUnwindSafe(|| own.tick(own.next_due())));
                }
            })?;
        Ok(metronome)
    }

    pub(super) fn play(self: &Arc<Self>, stream: Stream) -> Playing {
        let slot = Slot::default();
        self.enqueue(&slot, slot.lock().insert(stream));
        Playing(self.clone(), slot)
    }

    fn enqueue(&self, slot: &Slot, stream: &Stream) {
        let (key, mut queue) = (key(slot, stream), self.queue.lock());
        if queue
            .first_key_value()
            .is_none_or(|(first, _)| key.0 < first.0)
        {
            self.has_sooner.notify_one();
        }
        queue.insert(key, slot.clone());
    }

    fn next_due(&self) -> Slot {
        let mut queue = self.queue.lock();
        loop {
            match queue.first_entry() {
                Some(first) if first.key().0 <= Instant::now() => return first.remove(),
                Some(first) => {
                    let beat = first.key().0;
                    self.has_sooner.wait_until(&mut queue, beat);
                }
                None => self.has_sooner.wait(&mut queue),
            }
        }
    }

    fn tick(self: &Arc<Self>, slot: Slot) {
        let Some(stream) = &mut *slot.lock() else {
            return;
        };
        let now = Instant::now();
        let is_late = now > stream.schedule.beat() + MAX_LATENESS;
        if is_late || stream.is_large() || !stream.peer.is_ready() {
            tokio::spawn(self.clone().catch_up(slot.clone(), stream.peer.clone()));
        } else {
            stream.tick(now, Delivery::AtOnce, &self.meters);
            self.enqueue(&slot, stream);
        }
    }

    /// Sends the ticks that are due as fast as the client reads them, and gives the stream back.
    /// `None` if it has ended meanwhile.
    async fn catch_up(self: Arc<Self>, slot: Slot, peer: Peer) -> Option<()> {
        loop {
            if !peer.is_ready() {
                // After ticks in quick succession, it may be only the socket's task that is behind.
                yield_now().await;
            }
            if !peer.is_ready() {
                slot.lock().as_mut()?.schedule.hold();
                peer.ready_or_gone().await;
            }
            {
                let mut held = slot.lock();
                let stream = held.as_mut().filter(|_| !peer.is_gone())?;
                stream.tick(Instant::now(), Delivery::Queued, &self.meters);
                if stream.schedule.beat() > Instant::now() {
                    self.enqueue(&slot, stream);
                    return Some(());
                }
            }
            coop::consume_budget().await;
        }
    }
}

/// A stream that is being ticked, until this is dropped.
pub(super) struct Playing(Arc<Metronome>, Slot);

impl Playing {
    /// Takes the stream back, between two ticks.
    pub(super) fn pause(&self) -> Option<Stream> {
        let Self(metronome, slot) = self;
        let stream = slot.lock().take()?;
        metronome.queue.lock().remove(&key(slot, &stream));
        Some(stream)
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.pause();
    }
}
