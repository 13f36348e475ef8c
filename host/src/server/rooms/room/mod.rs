//! A room's rules, with no socket, store or clock: the time comes in as an argument.
//!
//! This file has the room's life and its seats' comings and goings, `play` what players do, and
//! `deadlines` what time does.

mod chat;
mod deadlines;
mod play;
mod seats;
mod state;
mod stored;

#[cfg(test)]
mod tests;

use pocketgrid_core::twenty48::{Board, Game, Mode};
use pocketgrid_core::{Direction, Rng};
use serde::{Deserialize, Serialize};

use super::command::{Setup, checked_window};
use super::secret::Token;
use crate::server::refusal::{Code, Refusal};
pub(crate) use chat::Chat;
pub use chat::Line;
pub(crate) use seats::Holder;
pub use seats::Player;
use seats::{Seat, Seats};
pub use state::State;

/// A time, in milliseconds since 1970, or a length of time.
pub(crate) type Millis = u64;

/// How long a room waits for its first player.
const UNJOINED_LIFE: Millis = 60_000;

/// How long a page that was cut off in the background keeps its seat.
const BACKGROUND_GRACE: Millis = 10 * 60_000;

const DEFAULT_WINDOW_MS: u32 = 3000;

/// What the rules need to know of the host that applies them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub now: Millis,
    /// How long a disconnected player keeps the seat.
    pub grace: Millis,
    /// When the host started, or last got its store back. Nobody could rejoin before then, so every
    /// seat gets a whole grace after it.
    pub open_since: Millis,
    pub max_seats: usize,
    /// Whether the host can afford to autoplay this room.
    pub may_autoplay: bool,
    /// Whether the host has space for more chat and seats in this room.
    pub may_grow: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Room {
    head: Head,
    notes: Notes,
    /// The game before the last restart, for as long as undoing could lead back to it.
    replaced: Option<Box<Replaced>>,
    origin: Option<Box<Origin>>,
    seats: Seats,
    chat: Chat,
    /// The version of the head that the store holds, unless the head has changed within it.
    saved: Option<u64>,
}

/// All of a room but its seats and chat. Every commit rewrites it, so it stays small.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Head {
    /// Goes up with each change to what players see of the room.
    version: u64,
    game: Game,
    restarts: u64,
    /// The move that led to this board.
    last: Option<(Direction, Mover)>,
    /// The one before it, which an undo makes the last again.
    before_last: Option<(Direction, Mover)>,
    mode: Mode,
    window_ms: u32,
    window: Option<Window>,
    /// Random Extreme's coin. It is not the game's generator, so the mode never changes a spawn.
    coin: Rng,
    /// While autoplay is on, the time of its next step.
    autoplay: Option<Millis>,
    /// How many seats have ever been taken.
    seated: Player,
    /// Until the first player joins, when the room stops waiting for one.
    unjoined_until: Option<Millis>,
}

/// Why the room is as it is. Players are shown this, and no rule depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Notes {
    /// If a vote made the last move, its counts in the order of `Direction::ALL`.
    last_votes: Option<[u32; 4]>,
    /// Whether autoplay went off because nobody was connected, with nothing played since.
    autoplay_interrupted: bool,
}

/// All that a restart changes in a head.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Replaced {
    game: Game,
    restarts: u64,
    last: Option<(Direction, Mover)>,
    before_last: Option<(Direction, Mover)>,
}

/// How a room began that continues a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// Above that of every earlier room with its id.
    pub version: u64,
    /// The tiles that it started from.
    pub board: Board,
    /// The score that it started from.
    pub score: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Mover {
    Player(Player),
    Vote,
    Autoplay,
}

/// An open vote.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Window {
    /// The order of its first vote. Seats keep older votes, which saves rewriting them all.
    first: u64,
    closes: Millis,
}

/// Someone who asks for a seat.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub holder: Holder,
    pub name: Option<String>,
    /// The token of a seat to retake.
    pub token: Option<Token>,
    /// The token for a new seat.
    pub spare: Token,
}

/// The seat that an arrival got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seated {
    pub player: Player,
    pub token: Token,
    pub seq: u64,
}

impl Room {
    /// A room that waits for its first player. `seed` serves unless the setup has one.
    pub(crate) fn new(setup: &Setup, seed: u64, now: Millis) -> Result<Self, Refusal> {
        let seed = setup.seed.unwrap_or(seed);
        let head = Head {
            version: 0,
            game: setup.game(seed)?,
            restarts: 0,
            last: None,
            before_last: None,
            mode: setup.mode.unwrap_or_default(),
            window_ms: checked_window(setup.window_ms.unwrap_or(DEFAULT_WINDOW_MS))?,
            window: None,
            coin: Rng::new(!seed),
            autoplay: None,
            seated: 0,
            unjoined_until: Some(now + UNJOINED_LIFE),
        };
        Ok(Self {
            head,
            notes: Notes::default(),
            replaced: None,
            origin: None,
            seats: Seats::default(),
            chat: Chat::default(),
            saved: None,
        })
    }

