//! The rules, under fake time.

mod records;
mod seats;
mod votes;

use pocketgrid_core::Direction::{Down, Left, Right, Up};
use pocketgrid_core::twenty48::{Merge, Size};
use serde_json::{Value, json};

use super::*;
use crate::server::rooms::{Command, RoomId};

const GRACE: Millis = 15_000;

/// A room and its clock. Connections go by their serial numbers.
struct Table {
    room: Room,
    at: Moment,
}

fn holder(serial: u64) -> Holder {
    Holder { node: 1, serial }
}

impl Table {
    /// A room whose tiles can slide every way, with connections 1 to `players` in those seats.
    fn new(mut setup: Value, players: u64) -> Self {
        if setup["board"].is_null() {
            setup["board"] = json!([[0, 0, 0, 0], [0, 2, 0, 0], [0, 0, 4, 0], [0, 0, 0, 0]]);
        }
        let at = Moment {
            now: 1_000_000,
            grace: GRACE,
            open_since: 0,
            max_seats: 1000,
            may_autoplay: true,
            may_grow: true,
        };
        let setup = serde_json::from_value(setup).unwrap();
        let room = Room::new(&setup, 1, at.now).unwrap();
        let mut table = Self { room, at };
        (1..=players).for_each(|serial| _ = table.join(serial, None).unwrap());
        table
    }

    /// The token of the seat that this connection was the first to take.
    fn token(serial: u64) -> Token {
        format!("{serial:022}").parse().unwrap()
    }

    fn join(&mut self, serial: u64, retaking: Option<u64>) -> Result<Player, Code> {
        let arrival = Arrival {
            holder: holder(serial),
            name: None,
            token: retaking.map(Self::token),
            spare: Self::token(serial),
        };
        let seated = self.room.join(&arrival, &self.at);
        seated.map(|it| it.player).map_err(|it| it.code)
    }

    fn number(&mut self, serial: u64, command: Command, seq: Option<u64>) -> Result<(), Code> {
        let done = self.room.command(holder(serial), &command, seq, &self.at);
        done.map_err(|refusal| refusal.code)
    }

    fn send(&mut self, serial: u64, command: Command) -> Result<(), Code> {
        self.number(serial, command, None)
    }

    fn press(&mut self, presses: &[(u64, Direction)]) {
        for &(serial, direction) in presses {
            self.send(serial, Command::Move(direction)).unwrap();
        }
    }

    fn slide_somewhere(&mut self) {
        let moves = |way| self.send(1, Command::Move(way)).is_ok();
        assert!(Direction::ALL.into_iter().any(moves));
    }

    fn disconnect(&mut self, serial: u64) {
        self.room.disconnect(holder(serial), &self.at);
    }

    fn wait(&mut self, ms: Millis) {
        self.at.now += ms;
        self.room.advance(&self.at);
    }

    /// How long until the room next has something to do.
    fn time_left(&self) -> Option<Millis> {
        Some(self.room.deadline(&self.at)? - self.at.now)
    }

    fn state(&self) -> State {
        self.room.state(RoomId(*b"0123456789abcdef"), self.at.now)
    }

    fn played(&self) -> Option<Direction> {
        self.state().last.map(|last| last.direction)
    }

    /// Offers autoplay's step, as every host does once its search is done.
    fn step(&mut self, game: Game, direction: Direction) -> u64 {
        self.room.autoplay_step(&game, direction, &self.at);
        self.state().game.moves()
    }
}

#[test]
fn a_refusal_by_the_rules_uses_up_its_number_and_a_skip_does_not() {
    let mut table = Table::new(json!({}), 2);
    assert_eq!(table.number(2, Command::Undo, Some(1)), Err(Code::NotOwner));
    let mut up = |seq| table.number(2, Command::Move(Up), Some(seq));
    assert_eq!(
        [up(3), up(1), up(0)],
        [Err(Code::OutOfOrder), Ok(()), Ok(())]
    );
    assert_eq!(table.played(), None);
    table.number(2, Command::Move(Up), Some(2)).unwrap();
    assert_eq!(table.played(), Some(Up));
}

#[test]
fn undo_takes_back_one_move_and_restart_may_change_the_rules() {
    let mut table = Table::new(json!({}), 1);
    table.press(&[(1, Left)]);
    let before = table.state().game.board();
    table.press(&[(1, Right)]);
    table.send(1, Command::Undo).unwrap();
    assert_eq!(table.state().game.board(), before);
    assert_eq!(table.played(), Some(Left));
    assert_eq!(table.send(1, Command::Undo), Err(Code::NoMove));

    let (size, merge) = (5.try_into().ok(), "classic".parse().ok());
    table.send(1, Command::Restart { size, merge }).unwrap();
    let state: Value = serde_json::from_str(table.state().json()).unwrap();
    let shown = ["size", "merge", "moves", "restarts"].map(|field| &state[field]);
    assert_eq!(json!(shown), json!([5, "classic", 0, 1]));
    assert_eq!(table.played(), None);
}

