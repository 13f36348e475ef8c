//! Reads a [`Reply`] in little flash.
//!
//! Derived code repeats the JSON reader for every struct and field, which doubles the size of the
//! whole client. Here one visitor reads every object, in place, and `#[inline(never)]` keeps one
//! copy of each kind of reader.

use core::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Room;
use super::message::{Chat, Fault, MAX_TEXT, Reply, Token, shorten};

/// Every key of every reply: first a message's name, then the keys within it.
#[derive(Clone, Copy, PartialEq)]
enum Key {
    Ack,
    Error,
    Welcome,
    Token,
    Seq,
    Chat,
    Name,
    Text,
    State,
    Board,
    Merge,
    Mode,
    Score,
    Moves,
    Won,
    Over,
    Autoplay,
    Players,
    Owner,
    Last,
    Votes,
    ClosesInMs,
}

const KEYS: [(&str, Key); 22] = [
    ("ack", Key::Ack),
    ("error", Key::Error),
    ("welcome", Key::Welcome),
    ("token", Key::Token),
    ("seq", Key::Seq),
    ("chat", Key::Chat),
    ("name", Key::Name),
    ("text", Key::Text),
    ("state", Key::State),
    ("board", Key::Board),
    ("merge", Key::Merge),
    ("mode", Key::Mode),
    ("score", Key::Score),
    ("moves", Key::Moves),
    ("won", Key::Won),
    ("over", Key::Over),
    ("autoplay", Key::Autoplay),
    ("players", Key::Players),
    ("owner", Key::Owner),
    ("last", Key::Last),
    ("votes", Key::Votes),
    ("closesInMs", Key::ClosesInMs),
];

/// The keys from `first` to `last` as a set, a bit each.
const fn keys(first: Key, last: Key) -> u32 {
    (2 << last as u32) - (1 << first as u32)
}

const ACK: u32 = keys(Key::Ack, Key::Ack);
const ERROR: u32 = keys(Key::Error, Key::Error);
const WELCOME: u32 = keys(Key::Welcome, Key::Seq);
const CHAT: u32 = keys(Key::Chat, Key::Text);
const STATE: u32 = keys(Key::State, Key::Owner);
const OPTIONAL: u32 = keys(Key::Last, Key::ClosesInMs);

impl Reply {
    /// Reads a line, or gives `None` if it is not a reply of this
    /// [`VERSION`](super::message::VERSION), with all of its keys and no others.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let mut fields = Fields {
            seen: 0,
            seq: 0,
            fault: Fault::Invalid,
            token: Token::new(),
            chat: Chat::default(),
            room: Room::EMPTY,
        };
        let mut unescaped = [0; MAX_TEXT];
        let mut json = serde_json_core::de::Deserializer::new(line, Some(&mut unescaped));
        (&mut fields).deserialize(&mut json).ok()?;
        json.end().ok()?;
        Some(match fields.seen {
            ACK => Reply::Ack(fields.seq),
            ERROR => Reply::Error(fields.fault),
            WELCOME => Reply::Welcome {
                token: fields.token,
                seq: fields.seq,
            },
            CHAT => Reply::Chat(fields.chat),
            seen if seen & !OPTIONAL == STATE => Reply::State(fields.room),
            _ => return None,
        })
    }
}

struct Fields {
    seen: u32,
    seq: u32,
    fault: Fault,
    token: Token,
    chat: Chat,
    room: Room,
}

impl Fields {
    fn read<'de, A: MapAccess<'de>>(&mut self, map: &mut A) -> Option<()> {
        let mut text = Text::new();
        while map.next_key_seed(Overwrite(&mut text)).ok()?.is_some() {
            let &(_, key) = KEYS.iter().find(|(name, _)| *name == text)?;
            // Refusing a key that comes twice also bounds the nesting, and so the stack.
            if self.seen & keys(key, key) != 0 {
                return None;
            }
            self.seen |= keys(key, key);
            let room = &mut self.room;
            match key {
                Key::Welcome | Key::Chat | Key::State => map.next_value_seed(&mut *self).ok()?,
                Key::Ack | Key::Seq => self.seq = count(map)?,
                Key::Error => self.fault = word(string(map, &mut text)?)?,
                Key::Token => self.token.push_str(string(map, &mut text)?).ok()?,
                Key::Name => self.chat.name.push_str(string(map, &mut text)?).ok()?,
                Key::Text => self.chat.text.push_str(string(map, &mut text)?).ok()?,
                Key::Board => room.board = value(map)?,
                Key::Merge => room.merge = word(string(map, &mut text)?)?,
                Key::Mode => room.mode = word(string(map, &mut text)?)?,
                Key::Score => room.score = value(map)?,
                Key::Moves => room.moves = count(map)?,
                Key::Won => room.won = value(map)?,
                Key::Over => room.over = value(map)?,
                Key::Autoplay => room.autoplay = value(map)?,
                Key::Players => room.players = count(map)?,
                Key::Owner => room.owner = value(map)?,
                Key::Last => room.last = Some(word(string(map, &mut text)?)?),
                Key::Votes => room.votes = Some(value(map)?),
                Key::ClosesInMs => room.closes_in_ms = Some(count(map)?),
            }
        }
        Some(())
    }
}

#[inline(never)]
fn value<'de, T: Deserialize<'de>>(map: &mut impl MapAccess<'de>) -> Option<T> {
    map.next_value().ok()
}

#[inline(never)]
fn count<'de>(map: &mut impl MapAccess<'de>) -> Option<u32> {
    value::<u64>(map)?.try_into().ok()
}

#[inline(never)]
fn string<'a, 'de>(map: &mut impl MapAccess<'de>, text: &'a mut Text) -> Option<&'a str> {
    map.next_value_seed(Overwrite(text)).ok()?;
    Some(text)
}

#[inline(never)]
fn word<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(StrDeserializer::<serde_json_core::de::Error>::new(text)).ok()
}

impl<'de> DeserializeSeed<'de> for &mut Fields {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut Fields {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a reply")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.read(&mut map).ok_or(Error::custom("not a reply"))
    }
}

type Text = heapless::String<MAX_TEXT>;

/// Reads a string into a buffer that is used again and again, without its control characters.
struct Overwrite<'a>(&'a mut Text);

impl<'de> DeserializeSeed<'de> for Overwrite<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Overwrite<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a short string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        *self.0 = shorten(text);
        Ok(())
    }
}