    /// Makes a new room into one that continues a game, and counts its versions on from `version`.
    pub(crate) fn into_sequel(mut self, version: u64) -> Self {
        self.head.version = version;
        self.origin = Some(Box::new(Origin {
            version,
            board: self.head.game.board(),
            score: self.head.game.score(),
        }));
        self
    }

    pub(crate) fn origin(&self) -> Option<Origin> {
        self.origin.as_deref().copied()
    }

    pub(crate) fn version(&self) -> u64 {
        self.head.version
    }

    pub(crate) fn chat(&self) -> &Chat {
        &self.chat
    }

    pub(crate) fn unjoined_until(&self) -> Option<Millis> {
        self.head.unjoined_until
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.seats.all().is_empty() && self.head.unjoined_until.is_none()
    }

    /// Whether it has seats, and none of them is connected.
    pub(crate) fn is_abandoned(&self) -> bool {
        !self.seats.all().is_empty() && self.seats.owner().is_none()
    }

    /// How many moves the current game has had.
    pub(crate) fn moves(&self) -> u64 {
        self.head.game.moves()
    }

    /// Whether an arrival would retake a seat.
    pub(crate) fn has_seat_for(&self, arrival: &Arrival) -> bool {
        self.seats.with_token(arrival.token).is_some()
    }

    /// The connections of the connected seats.
    pub(crate) fn holders(&self) -> impl Iterator<Item = Holder> {
        self.seats.connected().map(|seat| seat.holder)
    }

    /// The connection that last took a seat, unless the seat has been given up.
    pub(crate) fn holder_of(&self, player: Player) -> Option<Holder> {
        self.seats.get(player).map(|seat| seat.holder)
    }

    pub(crate) fn join(&mut self, arrival: &Arrival, at: &Moment) -> Result<Seated, Refusal> {
        if self.has_ended() {
            return Err(super::refusals::ended());
        }
        let mut seat = match self.seats.with_token(arrival.token) {
            Some(seat) => seat.clone(),
            None if self.seats.all().len() >= at.max_seats || self.head.seated == Player::MAX => {
                return Err(Refusal::new(Code::Full, "every seat in this room is taken"));
            }
            None if !at.may_grow => return Err(super::refusals::too_much_stored()),
            None => {
                self.head.seated += 1;
                Seat::new(self.head.seated, arrival.spare, arrival.holder)
            }
        };
        seat.holder = arrival.holder;
        seat.kept_until = None;
        seat.in_background = false;
        seat.name = arrival.name.clone().unwrap_or(seat.name);
        let seated = Seated {
            player: seat.player,
            token: seat.token,
            seq: seat.seq,
        };
        self.seats.put(seat);
        self.head.unjoined_until = None;
        self.head.version += 1;
        Ok(seated)
    }

    /// Starts a seat's grace, unless another connection has retaken it.
    pub(crate) fn disconnect(&mut self, holder: Holder, at: &Moment) {
        if let Some(seat) = self.seats.held_by(holder) {
            self.seats.edit(seat.player, |seat| seat.disconnect(at));
            self.players_changed(at);
        }
    }

    /// Corrects the seats by what the host knows: a killed host records no disconnects, and a paused
    /// one is taken for dead. `is_connected` gives `None` for a connection that it cannot judge.
    pub(crate) fn review(&mut self, is_connected: impl Fn(Holder) -> Option<bool>, at: &Moment) {
        let is_wrong = |seat: &Seat| is_connected(seat.holder) == Some(!seat.is_connected());
        let wrong = self.seats.players_where(is_wrong);
        for &player in &wrong {
            self.seats.edit(player, |seat| match seat.is_connected() {
                true => seat.disconnect(at),
                false => seat.kept_until = None,
            });
        }
        if !wrong.is_empty() {
            self.players_changed(at);
        }
    }

    /// Ends the room, unless someone is connected to it.
    pub(crate) fn evict(&mut self) {
        self.head.unjoined_until = None;
        if self.is_abandoned() {
            self.seats = Seats::default();
        }
    }

    /// Keeps the version from going back for players who have seen `shown`, after a store has lost
    /// its last writes.
    pub(crate) fn outrun(&mut self, shown: u64) {
        if self.head.version < shown {
            self.head.version = shown + 1;
        }
    }

    fn players_changed(&mut self, at: &Moment) {
        self.head.version += 1;
        if self.seats.owner().is_none() && self.head.autoplay.take().is_some() {
            self.notes.autoplay_interrupted = true;
        }
        self.close_vote_if_settled(at);
    }
}
