//! One Engine.IO session: its handshake, polls, upgrade, heartbeat and outbox.
//!
//! There is no socket or clock here. The caller reports what happened and when, and takes packets.
//!
//! ```text
//!          a WebSocket opens           "2probe"           "5"
//! Polling ───────────────────> Probing ────────> Probed ──────> WebSocket
//!    ^                            │                 │
//!    └──── the WebSocket fails ───┴─────────────────┘
//! ```
//!
//! Some clients leave out the probe, or repeat it.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use engineioxide_core::{OpenPacket, Packet, ProtocolVersion, Sid, TransportType};

use crate::server::limits::{MAX_BACKLOG, SEND_WINDOW, Settings};

/// python-socketio gives up on a payload of more packets than this.
pub(crate) const MAX_POLL_PACKETS: usize = 16;

/// A client finishes its upgrade only between polls, so a poll then ends after this long. Ending it
/// at once would have a client that never got the probe's answer poll without a pause.
pub(crate) const UPGRADE_POLL: Duration = Duration::from_millis(100);

/// Why a session closed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The client said goodbye.
    Client,
    /// The server is stopping, or has no more use for the session.
    Server,
    /// Its connection was lost, or a poll was cancelled or made twice.
    Transport,
    /// The client let a deadline pass: for a heartbeat, a namespace or a request's body.
    Silent,
    Malformed,
    TooLarge,
    /// The client has read nothing for too long.
    Stalled,
    /// Far too much waits for the client.
    Behind,
    /// The client sent an event with too many attachments.
    Flooding,
}

#[derive(Clone, Copy, PartialEq)]
enum Transport {
    Polling,
    Probing,
    Probed,
    WebSocket,
}

/// Packets to write. They count as unread until their `bytes` are reported as written.
pub(crate) struct Batch {
    pub packets: Vec<Packet>,
    pub bytes: usize,
}

pub(crate) struct Session {
    pub sid: Sid,
    pub version: ProtocolVersion,
    /// Whether a poll's answer may be binary. A client of protocol 3 can ask for base64 instead.
    pub takes_binary: bool,
    transport: Transport,
    closed: Option<Cause>,
    ping_interval: Option<Duration>,
    idle_timeout: Duration,
    heartbeat_at: Instant,
    is_pinged: bool,
    /// Whether the next message starts the wait for a pong again, which one may for each ping.
    may_extend: bool,
    /// When the poll that is waiting began.
    polled_at: Option<Instant>,
    outbox: VecDeque<Packet>,
    outbox_bytes: usize,
    /// The bytes of the batches that are being written.
    writing_bytes: usize,
    /// Those of them that no transport's task has taken on yet.
    left_bytes: usize,
    /// Since when the outbox has waited for a transport that has nothing else to write.
    waiting_since: Instant,
}

impl Session {
    /// A new session, whose first packet answers the handshake.
    pub(crate) fn open(
        version: ProtocolVersion,
        transport: TransportType,
        settings: &Settings,
        now: Instant,
    ) -> Self {
        let (transport, upgrade) = match transport {
            TransportType::Polling => (Transport::Polling, Some(TransportType::Websocket)),
            TransportType::Websocket => (Transport::WebSocket, None),
        };
        let sid = Sid::new();
        let mut session = Self {
            sid,
            version,
            takes_binary: true,
            transport,
            closed: None,
            // In protocol 3 it is the client that pings.
            ping_interval: (version == ProtocolVersion::V4).then_some(settings.ping_interval),
            idle_timeout: settings.idle_timeout(),
            heartbeat_at: now,
            is_pinged: false,
            may_extend: false,
            polled_at: None,
            outbox: VecDeque::new(),
            outbox_bytes: 0,
            writing_bytes: 0,
            left_bytes: 0,
            waiting_since: now,
        };
        let open = OpenPacket {
            sid,
            upgrades: upgrade.into_iter().collect(),
            ping_interval: settings.ping_interval,
            ping_timeout: settings.ping_timeout,
            max_payload: settings.max_payload as u64,
        };
        session.send(Packet::Open(open), now);
        session
    }

    pub(crate) fn closed(&self) -> Option<Cause> {
        self.closed
    }