/// Whatever the restarts change, and though a friend's move slips in after them.
#[test]
fn undo_brings_back_the_game_that_restarts_replaced() {
    let mut table = Table::new(json!({"score": 500}), 2);
    table.press(&[(1, Left), (2, Right)]);
    let before = table.room.head.clone();
    table.send(2, Command::Autoplay(true)).unwrap();
    for (size, merge) in [(None, None), (Some(Size::Six), Some(Merge::Classic))] {
        table.send(1, Command::Restart { size, merge }).unwrap();
        assert!(table.room.can_undo() && !table.state().autoplay);
    }
    table.slide_somewhere();
    table.send(1, Command::Undo).unwrap();
    table.send(1, Command::Undo).unwrap();
    let (version, coin) = (table.room.version(), table.room.head.coin);
    assert_eq!(
        table.room.head,
        Head {
            version,
            coin,
            ..before
        }
    );
    table.send(1, Command::Undo).unwrap();
    assert_eq!((table.played(), table.room.can_undo()), (Some(Left), false));
}

#[test]
fn undo_never_throws_away_a_game_that_is_under_way() {
    let mut table = Table::new(json!({}), 1);
    let (size, merge) = (None, None);
    table.send(1, Command::Restart { size, merge }).unwrap();
    table.slide_somewhere();
    table.slide_somewhere();
    table.send(1, Command::Undo).unwrap();
    assert!(!table.room.can_undo());
    assert_eq!(table.send(1, Command::Undo), Err(Code::NoMove));
}

#[test]
fn a_wait_from_before_the_clock_stepped_back_starts_again_and_is_saved() {
    let mut table = Table::new(json!({}), 0);
    table.room.save(0);
    table.at.now -= 900_000;
    table.wait(0);
    assert_eq!(
        (table.time_left(), table.room.is_saved()),
        (Some(60_000), false)
    );
}

#[test]
fn undoing_the_first_move_leaves_no_last_one() {
    let mut table = Table::new(json!({}), 1);
    table.press(&[(1, Left)]);
    table.send(1, Command::Undo).unwrap();
    assert_eq!(table.played(), None);
}

#[test]
fn autoplay_keeps_its_pace_and_makes_up_no_missed_steps() {
    let mut table = Table::new(json!({}), 1);
    table.send(1, Command::Autoplay(true)).unwrap();
    let game = table.state().game;
    table.wait(play::AUTOPLAY_PACE - 1);
    assert_eq!(table.step(game, Left), 0);
    table.wait(60_000);
    assert_eq!(table.step(game, Left), 1);
    assert_eq!(table.step(table.state().game, Right), 1);
    table.wait(play::AUTOPLAY_PACE);
    assert_eq!(table.step(game, Right), 1, "a search of an older board");
    assert_eq!(table.step(table.state().game, Right), 2);
}

#[test]
fn autoplay_waits_for_an_open_vote() {
    let mut table = Table::new(json!({"mode": "democracy"}), 2);
    table.send(2, Command::Autoplay(true)).unwrap();
    table.press(&[(1, Up)]);
    table.wait(2999);
    assert_eq!(table.step(table.state().game, Left), 0);
    table.wait(1);
    table.wait(play::AUTOPLAY_PACE);
    assert_eq!(table.step(table.state().game, Down), 2);
}

#[test]
fn autoplay_stops_when_the_game_is_over_or_nobody_is_connected() {
    let board = [[0, 8, 16, 32], [64; 4], [8, 16, 32, 8], [64; 4]];
    let board = board.map(|[a, b, c, d]| [a, b * 16, c, d * 16]);
    let mut table = Table::new(json!({"board": board}), 1);
    table.send(1, Command::Autoplay(true)).unwrap();
    table.press(&[(1, Left)]);
    assert!(table.state().game.over() && !table.state().autoplay);
    assert_eq!(table.send(1, Command::Autoplay(true)), Err(Code::NoMove));

    let mut table = Table::new(json!({}), 2);
    table.send(1, Command::Autoplay(true)).unwrap();
    table.disconnect(1);
    assert!(table.state().autoplay);
    table.disconnect(2);
    assert_eq!(table.room.autoplay_turn(), None);
}

#[test]
fn the_version_passes_any_that_players_have_seen() {
    let mut table = Table::new(json!({}), 1);
    table.room.outrun(1);
    assert_eq!(table.room.version(), 1);
    table.room.outrun(9);
    assert_eq!(table.room.version(), 10);
}
