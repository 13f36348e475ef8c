//! Puts the games together behind one router.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use tokio::time::{sleep, timeout};

use super::origin::{self, Origin};
use crate::server::limits::{Limits, Settings};
use crate::server::rooms::{self, Rooms};
use crate::server::shutdown::Shutdown;
use crate::server::socketio::engine::Engine;
use crate::server::socketio::{self, Namespaces};
use crate::server::{link, pages, streams};

// The steps of stopping. Together they leave a second to spare of the five that are promised.
const ANSWER_TIME: Duration = Duration::from_millis(1500);
const STORE_TIME: Duration = Duration::from_millis(1500);
const CLOSE_TIME: Duration = Duration::from_millis(500);
/// For the last polls' responses, which nothing reports on.
const FLUSH_TIME: Duration = Duration::from_millis(50);

/// What Node's server has under `/socket.io/`. Any other path there is the engine's.
const CLIENT_SCRIPTS: [&str; 4] = [
    "socket.io.js",
    "socket.io.min.js",
    "socket.io.esm.min.js",
    "socket.io.msgpack.min.js",
];

const NO_CLIENT: &str =
    "This server does not serve the browser client: see socket.io-client on npm.\n";

/// Everything that the server offers.
#[derive(Clone)]
pub struct App {
    limits: Arc<Limits>,
    shutdown: Shutdown,
    engine: Arc<Engine>,
    rooms: Rooms,
}

impl App {
    pub async fn open(settings: Settings, options: rooms::Options) -> anyhow::Result<Self> {
        let (limits, shutdown) = (Arc::new(Limits::new(settings)), Shutdown::default());
        let rooms = Rooms::open(options).await?;
        let mut namespaces = Namespaces::default();
        streams::attach(&mut namespaces, limits.work.clone()).context("cannot start a thread")?;
        rooms::attach(&mut namespaces, rooms.clone());
        Ok(Self {
            engine: socketio::serve(namespaces, limits.clone(), shutdown.clone()),
            limits,
            shutdown,
            rooms,
        })
    }

    pub fn router(&self, origins: Vec<Origin>) -> Router {
        let app = self.clone();
        let sockets = Router::new()
            .route("/socket.io", self.engine.route())
            .route("/socket.io/", self.engine.route())
            .route("/socket.io/{*rest}", self.engine.route())
            .merge(link::router(
                self.limits.clone(),
                self.shutdown.clone(),
                self.rooms.clone(),
            ));
        let no_client = |router: Router, script| {
            let answer = get((StatusCode::NOT_FOUND, NO_CLIENT));
            router.route(&format!("/socket.io/{script}"), answer)
        };
        (CLIENT_SCRIPTS.iter())
            .fold(origin::guard(sockets, origins), no_client)
            .route("/healthz", get(async move || app.health()))
            .merge(pages::router(self.rooms.clone()))
    }

    fn health(&self) -> (StatusCode, &'static str) {
        if self.shutdown.check().is_err() {
            (StatusCode::SERVICE_UNAVAILABLE, "stopping\n")
        } else if self.rooms.health().is_err() {
            (
                StatusCode::SERVICE_UNAVAILABLE,
                "the store is unavailable\n",
            )
        } else {
            (StatusCode::OK, "ok\n")
        }
    }

    /// Answers what is in hand, and then lets every client go. A step that overruns is left behind.
    pub async fn drain(&self) {
        let _ = timeout(ANSWER_TIME, self.shutdown.stop()).await;
        let _ = timeout(STORE_TIME, self.rooms.drain()).await;
        let _ = timeout(CLOSE_TIME, self.engine.close()).await;
        sleep(FLUSH_TIME).await;
    }
}
