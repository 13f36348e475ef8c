//! What players do in a room: moves, votes, autoplay, chat and the owner's commands.

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Game, Merge, Size, Tally, Vote};

use super::{Holder, Line, Millis, Moment, Mover, Notes, Player, Replaced, Room, Window};
use crate::server::refusal::{Code, Refusal};
use crate::server::rooms::command::{Command, checked_chat, checked_window};
use crate::server::rooms::refusals;

/// The pause before each of autoplay's moves: long enough to see the last one land.
pub(super) const AUTOPLAY_PACE: Millis = 250;

impl Room {
    /// Carries out a command, once however often its `seq` is sent. A refusal changes nothing but
    /// the seat's last `seq`.
    pub(crate) fn command(
        &mut self,
        holder: Holder,
        command: &Command,
        seq: Option<u64>,
        at: &Moment,
    ) -> Result<(), Refusal> {
        let seat = self
            .seats
            .held_by(holder)
            .ok_or_else(refusals::not_joined)?;
        let (player, next) = (seat.player, seat.seq + 1);
        match seq {
            Some(seq) if seq < next => return Ok(()),
            Some(seq) if seq > next => {
                let message = format!("the next seq is {next}, not {seq}");
                return Err(Refusal::new(Code::OutOfOrder, message));
            }
            Some(seq) => self.seats.edit(player, |seat| seat.seq = seq),
            None => {}
        }
        self.obey(player, command, at)
    }

    fn obey(&mut self, player: Player, command: &Command, at: &Moment) -> Result<(), Refusal> {
        match *command {
            Command::Move(direction) => self.press(player, direction, at)?,
            Command::Chat(_) if !at.may_grow => return Err(refusals::too_much_stored()),
            Command::Chat(ref text) => self.say(player, checked_chat(text)?),
            Command::Autoplay(on) => self.switch_autoplay(on, at)?,
            Command::Mode { mode, window_ms } => self.as_owner(player, |room| {
                room.head.window_ms = checked_window(window_ms.unwrap_or(room.head.window_ms))?;
                room.head.mode = mode;
                Ok(())
            })?,
            Command::Undo => self.as_owner(player, Self::undo)?,
            Command::Restart { size, merge } => self.as_owner(player, |room| {
                room.restart(size, merge);
                Ok(())
            })?,
            Command::Background(on) => self.seats.edit(player, |seat| seat.in_background = on),
            Command::Leave => {
                self.seats.remove(player);
                self.players_changed(at);
            }
            Command::Malformed(ref refusal) => return Err(refusal.clone()),
        }
        Ok(())
    }

    fn press(&mut self, player: Player, direction: Direction, at: &Moment) -> Result<(), Refusal> {
        if !self.head.game.board().can_slide(direction) {
            return Err(self.no_move());
        }
        if self.head.mode.is_voting() {
            self.vote(player, direction, at);
        } else {
            self.play(direction, Mover::Player(player), at);
        }
        Ok(())
    }

    fn no_move(&self) -> Refusal {
        match self.head.game.over() {
            true => Refusal::new(Code::NoMove, "the game is over"),
            false => Refusal::new(Code::NoMove, "no tile can slide that way"),
        }
    }

    fn play(&mut self, direction: Direction, mover: Mover, at: &Moment) {
        let head = &mut self.head;
        if head.game.play(direction).is_some() {
            self.notes = Notes::default();
            head.version += 1;
            head.before_last = head.last.replace((direction, mover));
            let goes_on = head.autoplay.is_some() && !head.game.over();
            head.autoplay = goes_on.then_some(at.now + AUTOPLAY_PACE);
            // Only one move can be undone, so after two there is no way back to the restart.
            self.replaced.take_if(|_| head.game.moves() > 1);
        }
    }

    fn vote(&mut self, player: Player, direction: Direction, at: &Moment) {
        self.head.version += 1;
        let order = self.head.version;
        let window = *self.head.window.get_or_insert(Window {
            first: order,
            closes: at.now + Millis::from(self.head.window_ms),
        });
        // To say the same again is no new vote, and does not lose its place in a tie.
        let stands = |vote: &Vote| vote.order >= window.first && vote.direction == direction;
        self.seats.edit(player, |seat| {
            seat.vote = seat.vote.filter(stands).or(Some(Vote { direction, order }));
        });
        self.close_vote_if_settled(at);
    }

