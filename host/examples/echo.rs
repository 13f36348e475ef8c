//! The server that socket.io's own protocol test suites expect, on port 3000.
//!
//! The three suites are in the `docs` folder of socket.io's repository.
//!
//! ```sh
//! cargo run --example echo &    # for Engine.IO's v3-test-suite, add: -- --protocol-3
//! cd SOCKET.IO/docs/socket.io-protocol/v5-test-suite && npm install && npm test
//! ```
//!
//! On a busy machine the v3 suite's case of a plain text packet by WebSocket can time out, as it
//! does with Node's server: it listens too late for a greeting that comes with the HTTP answer.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use pocketgrid::server::accept::{self, Descriptors};
use pocketgrid::server::limits::{Limits, Settings};
use pocketgrid::server::shutdown::Shutdown;
use pocketgrid::server::socketio::engine::{Client, Engine, Messages};
use pocketgrid::server::socketio::{self, Events, Namespaces, Peer};
use tokio::net::TcpListener;

const SETTINGS: Settings = Settings {
    max_payload: 1_000_000,
    ping_interval: Duration::from_millis(300),
    ping_timeout: Duration::from_millis(200),
    ..Settings::DEFAULT
};

// On one thread, because some cases send two requests at once and expect them to be taken in order.
#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    // The suites of later protocols expect a client that names none to be refused.
    let settings = Settings {
        allows_protocol_3: std::env::args().any(|word| word == "--protocol-3"),
        ..SETTINGS
    };
    let (limits, shutdown) = (Arc::new(Limits::new(settings)), Shutdown::default());
    let mut namespaces = Namespaces::default();
    for path in ["/", "/custom"] {
        namespaces.add(path, SETTINGS.max_payload, |peer, events, auth| {
            peer.emit_json("auth", auth);
            echo_events(peer, events)
        });
    }
    let socket_io = socketio::serve(namespaces, limits.clone(), shutdown.clone());
    let engine_io = Engine::new(limits, shutdown, |client, messages| {
        Box::pin(echo_messages(client, messages))
    });
    let router = Router::new()
        .route("/socket.io/", socket_io.route())
        .route("/engine.io/", engine_io.route());

    let listener = TcpListener::bind("127.0.0.1:3000").await?;
    println!("Listening on http://{}", listener.local_addr()?);
    accept::run(
        listener,
        router,
        SETTINGS.idle_timeout(),
        Descriptors::claim(),
    )
    .await;
    Ok(())
}

async fn echo_messages(client: Client, mut messages: Messages) {
    while let Some(message) = messages.recv().await {
        client.send([message.packet]);
    }
}

async fn echo_events(peer: Peer, mut events: Events) {
    while let Some((event, reply)) = events.next().await {
        match event {
            Ok(event) if event.name() == "message" => {
                let (json, attachments) = event.arguments();
                peer.emit_with("message-back", attachments, |packet| packet.push_str(json));
            }
            Ok(event) => reply.send_arguments(event.arguments()),
            Err(refusal) => reply.refuse(&refusal),
        }
    }
}