    /// Ends the session. Only the first cause counts.
    pub(crate) fn close(&mut self, cause: Cause) {
        self.closed.get_or_insert(cause);
        (self.outbox, self.outbox_bytes) = (VecDeque::new(), 0);
    }

    /// Whether the session is open and takes polling requests.
    pub(crate) fn is_polling(&self) -> bool {
        self.closed.is_none() && self.transport != Transport::WebSocket
    }

    /// Whether the session is open and its client has read nearly all that it was sent.
    pub(crate) fn is_ready(&self) -> bool {
        self.closed.is_none() && self.outbox_bytes + self.writing_bytes < SEND_WINDOW
    }

    /// Whether the session is open and has nothing to write.
    pub(crate) fn is_idle(&self) -> bool {
        self.closed.is_none() && self.outbox.is_empty() && self.writing_bytes == 0
    }

    fn is_opening(&self) -> bool {
        matches!(self.outbox.front(), Some(Packet::Open(_)))
    }

    /// Queues a packet. [`Packet::Close`] ends the session once those before it have been taken.
    pub(crate) fn send(&mut self, packet: Packet, now: Instant) {
        if self.outbox_bytes > MAX_BACKLOG {
            self.close(Cause::Behind);
        }
        if self.closed.is_some() {
            return;
        }
        if self.outbox.is_empty() {
            self.waiting_since = now;
        }
        self.outbox_bytes += packet.get_size_hint(false);
        match packet {
            // Behind a long queue, a heartbeat would be too late for a slow client.
            Packet::Ping | Packet::Pong if !self.is_opening() => self.outbox.push_front(packet),
            _ => self.outbox.push_back(packet),
        }
    }

    /// Takes a packet from the client, and gives it back if it is a message.
    pub(crate) fn receive(&mut self, packet: Packet, now: Instant) -> Option<Packet> {
        match packet {
            _ if self.closed.is_some() => {}
            Packet::Message(_) | Packet::Binary(_) | Packet::BinaryV3(_) => {
                // The pong may be behind what the client was sending already.
                if std::mem::take(&mut self.may_extend) {
                    self.heartbeat_at = now - self.ping_interval.unwrap_or_default();
                }
                return Some(packet);
            }
            Packet::Ping | Packet::PingUpgrade | Packet::Pong | Packet::PongUpgrade => {
                (self.heartbeat_at, self.is_pinged, self.may_extend) = (now, false, false);
                let is_ping = matches!(packet, Packet::Ping | Packet::PingUpgrade);
                if is_ping && self.outbox.front() != Some(&Packet::Pong) {
                    self.send(Packet::Pong, now);
                }
            }
            // Some clients go through an upgrade's steps on a WebSocket that needs none.
            Packet::Noop | Packet::Upgrade | Packet::Open(_) => {}
            Packet::Close => self.close(Cause::Client),
        }
        None
    }

    /// Starts a poll, and says whether it may go on. A second one at once ends the session.
    pub(crate) fn begin_poll(&mut self, now: Instant) -> bool {
        if self.is_polling() && self.polled_at.replace(now).is_some() {
            self.close(Cause::Transport);
        }
        self.is_polling()
    }

    /// The answer to the poll that is waiting, once there is one.
    pub(crate) fn answer_poll(&mut self, now: Instant) -> Option<Batch> {
        let only = |packet| {
            let packets = vec![packet];
            Batch { packets, bytes: 0 }
        };
        let batch = match self.closed {
            Some(Cause::Client) => only(Packet::Noop),
            Some(_) => only(Packet::Close),
            None if self.transport == Transport::WebSocket => only(Packet::Noop),
            // The handshake's answer is that one packet.
            None if self.is_opening() => self.take(1, now)?,
            None => self.take(MAX_POLL_PACKETS, now)?,
        };
        self.polled_at = None;
        Some(batch)
    }

