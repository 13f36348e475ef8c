//! Work on a thread of its own, so that a large file, a slow disk or a search costs no frame.

use std::thread::{self, JoinHandle};

use anyhow::anyhow;

pub(crate) struct Job<T>(JoinHandle<anyhow::Result<T>>);

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce() -> anyhow::Result<T> + Send + 'static) -> Self {
        Self(thread::spawn(work))
    }

    pub(crate) fn is_done(&self) -> bool {
        self.0.is_finished()
    }

    pub(crate) fn wait(self) -> anyhow::Result<T> {
        let outcome = self.0.join();
        outcome.unwrap_or_else(|_| Err(anyhow!("a fault in Pocketgrid stopped the work")))
    }
}
