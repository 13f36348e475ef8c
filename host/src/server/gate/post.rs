//! What a polling client sends, passed on one whole packet at a time.
//!
//! Given a body as it arrives, socketioxide handles all its packets without a pause. For a 2.x
//! client it also reads the packet so far again for every chunk, which takes quadratic time.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use bytes::Bytes;

use super::session::Session;

/// How a body says where its packets end.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    /// 3.x and 4.x: a record separator follows each but the last.
    Separated,
    /// 2.x: `length:packet`, with the length in UTF-16 code units.
    Counted,
    /// 2.x with binary attachments, which socketioxide reads in linear time.
    Binary,
}

impl Framing {
    /// The bytes that the first packet takes. Where that is unclear it is all of them, and the
    /// verdict is left to socketioxide.
    fn first_packet(self, body: &[u8]) -> usize {
        let end = match self {
            Self::Separated => body.iter().position(|&byte| byte == 0x1e).map(|at| at + 1),
            Self::Counted => counted_packet(body),
            Self::Binary => None,
        };
        end.unwrap_or(body.len())
    }
}

fn counted_packet(body: &[u8]) -> Option<usize> {
    let colon = body.iter().position(|&byte| byte == b':')?;
    let length: usize = str::from_utf8(&body[..colon]).ok()?.parse().ok()?;
    let mut units = 0;
    let text_bytes = body[colon + 1..].iter().position(|byte| {
        // A character's first byte tells its size, and four bytes make a surrogate pair.
        units += match byte {
            0x80..0xc0 => 0,
            0xf0.. => 2,
            _ => 1,
        };
        units > length
    })?;
    Some(colon + 1 + text_bytes)
}

/// A body that yields each of its packets once it is the client's turn.
pub(super) fn paced(body: Bytes, framing: Framing, session: Arc<Session>) -> Body {
    let packets =
        futures_util::stream::unfold((body, session), move |(mut body, session)| async move {
            tokio::task::coop::consume_budget().await;
            session.turn().await;
            if body.is_empty() || session.is_dropped() {
                return None;
            }
            let packet = body.split_to(framing.first_packet(&body));
            Some((Ok::<_, Infallible>(packet), (body, session)))
        });
    Body::from_stream(futures_util::StreamExt::fuse(packets))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_where_the_first_packet_ends() {
        for (framing, first, rest) in [
            (Framing::Separated, "42[\"a\"]\x1e", "3\x1e3"),
            (Framing::Separated, "3", ""),
            (Framing::Counted, "1:2", "1:2"),
            (Framing::Counted, "5:4é€🎲", "2:4:"),
            (Framing::Counted, "1:2", ""),
            (Framing::Counted, "9:short", ""),
            (Framing::Counted, "x:21:2", ""),
        ] {
            let body = format!("{first}{rest}");
            assert_eq!(framing.first_packet(body.as_bytes()), first.len(), "{body}");
        }
    }
}
