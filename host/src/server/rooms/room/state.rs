//! What players see of a room.

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Game, Merge, Mode, Size};
use serde::{Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{Millis, Mover, Player, Room};
use crate::server::rooms::secret::RoomId;

/// How many players a state names. Naming them all would cost a crowded room its size squared.
const ROSTER: usize = 24;

/// A room at one version. It serialises as the protocol's `state`, which is encoded once however
/// many players it is sent to.
#[derive(Debug)]
pub struct State {
    /// Goes up with every change.
    pub version: u64,
    /// The game. It holds the generator, so it is never sent whole.
    pub game: Game,
    /// Who moves the board.
    pub mode: Mode,
    /// Whether autoplay is on.
    pub autoplay: bool,
    /// How many seats are connected.
    pub players: u32,
    /// The longest-seated connected player.
    pub owner: Option<Player>,
    /// The move that led to this board.
    pub last: Option<Last>,
    /// While a vote is open, its counts in the order of `Direction::ALL`.
    pub votes: Option<[u32; 4]>,
    /// While a vote is open, the time that it has left.
    pub closes_in_ms: Option<u32>,
    json: Box<RawValue>,
}

/// A move that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Last {
    /// Which way the tiles slid.
    pub direction: Direction,
    /// Who played it; nobody for a vote or autoplay.
    pub player: Option<Player>,
}

impl State {
    /// The protocol's `state`, as text.
    pub fn json(&self) -> &str {
        self.json.get()
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StateJson<'a, Tiles> {
    room: RoomId,
    version: u64,
    restarts: u64,
    size: Size,
    merge: Merge,
    mode: Mode,
    window_ms: u32,
    board: Tiles,
    score: u64,
    moves: u64,
    won: bool,
    over: bool,
    can_undo: bool,
    autoplay: bool,
    players: u32,
    roster: Vec<Named<'a>>,
    owner: Option<Player>,
    last: Option<Last>,
    moved_by: Option<&'static str>,
    mover_name: Option<&'a str>,
    votes: Option<Votes>,
    closes_in_ms: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_votes: Option<Votes>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    autoplay_interrupted: bool,
}

#[derive(Serialize)]
struct Named<'a> {
    player: Player,
    name: &'a str,
}

#[derive(Serialize)]
struct Votes {
    up: u32,
    down: u32,
    left: u32,
    right: u32,
}

impl From<[u32; 4]> for Votes {
    fn from([up, down, left, right]: [u32; 4]) -> Self {
        Self {
            up,
            down,
            left,
            right,
        }
    }
}

impl Mover {
    fn player(self) -> Option<Player> {
        match self {
            Self::Player(player) => Some(player),
            Self::Vote | Self::Autoplay => None,
        }
    }

    fn kind(self) -> &'static str {
        match self {
            Self::Player(_) => "player",
            Self::Vote => "vote",
            Self::Autoplay => "autoplay",
        }
    }
}

impl Room {
    pub(crate) fn state(&self, room: RoomId, now: Millis) -> State {
        let (head, game) = (&self.head, self.head.game);
        let votes = (self.tally()).map(|tally| Direction::ALL.map(|way| tally.votes(way)));
        let last = head.last.map(|(direction, mover)| Last {
            direction,
            player: mover.player(),
        });
        let roster = self.seats.connected().take(ROSTER).map(|seat| Named {
            player: seat.player,
            name: &seat.name,
        });
        let time_left = |closes: Millis| closes.saturating_sub(now).min(head.window_ms.into());
        let fields = StateJson {
            room,
            version: head.version,
            restarts: head.restarts,
            size: game.board().size(),
            merge: game.merge(),
            mode: head.mode,
            window_ms: head.window_ms,
            board: game.board().tiles(),
            score: game.score(),
            moves: game.moves(),
            won: game.won(),
            over: game.over(),
            can_undo: self.can_undo(),
            autoplay: self.is_autoplaying(),
            players: self.seats.connected().count() as u32,
            roster: roster.collect(),
            owner: self.seats.owner(),
            last,
            moved_by: head.last.map(|(_, mover)| mover.kind()),
            mover_name: last.and_then(|last| self.seats.name_of(last.player?)),
            votes: votes.map(Votes::from),
            last_votes: self.notes.last_votes.map(Votes::from),
            autoplay_interrupted: self.notes.autoplay_interrupted,
            closes_in_ms: head.window.map(|window| time_left(window.closes) as u32),
        };
        State {
            version: fields.version,
            game,
            mode: fields.mode,
            autoplay: fields.autoplay,
            players: fields.players,
            owner: fields.owner,
            last,
            votes,
            closes_in_ms: fields.closes_in_ms,
            json: to_raw_value(&fields).expect("a state has only numbers, text and named fields"),
        }
    }

    /// Whether more has changed since `shown` than the players and the counts of their votes.
    pub(crate) fn has_news_since(&self, shown: &State) -> bool {
        self.head.game != shown.game
            || self.head.mode != shown.mode
            || self.is_autoplaying() != shown.autoplay
            || self.head.window.is_some() != shown.votes.is_some()
    }
}
