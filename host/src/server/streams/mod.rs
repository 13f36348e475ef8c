//! Life streams, on the namespace `/`: a client sends a seed and a delay, and gets every tick.

mod frame;
mod request;
mod schedule;
mod seed;
mod stream;
#[cfg(test)]
mod tests;

use serde::Serialize;
use tokio::task::block_in_place;
use tokio::time::{Instant, sleep_until};

use crate::server::limits::{MAX_EVENT_BYTES, MIN_SHARES, Work};
use crate::server::refusal::Refusal;
use crate::server::socketio::{Event, Events, Namespaces, Peer};
use request::Request;
use schedule::Schedule;
use seed::Source;
use stream::{Dialect, Meters, Stream, aside_if_large};

/// Serves Life streams to the sockets of the namespace `/`.
pub(crate) fn attach(namespaces: &mut Namespaces, work: Work) {
    let meters = Meters::register();
    namespaces.add("/", MAX_EVENT_BYTES, move |peer, events, _auth| {
        Subscriber {
            peer,
            work: work.clone(),
            meters: meters.clone(),
            stream: None,
            rests_until: None,
        }
        .serve(events)
    });
}

/// The acknowledgement of an event that was accepted.
#[derive(Default, Serialize)]
struct Accepted {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

struct Subscriber {
    peer: Peer,
    work: Work,
    meters: Meters,
    /// Boxed, because most sockets have none: every 2.x client joins `/`, whatever it came for.
    stream: Option<Box<Stream>>,
    /// When the next event may be handled. A short file can take long to open, so the limit on a
    /// client's bytes does not bound that work. Resting after it does.
    rests_until: Option<Instant>,
}

impl Subscriber {
    async fn serve(mut self, mut events: Events) {
        self.peer.emit("init", self.peer.id());
        self.peer.emit("id", self.peer.id());
        loop {
            let next = async {
                if let Some(rested) = self.rests_until.take() {
                    Box::pin(sleep_until(rested)).await;
                }
                events.next().await
            };
            let incoming = match &mut self.stream {
                None => next.await,
                Some(stream) => tokio::select! {
                    incoming = next => incoming,
                    never = stream.run(&self.peer, &self.meters) => match never {},
                },
            };
            let Some((event, reply)) = incoming else {
                return;
            };
            match event.and_then(|event| self.handle(&event)) {
                Ok(accepted) => reply.send(&accepted),
                Err(refusal) => {
                    self.peer.emit("rejected", &refusal);
                    reply.refuse(&refusal);
                }
            }
        }
    }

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
                self.rests_until = Some(asked_at + asked_at.elapsed() * MIN_SHARES);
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
        self.stream = Some(Box::new(Stream {
            dialect,
            format,
            field,
            schedule: Schedule::new(delay, asked_at, claim.pace(delay)),
            claim,
        }));
        Ok(Accepted { warnings })
    }
}
