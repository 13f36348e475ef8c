//! Follows the frames that a WebSocket client sends, to measure each message before it is kept.
//!
//! The WebSocket library has a limit of its own, but past that it hangs up without a word.
//!
//! ```text
//! byte 0   final (1 bit), reserved (3), opcode (4): 0 continues a message, and 8 up are controls
//! byte 1   masked (1 bit), length (7): 126 and 127 say that it is in the next 2 or 8 bytes
//! then     the mask's 4 bytes, if masked, and the payload
//! ```

const LONGEST_HEADER: usize = 14;

/// Where a client's stream of frames has got to.
#[derive(Default)]
pub(super) struct Frames {
    header: [u8; LONGEST_HEADER],
    header_bytes: usize,
    payload_left: u64,
    /// The length of the latest message, to the end of its current frame.
    message_bytes: u64,
    is_final: bool,
}

/// How the latest message stands to the limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Length {
    Within,
    /// It is too long, and more of it is to come.
    Excess,
    /// It was too long, and has ended.
    Spent,
}

impl Frames {
    /// Takes the stream's next bytes, up to the end of a message that is longer than `limit`.
    pub(super) fn follow(&mut self, mut bytes: &[u8], limit: u64) -> Length {
        while let [first, rest @ ..] = bytes
            && self.length(limit) != Length::Spent
        {
            if self.payload_left == 0 {
                self.extend_header(*first);
                bytes = rest;
            } else {
                let skipped = self.payload_left.min(bytes.len() as u64);
                self.payload_left -= skipped;
                bytes = &bytes[skipped as usize..];
            }
        }
        self.length(limit)
    }

    fn length(&self, limit: u64) -> Length {
        if self.message_bytes <= limit {
            Length::Within
        } else if self.is_final && self.payload_left == 0 {
            Length::Spent
        } else {
            Length::Excess
        }
    }

    fn extend_header(&mut self, byte: u8) {
        self.header[self.header_bytes] = byte;
        self.header_bytes += 1;
        let [kind, size, ref rest @ ..] = self.header[..self.header_bytes] else {
            return;
        };
        let (digits, short) = match size & 0x7f {
            126 => (2, 0),
            127 => (8, 0),
            short => (0, u64::from(short)),
        };
        if rest.len() < digits + 4 * usize::from(size >> 7) {
            return;
        }
        let append = |length, &digit| length << 8 | u64::from(digit);
        self.payload_left = rest[..digits].iter().fold(short, append);
        self.header_bytes = 0;
        let before = match kind & 0x0f {
            0 => self.message_bytes,
            8.. => return,
            _ => 0,
        };
        self.message_bytes = before.saturating_add(self.payload_left);
        self.is_final = kind >> 7 == 1;
    }
}

/// The frame that closes a WebSocket with 1009, "message too big", and a short reason.
pub(super) fn too_big(reason: &str) -> Vec<u8> {
    let payload = [&1009_u16.to_be_bytes(), reason.as_bytes()].concat();
    debug_assert!(payload.len() < 126);
    [&[0x88, payload.len() as u8], &payload[..]].concat()
}

#[cfg(test)]
mod tests {
    use tungstenite::protocol::frame::Frame;
    use tungstenite::protocol::frame::coding::{Data, OpCode};

    use super::*;

    const LIMIT: usize = 70_000;

    fn part(kind: Data, length: usize, is_final: bool) -> Frame {
        Frame::message(vec![0x7f; length], OpCode::Data(kind), is_final)
    }

    fn masked(frames: impl IntoIterator<Item = Frame>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for mut frame in frames {
            frame.header_mut().mask = Some([0, 0x80, 0xff, 1]);
            frame.format(&mut bytes).unwrap();
        }
        bytes
    }

    fn fragments(length: usize) -> Vec<u8> {
        masked([
            part(Data::Binary, length - 200, false),
            Frame::ping(vec![0; 100]),
            part(Data::Continue, 200, false),
            part(Data::Continue, 0, true),
        ])
    }

    #[test]
    fn only_a_message_past_the_limit_is_found_however_it_is_cut() {
        let whole = |length| masked([part(Data::Text, length, true)]);
        let mut within = [0, 125, 126, 65_535, 65_536, LIMIT].map(whole).concat();
        within.extend(fragments(LIMIT));
        for excess in [whole(LIMIT + 1), fragments(LIMIT + 1)] {
            for step in [1, 5, 1024, usize::MAX] {
                let mut frames = Frames::default();
                let mut follow = |bytes: &[u8]| -> Vec<_> {
                    let pieces = bytes.chunks(step);
                    pieces.map(|it| frames.follow(it, LIMIT as u64)).collect()
                };
                assert!(follow(&within).iter().all(|&it| it == Length::Within));
                let (most, last) = excess.split_at(excess.len() - 1);
                assert_eq!(follow(most).last(), Some(&Length::Excess));
                assert_eq!(
                    follow(&[last, &whole(1)].concat()).last(),
                    Some(&Length::Spent)
                );
            }
        }
    }
}
