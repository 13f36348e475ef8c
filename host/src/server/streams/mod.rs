//! Life streams, on the namespace `/`: a client sends a seed and a delay, and gets every tick.

mod frame;
mod metronome;
mod request;
mod schedule;
mod seed;
mod stream;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use tokio::task::block_in_place;
use tokio::time::sleep;

use crate::server::limits::{MAX_EVENT_BYTES, MIN_SHARES, Work};
use crate::server::refusal::Refusal;
use crate::server::socketio::{Event, Events, Namespaces, Peer};
use metronome::{Metronome, Playing};
use request::Request;
use schedule::Schedule;
use seed::Source;
use stream::{Dialect, Stream, aside_if_large};

/// Serves Life streams to the sockets of the namespace `/`.
pub(crate) fn attach(namespaces: &mut Namespaces, work: Work) -> io::Result<()> {
    let metronome = Metronome::start()?;
    namespaces.add("/", MAX_EVENT_BYTES, move |peer, events, _auth| {
        serve(peer, events, work.clone(), metronome.clone())
    });
    Ok(())
}

async fn serve(peer: Peer, mut events: Events, work: Work, metronome: Arc<Metronome>) {
    peer.emit("init", peer.id());
    peer.emit("id", peer.id());
    let mut playing = None;
    while let Some((event, reply)) = events.next().await {
        let rest = {
            // No tick may come between an event and its answer.
            let mut turn = Turn {
                peer: &peer,
                work: &work,
                stream: playing.as_ref().and_then(Playing::pause),
                rest: None,
            };
            match event.and_then(|event| turn.handle(&event)) {
                Ok(accepted) => reply.send(&accepted),
                Err(refusal) => {
                    peer.emit("rejected", &refusal);
                    reply.refuse(&refusal);
                }
            }
            playing = turn.stream.map(|stream| metronome.play(stream));
            turn.rest
        };
        if let Some(rest) = rest {
            // Boxed, so that an idle socket is small: every 2.x client joins `/`.
            Box::pin(sleep(rest)).await;
        }
    }
}

/// The acknowledgement of an event that was accepted.
#[derive(Default, Serialize)]
struct Accepted {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

/// The handling of one event.
struct Turn<'a> {
    peer: &'a Peer,
    work: &'a Work,
    stream: Option<Stream>,
    /// How long the next event must wait. A short file can take long to open, so the limit on a
    /// client's bytes does not bound that work.
    rest: Option<Duration>,
}

impl Turn<'_> {
    /// A refusal leaves the running stream as it was.
    fn handle(&mut self, event: &Event) -> Result<Accepted, Refusal> {
        match event.name() {
            "seed" => self.request(event.json(), Dialect::Seed),
            name if name == self.peer.id() => self.request(event.json(), Dialect::Id),
            "stop" => {
                self.stream = None;
                Ok(Accepted::default())
            }
            _ => Err(Refusal::invalid(
                "unknown event: send `seed`, `stop`, or an event named by this socket's id",
            )),
        }
    }

    fn request(&mut self, json: &str, dialect: Dialect) -> Result<Accepted, Refusal> {
        let asked_at = Instant::now();
        let most_cells = (json.len() / "0,".len()) as u64;
        let Request { delay, start } = aside_if_large(most_cells, || Request::parse(json))?;
        let Some((source, format)) = start else {
            let running = self.stream.as_mut().ok_or_else(Source::missing)?;
            running.change_pace(delay, asked_at);
            return Ok(Accepted::default());
        };
        let (field, warnings) = match source {
            Source::Rows(field) => (field, Vec::new()),
            Source::File(text, options) => {
                let opened = block_in_place(|| seed::open(&text, &options));
                self.rest = Some(asked_at.elapsed() * (MIN_SHARES - 1));
                opened?
            }
        };

        let load = stream::load(&field, format);
        if let Some(running) = &mut self.stream {
            running.claim.resize(load)?;
        }
        let mut claim = match self.stream.take() {
            Some(replaced) => replaced.claim,
            None => self.work.claim(load)?,
        };
        self.stream = Some(Stream {
            peer: self.peer.clone(),
            dialect,
            format,
            field,
            schedule: Schedule::new(delay, asked_at, claim.pace(delay)),
            claim,
        });
        Ok(Accepted { warnings })
    }
}
