//! Reads the events of the `/2048` namespace.

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Merge, Mode, Size};
use serde::Deserialize;

use crate::server::refusal::Refusal;
use crate::server::rooms::{Command, Setup};
use crate::server::socketio::Event;

pub(crate) enum Asked {
    Create(Setup),
    Find(String),
    Join(Join),
    Sync,
    Command(Command, Option<u64>),
}

#[derive(Deserialize)]
struct Find {
    room: String,
}

#[derive(Deserialize)]
pub(crate) struct Join {
    pub room: String,
    pub name: Option<String>,
    pub token: Option<String>,
}

#[derive(Deserialize)]
struct Numbered {
    seq: Option<u64>,
}

#[derive(Deserialize)]
struct Move {
    direction: Direction,
}

#[derive(Deserialize)]
struct Chat {
    text: String,
}

#[derive(Deserialize)]
struct Switch {
    on: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NewMode {
    mode: Mode,
    window_ms: Option<u32>,
}

#[derive(Deserialize)]
struct Restart {
    size: Option<Size>,
    merge: Option<Merge>,
}

pub(crate) fn read(event: &Event) -> Result<Asked, Refusal> {
    // serde would also fill a struct from an array, field by field.
    if !event.json().trim_start().starts_with('{') {
        return Err(Refusal::invalid("an event's argument is an object"));
    }
    let command = match event.name() {
        "create" => return event.parse().map(Asked::Create),
        "find" => return event.parse().map(|Find { room }| Asked::Find(room)),
        "join" => return event.parse().map(Asked::Join),
        "sync" => return Ok(Asked::Sync),
        "move" => (event.parse()).map(|Move { direction }| Command::Move(direction)),
        "chat" => event.parse().map(|Chat { text }| Command::Chat(text)),
        "autoplay" => event.parse().map(|Switch { on }| Command::Autoplay(on)),
        "mode" => {
            (event.parse()).map(|NewMode { mode, window_ms }| Command::Mode { mode, window_ms })
        }
        "undo" => Ok(Command::Undo),
        "restart" => {
            (event.parse()).map(|Restart { size, merge }| Command::Restart { size, merge })
        }
        "background" => event.parse().map(|Switch { on }| Command::Background(on)),
        "leave" => Ok(Command::Leave),
        _ => {
            return Err(Refusal::invalid(
                "unknown event; the events are create, find, join, move, chat, autoplay, mode, \
                 undo, restart, background, leave and sync",
            ));
        }
    };
    match event.parse::<Numbered>()?.seq {
        None => Ok(Asked::Command(command?, None)),
        seq => Ok(Asked::Command(
            command.unwrap_or_else(Command::Malformed),
            seq,
        )),
    }
}
