//! Any bytes from a socket.io client are refused, or read alike however they are cut up on the way.
//!
//! The first byte picks the transport, and the second how many bytes arrive at a time.

#![no_main]

// The parsers need nothing else of the server, so the fuzzer does not build it.
#[path = "../../../host/src/server/websocket/frames.rs"]
mod frames;
#[expect(dead_code, reason = "only the server sends a connect error")]
#[path = "../../../host/src/server/socketio/packet.rs"]
mod packet;
#[path = "../../../host/src/server/socketio/engine/payload.rs"]
mod payload;

use bytes::BytesMut;
use engineioxide_core::{Packet, ProtocolVersion};
use frames::{Decoder, Piece};
use libfuzzer_sys::fuzz_target;
use packet::{Header, Layout};
use payload::{Framing, Splitter};
use serde_json::Value;

/// Whether each message is text, and its bytes.
type Messages = Vec<(bool, Vec<u8>)>;

fuzz_target!(|input: &[u8]| {
    let [transport, step, bytes @ ..] = input else {
        return;
    };
    let read = |step| match transport % 4 {
        0 => read_body(Framing::Separated, bytes, step),
        1 => read_body(Framing::Counted, bytes, step),
        2 => read_body(Framing::Binary, bytes, step),
        _ => read_frames(bytes, step),
    };
    let messages = read(usize::MAX);
    assert_eq!(messages, read(usize::from(*step) + 1));
    for (is_text, bytes) in messages.into_iter().flatten() {
        for (version, is_cut) in [
            (ProtocolVersion::V3, false),
            (ProtocolVersion::V4, false),
            (ProtocolVersion::V4, true),
        ] {
            let packet = payload::decode(version, is_text, bytes.clone(), is_cut);
            if let Some(Packet::Message(text)) = packet {
                check_packet(&text);
            }
        }
    }
});

fn read_body(framing: Framing, body: &[u8], step: usize) -> Option<Messages> {
    let (mut splitter, mut messages, mut message) = (Splitter::new(framing), vec![], vec![]);
    for mut chunk in body.chunks(step) {
        while !chunk.is_empty() {
            message.extend(splitter.next(&mut chunk).ok()?);
            if !chunk.is_empty() {
                messages.push((splitter.is_text(), std::mem::take(&mut message)));
            }
        }
    }
    splitter.finish().ok()?;
    messages.push((splitter.is_text(), message));
    Some(messages)
}

fn read_frames(stream: &[u8], step: usize) -> Option<Messages> {
    let (mut decoder, mut input) = (Decoder::default(), BytesMut::new());
    let (mut messages, mut message) = (vec![], vec![]);
    for chunk in stream.chunks(step) {
        input.extend_from_slice(chunk);
        while let Some(piece) = decoder.next(&mut input).ok()? {
            if let Piece::Data {
                bytes,
                is_text,
                is_last,
                ..
            } = piece
            {
                message.extend(bytes);
                messages.extend(is_last.then(|| (is_text, std::mem::take(&mut message))));
            }
        }
    }
    Some(messages)
}

/// A header survives being written again, and an event is what a plain JSON reader sees in it.
fn check_packet(text: &str) {
    let Some((header, json)) = Header::parse(text) else {
        return;
    };
    assert_eq!(Header::parse(&header.encode()), Some((header, "")));
    let layout = Layout::of(json);
    let Ok(plain) = serde_json::from_str::<Value>(json) else {
        return;
    };
    let Some(layout) = layout else {
        return assert!(!plain[0].is_string() && !plain[0].is_number());
    };
    match &plain[0] {
        Value::String(name) => assert_eq!(*name, layout.name),
        number => assert_eq!(number.as_number(), Some(&layout.name.parse().unwrap())),
    }
    let first = (layout.first_argument).map(|at| serde_json::from_str::<Value>(&json[at]).unwrap());
    assert_eq!(first.as_ref(), plain.get(1));
}
