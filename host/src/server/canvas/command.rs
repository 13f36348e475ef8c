//! What a page may ask for.

use std::ops::RangeInclusive;
use std::time::Duration;

use bytes::Bytes;
use pocketgrid_core::life::{Edges, Rule};
use pocketgrid_io::{Code, Refusal};
use serde::{Deserialize, Deserializer, de};

use super::layout::Size;
use super::soup::Density;
use crate::server::gate::Event;

/// Ticks a second.
const SPEEDS: RangeInclusive<f64> = 0.5..=60.0;

/// More than the widest brush covers from corner to corner of the largest field.
const MAX_JSON_BYTES: usize = 2 << 20;

/// The first event, which makes the field.
#[derive(Deserialize)]
pub(super) struct Open {
    /// The field that fills the page's canvas.
    pub wanted: Size,
    pub rule: Spelt,
    pub edges: Edges,
    pub soup: Option<Density>,
    /// With the event's attachment, the field of an earlier connection.
    pub kept: Option<Kept>,
}

#[derive(Deserialize)]
pub(super) struct Kept {
    pub width: u32,
    pub height: u32,
    /// Narrower than a field's own count, so that counting on cannot overflow.
    pub tick: u32,
    pub pinned: bool,
}

/// A rule, in any spelling.
#[derive(Clone, Copy)]
pub(super) struct Spelt(pub Rule);

impl<'de> Deserialize<'de> for Spelt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Self).map_err(de::Error::custom)
    }
}

/// How the field runs by itself.
#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Play {
    pub running: bool,
    #[serde(rename = "speed", deserialize_with = "period")]
    pub period: Duration,
    #[serde(default)]
    pub reseed: bool,
}

fn period<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    let speed = f64::deserialize(deserializer)?;
    if !SPEEDS.contains(&speed) {
        let (slowest, fastest) = SPEEDS.into_inner();
        let cause = format!("the speed is from {slowest} to {fastest} ticks a second");
        return Err(de::Error::custom(cause));
    }
    Ok(Duration::from_secs_f64(speed.recip()))
}

#[derive(Deserialize)]
pub(super) struct Seen {
    pub number: u64,
}

#[derive(Deserialize)]
pub(super) struct Stroke {
    pub alive: bool,
    pub cells: Vec<(u32, u32)>,
}

#[derive(Deserialize)]
pub(super) struct Fill {
    pub density: Density,
}

#[derive(Deserialize)]
pub(super) struct Rules {
    pub rule: Option<Spelt>,
    pub edges: Option<Edges>,
}

#[derive(Deserialize)]
pub(super) struct Named {
    pub name: String,
}

/// An event that changes the field.
pub(super) enum Change {
    Step,
    Back,
    Paint(Stroke),
    Fill(Fill),
    Clear,
    Resize(Size),
    Rules(Rules),
    Pattern(Named),
    Load(Bytes),
}

/// Any event after the first.
pub(super) enum Command {
    Play(Play),
    Seen(Seen),
    Save,
    Change(Change),
}

impl Command {
    pub(super) fn parse(event: &Event) -> Result<Self, Refusal> {
        Ok(Self::Change(match event.name() {
            "play" => return body(event).map(Self::Play),
            "seen" => return body(event).map(Self::Seen),
            "save" => return Ok(Self::Save),
            "step" => Change::Step,
            "back" => Change::Back,
            "paint" => Change::Paint(body(event)?),
            "fill" => Change::Fill(body(event)?),
            "clear" => Change::Clear,
            "resize" => Change::Resize(body(event)?),
            "rules" => Change::Rules(body(event)?),
            "pattern" => Change::Pattern(body(event)?),
            "load" => match event.attachment() {
                Some(file) => Change::Load(file.clone()),
                None => return Err(Refusal::invalid("load takes its file as binary data")),
            },
            "open" => return Err(Refusal::invalid("this socket has a field already")),
            _ => return Err(Refusal::invalid("there is no such event")),
        }))
    }
}

impl Open {
    pub(super) fn parse(event: &Event) -> Result<Self, Refusal> {
        match event.name() {
            "open" => body(event),
            _ => Err(Refusal::invalid("open a field first")),
        }
    }
}

fn body<T: de::DeserializeOwned>(event: &Event) -> Result<T, Refusal> {
    if event.size() - event.attachment().map_or(0, Bytes::len) > MAX_JSON_BYTES {
        let message = format!("an event's JSON may take up to {MAX_JSON_BYTES} bytes");
        return Err(Refusal::new(Code::TooLarge, message));
    }
    event.parse()
}
