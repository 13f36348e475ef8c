//! The HTTP request that opens a WebSocket, read as Node's `ws` reads it.

use axum::extract::{FromRequest, Request};
use axum::http::header::{
    CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_PROTOCOL,
    SEC_WEBSOCKET_VERSION, UPGRADE,
};
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Version};
use axum::response::{AppendHeaders, IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use tungstenite::handshake::derive_accept_key;

/// RFC 6455, and the draft before it, whose frames are the same.
const VERSIONS: [&str; 2] = ["13", "8"];

/// A valid request for a WebSocket. The socket opens once `response` has been sent.
pub(crate) struct Handshake {
    pub response: Response,
    pub upgrade: OnUpgrade,
}

impl<S: Sync> FromRequest<S> for Handshake {
    type Rejection = Response;

    async fn from_request(mut request: Request, _: &S) -> Result<Self, Response> {
        let headers = request.headers();
        let has = |name, word| list(headers, name).any(|it| it.eq_ignore_ascii_case(word));
        let is_upgrade = (request.method(), request.version()) == (&Method::GET, Version::HTTP_11)
            && has(CONNECTION, "upgrade")
            && has(UPGRADE, "websocket");
        let Some(key) = headers.get(SEC_WEBSOCKET_KEY).filter(|_| is_upgrade) else {
            let message =
                "expected a WebSocket handshake; a proxy must pass on Upgrade and Connection";
            return Err((StatusCode::BAD_REQUEST, message).into_response());
        };
        if !VERSIONS.iter().any(|it| has(SEC_WEBSOCKET_VERSION, it)) {
            let ours = [(SEC_WEBSOCKET_VERSION, VERSIONS.join(", "))];
            let message = "that version of the WebSocket protocol is not supported";
            return Err((StatusCode::BAD_REQUEST, ours, message).into_response());
        }

        let accept = derive_accept_key(key.as_bytes());
        let agreed = [
            (CONNECTION, "Upgrade"),
            (UPGRADE, "websocket"),
            (SEC_WEBSOCKET_ACCEPT, &accept),
        ];
        // Subprotocols mean nothing here, but a client that offers some hangs up unless one is picked.
        let protocol = list(headers, SEC_WEBSOCKET_PROTOCOL).next();
        let protocol = AppendHeaders(protocol.map(|name| (SEC_WEBSOCKET_PROTOCOL, name)));
        Ok(Self {
            response: (StatusCode::SWITCHING_PROTOCOLS, agreed, protocol, ()).into_response(),
            upgrade: hyper::upgrade::on(&mut request),
        })
    }
}

/// The items of a header that is a list: with commas between them, or on lines of their own.
fn list(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    (headers.get_all(name).into_iter())
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split([',', ' ', '\t']))
        .filter(|item| !item.is_empty())
}
