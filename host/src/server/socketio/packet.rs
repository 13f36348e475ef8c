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

/// Where the parts of an event's JSON are.
#[derive(Debug, PartialEq)]
pub(crate) struct Layout {
    pub name: Range<usize>,
    pub first_argument: Option<Range<usize>>,
}

impl Layout {
    /// Checks that `json` is `["name", argument, …]`, with no escapes in the name.
    pub(crate) fn of(json: &str) -> Option<Self> {
        serde_json::from_str::<IgnoredAny>(json).ok()?;
        let start_of = |rest: &str| json.len() - rest.len();
        let quoted = json.trim_start().strip_prefix('[')?.trim_start();
        let rest = quoted.strip_prefix('"')?;
        let (name, after_name) = rest.split_once('"').filter(|(it, _)| !it.contains('\\'))?;
        let arguments = after_name.trim_start().strip_prefix(',');
        let first_argument = arguments.map(str::trim_start).and_then(|arguments| {
            let first: &RawValue = Deserializer::from_str(arguments).into_iter().next()?.ok()?;
            Some(start_of(arguments)..start_of(arguments) + first.get().len())
        });
        Some(Self {
            name: start_of(rest)..start_of(rest) + name.len(),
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
        ] {
            let layout = Layout::of(json).unwrap();
            assert_eq!(&json[layout.name], "go");
            assert_eq!(layout.first_argument.map(|range| &json[range]), first);
        }
        for json in ["", "{}", "[]", "[1]", r#"["g\"o"]"#, r#"["go",1]x"#] {
            assert_eq!(Layout::of(json), None, "{json}");
        }
    }
}
