//! A room's seats, and which of them have changed since the room was saved.

use std::collections::BTreeSet;

use pocketgrid_core::twenty48::Vote;
use serde::{Deserialize, Serialize};

use super::{BACKGROUND_GRACE, Millis, Moment};
use crate::server::rooms::secret::Token;
use crate::server::store::Node;

/// A seat's number: 1 for the first one taken in its room, and never used again there.
pub type Player = u32;

/// One connection, among those of all hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Holder {
    pub node: Node,
    pub serial: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub player: Player,
    pub token: Token,
    pub name: String,
    /// The number of the last command that was numbered.
    pub seq: u64,
    pub holder: Holder,
    /// While the player is disconnected, when the grace ends.
    pub kept_until: Option<Millis>,
    pub in_background: bool,
    pub vote: Option<Vote>,
}

impl Seat {
    pub(crate) fn new(player: Player, token: Token, holder: Holder) -> Self {
        Self {
            player,
            token,
            name: format!("Player {player}"),
            seq: 0,
            holder,
            kept_until: None,
            in_background: false,
            vote: None,
        }
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.kept_until.is_none()
    }

    /// How long the seat is kept after a disconnect.
    pub(crate) fn grace(&self, at: &Moment) -> Millis {
        match self.in_background {
            true => at.grace.max(BACKGROUND_GRACE),
            false => at.grace,
        }
    }

    pub(crate) fn disconnect(&mut self, at: &Moment) {
        self.kept_until = Some(at.now + self.grace(at));
        self.vote = None;
    }

    /// When a disconnected seat is given up.
    pub(crate) fn expiry(&self, at: &Moment) -> Option<Millis> {
        Some(self.kept_until?.max(at.open_since + at.grace))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seats {
    /// Longest-seated first.
    seats: Vec<Seat>,
    unsaved: BTreeSet<Player>,
}

impl Seats {
    pub(crate) fn all(&self) -> &[Seat] {
        &self.seats
    }

    pub(crate) fn connected(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.is_connected())
    }

    pub(crate) fn owner(&self) -> Option<Player> {
        self.connected().next().map(|seat| seat.player)
    }

    pub(crate) fn players_where(&self, test: impl Fn(&Seat) -> bool) -> Vec<Player> {
        let seats = self.seats.iter().filter(|seat| test(seat));
        seats.map(|seat| seat.player).collect()
    }

    fn position(&self, player: Player) -> Result<usize, usize> {
        self.seats.binary_search_by_key(&player, |seat| seat.player)
    }

    pub(crate) fn get(&self, player: Player) -> Option<&Seat> {
        self.position(player).ok().map(|at| &self.seats[at])
    }

    pub(crate) fn with_token(&self, token: Option<Token>) -> Option<&Seat> {
        self.seats.iter().find(|seat| Some(seat.token) == token)
    }

    pub(crate) fn held_by(&self, holder: Holder) -> Option<&Seat> {
        self.connected().find(|seat| seat.holder == holder)
    }

    pub(crate) fn name_of(&self, player: Player) -> Option<&str> {
        self.get(player).map(|seat| seat.name.as_str())
    }

    /// Adds a seat, or replaces the one with its number.
    pub(crate) fn put(&mut self, seat: Seat) {
        self.unsaved.insert(seat.player);
        match self.position(seat.player) {
            Ok(at) => self.seats[at] = seat,
            Err(at) => self.seats.insert(at, seat),
        }
    }

    pub(crate) fn edit(&mut self, player: Player, edit: impl FnOnce(&mut Seat)) {
        if let Ok(at) = self.position(player) {
            self.unsaved.insert(player);
            edit(&mut self.seats[at]);
        }
    }

    pub(crate) fn remove(&mut self, player: Player) {
        if let Ok(at) = self.position(player) {
            self.unsaved.insert(player);
            self.seats.remove(at);
        }
    }

    pub(crate) fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// The seats that were put, edited or removed since the last call.
    pub(crate) fn take_unsaved(&mut self) -> BTreeSet<Player> {
        std::mem::take(&mut self.unsaved)
    }
}
