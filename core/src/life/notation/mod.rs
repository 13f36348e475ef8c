//! The ways that people spell a rule, and the one way that each is written back.

mod error;
mod letters;
mod map;
mod names;
mod ranges;

use core::fmt;

pub(super) use error::Cause;
pub use error::RuleError;
use heapless::String;

use super::outcomes::{self, Block, CENTRE, Outcomes};
use super::rule::{Lattice, Neighbourhood, Rule};

/// The longest spelling without its spaces: enough for every letter of every count, and a variant.
const MAX_LENGTH: usize = 160;

/// These variants only add marks to the cells of the rule that they are named after.
const VARIANTS: [&str; 2] = ["history", "super"];

/// A rule, by the notation that it is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Notation {
    /// `B3/S23` and `B3/S23L`.
    Counts(Rule),
    /// `B3/S2-i34q`, `B2/S34H` and `B13/S012V`: isotropic, but more than a [`Rule`] can say.
    Letters(Neighbourhood, Outcomes),
    /// `MAP…`, which stays so even where letters or counts could say the same.
    Map(Neighbourhood, Outcomes),
    /// `W110`: a rule for one row of cells, whose history grows down the grid.
    Wolfram(u8),
}

impl Notation {
    /// The rule in full, unless counts are enough.
    pub(super) fn outcomes(&self) -> Option<Outcomes> {
        match *self {
            Self::Counts(_) => None,
            Self::Letters(_, outcomes) | Self::Map(_, outcomes) => Some(outcomes),
            // Bit `n` of the number gives birth under the row that reads `n`. Nothing dies.
            Self::Wolfram(number) => Some(Outcomes::from_fn(|block| {
                block & CENTRE != 0 || (number >> (block >> 6)) & 1 == 1
            })),
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counts(rule) => rule.fmt(f),
            Self::Letters(neighbourhood, outcomes) => letters::write(f, *neighbourhood, outcomes),
            Self::Map(neighbourhood, outcomes) => map::write(f, *neighbourhood, outcomes),
            Self::Wolfram(number) => write!(f, "W{number}"),
        }
    }
}

