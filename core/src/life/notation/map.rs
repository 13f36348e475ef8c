//! `MAP` rules: a bit for each state of a cell and its neighbours, six bits to a character.

use core::fmt::{self, Write};

use super::error::Cause;
use crate::life::outcomes::{self, BLOCKS, Block, CENTRE, Outcomes};
use crate::life::rule::Neighbourhood;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The blocks that have a bit, in order: those with no live cell outside the neighbourhood.
///
/// Golly runs a map for hexagons upside down, with its cells in the order S, SE, W, centre, E, NW,
/// N. It does not under a variant such as `History`: that map is `upright`.
fn listed(neighbourhood: Neighbourhood, upright: bool) -> impl Iterator<Item = Block> {
    let inside = outcomes::neighbours(neighbourhood) | CENTRE;
    let blocks = (0..BLOCKS).filter(move |block| block & !inside == 0);
    blocks.map(move |block| match neighbourhood {
        Neighbourhood::Hexagonal if !upright => {
            (block >> 7) | (block & 0b111_000) | (block & 0b11) << 7
        }
        _ => block,
    })
}

/// Reads what follows `MAP`. Its length tells the neighbourhood.
pub(super) fn read(text: &str, upright: bool) -> Result<(Neighbourhood, Outcomes), Cause> {
    let text = text.strip_suffix("==").unwrap_or(text).as_bytes();
    let neighbourhood = match text.len() {
        6 => Neighbourhood::VonNeumann,
        22 => Neighbourhood::Hexagonal,
        86 => Neighbourhood::Moore,
        _ => return Err(Cause::Map),
    };
    let mut living = Outcomes::NONE;
    for (index, block) in listed(neighbourhood, upright).enumerate() {
        let digit = DIGITS.iter().position(|&digit| digit == text[index / 6]);
        if (digit.ok_or(Cause::Map)? >> (5 - index % 6)) & 1 == 1 {
            living.insert(block);
        }
    }
    let inside = outcomes::neighbours(neighbourhood) | CENTRE;
    Ok((
        neighbourhood,
        Outcomes::from_fn(|block| living.lives(block & inside)),
    ))
}

pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    neighbourhood: Neighbourhood,
    outcomes: &Outcomes,
) -> fmt::Result {
    f.write_str("MAP")?;
    let mut blocks = listed(neighbourhood, false).peekable();
    while blocks.peek().is_some() {
        let bits = (0..6).rev().zip(blocks.by_ref());
        let digit: usize = bits
            .map(|(bit, block)| usize::from(outcomes.lives(block)) << bit)
            .sum();
        f.write_char(DIGITS[digit].into())?;
    }
    Ok(())
}
