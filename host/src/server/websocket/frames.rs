//! Reads a client's frames as their bytes arrive, without holding a whole one.

use std::io::Cursor;

use bytes::{Buf, BytesMut};
use tungstenite::protocol::frame::FrameHeader;
use tungstenite::protocol::frame::coding::{Control, Data, OpCode};

const MAX_CONTROL_BYTES: usize = 125;

/// The client broke the rules of RFC 6455.
#[derive(Debug, PartialEq)]
pub(crate) struct ProtocolError;

/// Some unmasked bytes of one frame.
#[derive(Debug, PartialEq)]
pub(crate) enum Piece {
    /// A whole ping, pong or close.
    Control(Control, BytesMut),
    /// Part of a message.
    Data {
        bytes: BytesMut,
        is_text: bool,
        /// The bytes of this frame that have yet to arrive.
        to_come: usize,
        /// Whether the message ends here.
        is_last: bool,
    },
}

#[derive(Default)]
pub(crate) struct Decoder {
    frame: Option<Frame>,
    /// Whether the latest message is text.
    is_text: bool,
    /// Whether the latest message needs more frames.
    is_unfinished: bool,
}

struct Frame {
    opcode: OpCode,
    mask: [u8; 4],
    to_come: usize,
}

impl Decoder {
    /// Takes the next piece from the start of `input`, if enough of it is there.
    pub(crate) fn next(&mut self, input: &mut BytesMut) -> Result<Option<Piece>, ProtocolError> {
        if self.frame.is_none() {
            self.frame = self.read_header(input)?;
        }
        let Some(frame) = &mut self.frame else {
            return Ok(None);
        };
        let is_control = matches!(frame.opcode, OpCode::Control(_));
        if input.len() < frame.to_come && (is_control || input.is_empty()) {
            return Ok(None);
        }
        let mut bytes = input.split_to(frame.to_come.min(input.len()));
        unmask(&mut bytes, frame.mask);
        frame.mask.rotate_left(bytes.len() % 4);
        frame.to_come -= bytes.len();
        let piece = match frame.opcode {
            OpCode::Control(control) => Piece::Control(control, bytes),
            OpCode::Data(_) => Piece::Data {
                bytes,
                is_text: self.is_text,
                to_come: frame.to_come,
                is_last: frame.to_come == 0 && !self.is_unfinished,
            },
        };
        self.frame.take_if(|frame| frame.to_come == 0);
        Ok(Some(piece))
    }

    fn read_header(&mut self, input: &mut BytesMut) -> Result<Option<Frame>, ProtocolError> {
        let mut cursor = Cursor::new(&input[..]);
        let Some((header, length)) = FrameHeader::parse(&mut cursor).or(Err(ProtocolError))? else {
            return Ok(None);
        };
        input.advance(cursor.position() as usize);
        let frame = Frame {
            opcode: header.opcode,
            mask: header.mask.ok_or(ProtocolError)?,
            to_come: length.try_into().or(Err(ProtocolError))?,
        };
        match header.opcode {
            // The reserved bits belong to extensions, and none was agreed on.
            _ if header.rsv1 || header.rsv2 || header.rsv3 => return Err(ProtocolError),
            OpCode::Control(_) if header.is_final && frame.to_come <= MAX_CONTROL_BYTES => {}
            OpCode::Data(kind) if (kind == Data::Continue) == self.is_unfinished => {
                self.is_text = kind == Data::Text || self.is_unfinished && self.is_text;
                self.is_unfinished = !header.is_final;
            }
            _ => return Err(ProtocolError),
        }
        Ok(Some(frame))
    }
}

/// XORs the bytes with the repeating mask, sixteen at a time.
fn unmask(bytes: &mut [u8], mask: [u8; 4]) {
    let wide_mask = u128::from_ne_bytes(std::array::from_fn(|index| mask[index % 4]));
    let (blocks, rest) = bytes.as_chunks_mut();
    for block in blocks {
        *block = (u128::from_ne_bytes(*block) ^ wide_mask).to_ne_bytes();
    }
    for (index, byte) in rest.iter_mut().enumerate() {
        *byte ^= mask[index % 4];
    }
}

#[cfg(test)]
mod tests {
    use tungstenite::protocol::frame::Frame;

    use super::*;

    fn data(kind: Data, bytes: &[u8], is_final: bool) -> Frame {
        Frame::message(bytes.to_vec(), OpCode::Data(kind), is_final)
    }

    fn masked(frames: impl IntoIterator<Item = Frame>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for mut frame in frames {
            frame.header_mut().mask = Some([0, 0x80, 0xff, 1]);
            frame.format(&mut bytes).unwrap();
        }
        bytes
    }

    /// The messages and pings in a stream that arrives `step` bytes at a time.
    fn decode(stream: &[u8], step: usize) -> Result<Vec<(&str, Vec<u8>)>, ProtocolError> {
        let (mut decoder, mut input) = (Decoder::default(), BytesMut::new());
        let (mut found, mut message) = (Vec::new(), Vec::new());
        for chunk in stream.chunks(step) {
            input.extend_from_slice(chunk);
            while let Some(piece) = decoder.next(&mut input)? {
                match piece {
                    Piece::Control(_, bytes) => found.push(("control", bytes.to_vec())),
                    Piece::Data {
                        bytes,
                        is_text,
                        is_last,
                        ..
                    } => {
                        message.extend(bytes);
                        let kind = if is_text { "text" } else { "binary" };
                        found.extend(is_last.then(|| (kind, std::mem::take(&mut message))));
                    }
                }
            }
        }
        Ok(found)
    }

    #[test]
    fn reads_what_tungstenite_writes_however_it_is_cut() {
        let long: Vec<u8> = (0..=u8::MAX).cycle().take(66_000).collect();
        let mut frames = vec![
            data(Data::Text, &long[..301], false),
            Frame::ping(&b"ping"[..]),
            data(Data::Continue, &long[301..], false),
            data(Data::Continue, &[], true),
        ];
        let mut expected = vec![("control", b"ping".to_vec()), ("text", long.clone())];
        for length in [0, 125, 126, 65_535, 65_536] {
            frames.push(data(Data::Binary, &long[..length], true));
            expected.push(("binary", long[..length].to_vec()));
        }
        let stream = masked(frames);
        for step in [1, 5, 1023, usize::MAX] {
            assert!(decode(&stream, step).unwrap() == expected, "{step}");
        }
    }

    #[test]
    fn refuses_frames_that_break_the_rules() {
        let unfinished = || data(Data::Text, b"a", false);
        for stream in [
            masked([data(Data::Continue, b"a", true)]),
            masked([unfinished(), unfinished()]),
            masked([Frame::ping(vec![0; 126])]),
            vec![0x81, 0x01, b'a'],       // not masked
            vec![0xc1, 0x80, 0, 0, 0, 0], // compressed
            vec![0x83, 0x80, 0, 0, 0, 0], // a reserved opcode
            vec![0x09, 0x80, 0, 0, 0, 0], // half a ping
        ] {
            assert_eq!(decode(&stream, 1), Err(ProtocolError), "{stream:x?}");
        }
    }
}
