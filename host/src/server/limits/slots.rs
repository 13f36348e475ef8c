//! The limit on clients connected at once.
//!
//! A polling handshake costs its sender one request and no connection. So its slot is provisional
//! until the client comes back, and a full server gives the oldest such slot to a newcomer.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use metrics::gauge;
use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::server::refusal::{Code, Refusal};

const CONNECTIONS: &str = "pocketgrid_connections";

/// How long a provisional slot is safe, unless half of all slots are provisional. Without this, a
/// crowd at a full server would take the last slot from each other, and none would get in.
const GRACE: Duration = Duration::from_secs(2);

pub struct Slots(Arc<Mutex<Table>>);

struct Table {
    limit: usize,
    taken: usize,
    /// How many slots have ever been taken, which numbers them by age.
    issued: u64,
    provisional: BTreeMap<u64, (Instant, CancellationToken)>,
}

impl Table {
    fn revoke_oldest(&mut self) -> Option<()> {
        let is_flood = 2 * self.provisional.len() >= self.limit;
        let oldest = self.provisional.first_entry()?;
        (is_flood || oldest.get().0.elapsed() >= GRACE).then(|| oldest.remove().1.cancel())
    }
}

impl Slots {
    pub fn new(limit: usize) -> Self {
        metrics::describe_gauge!(CONNECTIONS, "socket.io clients and links connected");
        gauge!(CONNECTIONS).set(0);
        Self(Arc::new(Mutex::new(Table {
            limit,
            taken: 0,
            issued: 0,
            provisional: BTreeMap::new(),
        })))
    }

    pub fn take(&self) -> Result<Slot, Refusal> {
        let mut table = self.0.lock();
        if table.taken < table.limit {
            table.taken += 1;
            gauge!(CONNECTIONS).increment(1);
        } else if table.revoke_oldest().is_some() {
            super::reached("connections", "an abandoned handshake gave way");
        } else {
            let message = format!("the server is at its limit of {} connections", table.limit);
            return Err(Refusal::new(Code::Full, message));
        }
        table.issued += 1;
        Ok(Slot {
            number: table.issued,
            revoked: CancellationToken::new(),
            table: self.0.clone(),
        })
    }
}

/// One client's place among the server's connections, until it is dropped.
pub struct Slot {
    number: u64,
    revoked: CancellationToken,
    table: Arc<Mutex<Table>>,
}

impl Slot {
    /// Lets a newcomer have this slot, until it is confirmed. The token says if one has taken it.
    pub fn make_provisional(&self) -> CancellationToken {
        let entry = (Instant::now(), self.revoked.clone());
        self.table.lock().provisional.insert(self.number, entry);
        self.revoked.clone()
    }

    pub fn confirm(&self) {
        self.table.lock().provisional.remove(&self.number);
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut table = self.table.lock();
        table.provisional.remove(&self.number);
        if !self.revoked.is_cancelled() {
            table.taken -= 1;
            gauge!(CONNECTIONS).decrement(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill<const N: usize>(slots: &Slots) -> [Slot; N] {
        std::array::from_fn(|_| slots.take().unwrap())
    }

    #[tokio::test(start_paused = true)]
    async fn a_provisional_slot_gives_way_after_its_grace() {
        let slots = Slots::new(5);
        let [abandoned, confirmed, _rest @ ..] = fill::<5>(&slots);
        confirmed.make_provisional();
        let revoked = abandoned.make_provisional();
        assert!(slots.take().is_err());

        confirmed.confirm();
        tokio::time::advance(GRACE).await;
        let newcomer = slots.take().unwrap();
        assert!(revoked.is_cancelled());
        drop(abandoned);
        assert!(slots.take().is_err(), "the slot was given back twice");
        drop(newcomer);
        assert!(slots.take().is_ok());
    }

    #[tokio::test(start_paused = true)]
    async fn in_a_flood_the_oldest_gives_way_at_once() {
        let slots = Slots::new(3);
        let flood = fill::<3>(&slots);
        let revoked = flood.each_ref().map(Slot::make_provisional);
        assert!(slots.take().is_ok());
        assert_eq!(revoked.map(|it| it.is_cancelled()), [true, false, false]);
    }
}
