//! `/link`: a WebSocket on which a board or the simulator is a player in a 2048 room.

mod seat;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use pocketgrid_core::link::Lines;
use pocketgrid_core::link::message::{Fault, Reply, Request, VERSION};
use serde::Deserialize;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use crate::server::limits::{self, Bucket, Limits};
use crate::server::refusal::{Code, Refusal};
use crate::server::refusals;
use crate::server::rooms::Rooms;
use crate::server::shutdown::Shutdown;
use crate::server::websocket::{End, Handshake, WebSocket};
use seat::Seat;

/// A board speaks once a second. After this much silence its cable is out.
const SILENCE: Duration = Duration::from_secs(5);
/// The least time between two reports of the room, so that a serial port keeps up with them.
const PACE: Duration = Duration::from_millis(50);
/// An overlong line is skipped, but a message longer than this ends the connection.
const MAX_MESSAGE: usize = 64 * 1024;

/// Serves `GET /link?game=ID`.
pub(crate) fn router(limits: Arc<Limits>, shutdown: Shutdown, rooms: Rooms) -> Router {
    Router::new()
        .route("/link", get(upgrade))
        .with_state((limits, shutdown, rooms))
}

#[derive(Deserialize)]
struct Target {
    game: String,
}

async fn upgrade(
    State((limits, shutdown, rooms)): State<(Arc<Limits>, Shutdown, Rooms)>,
    Query(Target { game }): Query<Target>,
    Handshake { response, upgrade }: Handshake,
) -> Response {
    let slot = match shutdown.check().and_then(|()| limits.slots.take()) {
        Ok(slot) => slot,
        Err(refusal) => return refusals::respond(&refusal, StatusCode::SERVICE_UNAVAILABLE),
    };
    let link = Link {
        rooms,
        game,
        bucket: limits.event_bucket(),
        seat: None,
    };
    let stopping = shutdown.signal();
    tokio::spawn(shutdown.track(async move {
        if let Some(socket) = WebSocket::open(upgrade, MAX_MESSAGE, &limits.unread).await {
            let end = link.run(&socket, stopping).await.err();
            if matches!(end, Some(End::Stalled)) {
                limits::dropped("stalled");
            }
            socket.close(end.unwrap_or(End::Closed)).await;
        }
        drop(slot);
    }));
    response
}

/// The host's end of one link.
struct Link {
    rooms: Rooms,
    game: String,
    bucket: Bucket,
    seat: Option<Seat>,
}

impl Link {
    async fn run(mut self, socket: &WebSocket, stopping: CancellationToken) -> Result<(), End> {
        let mut heard_at = Instant::now();
        let mut report_at = Instant::now();
        loop {
            let has_news = self.seat.as_ref().is_some_and(Seat::has_news);
            let replies = tokio::select! {
                message = socket.recv() => {
                    let replies = self.read(&message?.content.bytes).await;
                    heard_at = Instant::now();
                    replies
                }
                lost = follow(&mut self.seat) => lost.map(Reply::Error).into_iter().collect(),
                () = sleep_until(report_at), if has_news => {
                    report_at = Instant::now() + PACE;
                    self.seat.iter_mut().flat_map(Seat::report).collect()
                }
                () = sleep_until(heard_at + SILENCE) => {
                    limits::dropped("silent");
                    return Ok(());
                }
                () = stopping.cancelled() => return Ok(()),
            };
            for line in replies.iter().filter_map(Reply::to_line) {
                socket.queue(true, &[], line.to_vec().into());
            }
            (timeout(SILENCE, socket.flush()).await).or(Err(End::Stalled))??;
        }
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

fn fault(refusal: &Refusal) -> Fault {
    match refusal.code {
        Code::NotJoined => Fault::NotJoined,
        Code::Ended => Fault::Ended,
        Code::Full => Fault::Full,
        Code::Unavailable => Fault::Unavailable,
        _ => Fault::Invalid,
    }
}
