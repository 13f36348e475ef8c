//! The memory for messages that are arriving, or waiting to be handled, from all clients together.
//!
//! No one waits for this budget, since clients that each held half a message would wait for ever.
//! A message that does not fit is read to its end, but only its head is kept: enough to refuse it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::MAX_EVENT_BYTES;

const BUDGET: usize = 256 << 20;

/// A message up to this size is always kept, so that others' large ones cannot stop a game.
const SMALL_BYTES: usize = 64 << 10;

/// More than what comes before an event's JSON: its type, namespace and acknowledgement's number.
const HEAD_BYTES: usize = 1 << 10;

/// The budget.
#[derive(Clone, Default)]
pub struct Unread(Arc<AtomicUsize>);

impl Unread {
    pub fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= BUDGET
    }

    /// Whether a message that has grown to `size` bytes may be kept.
    pub fn has_room_for(&self, size: usize) -> bool {
        size <= SMALL_BYTES || size <= HEAD_BYTES + MAX_EVENT_BYTES && !self.is_spent()
    }

    /// An empty message, to be filled as it arrives.
    pub fn buffer(&self) -> MessageBuffer {
        let unread = self.clone();
        MessageBuffer {
            bytes: Vec::new(),
            size: 0,
            share: Share { unread, bytes: 0 },
        }
    }
}

/// One message's part of the budget, until it is dropped.
pub struct Share {
    unread: Unread,
    bytes: usize,
}

impl Share {
    fn resize(&mut self, bytes: usize) {
        // The atomic wraps around, so adding also subtracts.
        let change = bytes.wrapping_sub(self.bytes);
        self.unread.0.fetch_add(change, Ordering::Relaxed);
        self.bytes = bytes;
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.resize(0);
    }
}

/// A message from a client.
pub struct MessageBuffer {
    /// All of it, or only its head.
    pub bytes: Vec<u8>,
    /// The bytes that the client sent.
    pub size: usize,
    pub share: Share,
}

impl MessageBuffer {
    pub fn is_whole(&self) -> bool {
        self.bytes.len() == self.size
    }

    /// Adds the next piece, after which at least `to_come` more bytes will follow.
    pub fn extend(&mut self, piece: &[u8], to_come: usize) {
        let was_whole = self.is_whole();
        self.size = self.size.saturating_add(piece.len());
        if !was_whole {
            return;
        }
        self.bytes.extend_from_slice(piece);
        let least_size = self.size.saturating_add(to_come);
        if self.size > HEAD_BYTES && !self.share.unread.has_room_for(least_size) {
            self.bytes = self.bytes[..HEAD_BYTES].to_vec();
        }
        self.share.resize(self.bytes.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(unread: &Unread, size: usize) -> MessageBuffer {
        let mut buffer = unread.buffer();
        for piece in vec![7; size].chunks(50_000) {
            buffer.extend(piece, 0);
        }
        assert_eq!(buffer.size, size);
        buffer
    }

    #[test]
    fn a_spent_budget_keeps_small_messages_and_the_heads_of_large_ones() {
        let unread = Unread::default();
        let mut others = unread.buffer().share;
        others.resize(BUDGET - 100_000);
        assert_eq!(message(&unread, 200_000).bytes, [7; HEAD_BYTES]);
        assert!(message(&unread, 90_000).is_whole());
        others.resize(BUDGET);
        assert!(message(&unread, SMALL_BYTES).is_whole());
        assert!(!message(&unread, SMALL_BYTES + 1).is_whole());
        drop(others);
        assert_eq!(unread.0.load(Ordering::Relaxed), 0);
    }

    #[test]
    fn what_no_namespace_would_take_is_not_kept() {
        let mut buffer = Unread::default().buffer();
        buffer.extend(&[7; 10], 31 << 20);
        buffer.extend(&[7; 5000], 31 << 20);
        assert_eq!((buffer.bytes.len(), buffer.size), (HEAD_BYTES, 5010));
    }
}
