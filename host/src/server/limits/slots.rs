//! The limit on clients connected at once.

use std::sync::Arc;

use metrics::gauge;
use pocketgrid_io::{Code, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

const CONNECTIONS: &str = "pocketgrid_connections";

pub struct Slots {
    free: Arc<Semaphore>,
    limit: usize,
}

impl Slots {
    pub fn new(limit: usize) -> Self {
        metrics::describe_gauge!(CONNECTIONS, "socket.io clients and links connected");
        gauge!(CONNECTIONS).set(0);
        let free = Arc::new(Semaphore::new(limit.min(Semaphore::MAX_PERMITS)));
        Self { free, limit }
    }

    pub fn take(&self) -> Result<Slot, Refusal> {
        let _permit = self.free.clone().try_acquire_owned().map_err(|_| {
            let message = format!("the server is at its limit of {} connections", self.limit);
            Refusal::new(Code::Full, message)
        })?;
        gauge!(CONNECTIONS).increment(1);
        Ok(Slot { _permit })
    }
}

/// One client's place among the server's connections, until it is dropped.
#[derive(Debug)]
pub struct Slot {
    _permit: OwnedSemaphorePermit,
}

impl Drop for Slot {
    fn drop(&mut self) {
        gauge!(CONNECTIONS).decrement(1);
    }
}