    /// Takes up to `most` packets from the outbox, if it has any.
    pub(crate) fn take(&mut self, most: usize, now: Instant) -> Option<Batch> {
        if self.left_bytes > 0 {
            let (packets, bytes) = (Vec::new(), std::mem::take(&mut self.left_bytes));
            return Some(Batch { packets, bytes });
        }
        let count = Some(most.min(self.outbox.len())).filter(|&count| count > 0)?;
        let packets: Vec<_> = self.outbox.drain(..count).collect();
        let bytes = packets.iter().map(|it| it.get_size_hint(false)).sum();
        self.outbox_bytes -= bytes;
        self.writing_bytes += bytes;
        self.waiting_since = now;
        if self.outbox.is_empty() {
            self.outbox.shrink_to(4);
        }
        if packets.contains(&Packet::Close) {
            self.close(Cause::Server);
        }
        Some(Batch { packets, bytes })
    }

    /// Notes that a packet went past the outbox, but is not all written. The next batch, which has
    /// no packets, stands for it.
    pub(crate) fn left_unwritten(&mut self, bytes: usize) {
        self.left_bytes += bytes;
        self.writing_bytes += bytes;
    }

    /// Notes that a batch has been written.
    pub(crate) fn written(&mut self, bytes: usize, now: Instant) {
        self.writing_bytes -= bytes;
        self.waiting_since = now;
    }

    /// Whether a transport that is waiting has something to do.
    pub(crate) fn has_output(&self) -> bool {
        !self.outbox.is_empty()
            || self.left_bytes > 0
            || self.polled_at.is_some() && !self.is_polling()
    }

    /// Notes that a WebSocket has opened beside the polls, and says whether it may go on.
    pub(crate) fn begin_upgrade(&mut self) -> bool {
        self.transport == Transport::Polling && self.move_to(Transport::Probing)
    }

    /// Takes a packet from that WebSocket, and says whether it is a probe, to be answered.
    pub(crate) fn probe(&mut self, packet: &Packet, now: Instant) -> bool {
        let is_probe = *packet == Packet::PingUpgrade && self.move_to(Transport::Probed);
        if is_probe && self.polled_at.is_some() && self.outbox.is_empty() {
            self.send(Packet::Noop, now);
        }
        is_probe
    }

    /// Takes its last packet, or `None` if it failed, and says whether it now carries the session.
    /// If it does not, the polls go on.
    pub(crate) fn end_upgrade(&mut self, packet: Option<Packet>) -> bool {
        let is_done = packet == Some(Packet::Upgrade) && self.move_to(Transport::WebSocket);
        if !is_done {
            self.transport = Transport::Polling;
        }
        is_done
    }

    /// Says whether the session is still open.
    fn move_to(&mut self, transport: Transport) -> bool {
        self.transport = transport;
        self.closed.is_none()
    }

    /// When [`advance`](Self::advance) must next be called.
    pub(crate) fn deadline(&self) -> Instant {
        let timers = [self.ping_due(), self.noop_due(), self.stall_due()];
        (timers.into_iter().flatten()).fold(self.heartbeat_at + self.idle_timeout, Instant::min)
    }

    /// Does what has come due.
    pub(crate) fn advance(&mut self, now: Instant) {
        let is_due = |timer: Option<Instant>| timer.is_some_and(|at| at <= now);
        if self.heartbeat_at + self.idle_timeout <= now {
            // A client that has stopped reading does not see its ping either.
            let is_stalled = self.writing_bytes > 0 || !self.is_ready();
            self.close(if is_stalled {
                Cause::Stalled
            } else {
                Cause::Silent
            });
        } else if is_due(self.stall_due()) {
            self.close(Cause::Stalled);
        } else if is_due(self.ping_due()) {
            (self.is_pinged, self.may_extend) = (true, true);
            self.send(Packet::Ping, now);
        } else if is_due(self.noop_due()) {
            self.send(Packet::Noop, now);
        }
    }

    fn ping_due(&self) -> Option<Instant> {
        (!self.is_pinged).then_some(self.heartbeat_at + self.ping_interval?)
    }

    fn noop_due(&self) -> Option<Instant> {
        let is_needed = self.transport == Transport::Probed && self.outbox.is_empty();
        is_needed.then_some(self.polled_at? + UPGRADE_POLL)
    }

    /// A write that is under way has the TCP connection's own timeout, which sees its progress.
    fn stall_due(&self) -> Option<Instant> {
        let is_waiting = !self.outbox.is_empty() && self.writing_bytes == 0;
        is_waiting.then_some(self.waiting_since + self.idle_timeout)
    }
}
