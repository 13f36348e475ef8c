//! The polling transport: a GET waits for packets, and a POST brings some.

use axum::Json;
use axum::body::Body;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use engineioxide_core::{PacketBuf, ProtocolVersion, payload};
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::time::timeout;

use super::client::Client;
use super::payload::{Framing, Splitter};
use super::session::Cause;
use crate::server::limits::{Limits, POST_TIMEOUT};
use crate::server::refusal::{Code, Refusal};
use crate::server::refusals;

const BINARY: &str = "application/octet-stream";

/// Closes the session if a request is cancelled, since its packets may then be lost.
struct Unanswered<'a>(&'a Client);

impl Drop for Unanswered<'_> {
    fn drop(&mut self) {
        self.0.close(Cause::Transport);
    }
}

/// A poll's body. hyper drops it once it is written, and only then has the client read it.
struct Answer {
    body: Bytes,
    client: Client,
    batch_bytes: usize,
}

impl AsRef<[u8]> for Answer {
    fn as_ref(&self) -> &[u8] {
        &self.body
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        (self.client).update(|session, now| session.written(self.batch_bytes, now));
    }
}

/// One of Engine.IO's own errors.
pub(super) fn error(code: u8, message: &str) -> Response {
    let error = json!({ "code": code, "message": message });
    (StatusCode::BAD_REQUEST, Json(error)).into_response()
}

pub(super) fn bad_request() -> Response {
    error(3, "Bad request")
}

pub(super) async fn get(client: Client) -> Response {
    if !client.update(|session, now| session.begin_poll(now)) {
        return bad_request();
    }
    let unanswered = Unanswered(&client);
    let batch = client.output(|session, now| session.answer_poll(now)).await;
    std::mem::forget(unanswered);
    let takes_binary = client.update(|session, _| session.takes_binary);
    let packets = stream::iter([PacketBuf::from_vec(batch.packets)]);
    let payload = payload::encoder(packets, client.version(), takes_binary, u64::MAX).await;
    let kind = match payload.has_binary {
        true => BINARY,
        false => "text/plain; charset=UTF-8",
    };
    let body = Bytes::from_owner(Answer {
        body: payload.data,
        client,
        batch_bytes: batch.bytes,
    });
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}

pub(super) async fn post(client: Client, request: Request, limits: &Limits) -> Response {
    if !client.update(|session, _| session.is_polling()) {
        return bad_request();
    }
    let framing = match request.headers().get(header::CONTENT_TYPE) {
        _ if client.version() == ProtocolVersion::V4 => Framing::Separated,
        Some(kind) if kind == BINARY => Framing::Binary,
        _ => Framing::Counted,
    };
    let unanswered = Unanswered(&client);
    let reading = read(&client, request.into_body(), framing, limits);
    let cause = match timeout(POST_TIMEOUT, reading).await {
        Ok(Ok(())) => {
            std::mem::forget(unanswered);
            return "ok".into_response();
        }
        Ok(Err(cause)) => cause,
        Err(_) => {
            client.close(Cause::Silent);
            return StatusCode::REQUEST_TIMEOUT.into_response();
        }
    };
    client.close(cause);
    if cause != Cause::TooLarge {
        return bad_request();
    }
    let limit = limits.settings.max_payload;
    let message = format!("a request may take {limit} bytes at most");
    let refusal = Refusal::new(Code::TooLarge, message);
    refusals::respond(&refusal, StatusCode::PAYLOAD_TOO_LARGE)
}

/// Passes on each packet as it arrives, so a body is read no faster than its events are handled.
async fn read(client: &Client, body: Body, framing: Framing, limits: &Limits) -> Result<(), Cause> {
    let (mut chunks, mut size) = (body.into_data_stream(), 0);
    let (mut splitter, mut packet) = (Splitter::new(framing), limits.unread.buffer());
    while let Some(chunk) = chunks.next().await {
        let mut rest = &chunk.or(Err(Cause::Transport))?[..];
        size += rest.len();
        if size > limits.settings.max_payload {
            return Err(Cause::TooLarge);
        }
        while !rest.is_empty() {
            packet.extend(splitter.next(&mut rest).or(Err(Cause::Malformed))?, 0);
            if !rest.is_empty() {
                let whole = std::mem::replace(&mut packet, limits.unread.buffer());
                client.receive(splitter.is_text(), whole).await?;
            }
        }
    }
    splitter.finish().or(Err(Cause::Malformed))?;
    client.receive(splitter.is_text(), packet).await
}
