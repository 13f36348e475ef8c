//! A board's end of the link.

use super::backlog::Backlog;
use super::message::{Chat, Fault, Reply, Request, Token, VERSION, shorten};
use super::{Action, Line, Lines, Room};

const HEARTBEAT_MS: u32 = 1000;
/// How many heartbeats may go unanswered before the link counts as silent.
const PATIENCE: u8 = 3;

/// How a link stands. Unless it is idle or seated, the client asks for a seat once a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// No seat is wanted.
    Idle,
    /// Waiting for the answer to a hello.
    Joining,
    /// In the room.
    Seated,
    /// Three heartbeats have gone unanswered: the cable is out, or no bridge is running.
    Silent,
    /// The bridge answers, but the host or its store does not.
    Unavailable,
    /// The room has ended.
    Ended,
    /// The room has no seat free.
    Full,
    /// The host does not speak this version of the link.
    Incompatible,
}

/// Takes a seat in a room and keeps it.
///
/// Pass whatever arrives to [`receive`](Self::receive). After that, after any input, and when
/// [`poll_in`](Self::poll_in) says so, send what [`transmit`](Self::transmit) gives until it gives
/// `None`. Times are milliseconds from any origin, and may wrap.
#[derive(Clone, Debug)]
pub struct Client {
    name: &'static str,
    lines: Lines,
    status: Status,
    token: Option<Token>,
    backlog: Backlog,
    owes_leave: bool,
    /// When the last heartbeat went out; `None` makes one due at once.
    beat_at: Option<u32>,
    unanswered: u8,
    room: Option<Room>,
    room_at: u32,
    chat: Option<Chat>,
}

impl Client {
    /// An idle client. The other players see the first 32 bytes of `name`.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            lines: Lines::new(),
            status: Status::Idle,
            token: None,
            backlog: Backlog::new(),
            owes_leave: false,
            beat_at: None,
            unanswered: 0,
            room: None,
            room_at: 0,
            chat: None,
        }
    }

    /// Starts asking for a seat, if idle.
    pub fn join(&mut self) {
        if self.status == Status::Idle {
            self.unanswered = 0;
            self.greet();
        }
    }

    /// Gives the seat up, forgets the room and goes idle.
    pub fn leave(&mut self) {
        if self.status != Status::Idle {
            self.owes_leave = true;
            self.start_over(Status::Idle);
        }
    }

    /// Sends `action` until the host acknowledges it, also across a break in the link. Only an undo
    /// or a restart is dropped after a break.
    ///
    /// Returns false, and does nothing, without a seat or with eight actions waiting already.
    pub fn play(&mut self, action: Action) -> bool {
        self.token.is_some() && self.backlog.push(action)
    }

    /// How many actions the host has yet to acknowledge.
    pub fn unacknowledged(&self) -> usize {
        self.backlog.len()
    }

    /// How the link stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The room as last heard of. It stays while the link is down.
    pub fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    /// The latest line of chat.
    pub fn chat(&self) -> Option<&Chat> {
        self.chat.as_ref()
    }

    /// The milliseconds left in the open vote.
    pub fn closes_in(&self, now: u32) -> Option<u32> {
        let left = self.room()?.closes_in_ms?;
        Some(left.saturating_sub(now.wrapping_sub(self.room_at)))
    }

    /// Takes bytes from the host, in pieces of any size. What is not a message is skipped.
    pub fn receive(&mut self, now: u32, bytes: &[u8]) {
        for &byte in bytes {
            let reply = self.lines.push(byte).and_then(Reply::parse);
            if let Some(reply) = reply.filter(|_| self.status != Status::Idle) {
                self.unanswered = 0;
                self.hear(now, reply);
            }
        }
    }

    /// The next line to send. This is also where silence is noticed.
    pub fn transmit(&mut self, now: u32) -> Option<Line> {
        let request = if core::mem::take(&mut self.owes_leave) {
            Request::Leave {}
        } else if self.status != Status::Idle && self.beat_in(now) == 0 {
            self.beat(now)
        } else if self.status == Status::Seated {
            self.backlog.next_unsent()?
        } else {
            return None;
        };
        request.to_line()
    }

    /// The milliseconds until [`transmit`](Self::transmit) has a line, or `None` while idle.
    pub fn poll_in(&self, now: u32) -> Option<u32> {
        match self.status {
            _ if self.owes_leave => Some(0),
            Status::Idle => None,
            Status::Seated if self.backlog.has_unsent() => Some(0),
            _ => Some(self.beat_in(now)),
        }
    }

    fn beat_in(&self, now: u32) -> u32 {
        self.beat_at.map_or(0, |then| {
            HEARTBEAT_MS.saturating_sub(now.wrapping_sub(then))
        })
    }

    fn beat(&mut self, now: u32) -> Request {
        self.beat_at = Some(now);
        self.backlog.rewind();
        if self.unanswered < PATIENCE {
            self.unanswered += 1;
        } else {
            self.status = Status::Silent;
        }
        match self.status {
            Status::Seated => Request::Ping {},
            _ => Request::Hello {
                version: VERSION,
                name: shorten(self.name),
                token: self.token.clone(),
            },
        }
    }

    fn hear(&mut self, now: u32, reply: Reply) {
        match reply {
            Reply::Welcome { token, seq } => self.take_seat(token, seq),
            Reply::Error(fault) => self.take_refusal(fault),
            // Until a welcome, these may be left over from another seat or another room.
            _ if self.status != Status::Seated => {}
            Reply::Ack(seq) => self.backlog.acknowledge(seq),
            Reply::State(room) => {
                self.room = Some(room);
                self.room_at = now;
            }
            Reply::Chat(chat) => self.chat = Some(chat),
        }
    }

    fn take_seat(&mut self, token: Token, seq: u32) {
        // Anything else is noise, and its escapes might not fit in the next hello.
        if !token.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return;
        }
        if self.token.as_ref() != Some(&token) {
            self.start_over(Status::Joining);
            self.token = Some(token);
        }
        self.backlog.acknowledge(seq);
        if self.status != Status::Seated {
            // After a break, they would wipe moves that this player has not seen.
            self.backlog.drop_undos_and_restarts();
        }
        self.backlog.rewind();
        self.status = Status::Seated;
    }

    fn take_refusal(&mut self, fault: Fault) {
        match fault {
            Fault::NotJoined if self.status == Status::Seated => self.greet(),
            // The next heartbeat repeats whatever was skipped.
            Fault::NotJoined | Fault::Invalid | Fault::RateLimited => {}
            Fault::Unavailable => self.status = Status::Unavailable,
            Fault::Ended => self.lose_seat(Status::Ended),
            Fault::Full => self.lose_seat(Status::Full),
            Fault::Incompatible => self.lose_seat(Status::Incompatible),
        }
    }

    fn lose_seat(&mut self, status: Status) {
        self.token = None;
        self.backlog = Backlog::new();
        self.status = status;
    }

    /// Forgets the seat and all that was seen from it.
    fn start_over(&mut self, status: Status) {
        self.lose_seat(status);
        self.room = None;
        self.chat = None;
    }

    /// Makes a hello due at once.
    fn greet(&mut self) {
        self.beat_at = None;
        self.status = Status::Joining;
    }
}
