//! Reading Engine.IO's packets, and finding them in a polling request's body as its bytes arrive.
//!
//! engineioxide-core's payload decoders hold packets whole, and take quadratic time in protocol 3.

use bytes::Bytes;
use engineioxide_core::{Packet, ProtocolVersion};

/// Reads one packet, or the head of one that `is_cut`.
pub(crate) fn decode(
    version: ProtocolVersion,
    is_text: bool,
    mut bytes: Vec<u8>,
    is_cut: bool,
) -> Option<Packet> {
    let mut text = match (is_text, is_cut, bytes.first()) {
        (false, true, _) | (true, true, Some(b'b')) => return Some(Packet::Binary(Bytes::new())),
        // Node's server passes over a client's `open`, and protocol 3's empty packets.
        (true, _, Some(b'0')) => return Some(Packet::Noop),
        (true, _, None) if version == ProtocolVersion::V3 => return Some(Packet::Noop),
        // A cut may split a character. Node's server, too, mends a polling body's bad UTF-8.
        (true, ..) => String::from_utf8(bytes)
            .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned()),
        _ if version == ProtocolVersion::V4 => return Some(Packet::Binary(bytes.into())),
        // Protocol 3 puts the type of a message before binary data too.
        (.., Some(4)) => return Some(Packet::BinaryV3(bytes.split_off(1).into())),
        _ => return None,
    };
    let base64_prefix = match version {
        ProtocolVersion::V3 => "b4",
        ProtocolVersion::V4 => "b",
    };
    // Node's server needs no padding.
    if let Some(length) = text.strip_prefix(base64_prefix).map(str::len) {
        text.extend((length..length.next_multiple_of(4)).map(|_| '='));
    }
    Packet::parse(version, text).ok()
}

const RECORD_SEPARATOR: u8 = 0x1e;

/// The body does not follow its framing.
#[derive(Debug, PartialEq)]
pub(crate) struct MalformedPayload;

/// How a body says where its packets end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Framing {
    /// Protocol 4: a record separator follows each but the last.
    Separated,
    /// Protocol 3: `length:packet`, with the length in UTF-16 code units.
    Counted,
    /// Protocol 3: 0 for text or 1 for binary, the length's digits as 0 to 9, 255, and the packet.
    Binary,
}

pub(crate) struct Splitter {
    framing: Framing,
    state: State,
    /// The current packet's length as far as it is known, and then what is left of it.
    length: usize,
    is_text: bool,
}

#[derive(PartialEq)]
enum State {
    Start,
    Length,
    Packet,
}

impl Splitter {
    pub(crate) fn new(framing: Framing) -> Self {
        Self {
            framing,
            state: match framing {
                Framing::Separated => State::Packet,
                _ => State::Start,
            },
            length: 0,
            is_text: true,
        }
    }

    /// Whether the packet of the latest piece is text.
    pub(crate) fn is_text(&self) -> bool {
        self.is_text
    }

    /// Takes the next piece of a packet from `chunk`. If that leaves bytes, the packet has ended.
    pub(crate) fn next<'a>(&mut self, chunk: &mut &'a [u8]) -> Result<&'a [u8], MalformedPayload> {
        while self.state != State::Packet
            && let Some(&byte) = chunk.first()
        {
            self.state = self.after_prefix(byte)?;
            *chunk = &chunk[1..];
        }
        let end = match self.framing {
            Framing::Separated => chunk.iter().position(|&byte| byte == RECORD_SEPARATOR),
            Framing::Counted | Framing::Binary => self.count(chunk)?,
        };
        let (piece, rest) = chunk.split_at(end.unwrap_or(chunk.len()));
        if end.is_some() {
            self.state = State::Start;
        }
        *chunk = rest;
        Ok(piece)
    }

    /// Checks that the body may end here, which also ends its last packet.
    pub(crate) fn finish(&self) -> Result<(), MalformedPayload> {
        let is_complete = self.state == State::Packet && self.length == 0;
        is_complete.then_some(()).ok_or(MalformedPayload)
    }

    /// Reads one byte of what comes before a packet.
    fn after_prefix(&mut self, byte: u8) -> Result<State, MalformedPayload> {
        Ok(match (self.framing, &self.state, byte) {
            (Framing::Separated, _, RECORD_SEPARATOR)
            | (Framing::Counted, State::Length, b':')
            | (Framing::Binary, State::Length, 0xff) => State::Packet,
            (Framing::Binary, State::Start, 0 | 1) => {
                self.is_text = byte == 0;
                State::Length
            }
            (Framing::Counted, _, b'0'..=b'9') | (Framing::Binary, State::Length, 0..=9) => {
                let digit = usize::from(byte & 0xf);
                self.length = self.length.saturating_mul(10).saturating_add(digit);
                State::Length
            }
            _ => return Err(MalformedPayload),
        })
    }

    /// Counts `chunk` off the length, and finds the first byte past the packet.
    fn count(&mut self, chunk: &[u8]) -> Result<Option<usize>, MalformedPayload> {
        for (index, byte) in chunk.iter().enumerate() {
            // In UTF-8 a character's first byte tells its size, and four bytes are two code units.
            let units = match (self.framing, byte) {
                (Framing::Counted, 0x80..0xc0) => continue,
                (Framing::Counted, 0xf0..) => 2,
                _ => 1,
            };
            if self.length == 0 {
                return Ok(Some(index));
            }
            self.length = self.length.checked_sub(units).ok_or(MalformedPayload)?;
        }
        Ok(None)
    }
}
