//! The cells of an RLE file: `bo$2bo$3o!`.

use super::error::{Cause, Fault};
use super::run::run;
use super::text::{Line, is_blank, is_line_end, take_while};
use super::warning::{Warning, Warnings};
use crate::grid::Area;

/// What the letters mean.
#[derive(Clone, Copy, Debug)]
pub(crate) enum States {
    /// `b` is dead and every other letter alive.
    Two,
    /// LifeHistory and its kin: `A` is state 1, `B` state 2, and so on, and odd states are alive.
    History,
}

impl States {
    /// Whether a state other than 0 is alive. Notes what reading it so leaves out.
    pub(crate) fn is_alive(self, state: u8, warnings: &mut Warnings) -> bool {
        match self {
            Self::History => {
                warnings.add_if(state == 6, Warning::BoundaryCells);
                warnings.omit_if(state > 1, "LifeHistory's marks");
                state % 2 == 1
            }
            Self::Two => {
                warnings.add_if(state > 1, Warning::ManyStates);
                state != 2
            }
        }
    }
}

/// What decoding found besides the live cells.
pub(super) struct Ending<'a> {
    /// What follows the final `!`, if there is one.
    pub rest: Option<&'a [u8]>,
    /// The rows that were begun.
    rows: i64,
    /// The cells in the last of them.
    columns: i64,
    /// The [`bit`] of each letter that was used.
    letters: u64,
}

/// `A` is bit 1, as it is state 1, and `a` is bit 33.
const fn bit(letter: u8) -> u64 {
    1 << (letter % 64)
}

impl Ending<'_> {
    /// Notes what is doubtful about cells whose header `claimed` a size, or none.
    pub(super) fn warn(&self, claimed: Option<Area>, states: States, warnings: &mut Warnings) {
        let either_case = |letter: u8| bit(letter) | bit(letter.to_ascii_uppercase());
        let usual = either_case(b'b') | either_case(b'o');
        if self.rest.is_none() {
            let is_short = claimed.is_some_and(|it| self.rows < it.bottom.max(1));
            let is_doubtful = claimed
                .is_some_and(|it| (self.columns, self.rows) != (it.right, it.bottom))
                || matches!(states, States::Two) && self.letters & !usual != 0;
            warnings.add_if(is_short, Warning::CutShort);
            warnings.add_if(!is_short && is_doubtful, Warning::NoEnd);
        }
        // With no `A`, a two-state file's letters are only other ways to write `o`.
        let letters = match states {
            States::History => self.letters & !(bit(b'b') | bit(b'o')),
            States::Two if self.letters & either_case(b'a') != 0 => self.letters,
            States::Two => 0,
        };
        for letter in (b'a'..=b'z').filter(|&letter| letters & either_case(letter) != 0) {
            states.is_alive(letter - b'a' + 1, warnings);
        }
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
            (b'p', States::History) if *byte == b'p' => {
                letters |= bit(b'p');
                continue;
            }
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
            letters |= bit(*byte);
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
