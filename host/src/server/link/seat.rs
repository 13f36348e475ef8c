//! A linked board's seat, and what the board has yet to be told of its room.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use pocketgrid_core::Direction;
use pocketgrid_core::link::message::{Chat, Fault, Reply, Token};
use pocketgrid_core::link::{Action, Room};

use crate::server::refusal::{Code, Refusal};
use crate::server::rooms::{Command, Connection, Line, Player, Rooms, State, Update};

/// The most actions that may wait for the store. A board keeps eight, and repeats them.
const MAX_WAITING: usize = 32;

pub(crate) struct Seat {
    connection: Connection,
    player: Player,
    token: Token,
    /// The last number that the room has used up.
    seq: u32,
    /// The numbers of the actions that the room has yet to answer, oldest first.
    waiting: VecDeque<u32>,
    state: Arc<State>,
    state_at: Instant,
    chat: Option<Arc<Line>>,
    news: News,
}

/// Which messages the next report holds.
#[derive(Default, PartialEq)]
struct News {
    state: bool,
    chat: bool,
    ack: bool,
}

impl Seat {
    pub(crate) async fn take(
        rooms: &Rooms,
        game: &str,
        name: &str,
        token: Option<&str>,
    ) -> Result<Self, Refusal> {
        // A token that is garbled is as good as one that has expired: it gets a new seat.
        let token = token.and_then(|token| token.parse().ok());
        let room = rooms.find(game.parse()?).await?;
        let (connection, mut joined) = rooms.join(room, Some(name), token).await?;
        let token = joined.token.to_string();
        Ok(Self {
            connection,
            player: joined.player,
            token: Token::try_from(&*token).expect("a room's token fits in a link's"),
            seq: joined.seq as u32,
            waiting: VecDeque::new(),
            state: joined.state,
            state_at: Instant::now(),
            chat: joined.chat.pop(),
            news: News::default(),
        })
    }

    /// The answer to a hello; the state and the chat line follow it.
    pub(crate) fn welcome(&mut self) -> Reply {
        self.repeat();
        Reply::Welcome {
            token: self.token.clone(),
            seq: self.seq,
        }
    }

    /// Has the next report give the state and the chat line, changed or not.
    pub(crate) fn repeat(&mut self) {
        (self.news.state, self.news.chat) = (true, true);
    }

    pub(crate) fn play(&mut self, seq: u32, action: Action) -> Result<(), Fault> {
        if self.waiting.len() >= MAX_WAITING {
            return Err(Fault::RateLimited);
        }
        let command = command(action).ok_or(Fault::Invalid)?;
        self.waiting.push_back(seq);
        self.connection.send(command, Some(seq.into()));
        Ok(())
    }

    /// Gives the seat up, and waits until the room has taken note.
    pub(crate) async fn leave(self) {
        self.connection.send(Command::Leave, None);
        for _ in 0..=self.waiting.len() {
            while !matches!(self.connection.next().await, Update::Reply(_)) {}
        }
    }

    /// Waits for the room's next update, and fails if the seat is lost. It is cancel-safe.
    pub(crate) async fn follow(&mut self) -> Result<(), Refusal> {
        match self.connection.next().await {
            Update::Reply(outcome) => {
                let seq = self.waiting.pop_front().unwrap_or_default();
                match outcome {
                    Ok(state) => {
                        self.seq = self.seq.max(seq);
                        if let Some(state) = state {
                            self.see(state);
                        }
                    }
                    Err(refusal) => match refusal.code {
                        Code::NotJoined | Code::Ended => return Err(refusal),
                        Code::Unavailable | Code::RateLimited | Code::OutOfOrder => {}
                        _ => self.seq = self.seq.max(seq),
                    },
                }
                self.news.ack = true;
            }
            Update::State(state) => self.see(state),
            Update::Chat(_, line) => {
                self.chat = Some(line);
                self.news.chat = true;
            }
            Update::Unseated(refusal) => return Err(refusal),
        }
        Ok(())
    }

    pub(crate) fn has_news(&self) -> bool {
        self.news != News::default()
    }

    /// What has changed since the last report. An ack comes after the state that shows its effect.
    pub(crate) fn report(&mut self) -> impl Iterator<Item = Reply> {
        let news = mem::take(&mut self.news);
        let chat = self.chat.as_ref().filter(|_| news.chat);
        [
            news.state.then(|| Reply::State(self.room())),
            chat.map(|line| Reply::Chat(Chat::new(&line.name, &line.text))),
            news.ack.then_some(Reply::Ack(self.seq)),
        ]
        .into_iter()
        .flatten()
    }

    fn see(&mut self, state: Arc<State>) {
        if state.version > self.state.version {
            (self.state, self.state_at) = (state, Instant::now());
            self.news.state = true;
        }
    }

    fn room(&self) -> Room {
        let state = &self.state;
        let mut room = Room::from(&state.game);
        room.mode = state.mode;
        room.autoplay = state.autoplay;
        room.players = state.players;
        room.owner = state.owner == Some(self.player);
        room.last = state.last.as_ref().map(|last| last.direction);
        room.votes = state.votes;
        let age = u32::try_from(self.state_at.elapsed().as_millis()).unwrap_or(u32::MAX);
        room.closes_in_ms = state.closes_in_ms.map(|ms| ms.saturating_sub(age));
        room
    }
}

fn command(action: Action) -> Option<Command> {
    Some(match action {
        Action::Up => Command::Move(Direction::Up),
        Action::Down => Command::Move(Direction::Down),
        Action::Left => Command::Move(Direction::Left),
        Action::Right => Command::Move(Direction::Right),
        Action::Undo => Command::Undo,
        Action::Restart => Command::Restart {
            size: None,
            merge: None,
        },
        Action::AutoplayOn => Command::Autoplay(true),
        Action::AutoplayOff => Command::Autoplay(false),
        _ => return None,
    })
}
