//! The cells of an RLE file: `bo$2bo$3o!`.

use super::error::{Cause, Fault};
use super::outline::run;
use super::text::{Line, is_blank, is_line_end, take_while};
use crate::grid::Area;

/// What the letters mean.
#[derive(Clone, Copy, Debug)]
pub(crate) enum States {
    /// `b` is dead and every other letter alive.
    Two,
    /// LifeHistory and its kin: `A` is state 1, `B` state 2, and so on, and odd states are alive.
    History,
}

/// What decoding found besides the live cells.
pub(super) struct Ending<'a> {
    /// What follows the final `!`, if there is one.
    pub rest: Option<&'a [u8]>,
    /// The rows that were begun.
    pub rows: i64,
    /// The cells in the last of them.
    pub columns: i64,
    /// A bit for each letter that was used, from `a` up.
    letters: u32,
}

impl Ending<'_> {
    pub(super) const fn used(&self, letter: u8) -> bool {
        self.letters >> (letter - b'a') & 1 == 1
    }

    /// Whether there are letters other than `b` and `o`.
    pub(super) const fn has_odd_letters(&self) -> bool {
        self.letters & !(1 << (b'b' - b'a') | 1 << (b'o' - b'a')) != 0
    }

    /// Whether the letters are those of a rule with more than two states: `A`, and another.
    pub(super) const fn has_many_states(&self) -> bool {
        self.used(b'a') && self.letters > 1
    }
}

/// Generic over its sink, unlike the other decoders: the largest files are RLE, and measuring one
/// must be quick enough to refuse it promptly.
pub(super) fn decode(
    mut text: &[u8],
    states: States,
    mut sink: impl FnMut(Area) -> Result<(), Cause>,
) -> Result<Ending<'_>, Fault<'_>> {
    let (mut x, mut y) = (0_i64, 0_i64);
    let (mut count, mut letters) = (0_i64, 0);
    let mut after_end = None;
    while let [byte, rest @ ..] = text {
        let here = core::mem::replace(&mut text, rest);
        let length = count.max(1);
        let alive = match (byte.to_ascii_lowercase(), states) {
            (digit @ b'0'..=b'9', _) => {
                count = (count.checked_mul(10))
                    .and_then(|tens| tens.checked_add(i64::from(digit - b'0')))
                    .ok_or_else(|| Fault::new(here, Cause::TooFar))?;
                continue;
            }
            (b'b' | b'.', _) => false,
            // A prefix adds a multiple of 24 to the state, so the next letter alone decides.
            (b'p', States::History) if *byte == b'p' => continue,
            (letter @ b'a'..=b'z', States::History) => letter % 2 == b'a' % 2,
            (b'a'..=b'z', States::Two) => true,
            (b'$', _) => {
                (x, y, count) = (0, y.saturating_add(length), 0);
                continue;
            }
            (b'!', _) => {
                (after_end, count) = (Some(rest), 0);
                break;
            }
            (b'#', _) => {
                (_, text) = take_while(rest, |byte| !is_line_end(byte));
                continue;
            }
            // Mail and chat mark quoted lines with `>`.
            _ if is_blank(*byte) || *byte == b'>' => continue,
            _ => {
                let (byte, expected) = (*byte, "a count, b, o, $ or !");
                return Err(Fault::new(here, Cause::Unexpected { byte, expected }));
            }
        };
        if byte.is_ascii_alphabetic() {
            letters |= 1 << (byte.to_ascii_lowercase() - b'a');
        }
        if alive {
            let taken = run(x, y, length).and_then(&mut sink);
            taken.map_err(|cause| Fault::new(here, cause))?;
        }
        (x, count) = (x.saturating_add(length), 0);
    }
    if count > 0 {
        let cause = Cause::Expected("b, o or $ after the last count: the file is cut short");
        return Err(Fault::new(text, cause));
    }
    Ok(Ending {
        rest: after_end,
        rows: y.saturating_add(i64::from(x > 0)),
        columns: x,
        letters,
    })
}

/// Recognises RLE with no header. Only its usual letters pass, or prose would too.
pub(super) fn recognise(line: Line) -> Option<States> {
    // A line break may fall anywhere, so a short first line may not be enough to go by.
    const ENOUGH: usize = 256;
    let opening = line.onward.get(..ENOUGH).unwrap_or(line.onward);
    usual_states(opening).or_else(|| usual_states(line.text))
}

fn usual_states(text: &[u8]) -> Option<States> {
    let (cells, end) = take_while(text, |byte| byte != b'!');
    let has = |set: &[u8]| cells.iter().any(|byte| set.contains(byte));
    let usual = |&byte: &u8| {
        matches!(byte, b'0'..=b'9' | b'$' | b'.' | b'b' | b'o' | b'x' | b'y' | b'A'..=b'F' | b'O')
            || is_blank(byte)
    };
    let shaped = has(b"$") || has(b"boBOA") && (has(b"123456789") || !end.is_empty());
    (cells.iter().all(usual) && shaped).then(|| {
        if has(b".ACDEF") {
            States::History
        } else {
            States::Two
        }
    })
}
