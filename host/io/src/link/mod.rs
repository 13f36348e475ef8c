//! Carries a link's lines to a host and back, for the bridge and the simulator.
//!
//! A link's client speaks at least once a second and repeats whatever is lost, so nothing here
//! is sent again: a line that finds no connection makes one, and if that fails, the line is
//! answered with `unavailable` on the host's behalf.

mod address;
mod socket;
mod upload;

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::{Error, bail};
use futures_util::future::OptionFuture;
use pocketgrid_core::link::message::{Fault, Reply};
use tokio::sync::mpsc;
use tokio::time::timeout;

pub use address::{Address, AddressError};
use socket::{NO_ANSWER, Socket};
pub use upload::Upload;

/// The least time from one failed attempt to the next.
const RETRY_AFTER: Duration = Duration::from_millis(500);
/// A host answers every line, so a connection that leaves one unanswered this long is dead.
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
/// How long closing waits for the last lines to go out.
const LINGER: Duration = Duration::from_secs(2);
const MAX_UNSENT: usize = 256;

/// What a [`LinkConnection`] tells its owner.
#[derive(Debug)]
pub enum Incoming<'a> {
    /// Bytes for the link's client.
    Line(&'a [u8]),
    /// A change in how the link stands, in words for the user.
    News(&'a str),
}

/// A connection to a room, on a thread of its own, that is remade whenever it breaks.
#[derive(Debug)]
pub struct LinkConnection {
    /// Dropped to close the connection.
    unsent: Option<mpsc::Sender<String>>,
    /// Disconnects when the thread ends.
    ended: Receiver<()>,
}

impl LinkConnection {
    /// Starts connecting. `listener` is called on the connection's thread.
    pub fn new(
        address: Address,
        listener: impl FnMut(Incoming<'_>) + Send + 'static,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let (unsent, lines) = mpsc::channel(MAX_UNSENT);
        let (alive, ended) = channel();
        let relay = Relay {
            address,
            listener,
            socket: None,
            failed_at: None,
            unanswered_since: None,
            news: String::new(),
        };
        thread::Builder::new().spawn(move || {
            let _alive = alive;
            runtime.block_on(relay.run(lines));
        })?;
        let unsent = Some(unsent);
        Ok(Self { unsent, ended })
    }

    /// Sends a line, without waiting. It is lost if it is not text, or if too many are waiting.
    pub fn send(&self, line: &[u8]) {
        if let (Some(unsent), Ok(line)) = (&self.unsent, str::from_utf8(line)) {
            let _ = unsent.try_send(line.to_owned());
        }
    }
}

impl Drop for LinkConnection {
    fn drop(&mut self) {
        self.unsent = None;
        let _ = self.ended.recv_timeout(LINGER);
    }
}

/// The state of a connection's thread.
struct Relay<L> {
    address: Address,
    listener: L,
    socket: Option<Socket>,
    failed_at: Option<Instant>,
    unanswered_since: Option<Instant>,
    news: String,
}

impl<L: FnMut(Incoming<'_>)> Relay<L> {
    async fn run(mut self, mut lines: mpsc::Receiver<String>) {
        // Connecting before any line has come shows a wrong address at once.
        let mut outcome = self.connect().await;
        loop {
            if let Err(error) = outcome {
                self.fail(&error);
            }
            let receiving = OptionFuture::from(self.socket.as_mut().map(Socket::receive));
            outcome = tokio::select! {
                Some(received) = receiving => received.map(|line| self.deliver(line.as_deref())),
                line = lines.recv() => match line {
                    Some(line) => self.send(line).await,
                    None => break,
                },
            };
        }
        if let Some(socket) = self.socket {
            let _ = timeout(LINGER, socket.close()).await;
        }
    }

    async fn connect(&mut self) -> anyhow::Result<()> {
        self.socket = Some(Socket::open(&self.address).await?);
        self.unanswered_since = None;
        Ok(())
    }

    async fn send(&mut self, line: String) -> anyhow::Result<()> {
        let may_retry = self.failed_at.is_none_or(|at| at.elapsed() >= RETRY_AFTER);
        if self.socket.is_none() && may_retry {
            self.connect().await?;
        }
        let Some(socket) = &mut self.socket else {
            self.answer_unavailable();
            return Ok(());
        };
        let since = self.unanswered_since.get_or_insert_with(Instant::now);
        if since.elapsed() > ANSWER_WITHIN {
            bail!(NO_ANSWER);
        }
        socket.send(line).await
    }

    /// Passes on a line from the host. `None` is its closing the connection.
    fn deliver(&mut self, line: Option<&[u8]>) {
        self.unanswered_since = None;
        let Some(line) = line else {
            self.socket = None;
            return;
        };
        (self.listener)(Incoming::Line(line));
        if let Some(news) = Reply::parse(line).and_then(news_in) {
            self.report(format!("{}: {news}", self.address));
        }
    }

    fn fail(&mut self, error: &Error) {
        self.socket = None;
        self.failed_at = Some(Instant::now());
        self.answer_unavailable();
        self.report(format!("waiting for {}: {error}", self.address));
    }

    fn answer_unavailable(&mut self) {
        if let Some(line) = Reply::Error(Fault::Unavailable).to_line() {
            (self.listener)(Incoming::Line(&line));
        }
    }

    fn report(&mut self, news: String) {
        if news != self.news {
            (self.listener)(Incoming::News(&news));
            self.news = news;
        }
    }
}

fn news_in(reply: Reply) -> Option<&'static str> {
    match reply {
        Reply::Welcome { .. } => Some("joined the room"),
        Reply::Error(Fault::Ended) => Some("that game has ended"),
        Reply::Error(Fault::Full) => Some("the room is full"),
        Reply::Error(Fault::Unavailable) => Some("the room is unavailable for now"),
        Reply::Error(Fault::Incompatible) => Some("the host speaks another version of the link"),
        _ => None,
    }
}
