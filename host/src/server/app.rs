//! Puts the games together behind one gate and one router.

use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::routing::{any, get};
use tokio::time::{sleep, timeout};

use super::origin::{self, Origin};
use crate::server::gate::{Gate, Limits};
use crate::server::rooms::{self, Rooms};
use crate::server::{link, pages, streams};

// The steps of stopping. Together they leave a second to spare of the five that are promised.
const ANSWER_TIME: Duration = Duration::from_millis(1500);
const STORE_TIME: Duration = Duration::from_millis(1500);
const CLOSE_TIME: Duration = Duration::from_millis(500);
/// For the last polls' responses, which nothing reports on.
const FLUSH_TIME: Duration = Duration::from_millis(50);

const NO_CLIENT: &str =
    "This server does not serve the browser client: see socket.io-client on npm.\n";

/// Everything that the server offers.
#[derive(Clone)]
pub struct App {
    pub gate: Gate,
    rooms: Rooms,
}

impl App {
    pub async fn open(limits: Limits, options: rooms::Options) -> anyhow::Result<Self> {
        let gate = Gate::new(limits);
        let rooms = Rooms::open(options).await?;
        streams::attach(&gate);
        rooms::attach(&gate, rooms.clone());
        Ok(Self { gate, rooms })
    }

    pub fn router(&self, origins: Vec<Origin>) -> Router {
        let (gate, app) = (self.gate.clone(), self.clone());
        let transport = any(async move |request: Request| gate.transport(request).await);
        let sockets = Router::new()
            .route("/socket.io", transport.clone())
            .route("/socket.io/", transport)
            .merge(link::router(self.gate.clone(), self.rooms.clone()));
        origin::guard(sockets, origins)
            .route(
                "/socket.io/{script}",
                get((StatusCode::NOT_FOUND, NO_CLIENT)),
            )
            .route("/healthz", get(async move || app.health()))
            .merge(pages::router(self.rooms.clone()))
    }

    fn health(&self) -> (StatusCode, &'static str) {
        if self.gate.is_stopping() {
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
        let _ = timeout(ANSWER_TIME, self.gate.stop()).await;
        let _ = timeout(STORE_TIME, self.rooms.drain()).await;
        let _ = timeout(CLOSE_TIME, self.gate.close()).await;
        sleep(FLUSH_TIME).await;
    }
}