    /// The votes that stand, while a window is open.
    pub(super) fn tally(&self) -> Option<Tally> {
        let window = self.head.window?;
        let votes = self.seats.connected().filter_map(|seat| seat.vote);
        Some(votes.filter(|vote| vote.order >= window.first).collect())
    }

    /// Closes the window early if everyone connected has voted, or if every vote has lapsed.
    pub(super) fn close_vote_if_settled(&mut self, at: &Moment) {
        let votes = self.tally().map(|tally| tally.total() as usize);
        if votes.is_some_and(|votes| votes == 0 || votes == self.seats.connected().count()) {
            self.close_vote(at);
        }
    }

    pub(super) fn close_vote(&mut self, at: &Moment) {
        let tally = self.tally().unwrap_or_default();
        self.head.window = None;
        self.head.version += 1;
        if let Some(winner) = tally.winner(self.head.mode, &mut self.head.coin) {
            self.play(winner, Mover::Vote, at);
            self.notes.last_votes = Some(Direction::ALL.map(|way| tally.votes(way)));
        }
    }

    fn switch_autoplay(&mut self, on: bool, at: &Moment) -> Result<(), Refusal> {
        if on == self.is_autoplaying() {
            return Ok(());
        }
        if on && self.head.game.over() {
            return Err(self.no_move());
        }
        if on && !at.may_autoplay {
            let message = "the host is autoplaying as many rooms as it can";
            return Err(Refusal::new(Code::Full, message));
        }
        self.notes.autoplay_interrupted = false;
        self.head.autoplay = on.then_some(at.now + AUTOPLAY_PACE);
        self.head.version += 1;
        Ok(())
    }

    pub(crate) fn is_autoplaying(&self) -> bool {
        self.head.autoplay.is_some()
    }

    /// When autoplay next moves, and in what game, unless it is off or waits for a vote.
    pub(crate) fn autoplay_turn(&self) -> Option<(Millis, Game)> {
        let due = self.head.autoplay.filter(|_| self.head.window.is_none())?;
        Some((due, self.head.game))
    }

    /// Plays the direction that a search chose for `game`, unless the room has moved on since.
    pub(crate) fn autoplay_step(&mut self, game: &Game, direction: Direction, at: &Moment) {
        if (self.autoplay_turn()).is_some_and(|(due, current)| due <= at.now && current == *game) {
            self.play(direction, Mover::Autoplay, at);
        }
    }

    fn say(&mut self, player: Player, text: &str) {
        let name = self.seats.name_of(player).unwrap_or_default().to_owned();
        let text = text.to_owned();
        self.chat.push(Line { player, name, text });
    }

    /// Makes a change that only the owner may, and cancels any open vote.
    fn as_owner(
        &mut self,
        player: Player,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if self.seats.owner() != Some(player) {
            let message = "only the room's owner may change the mode, undo or restart";
            return Err(Refusal::new(Code::NotOwner, message));
        }
        change(self)?;
        self.notes = Notes::default();
        self.head.window = None;
        self.head.version += 1;
        Ok(())
    }

    pub(super) fn can_undo(&self) -> bool {
        self.head.game.can_undo() || self.replaced.is_some()
    }

    /// Takes back the last move or, in a game that has had none, the restart.
    fn undo(&mut self) -> Result<(), Refusal> {
        let head = &mut self.head;
        if head.game.undo() {
            head.last = head.before_last.take();
        } else if let Some(replaced) = self.replaced.take() {
            (head.game, head.restarts) = (replaced.game, replaced.restarts);
            (head.last, head.before_last) = (replaced.last, replaced.before_last);
            head.autoplay = None;
        } else {
            return Err(Refusal::new(Code::NoMove, "there is no move to undo"));
        }
        Ok(())
    }

    fn restart(&mut self, size: Option<Size>, merge: Option<Merge>) {
        let head = &mut self.head;
        // Several restarts in a row, as from a double tap, are undone as one.
        if head.game.moves() > 0 || self.replaced.is_none() {
            self.replaced = Some(Box::new(Replaced {
                game: head.game,
                restarts: head.restarts,
                last: head.last,
                before_last: head.before_last,
            }));
        }
        let rules = (head.game.board().size(), head.game.merge());
        match (size.unwrap_or(rules.0), merge.unwrap_or(rules.1)) {
            same if same == rules => head.game.restart(),
            (size, merge) => head.game = Game::new(size, merge, head.coin.next_u64()),
        }
        head.restarts += 1;
        (head.last, head.before_last, head.autoplay) = (None, None, None);
    }
}
