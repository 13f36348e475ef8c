//! The notations for larger neighbourhoods, at range 1: `R1,C0,S2-3,B3,NL` and
//! `R1,C0,M1,S3..4,B3..3,NM`.

use super::error::Cause;
use crate::life::rule::Neighbourhood;

/// Reads the neighbourhood, and the counts for birth and survival, from text in lower case.
pub(super) fn read(text: &str) -> Result<(Neighbourhood, [u16; 2]), Cause> {
    let (mut birth, mut survival) = (None, None);
    let mut neighbourhood = Neighbourhood::Moore;
    let mut counts_itself = false;
    // A term with no letter goes on with the list before it, as the 6 does in `b3,6`.
    let mut key = "";
    for term in text.split(',') {
        let mut value = term;
        if term.starts_with(|first: char| first.is_ascii_alphabetic()) {
            (key, value) = term.split_at(1);
        }
        match (key, value) {
            ("r", "1") | ("c", "0" | "1" | "2") | ("m", "0") | ("n", "m") => {}
            ("m", "1") => counts_itself = true,
            ("n", "l") => neighbourhood = Neighbourhood::Triangular,
            ("n", "h") => neighbourhood = Neighbourhood::Hexagonal,
            ("n", "n") => neighbourhood = Neighbourhood::VonNeumann,
            ("b", _) => *birth.get_or_insert(0) |= range(value)?,
            ("s", _) => *survival.get_or_insert(0) |= range(value)?,
            ("r" | "n", _) => return Err(Cause::Neighbourhood),
            ("c", _) => return Err(Cause::States),
            _ => return Err(Cause::Unknown),
        }
    }
    let (birth, survival) = birth.zip(survival).ok_or(Cause::Unknown)?;
    Ok((neighbourhood, [birth, survival >> u8::from(counts_itself)]))
}

/// The counts in `3`, `2-3`, `2..3` or nothing.
fn range(text: &str) -> Result<u16, Cause> {
    if text.is_empty() {
        return Ok(0);
    }
    let (low, high) = (text.split_once('-').or(text.split_once(".."))).unwrap_or((text, text));
    match (low.parse::<u32>(), high.parse::<u32>()) {
        (Ok(_), Ok(u16::BITS..)) => Err(Cause::Count),
        (Ok(low), Ok(high)) if low <= high => Ok((low..=high).map(|count| 1 << count).sum()),
        _ => Err(Cause::Unknown),
    }
}