pub(super) fn read(spelling: &str) -> Result<Notation, Cause> {
    let mut cased = String::<MAX_LENGTH>::new();
    for letter in spelling.chars().filter(|letter| !letter.is_whitespace()) {
        cased.push(letter).map_err(|_| Cause::Unknown)?;
    }
    if cased.contains(':') {
        return Err(Cause::Suffix);
    }
    let mut lower = cased.clone();
    lower.make_ascii_lowercase();
    let plain = VARIANTS.iter().find_map(|name| lower.strip_suffix(name));
    let plain = plain.unwrap_or(&lower);

    let notation = if let Some(rule) = names::find(plain) {
        read_lists(rule)?
    } else if names::has_more_states(plain) {
        return Err(Cause::States);
    } else if plain.starts_with("map") {
        // A map's own digits may end in the name of a variant.
        let (neighbourhood, outcomes) =
            map::read(&cased[3..], false).or_else(|_| map::read(&cased[3..plain.len()], true))?;
        Notation::Map(neighbourhood, outcomes)
    } else if let Some(number) = plain.strip_prefix('w').filter(|rest| is_number(rest)) {
        Notation::Wolfram(number.parse().map_err(|_| Cause::Wolfram)?)
    } else if plain.starts_with('r') && plain.contains(',') {
        let (neighbourhood, counts) = ranges::read(plain)?;
        from_counts(neighbourhood, counts)?
    } else {
        read_lists(plain)?
    };
    match notation.outcomes() {
        Some(outcomes) if outcomes.lives(0) => Err(Cause::BirthFromNothing),
        _ => Ok(notation),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}

/// Reads `b3/s23`, `s23/b3`, `b3s23` or `23/3`, with any letters, and a final `l`, `h` or `v`.
fn read_lists(text: &str) -> Result<Notation, Cause> {
    if !text.starts_with(|first| matches!(first, 'b' | 's' | '/' | '0'..='9'))
        || !text.contains(|letter| matches!(letter, '/' | '0'..='9'))
    {
        return Err(Cause::Unknown);
    }
    let (text, neighbourhood) = match text.as_bytes() {
        [rest @ .., b'l'] => (&text[..rest.len()], Neighbourhood::Triangular),
        [rest @ .., b'h'] => (&text[..rest.len()], Neighbourhood::Hexagonal),
        [rest @ .., b'v'] => (&text[..rest.len()], Neighbourhood::VonNeumann),
        _ => (text, Neighbourhood::Moore),
    };
    let [birth, survival] = split_lists(text)?;
    if neighbourhood == Neighbourhood::Triangular {
        let counts = [triangle_counts(birth)?, triangle_counts(survival)?];
        return from_counts(neighbourhood, counts);
    }
    let birth = letters::read(birth, neighbourhood)?;
    let survival = letters::read(survival, neighbourhood)?;

    // Letters that add up to whole counts are those counts.
    let all = outcomes::neighbours(neighbourhood);
    let outcomes = Outcomes::from_fn(|block| match block & CENTRE {
        0 => birth.lives(block & all),
        _ => survival.lives(block & all),
    });
    let counts = [birth, survival].map(|list| {
        let named = |&count: &u32| letters::blocks(count, neighbourhood).any(|b| list.lives(b));
        (0..=neighbourhood.size())
            .filter(named)
            .map(|count| 1 << count)
            .sum()
    });
    if outcomes == outcomes_of_counts(neighbourhood, counts) {
        return from_counts(neighbourhood, counts);
    }
    Ok(Notation::Letters(neighbourhood, outcomes))
}

/// The births and the survivals, without their labels.
fn split_lists(text: &str) -> Result<[&str; 2], Cause> {
    let (first, second) = text
        .split_once(['/', '_'])
        .or_else(|| text.split_at_checked(text.rfind(['b', 's']).filter(|&at| at > 0)?))
        .or_else(|| text.starts_with('b').then_some((text, "")))
        .ok_or(Cause::Unknown)?;
    let second = match second.split_once('/') {
        None => second,
        Some((counts, "2" | "c2" | "g2")) => counts,
        Some(_) => return Err(Cause::States),
    };
    let (birth, survival) = if first.starts_with('b') || second.starts_with('s') {
        (first, second)
    } else {
        (second, first)
    };
    Ok([
        birth.strip_prefix('b').unwrap_or(birth),
        survival.strip_prefix('s').unwrap_or(survival),
    ])
}

fn triangle_counts(digits: &str) -> Result<u16, Cause> {
    digits.bytes().try_fold(0, |set, digit| match digit {
        b'0'..=b'9' => Ok(set | 1 << (digit - b'0')),
        b'x'..=b'z' => Ok(set | 1 << (digit - b'x' + 10)),
        _ => Err(letters::stray(digit.into())),
    })
}

/// The rule with these counts for birth and survival, a bit each.
fn from_counts(neighbourhood: Neighbourhood, counts: [u16; 2]) -> Result<Notation, Cause> {
    let [birth, survival] = counts;
    if birth & 1 != 0 {
        return Err(Cause::BirthFromNothing);
    }
    let whole = |lattice| Rule::new(lattice, birth, survival).map(Notation::Counts);
    let notation = match neighbourhood {
        Neighbourhood::Moore => whole(Lattice::Square),
        Neighbourhood::Triangular => whole(Lattice::Triangle),
        _ if (birth | survival) >> neighbourhood.size() > 1 => None,
        _ => Some(Notation::Letters(
            neighbourhood,
            outcomes_of_counts(neighbourhood, counts),
        )),
    };
    notation.ok_or(Cause::Count)
}

fn outcomes_of_counts(neighbourhood: Neighbourhood, counts: [u16; 2]) -> Outcomes {
    let all = outcomes::neighbours(neighbourhood);
    Outcomes::from_fn(|block: Block| {
        (counts[usize::from(block & CENTRE != 0)] >> (block & all).count_ones()) & 1 == 1
    })
}
