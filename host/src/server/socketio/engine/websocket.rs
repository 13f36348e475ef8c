//! The WebSocket transport, from the start or as an upgrade.

use std::convert::Infallible;
use std::sync::Arc;

use engineioxide_core::Packet;
use hyper::upgrade::OnUpgrade;
use tokio::time::timeout;

use super::client::Client;
use super::payload::decode;
use super::session::Cause;
use crate::server::limits::Limits;
use crate::server::websocket::{End, Message, WebSocket};

/// Runs a WebSocket to its end. Unless it `is_upgrade`, it is the session's first transport.
pub(super) async fn run(opening: OnUpgrade, client: Client, is_upgrade: bool, limits: Arc<Limits>) {
    let opening = WebSocket::open(opening, limits.settings.max_payload, &limits.unread);
    let Some(socket) = opening.await else {
        if !is_upgrade {
            client.close(Cause::Transport);
        }
        return;
    };
    let end = if !is_upgrade || Box::pin(upgrade(&socket, &client, &limits)).await {
        carry(&socket, &client).await
    } else {
        End::Closed
    };
    socket.close(end).await;
}

/// Says whether a polling session has moved to `socket`.
async fn upgrade(socket: &WebSocket, client: &Client, limits: &Limits) -> bool {
    if !client.update(|session, _| session.begin_upgrade()) {
        return false;
    }
    let next_packet = async || {
        let Message { is_text, content } = socket.recv().await.ok()?;
        decode(client.version(), is_text, content.bytes, false)
    };
    let probing = client.closed().run_until_cancelled(async {
        loop {
            let packet = next_packet().await?;
            if !client.update(|session, now| session.probe(&packet, now)) {
                return Some(packet);
            }
            queue(socket, Packet::PongUpgrade);
            socket.flush().await.ok()?;
        }
    });
    let last = timeout(limits.settings.idle_timeout(), probing).await;
    client.update(|session, _| session.end_upgrade(last.ok().flatten().flatten()))
}

/// Carries the session until it closes or the socket ends, and says how to close the socket.
async fn carry(socket: &WebSocket, client: &Client) -> End {
    client.set_socket(Some(socket.clone()));
    let end = tokio::select! {
        biased;
        Err(end) = write(socket, client) => end,
        Err(end) = read(socket, client) => end,
        () = client.closed().cancelled() => End::Closed,
    };
    client.set_socket(None);
    client.close(match end {
        End::Closed => Cause::Transport,
        End::Stalled => Cause::Stalled,
        End::TooLarge => Cause::TooLarge,
        End::Malformed | End::NotUtf8 => Cause::Malformed,
    });
    end
}

async fn read(socket: &WebSocket, client: &Client) -> Result<Infallible, End> {
    loop {
        let Message { is_text, content } = socket.recv().await?;
        match client.receive(is_text, content).await {
            Ok(()) => {}
            Err(Cause::Malformed) => return Err(End::Malformed),
            Err(_) => return Err(End::Closed),
        }
    }
}

async fn write(socket: &WebSocket, client: &Client) -> Result<Infallible, End> {
    loop {
        let batch = (client.output(|session, now| session.take(usize::MAX, now))).await;
        batch.packets.into_iter().for_each(|it| queue(socket, it));
        socket.flush().await?;
        client.update(|session, now| session.written(batch.bytes, now));
    }
}

pub(super) fn queue(socket: &WebSocket, packet: Packet) {
    match packet {
        Packet::Binary(bytes) => socket.queue(false, &[], bytes),
        Packet::BinaryV3(bytes) => socket.queue(false, &[4], bytes),
        // As the next arm would, but without copying the text.
        Packet::Message(text) => socket.queue(true, b"4", text.into()),
        packet => socket.queue(true, &[], packet.into()),
    }
}
