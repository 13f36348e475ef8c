//! What a comment line means: most are only words, but some give the rule, the grid or a position.

use super::text::{
    self, Line, Lines, after, argument, find, is_line_end, offset, take_while, trim,
};
use super::{Format, Pattern, Symbols, forum};

/// Golly has no spelling for a hexagonal field, so a comment marks one.
pub(crate) const HEXAGON: &str = "Edges: hexagon";
/// The same for dead edges, which need a comment only to go with [`INSET`].
pub(crate) const DEAD: &str = "Edges: dead";
/// Follows either of those where the grid that the rule names has a blank column before the field.
pub(crate) const INSET: &str = ", from the second column";

/// A line that starts with `#` or `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comment<'a> {
    /// `#Life 1.05`.
    Life105,
    /// `#Life 1.06`.
    Life106,
    /// `#R 23/3` or `!Rule: B3/S23`.
    Rule(&'a [u8]),
    /// `#C Edges: hexagon`.
    Edges { hexagon: bool, inset: bool },
    /// `#CXRLE Pos=-3,4 Gen=100`, or a macrocell file's `#G 100`.
    Saved {
        position: Option<&'a [u8]>,
        generation: Option<&'a [u8]>,
    },
    /// `#P 3 4`, or `#R 3 4` in RLE.
    Corner,
    /// Words for people.
    Words,
}

impl<'a> Comment<'a> {
    pub(crate) fn read(line: &'a [u8]) -> Self {
        let bare = trim(line.get(1..).unwrap_or_default());
        let said = argument(line, "#C").unwrap_or(bare);
        let labelled = after(bare, "rule").and_then(|rest| after(rest, ":").or(after(rest, "=")));
        let is_number = |text: &&[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_digit);
        let corner = argument(line, "#P").or(argument(line, "#R"));
        if let Some(settings) = after(line, "#CXRLE") {
            let value = |key, is_end: fn(u8) -> bool| {
                let value = after(trim(&settings[find(settings, key)? + key.len()..]), "=")?;
                Some(trim(take_while(value, |byte| !is_end(byte)).0))
            };
            Self::Saved {
                position: value("Pos", |byte| byte.is_ascii_alphabetic()),
                generation: value("Gen", text::is_blank),
            }
        } else if let Some(generation) = argument(line, "#G").filter(is_number) {
            Self::Saved {
                position: None,
                generation: Some(generation),
            }
        } else if corner.is_some_and(|corner| corner.is_empty() || text::point(corner).is_some()) {
            Self::Corner
        } else if let Some(rule) = (argument(line, "#R").or(labelled)).filter(|it| !it.is_empty()) {
            Self::Rule(rule)
        } else if let Some(rest) = after(said, HEXAGON)
            && (rest.is_empty() || rest == INSET.as_bytes())
        {
            Self::Edges {
                hexagon: true,
                inset: rest == INSET.as_bytes(),
            }
        } else if after(said, DEAD) == Some(INSET.as_bytes()) {
            Self::Edges {
                hexagon: false,
                inset: true,
            }
        } else {
            match after(bare, "Life") {
                Some(b"1.05") => Self::Life105,
                Some(b"1.06") => Self::Life106,
                _ => Self::Words,
            }
        }
    }
}

impl<T: AsRef<[u8]>, R> Pattern<T, R> {
    /// The lines that are meant for people, each with its `#N`, `!` or other mark, if it has one.
    /// As in Golly, they include any that follow RLE's final `!`.
    ///
    /// ```
    /// use pocketgrid_core::pattern::Pattern;
    ///
    /// let pattern = Pattern::parse("#N Blinker\n#r 23/3\n3o!\nPeriod 2")?;
    /// assert!(pattern.comments().eq([&b"#N Blinker"[..], b"Period 2"]));
    /// # Ok::<(), pocketgrid_core::pattern::ReadError>(())
    /// ```
    pub fn comments(&self) -> impl Iterator<Item = &[u8]> {
        let contents = &self.contents;
        let [head, body, tail] =
            [&contents.head, &contents.body, &contents.tail].map(|it| self.part(it));
        let (symbols, is_rle) = match contents.format {
            Format::Plaintext(symbols) => (symbols, false),
            format => (Symbols::Letters, matches!(format, Format::Rle(_))),
        };
        let among = Lines(if is_rle && body.contains(&b'#') {
            body
        } else {
            &[]
        });
        let marked = (Lines(head).filter(move |line| symbols.is_comment(line.text)))
            .chain(among.filter(|line| line.text.starts_with(b"#")))
            .flat_map(move |line| {
                // A line that runs into the header has lost its breaks, and may be several comments.
                let is_joined = is_rle && whole(line).len() == line.onward.len();
                whole(line).chunk_by(move |_, &next| !is_joined || next != b'#')
            });
        let after_end = Lines(tail)
            .filter(|line| !forum::is_fence(line.text))
            .map(whole);
        marked
            .chain(after_end)
            .filter(move |line| match (trim(line), Comment::read(trim(line))) {
                ([], _) => false,
                // Of several lines that name a rule, only one counts.
                ([b'!', ..], Comment::Rule(rule)) => {
                    Some(offset(self.text.as_ref(), rule)) != contents.rule_at
                }
                ([b'!', ..], Comment::Life105 | Comment::Life106) | (_, Comment::Words) => true,
                (line, _) => !text::is_comment(line),
            })
    }
}

/// A line untrimmed, since trimming may take half of a character.
fn whole(line: Line<'_>) -> &[u8] {
    take_while(line.onward, |byte| !is_line_end(byte)).0
}
