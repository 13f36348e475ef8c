//! `/link`: a WebSocket on which a board or the simulator is a player in a 2048 room.

mod seat;

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Router};
use pocketgrid_core::link::Lines;
use pocketgrid_core::link::message::{Fault, Reply, Request, VERSION};
use pocketgrid_io::{Code, Refusal};
use serde::Deserialize;
use tokio::time::{Instant, sleep_until, timeout};

use crate::server::gate::{Gate, Tap};
use crate::server::limits::Bucket;
use crate::server::refusals;
use crate::server::rooms::Rooms;
use seat::Seat;

/// A board speaks once a second. After this much silence its cable is out.
const SILENCE: Duration = Duration::from_secs(5);
/// The least time between two reports of the room, so that a serial port keeps up with them.
const PACE: Duration = Duration::from_millis(50);
/// An overlong line is skipped, but a message longer than this ends the connection.
const MAX_MESSAGE: usize = 64 * 1024;

/// Serves `GET /link?game=ID`.
pub fn router(gate: Gate, rooms: Rooms) -> Router {
    Router::new()
        .route("/link", get(upgrade))
        .with_state((gate, rooms))
}

#[derive(Deserialize)]
struct Target {
    game: String,
}

async fn upgrade(
    State((gate, rooms)): State<(Gate, Rooms)>,
    Query(Target { game }): Query<Target>,
    Extension(tap): Extension<Tap>,
    request: WebSocketUpgrade,
) -> Response {
    let slot = match gate.admit() {
        Ok(slot) => slot,
        Err(refusal) => return refusals::respond(&refusal, StatusCode::SERVICE_UNAVAILABLE),
    };
    tap.upgrade(MAX_MESSAGE);
    let link = Link {
        rooms,
        game,
        bucket: gate.bucket(),
        seat: None,
    };
    request
        .read_buffer_size(1024)
        .max_frame_size(MAX_MESSAGE)
        .max_message_size(MAX_MESSAGE)
        .on_upgrade(async move |socket| {
            if let Err(error) = gate.track(link.run(socket, &gate)).await {
                tracing::debug!(%error, "a link broke");
            }
            drop(slot);
        })
}

/// The host's end of one link.
struct Link {
    rooms: Rooms,
    game: String,
    bucket: Bucket,
    seat: Option<Seat>,
}

impl Link {
    async fn run(mut self, mut socket: WebSocket, gate: &Gate) -> Result<(), axum::Error> {
        let mut heard_at = Instant::now();
        let mut report_at = Instant::now();
        loop {
            let has_news = self.seat.as_ref().is_some_and(Seat::has_news);
            let replies = tokio::select! {
                message = socket.recv() => match message.transpose()? {
                    Some(message @ (Message::Text(_) | Message::Binary(_))) => {
                        let replies = self.read(&message.into_data()).await;
                        heard_at = Instant::now();
                        replies
                    }
                    Some(_) => continue,
                    None => return Ok(()),
                },
                lost = follow(&mut self.seat) => lost.map(Reply::Error).into_iter().collect(),
                () = sleep_until(report_at), if has_news => {
                    report_at = Instant::now() + PACE;
                    self.seat.iter_mut().flat_map(Seat::report).collect()
                }
                () = sleep_until(heard_at + SILENCE) => break,
                () = gate.stopping() => break,
            };
            let Ok(sent) = timeout(SILENCE, send(&mut socket, replies)).await else {
                return Ok(());
            };
            sent?;
        }
        self.seat = None;
        socket.send(Message::Close(None)).await
    }

    /// Answers the lines in a message, whose own end ends its last line.
    async fn read(&mut self, message: &[u8]) -> Vec<Reply> {
        let mut lines = Lines::new();
        let mut replies = Vec::new();
        for line in message.trim_ascii().split(|&byte| byte == b'\n') {
            if self.bucket.take().is_err() {
                replies.push(Reply::Error(Fault::RateLimited));
                break;
            }
            let request = line
                .iter()
                .chain(b"\n")
                .find_map(|&byte| lines.push(byte).and_then(Request::parse));
            replies.extend(self.answer(request).await);
        }
        replies
    }

    /// Gives the answer, unless it is to come with the seat's next report.
    async fn answer(&mut self, request: Option<Request>) -> Option<Reply> {
        match (request, &mut self.seat) {
            (Some(Request::Hello { version, .. }), _) if version != VERSION => {
                Some(Reply::Error(Fault::Incompatible))
            }
            (Some(Request::Hello { .. }), Some(seat)) => Some(seat.welcome()),
            (Some(Request::Hello { name, token, .. }), vacancy @ None) => {
                match Seat::take(&self.rooms, &self.game, &name, token.as_deref()).await {
                    Ok(seat) => Some(vacancy.insert(seat).welcome()),
                    Err(refusal) => Some(Reply::Error(fault(&refusal))),
                }
            }
            (Some(Request::Play { seq, action }), Some(seat)) => {
                seat.play(seq, action).err().map(Reply::Error)
            }
            (Some(Request::Ping {}), Some(seat)) => {
                seat.repeat();
                None
            }
            (Some(Request::Leave {}), seat) => {
                if let Some(seat) = seat.take() {
                    seat.leave().await;
                }
                Some(Reply::Error(Fault::NotJoined))
            }
            (Some(_), None) => Some(Reply::Error(Fault::NotJoined)),
            _ => Some(Reply::Error(Fault::Invalid)),
        }
    }
}

/// Waits for the room's next update, and says why if that cost the seat. It is cancel-safe.
async fn follow(place: &mut Option<Seat>) -> Option<Fault> {
    let Some(seat) = place else {
        return std::future::pending().await;
    };
    let refusal = seat.follow().await.err()?;
    *place = None;
    Some(fault(&refusal))
}

async fn send(socket: &mut WebSocket, replies: Vec<Reply>) -> Result<(), axum::Error> {
    for line in replies.iter().filter_map(Reply::to_line) {
        let line = String::from_utf8_lossy(&line).into_owned();
        socket.send(Message::text(line)).await?;
    }
    Ok(())
}

fn fault(refusal: &Refusal) -> Fault {
    match refusal.code {
        Code::NotJoined => Fault::NotJoined,
        Code::Ended => Fault::Ended,
        Code::Full => Fault::Full,
        Code::Unavailable => Fault::Unavailable,
        _ => Fault::Invalid,
    }
}
