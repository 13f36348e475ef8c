//! Why a request is refused: a code for programs, and a message for people.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

/// Why a request was refused, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    /// The room has ended, or never was.
    Ended,
    /// The socket has no seat.
    NotJoined,
    /// The board would not change.
    NoMove,
    /// Only the room's owner may do that.
    NotOwner,
    /// The request is malformed or unknown.
    Invalid,
    /// The request is past a limit of size.
    TooLarge,
    /// The client sends too many events.
    RateLimited,
    /// The request's `seq` skips a number.
    OutOfOrder,
    /// The server or the room is at a limit.
    Full,
    /// The server cannot do that now, but may soon.
    Unavailable,
}

impl Code {
    /// The code as it travels.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Ended => "ended",
            Self::NotJoined => "not_joined",
            Self::NoMove => "no_move",
            Self::NotOwner => "not_owner",
            Self::Invalid => "invalid",
            Self::TooLarge => "too_large",
            Self::RateLimited => "rate_limited",
            Self::OutOfOrder => "out_of_order",
            Self::Full => "full",
            Self::Unavailable => "unavailable",
        }
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// A refused request: `{code, message}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// The kind of cause, for programs.
    pub code: Code,
    /// The cause, for people.
    pub message: Cow<'static, str>,
}

impl Refusal {
    /// A refusal with any code.
    pub fn new(code: Code, message: impl Into<Cow<'static, str>>) -> Self {
        let message = message.into();
        Self { code, message }
    }

    /// The refusal of a malformed request.
    pub fn invalid(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Code::Invalid, message)
    }
}
