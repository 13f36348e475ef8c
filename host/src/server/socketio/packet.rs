//! socket.io's packets, each of which is one Engine.IO message:
//!
//! ```text
//! type [attachments "-"] [namespace ","] [acknowledgement's number] [JSON]
//! ```

use std::fmt::Write;
use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// A packet's type, by its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Connect = 0,
    Disconnect = 1,
    Event = 2,
    Ack = 3,
    ConnectError = 4,
}

/// Added to the number of an event or an acknowledgement that has attachments.
const BINARY: u8 = 3;

/// All of a packet but its JSON.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Header<'a> {
    pub kind: Kind,
    /// How many binary messages follow.
    pub attachments: usize,
    pub namespace: &'a str,
    pub ack: Option<u64>,
}

impl<'a> Header<'a> {
    pub(crate) fn new(kind: Kind, namespace: &'a str) -> Self {
        Self {
            kind,
            attachments: 0,
            namespace,
            ack: None,
        }
    }

    /// Splits a client's packet into its header and the rest.
    pub(crate) fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let (number, mut rest) = text.split_at_checked(1)?;
        let kind = match number {
            "0" => Kind::Connect,
            "1" => Kind::Disconnect,
            "2" | "5" => Kind::Event,
            "3" | "6" => Kind::Ack,
            _ => return None,
        };
        let mut header = Self::new(kind, "/");
        if matches!(number, "5" | "6") {
            let count;
            (count, rest) = rest.split_once('-')?;
            header.attachments = count.parse().ok()?;
        }
        if rest.starts_with('/') {
            let path;
            (path, rest) = rest.split_once(',').unwrap_or((rest, ""));
            // Clients 1 and 2 put their `query` option here.
            header.namespace = path.split_once('?').map_or(path, |(name, _)| name);
        }
        let (digits, json) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
        if !digits.is_empty() {
            header.ack = Some(digits.parse().ok()?);
        }
        Some((header, json))
    }

    /// The start of a packet, to which its JSON can be added.
    pub(crate) fn encode(&self) -> String {
        let mut text = String::with_capacity(64);
        // Writing to a string cannot fail.
        let _ = match self.attachments {
            0 => write!(text, "{}", self.kind as u8),
            count => write!(text, "{}{count}-", self.kind as u8 + BINARY),
        };
        if self.namespace != "/" {
            text.extend([self.namespace, ","]);
        }
        if let Some(ack) = self.ack {
            let _ = write!(text, "{ack}");
        }
        text
    }
}

/// An event's name, and where its first argument is.
#[derive(Debug, PartialEq)]
pub(crate) struct Layout {
    pub name: String,
    pub first_argument: Option<Range<usize>>,
}

impl Layout {
    /// Checks that `json` is `[name, argument, …]`, where the name is a string or a number.
    pub(crate) fn of(json: &str) -> Option<Self> {
        serde_json::from_str::<IgnoredAny>(json).ok()?;
        let value_after = |mark: char, from: usize| {
            let rest = json[from..].trim_start().strip_prefix(mark)?.trim_start();
            let value: &RawValue = Deserializer::from_str(rest).into_iter().next()?.ok()?;
            let start = json.len() - rest.len();
            Some(start..start + value.get().len())
        };
        let name = value_after('[', 0)?;
        let first_argument = value_after(',', name.end);
        let name = &json[name];
        let is_name = name.starts_with(|first| matches!(first, '"' | '-' | '0'..='9'));
        is_name.then(|| Self {
            // A number, or a string with half of a character, stays as it was written.
            name: serde_json::from_str(name).unwrap_or_else(|_| name.to_owned()),
            first_argument,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_written_as_it_is_read() {
        for (head, kind, attachments, namespace, ack) in [
            ("0", Kind::Connect, 0, "/", None),
            ("1/2048,", Kind::Disconnect, 0, "/2048", None),
            ("212", Kind::Event, 0, "/", Some(12)),
            ("52-/a-b,0", Kind::Event, 2, "/a-b", Some(0)),
            ("61-7", Kind::Ack, 1, "/", Some(7)),
        ] {
            let header = Header {
                kind,
                attachments,
                namespace,
                ack,
            };
            assert_eq!(
                Header::parse(&format!("{head}[1,2]")),
                Some((header, "[1,2]"))
            );
            assert_eq!(header.encode(), head);
        }
        for text in ["", "é", "4", "7", "5[]", "5x-[]", "299999999999999999999[]"] {
            assert_eq!(Header::parse(text), None, "{text}");
        }
    }

    #[test]
    fn finds_an_events_name_and_first_argument() {
        for (json, first) in [
            (r#"["go",{"a":"]\""},2]"#, Some(r#"{"a":"]\""}"#)),
            (r#" [ "go" , [1, 2] ]"#, Some("[1, 2]")),
            (r#"["go",12]"#, Some("12")),
            (r#"["go",true,1]"#, Some("true")),
            (r#"["go"]"#, None),
            (r#"["\u0067o",1]"#, Some("1")),
        ] {
            let layout = Layout::of(json).unwrap();
            assert_eq!(layout.name, "go");
            assert_eq!(layout.first_argument.map(|range| &json[range]), first);
        }
        for name in ["7", "-1.5e3", r#""\ud83d""#] {
            assert_eq!(Layout::of(&format!("[{name},1]")).unwrap().name, name);
        }
        for json in ["", "{}", "[]", "[null]", r#"[["go"]]"#, r#"["go",1]x"#] {
            assert_eq!(Layout::of(json), None, "{json}");
        }
    }
}
