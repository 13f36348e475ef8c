//! An event from a client.

use bytes::Bytes;
use engineioxide_core::Str;
use serde::de::DeserializeOwned;

use super::packet::Layout;
use crate::server::limits::Share;
use crate::server::refusal::Refusal;

/// A cause may quote the input, and the input may be megabytes.
const MAX_CAUSE_CHARS: usize = 200;

/// `[name, argument, …]`, which is well-formed JSON.
pub struct Event {
    text: Str,
    layout: Layout,
    attachments: Vec<Bytes>,
    _shares: Vec<Share>,
}

impl Event {
    pub(super) fn new(text: Str, attachments: Vec<Bytes>, shares: Vec<Share>) -> Option<Self> {
        Some(Self {
            layout: Layout::of(&text)?,
            text,
            attachments,
            _shares: shares,
        })
    }

    pub fn name(&self) -> &str {
        &self.layout.name
    }

    /// The text of the first argument; `{}` if there is none, or it is null.
    pub fn json(&self) -> &str {
        let first = (self.layout.first_argument.clone()).map(|range| &self.text[range]);
        first.filter(|&json| json != "null").unwrap_or("{}")
    }

    /// The first argument, as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_str(self.json()).map_err(|error| {
            let error = error.to_string();
            // The client wrote a value, not lines of text.
            let cause = error.rsplit_once(" at line ").map_or(&*error, |it| it.0);
            // The JSON is well formed, so an escape can be wrong in only one way.
            if cause.ends_with("hex escape") {
                let message = "the text has half of an emoji or of another character; \
                               it may have been cut in the middle of one";
                return Refusal::invalid(message);
            }
            Refusal::invalid(cause.chars().take(MAX_CAUSE_CHARS).collect::<String>())
        })
    }

    /// All the arguments as they came: JSON values with commas between, and the binary attachments.
    pub fn arguments(&self) -> (&str, &[Bytes]) {
        let end = self.text.trim_end().len() - "]".len();
        let start = (self.layout.first_argument.as_ref()).map_or(end, |first| first.start);
        (&self.text[start..end], &self.attachments)
    }
}
