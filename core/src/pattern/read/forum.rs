//! Finding a pattern in text that was copied from a forum, a chat or a mail.

use core::fmt::Write;

use super::rle::{self, States};
use super::text::{after, find, integer, is_blank, is_line_end, take_while, trim};
use crate::grid::Area;
use crate::life::{AnyRule, LifeRule, Rule};
use crate::pattern::boundary::parse_rule_as;

/// What opens and closes a block of code.
const FENCES: [(&str, &str); 5] = [
    ("[code]", "[/code]"),
    ("```", "```"),
    ("<code>", "</code>"),
    ("<pre>", "</pre>"),
    ("`", "`"),
];

/// How far into a text its pattern is looked for.
const SEARCHED: usize = 64 << 10;

/// The inside of the first block of code.
pub(super) fn code_block(text: &[u8]) -> Option<&[u8]> {
    let opening = &text[..text.len().min(SEARCHED)];
    FENCES.iter().find_map(|&(open, close)| {
        let mut inside = &text[find(opening, open)? + open.len()..];
        // Markdown may name a language after the fence.
        if let ("```", (_, rest @ [b'\r' | b'\n', ..])) =
            (open, take_while(inside, |byte| byte.is_ascii_alphabetic()))
        {
            inside = rest;
        }
        Some(&inside[..find(inside, close).unwrap_or(inside.len())])
    })
}

/// Whether a line only closes a block of code.
pub(super) fn is_fence(line: &[u8]) -> bool {
    (FENCES.iter()).any(|(_, close)| trim(line).eq_ignore_ascii_case(close.as_bytes()))
}

/// The text from the first `x = 3, y = 3` on, wherever in a line that is.
pub(super) fn find_header(text: &[u8]) -> Option<&[u8]> {
    fn side<'a>(text: &'a [u8], key: &str) -> Option<&'a [u8]> {
        // Only a few bytes are looked at, so that the whole search stays linear.
        let (_, rest) = integer(after(after(text, key)?, "=")?)?;
        Some(take_while(rest, |byte| byte == b',' || is_blank(byte)).1)
    }
    const LONGEST: usize = 64;
    let starts = (0..text.len().min(SEARCHED)).map(|at| &text[at..]);
    starts.into_iter().find(|onward| {
        matches!(onward[0], b'x' | b'X')
            && side(&onward[..onward.len().min(LONGEST)], "x")
                .is_some_and(|rest| side(rest, "y").is_some())
    })
}

/// Whether text starts with RLE's cells, and with nothing else up to the first `$` or `!`.
pub(super) fn starts_with_cells(text: &[u8]) -> bool {
    let (_, end) = take_while(text, |byte| {
        matches!(byte, b'0'..=b'9' | b'.' | b'b' | b'o' | b'A'..=b'F' | b'O')
            || is_blank(byte) && !is_line_end(byte)
    });
    matches!(end, [b'$' | b'!', ..])
}

/// A header's rule, parted from the cells that follow it on the same line.
pub(super) struct Parted<'a> {
    pub rule: &'a [u8],
    pub cells: &'a [u8],
    pub is_guess: bool,
}

/// Parts `B3/S23 bo$2bo$3o!`, or even `B3/S23bo$2bo$3o!`, given the size that the header claims.
pub(super) fn part<R: LifeRule>(text: &[u8], frame: Area) -> Option<Parted<'_>> {
    let (start, _) = take_while(text, |byte| !matches!(byte, b'$' | b'!'));
    let splits = || {
        (1..=start.len().min(2 * AnyRule::MAX_SPELLING))
            .map(|at| text.split_at(at))
            .filter(|(_, cells)| starts_with_cells(cells))
    };
    if let Some((rule, cells)) = splits().find(|(_, cells)| is_blank(cells[0])) {
        return Some(Parted {
            rule: trim(rule),
            cells,
            is_guess: false,
        });
    }
    // A count after a rule looks like more of its digits. The header's size tells them apart.
    let mut fitting = splits().filter_map(|(rule, cells)| {
        let is_life = canonical::<R>(rule)? == R::from(Rule::LIFE);
        fills(cells, frame).then_some((is_life, rule, cells))
    });
    let first = fitting.next()?;
    let others = fitting.max_by_key(|&(is_life, ..)| is_life);
    let (_, rule, cells) = others.filter(|_| !first.0).unwrap_or(first);
    Some(Parted {
        rule,
        cells,
        is_guess: others.is_some(),
    })
}

/// The rule, if it is a name or is spelt as programs write it.
fn canonical<R: LifeRule>(spelling: &[u8]) -> Option<R> {
    let spelling = str::from_utf8(spelling).ok()?;
    let (rule, _) = parse_rule_as::<R>(spelling).ok()?;
    let spelling = spelling.split(':').next()?;
    let mut written = heapless::String::<{ AnyRule::MAX_SPELLING }>::new();
    write!(written, "{rule}").ok()?;
    let is_name = spelling.bytes().all(|byte| byte.is_ascii_alphabetic());
    (is_name || written.eq_ignore_ascii_case(spelling)).then_some(rule)
}

/// Whether the live cells reach exactly to the frame's right and bottom.
fn fills(cells: &[u8], frame: Area) -> bool {
    let mut reached = Area::default();
    let decoded = rle::decode(cells, States::Two, |run| {
        reached = reached.stretched(run);
        Ok(())
    });
    decoded.is_ok() && (reached.right, reached.bottom) == (frame.right, frame.bottom)
}
