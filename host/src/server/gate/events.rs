//! One socket's events, in the order sent.

use std::collections::VecDeque;
use std::sync::Arc;

use bytes::Bytes;
use parking_lot::Mutex;
use pocketgrid_io::{Code, Refusal};
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use socketioxide::handler::Value;
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::session::Session;
use super::{Peer, Reply};

/// About what a waiting event takes beside its text.
const LETTER_BYTES: usize = 128;

/// Reading pauses long before this many events wait. Only a binary 2.x request, which is passed
/// on whole, can get here.
const MAX_WAITING: usize = 65_536;

/// What is kept of a queue that a burst has grown.
const IDLE_CAPACITY: usize = 4;

/// A cause may quote the input, and the input may be megabytes.
const MAX_CAUSE_CHARS: usize = 200;

pub(super) struct Inbox {
    pub(super) session: Arc<Session>,
    /// Cancelled when no more events will come.
    pub(super) closed: CancellationToken,
    max_event_bytes: usize,
    letters: Mutex<VecDeque<Letter>>,
    posted: Notify,
}

struct Letter {
    event: Result<Event, Refusal>,
    ack: Option<i64>,
}

impl Letter {
    fn bytes(&self) -> usize {
        LETTER_BYTES + self.event.as_ref().map_or(0, Event::size)
    }
}

impl Inbox {
    pub(super) fn new(session: Arc<Session>, max_event_bytes: usize) -> Self {
        Self {
            closed: session.ending.child_token(),
            session,
            max_event_bytes,
            letters: Mutex::default(),
            posted: Notify::new(),
        }
    }

    pub(super) fn post(&self, packet: Value, ack: Option<i64>) {
        if self.closed.is_cancelled() {
            return;
        }
        let letter = Letter {
            event: self.admit(Event(packet)),
            ack,
        };
        let mut letters = self.letters.lock();
        if letters.len() == MAX_WAITING {
            return self.session.drop_client("flooding");
        }
        self.session.hold(letter.bytes());
        letters.push_back(letter);
        self.posted.notify_one();
    }

    fn admit(&self, event: Event) -> Result<Event, Refusal> {
        self.session.rate()?;
        let (size, limit) = (event.size(), self.max_event_bytes);
        if size > limit {
            let message = format!("the event takes {size} bytes, and the limit is {limit}");
            return Err(Refusal::new(Code::TooLarge, message));
        }
        Ok(event)
    }

    fn is_empty(&self) -> bool {
        self.letters.lock().is_empty()
    }

    fn collect(&self) -> Option<Letter> {
        let mut letters = self.letters.lock();
        let letter = letters.pop_front()?;
        if letters.is_empty() {
            letters.shrink_to(IDLE_CAPACITY);
        }
        self.session.release(letter.bytes());
        Some(letter)
    }
}

/// One socket's events.
pub struct Events {
    inbox: Arc<Inbox>,
    peer: Peer,
}

impl Events {
    pub(super) fn new(inbox: Arc<Inbox>, peer: Peer) -> Self {
        Self { inbox, peer }
    }

    /// The next event, or the refusal that it has earned, and the means to answer. It is held back
    /// while the client is behind on reading, so answers cannot pile up.
    ///
    /// `None` follows a disconnected socket's last event, and comes at once when the client is
    /// dropped or the server stops. Cancelling the wait loses nothing.
    pub async fn next(&mut self) -> Option<(Result<Event, Refusal>, Reply)> {
        let inbox = &self.inbox;
        while inbox.is_empty() && !inbox.closed.is_cancelled() {
            inbox
                .closed
                .run_until_cancelled(inbox.posted.notified())
                .await;
        }
        self.peer.ready_or_gone().await;
        // A long queue is no reason to keep the thread from other sockets.
        tokio::task::coop::consume_budget().await;
        if inbox.session.ending.is_cancelled() {
            return None;
        }
        let Letter { event, ack } = inbox.collect()?;
        Some((event, Reply::new(self.peer.clone(), ack)))
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        self.inbox.closed.cancel();
        while self.inbox.collect().is_some() {}
    }
}

/// An event as it came, `["name", argument, …]`, which socketioxide has found to be well formed.
pub struct Event(Value);

impl Event {
    /// The event's name.
    pub fn name(&self) -> &str {
        self.split().0
    }

    /// The text of the first argument; `{}` if there is none, or it is null.
    pub fn json(&self) -> &str {
        let arguments = self.split().1.trim_start().strip_prefix(',');
        let first = arguments.and_then(|arguments| {
            let mut values = serde_json::Deserializer::from_str(arguments).into_iter::<&RawValue>();
            values.next()?.ok()
        });
        first
            .map(RawValue::get)
            .filter(|&json| json != "null")
            .unwrap_or("{}")
    }

    /// The first argument, as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_str(self.json()).map_err(|error| {
            let error = error.to_string();
            // The client wrote a value, not lines of text.
            let cause = error
                .rsplit_once(" at line ")
                .map_or(&*error, |(cause, _)| cause);
            Refusal::invalid(cause.chars().take(MAX_CAUSE_CHARS).collect::<String>())
        })
    }

    /// The bytes that the event took, attachments included.
    pub fn size(&self) -> usize {
        self.text().len() + self.attachments().map(Bytes::len).sum::<usize>()
    }

    fn text(&self) -> &str {
        self.0.as_str().map_or("", |text| text.as_str())
    }

    fn attachments(&self) -> impl Iterator<Item = &Bytes> {
        let attachments = match &self.0 {
            Value::Str(_, attachments) => attachments.as_ref(),
            Value::Bytes(_) => None,
        };
        attachments.into_iter().flatten()
    }

    /// The name, and all that follows it. socketioxide passes on no name that has an escape.
    fn split(&self) -> (&str, &str) {
        let after_quote = self.text().split_once('"').unwrap_or_default().1;
        after_quote.split_once('"').unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(text: &'static str) -> Event {
        Event(Value::Str(text.into(), None))
    }

    #[test]
    fn finds_the_name_and_the_first_argument() {
        for (text, json) in [
            (r#"["go",{"a":"]\""},2]"#, r#"{"a":"]\""}"#),
            (r#"[ "go" , [1, 2] ]"#, "[1, 2]"),
            (r#"["go",12]"#, "12"),
            (r#"["go",true,1]"#, "true"),
            (r#"["go",null]"#, "{}"),
            (r#"["go"]"#, "{}"),
        ] {
            let event = event(text);
            assert_eq!((event.name(), event.json()), ("go", json), "{text}");
        }
    }

    #[test]
    fn a_wrong_argument_is_invalid_with_its_cause() {
        let refusal = event(r#"["go","up"]"#).parse::<u8>().unwrap_err();
        assert_eq!(
            refusal,
            Refusal::invalid(r#"invalid type: string "up", expected u8"#)
        );
    }
}
