//! Accepting connections, within the process's file descriptors.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use crate::server::limits::{self, LimitedStream};

/// Descriptors that clients never get: those of the listeners, the runtime and the store.
const RESERVED: usize = 32;

/// Of the rest, an eighth is kept for pages and refusals, up to this many.
const MAX_SPARE: usize = 1024;

/// How long a connection may be idle or take over a request's headers. A proxy should close its
/// idle connections first, and nginx waits 60 seconds.
const IDLE_TIMEOUT: Duration = Duration::from_secs(75);

/// The most that a request's headers may take, and that is read of its body at a time.
const MAX_BUFFER_BYTES: usize = 64 << 10;

/// How long to wait when the system has no descriptor or memory for a connection.
const RETRY: Duration = Duration::from_millis(100);

/// The file descriptors that clients' TCP connections may take.
#[derive(Clone)]
pub struct Descriptors(Arc<Semaphore>);

impl Descriptors {
    /// Raises the process's limit as far as it may go.
    pub fn claim() -> Self {
        const PLENTY: u64 = 1 << 20;
        let limit = rlimit::increase_nofile_limit(PLENTY)
            .unwrap_or(PLENTY)
            .min(PLENTY) as usize;
        Self(Arc::new(Semaphore::new(limit - RESERVED.min(limit / 2))))
    }

    /// How many clients leave enough descriptors to serve pages and to turn more clients away.
    pub fn clients(&self) -> usize {
        let free = self.0.available_permits();
        free - (free / 8).min(MAX_SPARE)
    }
}

/// Serves `app` to whoever connects. With no descriptor free, they wait in the kernel's backlog.
pub async fn run(
    listener: TcpListener,
    app: Router,
    write_timeout: Duration,
    descriptors: Descriptors,
) {
    let mut is_failing = false;
    while let Ok(descriptor) = descriptors.0.clone().acquire_owned().await {
        match listener.accept().await {
            Ok((stream, _)) => {
                is_failing = false;
                if descriptors.0.available_permits() == 0 {
                    limits::reached("descriptors", "new connections wait to be accepted");
                }
                let stream = LimitedStream::new(stream, descriptor, write_timeout);
                tokio::spawn(serve(stream, app.clone()));
            }
            Err(error) => {
                if !is_failing {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                is_failing = true;
                tokio::time::sleep(RETRY).await;
            }
        }
    }
}

async fn serve(stream: LimitedStream, app: Router) {
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT)
        .max_header_size(MAX_BUFFER_BYTES)
        .max_buf_size(MAX_BUFFER_BYTES)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(app))
        .with_upgrades();
    // Boxed, so that it is freed at an upgrade: a waker can keep the task itself for longer.
    if let Err(error) = Box::pin(connection).await {
        tracing::debug!(%error, "connection failed");
    }
}
