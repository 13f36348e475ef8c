//! A serde visitor for which no JSON value is an error.
//!
//! A value of the wrong kind is skipped and described, so that its reader can word the complaint
//! and carry on to the end of the message.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// A value, without the contents of an array or object. It displays as in "it is …".
#[derive(Clone, Copy)]
pub enum Found<'a> {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// A string, with its escapes decoded.
    Text(&'a str),
    /// Any array.
    Array,
    /// Any object.
    Object,
}

impl fmt::Display for Found<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const SHOWN: usize = 24;
        match *self {
            Self::Null => out.write_str("null"),
            Self::Bool(value) => write!(out, "{value}"),
            Self::Number(value) if value.fract() == 0.0 && value.abs() < 1e15 => {
                write!(out, "{value}")
            }
            Self::Number(value) => write!(out, "{value:?}"),
            Self::Text(text) if text.len() <= SHOWN => write!(out, "{text:?}"),
            Self::Text(text) => write!(out, "{:?}…", &text[..text.floor_char_boundary(SHOWN)]),
            Self::Array => out.write_str("an array"),
            Self::Object => out.write_str("an object"),
        }
    }
}

/// Makes something of any one value.
pub(super) trait Reader: Sized {
    type Value;

    fn found(self, found: Found) -> Self::Value;

    fn integer(self, value: i128) -> Self::Value {
        // Narrowed first, since converting all 128 bits takes much code.
        let size = value.unsigned_abs() as u64 as f64;
        self.found(Found::Number(if value < 0 { -size } else { size }))
    }

    fn array<'de, A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(items)?;
        Ok(self.found(Found::Array))
    }

    fn object<'de, A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_map(entries)?;
        Ok(self.found(Found::Object))
    }
}

/// A [`Reader`] that has no use for an array's or object's contents.
pub(super) struct Scalar<F>(F);

impl<T, F: FnOnce(Found) -> T> Reader for Scalar<F> {
    type Value = T;

    fn found(self, found: Found) -> T {
        self.0(found)
    }
}

pub(super) fn scalar<T, F: FnOnce(Found) -> T>(read: F) -> Any<Scalar<F>> {
    Any(Scalar(read))
}

/// Hands the next value to a [`Reader`].
pub(super) struct Any<R>(pub R);

impl<'de, R: Reader> DeserializeSeed<'de> for Any<R> {
    type Value = R::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<R::Value, D::Error> {
        source.deserialize_any(self)
    }
}

impl<'de, R: Reader> Visitor<'de> for Any<R> {
    type Value = R::Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<R::Value, E> {
        Ok(self.0.found(Found::Null))
    }

    fn visit_bool<E>(self, value: bool) -> Result<R::Value, E> {
        Ok(self.0.found(Found::Bool(value)))
    }

    fn visit_u64<E>(self, value: u64) -> Result<R::Value, E> {
        Ok(self.0.integer(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<R::Value, E> {
        Ok(self.0.integer(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<R::Value, E> {
        Ok(self.0.found(Found::Number(value)))
    }

    fn visit_str<E>(self, value: &str) -> Result<R::Value, E> {
        Ok(self.0.found(Found::Text(value)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<R::Value, A::Error> {
        self.0.array(items)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<R::Value, A::Error> {
        self.0.object(entries)
    }
}
