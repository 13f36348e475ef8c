//! Room ids and seat tokens: letters and digits that cannot be guessed.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::refusals;
use crate::server::refusal::Refusal;
use crate::server::store::Key;

/// Names a room, and lets anyone who knows it join. 95 random bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RoomId(pub(super) Key);

/// Retakes a seat. 130 random bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token([u8; 22]);

impl RoomId {
    /// The last letters: enough to find the room in a store, and too few to join it.
    pub(super) fn hint(self) -> String {
        format!("*{}", self.0[12..].escape_ascii())
    }
}

/// A number from the operating system's generator.
pub(super) fn random() -> u64 {
    getrandom::u64().expect("the operating system has a random generator")
}

/// Letters and digits, made of the numbers that `draw` gives.
pub(super) fn spell<const N: usize>(mut draw: impl FnMut() -> u64) -> [u8; N] {
    const ALPHABET: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    // 64 bits are worth more than ten letters, so eight come out all but evenly.
    let mut word = [0; N];
    for letters in word.chunks_mut(8) {
        let mut bits = draw();
        for letter in letters {
            *letter = ALPHABET[(bits % ALPHABET.len() as u64) as usize];
            bits /= ALPHABET.len() as u64;
        }
    }
    word
}

/// Skips the punctuation that a link picks up from the sentence around it.
fn word_of<const N: usize>(text: &str) -> Option<[u8; N]> {
    let text = text.trim_matches(|letter: char| !letter.is_alphanumeric());
    let word: [u8; N] = text.as_bytes().try_into().ok()?;
    word.iter().all(u8::is_ascii_alphanumeric).then_some(word)
}

macro_rules! secret {
    ($name:ident, $malformed:expr) => {
        impl $name {
            pub(super) fn random() -> Self {
                Self(spell(random))
            }
        }

        impl FromStr for $name {
            type Err = Refusal;

            fn from_str(text: &str) -> Result<Self, Refusal> {
                word_of(text).map(Self).ok_or_else($malformed)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&String::from_utf8_lossy(&self.0))
            }
        }

        /// Leaves the secret out, so that it cannot reach a log by accident.
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).finish_non_exhaustive()
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&String::from_utf8_lossy(&self.0))
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(de::Error::custom)
            }
        }
    };
}

secret!(RoomId, refusals::ended);
secret!(Token, || Refusal::invalid(
    "a token is 22 letters and digits"
));
