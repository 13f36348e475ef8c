//! Engine.IO, protocols 3 and 4: one ordered stream of messages each way, by polling or WebSocket.

mod client;
mod payload;
mod polling;
mod query;
mod session;
#[cfg(test)]
mod tests;
mod websocket;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{FromRequest, Request};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, any};
use engineioxide_core::{Packet, ProtocolVersion, Sid, TransportType};
use futures_util::future::{BoxFuture, OptionFuture};
use parking_lot::Mutex;
use serde_json::json;
use tokio_util::task::TaskTracker;

use crate::server::limits::Limits;
use crate::server::refusal::Refusal;
use crate::server::refusals;
use crate::server::shutdown::Shutdown;
use crate::server::websocket::Handshake;
pub use client::{Client, Message, Messages};
use polling::{bad_request, error};
use query::Query;
pub use session::Cause;
use session::Session;

/// Every open session, and the route that they come in by.
pub struct Engine {
    limits: Arc<Limits>,
    shutdown: Shutdown,
    serve: Box<dyn Fn(Client, Messages) -> BoxFuture<'static, ()> + Send + Sync>,
    clients: Mutex<HashMap<Sid, Client>>,
    tasks: TaskTracker,
}

impl Engine {
    /// Runs `serve` for each new client, and closes the session when it returns.
    pub fn new(
        limits: Arc<Limits>,
        shutdown: Shutdown,
        serve: impl Fn(Client, Messages) -> BoxFuture<'static, ()> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self {
            limits,
            shutdown,
            serve: Box::new(serve),
            clients: Mutex::default(),
            tasks: TaskTracker::new(),
        })
    }

    pub fn route(self: &Arc<Self>) -> MethodRouter {
        let engine = self.clone();
        any(async move |request: Request| {
            let no_store = [(header::CACHE_CONTROL, "no-store")];
            (no_store, engine.respond(request).await)
        })
    }

    /// Sends what is still queued and closes every session, in the way that has clients reconnect.
    pub async fn close(&self) {
        for client in self.clients.lock().values() {
            client.send([Packet::Close]);
        }
        self.tasks.close();
        self.tasks.wait().await;
    }

    async fn respond(self: Arc<Self>, request: Request) -> Response {
        let query = Query::of(request.uri());
        let Some(transport) = query.transport else {
            return error(0, "Transport unknown");
        };
        let (version, takes_binary) = (query.version, query.takes_binary);
        if version == ProtocolVersion::V3 && !self.limits.settings.allows_protocol_3 {
            return error(5, "Unsupported protocol version");
        }
        // A script's request has no `Origin`, so any site's page could get past `--allow-origin`.
        if query.is_jsonp && transport == TransportType::Polling {
            return error(3, "JSONP is not supported");
        }
        let known = match query.sid.map(|sid| self.find(&sid)) {
            Some(None) => return unknown_session(),
            known => known.flatten(),
        };
        let open = || self.open(version, transport, takes_binary);
        // Clients take this for a passing fault, and try again by themselves.
        let refuse = |why| refusals::respond(&why, StatusCode::SERVICE_UNAVAILABLE);

        if transport == TransportType::Websocket {
            let Handshake { response, upgrade } = match Handshake::from_request(request, &()).await
            {
                Ok(handshake) => handshake,
                Err(rejection) => return rejection,
            };
            let is_upgrade = known.is_some();
            return known.map_or_else(open, Ok).map_or_else(refuse, |client| {
                let limits = self.limits.clone();
                (self.tasks).spawn(websocket::run(upgrade, client, is_upgrade, limits));
                response
            });
        }
        match (known, request.method()) {
            (None, &Method::GET) => match open() {
                Ok(client) => polling::get(client).await,
                Err(refusal) => refuse(refusal),
            },
            (None, _) => error(2, "Bad handshake method"),
            (Some(client), &Method::GET) => polling::get(client).await,
            (Some(client), &Method::POST) => polling::post(client, request, &self.limits).await,
            (Some(_), _) => bad_request(),
        }
    }

    fn find(&self, sid: &str) -> Option<Client> {
        let client = self.clients.lock().get(&sid.parse().ok()?)?.clone();
        client.confirm();
        // A request that comes after a deadline must not win a race against the timer.
        client.update(Session::advance);
        (!client.closed().is_cancelled()).then_some(client)
    }

    fn open(
        self: &Arc<Self>,
        version: ProtocolVersion,
        transport: TransportType,
        takes_binary: bool,
    ) -> Result<Client, Refusal> {
        self.shutdown.check()?;
        let slot = self.limits.slots.take()?;
        let revoked = (transport == TransportType::Polling).then(|| slot.make_provisional());
        let mut session = Session::open(version, transport, &self.limits.settings, Instant::now());
        session.takes_binary = takes_binary;
        let (client, messages) = Client::new(session, slot);
        self.clients.lock().insert(*client.sid(), client.clone());

        let (engine, own) = (self.clone(), client.clone());
        self.tasks.spawn(async move {
            let serving = async {
                (engine.serve)(own.clone(), messages).await;
                own.close(Cause::Server);
            };
            let timing = async {
                let revoked = OptionFuture::from(revoked.as_ref().map(|it| it.cancelled()));
                tokio::select! {
                    () = own.run_timers() => {}
                    Some(()) = revoked => own.close(Cause::Server),
                }
                engine.clients.lock().remove(own.sid());
            };
            tokio::join!(serving, timing);
        });
        Ok(client)
    }
}

/// Engine.IO's own error, with the usual cause.
fn unknown_session() -> Response {
    let hint = "the session has ended, or a balancer that is not sticky sent it to another host";
    let error = json!({ "code": 1, "message": "Session ID unknown", "hint": hint });
    (StatusCode::BAD_REQUEST, Json(error)).into_response()
}
