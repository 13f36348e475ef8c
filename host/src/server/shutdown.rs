//! Telling the server's tasks to stop, and waiting for them.

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TrackedFuture;

use crate::server::refusal::{Code, Refusal};

/// The signal to stop, and the tasks that must finish first.
#[derive(Clone, Default)]
pub struct Shutdown {
    signal: CancellationToken,
    tasks: TaskTracker,
}

impl Shutdown {
    /// Refuses new clients once the signal has been given.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.signal.is_cancelled() {
            return Err(Refusal::new(Code::Unavailable, "the server is stopping"));
        }
        Ok(())
    }

    /// One task's own copy of the signal. Waiting on it takes no lock that other tasks share.
    pub fn signal(&self) -> CancellationToken {
        self.signal.child_token()
    }

    /// Makes [`stop`](Self::stop) wait for `future`.
    pub fn track<F: Future>(&self, future: F) -> TrackedFuture<F> {
        self.tasks.track_future(future)
    }

    /// Gives the signal, and waits for the tracked tasks.
    pub async fn stop(&self) {
        self.signal.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }
}
