//! The requests to `/socket.io/`: each is tied to its session on the way to socketioxide.

use std::convert::Infallible;
use std::future::{Ready, ready};
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use hyper::service::Service;
use hyper::upgrade::OnUpgrade;
use pocketgrid_io::{Code, Refusal};
use socketioxide::socket::Sid;
use tokio::task::coop::unconstrained;
use tokio::time::timeout;

use super::post::{self, Framing};
use super::session::Session;
use super::wire::Carries;
use super::{Gate, MAX_MESSAGE_BYTES, Tap};
use crate::server::refusals;

/// How long a polling client has to send one request's body.
const POST_TIMEOUT: Duration = Duration::from_secs(120);

/// Far more than the answer to a polling handshake takes.
const MAX_HANDSHAKE_BYTES: usize = 4096;

impl Gate {
    /// Answers a request to `/socket.io/`.
    pub async fn transport(&self, request: Request) -> Response {
        let tap: Tap = request.extensions().get().cloned().unwrap_or_default();
        let response = match parameter(request.uri(), "sid").map(str::parse) {
            None => self.handshake(request, &tap).await,
            Some(id) => match id.ok().and_then(|id| self.0.sessions.find(id)) {
                Some(session) if !session.is_dropped() => self.resume(request, &tap, session).await,
                _ => unknown_session(),
            },
        };
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            tap.upgrade(MAX_MESSAGE_BYTES);
        }
        response
    }

    async fn handshake(&self, request: Request, tap: &Tap) -> Response {
        let session = match Session::open(self) {
            Ok(session) => session,
            // Clients take an HTTP error for a passing fault, and try again by themselves.
            Err(refusal) => return refusals::respond(&refusal, StatusCode::SERVICE_UNAVAILABLE),
        };
        let mut request = slim(request);
        // socketioxide keeps the request while the client stays, and so keeps the session.
        request.extensions_mut().insert(session.clone());
        if is_websocket(&request) {
            tap.carry(&session, Carries::Both);
            return self.forward(request).await;
        }
        let (head, body) = self.forward(request).await.into_parts();
        let body = to_bytes(body, MAX_HANDSHAKE_BYTES)
            .await
            .unwrap_or_default();
        if let Some(id) = announced_id(&body) {
            session.list(id);
        }
        Response::from_parts(head, body.into())
    }

    async fn resume(&self, request: Request, tap: &Tap, session: Arc<Session>) -> Response {
        if is_websocket(&request) {
            tap.carry(&session, Carries::Both);
            self.forward(slim(request)).await
        } else if request.method() == Method::POST {
            self.post(request, session).await
        } else {
            // A poll must take the whole queue, and socketioxide would stop where tokio's budget
            // does, at 128 packets. Each poll's headers would then make room for a few more, until
            // a distant client's outbox was full.
            let response = unconstrained(self.forward(request)).await;
            if response.status().is_success() {
                tap.carry(&session, Carries::Poll);
            }
            response
        }
    }

    async fn post(&self, request: Request, session: Arc<Session>) -> Response {
        let (head, body) = request.into_parts();
        session.turn().await;
        let body = match timeout(POST_TIMEOUT, to_bytes(body, MAX_MESSAGE_BYTES)).await {
            Ok(Ok(body)) => body,
            // If the body broke off instead, no one is left to read this.
            Ok(Err(_)) => {
                session.end();
                let message = format!("a request may take {MAX_MESSAGE_BYTES} bytes at most");
                return refusals::respond(
                    &Refusal::new(Code::TooLarge, message),
                    StatusCode::PAYLOAD_TOO_LARGE,
                );
            }
            Err(_) => return StatusCode::REQUEST_TIMEOUT.into_response(),
        };
        session.charge(body.len());
        let framing = match (
            parameter(&head.uri, "EIO"),
            head.headers.get(header::CONTENT_TYPE),
        ) {
            (Some("3"), Some(kind)) if kind == "application/octet-stream" => Framing::Binary,
            (Some("3"), _) => Framing::Counted,
            _ => Framing::Separated,
        };
        self.forward(Request::from_parts(
            head,
            post::paced(body, framing, session),
        ))
        .await
    }

    async fn forward(&self, request: Request) -> Response {
        let Ok(response) = self.0.service.call(request).await;
        response.map(Body::new)
    }
}

/// A copy of a request with only what a handshake needs. The original's headers and address are
/// slices of an 8 KiB read buffer, which they would keep alive for as long as the session.
fn slim(mut request: Request) -> Request {
    let mut slim = Request::new(Body::empty());
    *slim.method_mut() = request.method().clone();
    *slim.uri_mut() = request.uri().to_string().parse().unwrap_or_default();
    *slim.headers_mut() = HeaderMap::with_capacity(1);
    let key = request.headers().get(header::SEC_WEBSOCKET_KEY);
    if let Some(Ok(key)) = key.map(|key| HeaderValue::from_bytes(key.as_bytes())) {
        slim.headers_mut().insert(header::SEC_WEBSOCKET_KEY, key);
    }
    if let Some(upgrade) = request.extensions_mut().remove::<OnUpgrade>() {
        slim.extensions_mut().insert(upgrade);
    }
    slim
}

fn parameter<'a>(uri: &'a Uri, name: &str) -> Option<&'a str> {
    let mut pairs = uri
        .query()?
        .split('&')
        .filter_map(|pair| pair.split_once('='));
    pairs.find(|&(key, _)| key == name).map(|(_, value)| value)
}

fn is_websocket(request: &Request) -> bool {
    parameter(request.uri(), "transport") == Some("websocket")
}

/// The session id in the answer to a polling handshake: `0{"sid":…}`, after a length for 2.x.
fn announced_id(body: &[u8]) -> Option<Sid> {
    #[derive(serde::Deserialize)]
    struct Open {
        sid: Sid,
    }
    let start = body.iter().position(|&byte| byte == b'{')?;
    let open: Open = serde_json::from_slice(&body[start..]).ok()?;
    Some(open.sid)
}

/// Engine.IO's own error, with the usual cause.
fn unknown_session() -> Response {
    let error = serde_json::json!({
        "code": 1,
        "message": "Session ID unknown",
        "hint": "the session has ended, or a balancer that is not sticky sent it to another host",
    });
    (StatusCode::BAD_REQUEST, Json(error)).into_response()
}

/// What socketioxide falls back on for a path that is not its own.
#[derive(Clone)]
pub(super) struct NoRoute;

impl Service<Request> for NoRoute {
    type Response = Response;
    type Error = Infallible;
    type Future = Ready<Result<Response, Infallible>>;

    fn call(&self, _: Request) -> Self::Future {
        ready(Ok(StatusCode::NOT_FOUND.into_response()))
    }
}
