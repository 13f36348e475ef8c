//! The `/2048` socket.io namespace.

mod event;

use std::collections::VecDeque;
use std::future::pending;

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Command, Connection, Line, Origin, Player, RoomId, Rooms, State, Token, Update, refusals,
};
use crate::server::refusal::Refusal;
use crate::server::socketio::{Events, Namespaces, Peer, Reply};
use event::{Asked, Join};

/// Room for the longest chat line with every character escaped.
const EVENT_BYTES: usize = 16 << 10;

/// How many of one socket's commands may wait for the room at once.
const UNANSWERED: usize = 256;

/// Serves the rooms on the `/2048` namespace.
pub fn attach(namespaces: &mut Namespaces, rooms: Rooms) {
    namespaces.add("/2048", EVENT_BYTES, move |peer, events, _auth| {
        let socket = Socket {
            rooms: rooms.clone(),
            peer,
            seat: None,
            next_line: 0,
            unanswered: VecDeque::new(),
        };
        socket.serve(events)
    });
}

struct Socket {
    rooms: Rooms,
    peer: Peer,
    /// The last seat taken. If that has been left or lost since, the room refuses its commands.
    seat: Option<(Connection, Token)>,
    /// The number of the line of chat that follows those that the client has had.
    next_line: u64,
    unanswered: VecDeque<Reply>,
}

#[derive(Serialize)]
struct Found {
    room: RoomId,
}

#[derive(Serialize)]
struct Welcome<'a> {
    player: Player,
    token: Token,
    seq: u64,
    state: &'a State,
    chat: Vec<&'a Line>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<Value>,
}

#[derive(Serialize)]
struct Done<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a State>,
}

impl Socket {
    async fn serve(mut self, mut events: Events) {
        loop {
            tokio::select! {
                biased;
                update = self.next_update() => self.pass_on(update),
                event = events.next(), if self.unanswered.len() < UNANSWERED => {
                    let Some((event, reply)) = event else { break };
                    let asked = event.and_then(|event| event::read(&event));
                    match (asked, &self.seat) {
                        (Ok(Asked::Command(command, seq)), Some((connection, _))) => {
                            connection.send(command, seq);
                            self.unanswered.push_back(reply);
                        }
                        // Boxed, so that a socket that only plays is small.
                        (asked, _) => Box::pin(self.answer(asked, reply)).await,
                    }
                }
            }
        }
        Box::pin(self.finish_answering()).await;
    }

    /// Leaves updates in the mailbox while the client is behind, where newer states replace older.
    async fn next_update(&self) -> Update {
        let Some((connection, _)) = &self.seat else {
            return pending().await;
        };
        self.peer.ready_or_gone().await;
        connection.next().await
    }

    fn pass_on(&mut self, update: Update) {
        match update {
            Update::Reply(answer) => {
                match (self.unanswered.pop_front(), answer) {
                    (Some(reply), Ok(state)) => reply.send(&Done {
                        state: state.as_deref(),
                    }),
                    (Some(reply), Err(refusal)) => reply.refuse(&refusal),
                    (None, _) => {}
                }
                if self.unanswered.is_empty() {
                    self.unanswered.shrink_to(4);
                }
            }
            Update::State(state) => self.peer.emit_json("state", state.json()),
            Update::Chat(number, line) => {
                if let lines @ 1.. = number.saturating_sub(self.next_line) {
                    self.peer.emit("missed", &json!({ "lines": lines }));
                }
                self.next_line = number + 1;
                self.peer.emit("chat", &*line);
            }
            Update::Unseated(why) => self.peer.emit("unseated", &why),
        }
    }

    async fn finish_answering(&mut self) {
        while !self.unanswered.is_empty() {
            let update = self.next_update().await;
            self.pass_on(update);
        }
    }

    /// Answers an event that is not for the socket's room, after those that were.
    async fn answer(&mut self, asked: Result<Asked, Refusal>, reply: Reply) {
        self.finish_answering().await;
        match asked {
            Ok(Asked::Create(setup)) => name_room(self.rooms.create(setup).await, reply),
            Ok(Asked::Find(game)) => {
                let finding = async { self.rooms.find(game.parse()?).await };
                name_room(finding.await, reply);
            }
            Ok(Asked::Join(join)) => self.join(&join, reply).await,
            Ok(Asked::Sync) => reply.send(&Done { state: None }),
            Ok(Asked::Command(Command::Malformed(why), _)) | Err(why) => reply.refuse(&why),
            Ok(Asked::Command(..)) => reply.refuse(&refusals::not_joined()),
        }
    }

    async fn join(&mut self, join: &Join, reply: Reply) {
        // A socket that joins its own room again keeps its seat. Elsewhere the token means nothing.
        let own = self.seat.as_ref().map(|(_, token)| *token);
        let token = (join.token.as_deref()).map_or(own, |token| token.parse().ok());
        let joining = async {
            let name = join.name.as_deref();
            self.rooms.join(join.room.parse()?, name, token).await
        };
        let (connection, joined) = match joining.await {
            Ok(seat) => seat,
            Err(refusal) => return reply.refuse(&refusal),
        };
        reply.send(&Welcome {
            player: joined.player,
            token: joined.token,
            seq: joined.seq,
            state: &joined.state,
            chat: joined.chat.iter().map(|line| &**line).collect(),
            origin: joined.origin.map(
                |Origin {
                     version,
                     board,
                     score,
                 }| {
                    json!({"version": version, "board": board.tiles(), "score": score})
                },
            ),
        });
        self.next_line = joined.next_line;
        if let Some((former, token)) = self.seat.replace((connection, joined.token))
            && token != joined.token
        {
            former.send(Command::Leave, None);
        }
    }
}

fn name_room(outcome: Result<RoomId, Refusal>, reply: Reply) {
    match outcome {
        Ok(room) => reply.send(&Found { room }),
        Err(refusal) => reply.refuse(&refusal),
    }
}
