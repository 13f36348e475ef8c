//! Hensel's notation, in which letters after a count pick among the ways to arrange that many
//! neighbours: `2ce` is two of the arrangements of two, and `2-ce` is the other four.

use core::fmt::{self, Write};

use super::error::Cause;
use crate::life::outcomes::{self, Block, CENTRE, Outcomes};
use crate::life::rule::Neighbourhood;

/// A letter, and one of the blocks that it stands for. The rest are its turns and mirror images.
type Letters = &'static [(char, Block)];

/// By count, as far as half the neighbours. A block is written as its three rows.
#[rustfmt::skip]
const MOORE: &[Letters] = &[
    &[],
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000), ('i', 0b010_000_010),
        ('k', 0b100_001_000), ('n', 0b100_000_001),
    ],
    &[
        ('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000),
        ('j', 0b011_100_000), ('k', 0b010_001_100), ('n', 0b101_100_000), ('q', 0b011_000_100),
        ('r', 0b100_101_000), ('y', 0b100_001_100),
    ],
    &[
        ('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b101_101_000),
        ('j', 0b010_101_100), ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b011_001_100),
        ('r', 0b110_101_000), ('t', 0b100_101_100), ('w', 0b011_100_100), ('y', 0b101_001_100),
        ('z', 0b001_101_100),
    ],
];

/// Ortho, meta and para, as on a benzene ring.
#[rustfmt::skip]
const HEXAGONAL: &[Letters] = &[
    &[],
    &[],
    &[('o', 0b110_000_000), ('m', 0b100_001_000), ('p', 0b100_000_001)],
    &[('o', 0b110_001_000), ('m', 0b110_000_001), ('p', 0b100_001_010)],
];

/// Each letter of `count`, in the order of writing, with one of its blocks. A count with a single
/// arrangement has no letters.
fn letters(
    count: u32,
    neighbourhood: Neighbourhood,
) -> impl Iterator<Item = (char, Block)> + Clone {
    let table = match neighbourhood {
        Neighbourhood::Moore => MOORE,
        Neighbourhood::Hexagonal => HEXAGONAL,
        _ => &[],
    };
    // Past half, a letter says where the dead neighbours are.
    let (listed, inverse) = match neighbourhood.size() - count {
        dead if dead < count => (dead, outcomes::neighbours(neighbourhood)),
        _ => (count, 0),
    };
    let letters = table.get(listed as usize).copied().unwrap_or_default();
    letters
        .iter()
        .map(move |&(name, block)| (name, block ^ inverse))
}

/// The neighbours that a rule looks at, in every way that `count` of them can be alive.
pub(super) fn blocks(count: u32, neighbourhood: Neighbourhood) -> impl Iterator<Item = Block> {
    let all = outcomes::neighbours(neighbourhood);
    (0..=all).filter(move |block| block & !all == 0 && block.count_ones() == count)
}

/// Reads the births or the survivals of a rule in lower case, such as `2-i34q`. Gives the
/// arrangements of neighbours that they name.
pub(super) fn read(mut text: &str, neighbourhood: Neighbourhood) -> Result<Outcomes, Cause> {
    let mut named = Outcomes::NONE;
    let (mut seen, mut negated) = (0_u16, 0);
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or(stray(first))?;
        if count > neighbourhood.size() {
            return Err(Cause::Count);
        }
        let names;
        let end = text[1..].find(|next: char| next.is_ascii_digit());
        (names, text) = text[1..].split_at(end.unwrap_or(text.len() - 1));
        let (minus, names) = names
            .strip_prefix('-')
            .map_or((false, names), |rest| (true, rest));
        // `2-4` would read as a range, and `2-a2-c` as either of two sets.
        negated |= u16::from(minus) << count;
        if (minus && names.is_empty()) || (seen & negated) >> count & 1 == 1 {
            return Err(Cause::Minus);
        }
        seen |= 1 << count;

        let listed = arrangements(count, names, neighbourhood)?;
        let wanted = |block: &Block| names.is_empty() || listed.lives(*block) != minus;
        for block in blocks(count, neighbourhood).filter(wanted) {
            named.insert(block);
        }
    }
    Ok(named)
}

fn arrangements(count: u32, names: &str, neighbourhood: Neighbourhood) -> Result<Outcomes, Cause> {
    let mut listed = Outcomes::NONE;
    for name in names.chars() {
        let letter = letters(count, neighbourhood).find(|&(letter, _)| letter == name);
        let (_, block) = letter.ok_or(match name {
            _ if "aceijkmnopqrtwyz".contains(name) => Cause::Letter(count as u8, name),
            _ => stray(name),
        })?;
        outcomes::images(block, neighbourhood).for_each(|image| listed.insert(image));
    }
    Ok(listed)
}

/// Why a character that is neither a count nor one of its letters is refused.
pub(super) fn stray(character: char) -> Cause {
    match character {
        'h' | 'l' | 'v' => Cause::Neighbourhood,
        '-' => Cause::Minus,
        _ => Cause::Unknown,
    }
}

/// Writes an isotropic rule as Golly does: with a minus where more than half of a count's letters
/// apply, except that seven of the thirteen are written out.
pub(super) fn write(
    f: &mut fmt::Formatter<'_>,
    neighbourhood: Neighbourhood,
    outcomes: &Outcomes,
) -> fmt::Result {
    for (label, centre) in [("B", 0), ("/S", CENTRE)] {
        f.write_str(label)?;
        let lives = |block: Block| outcomes.lives(block | centre);
        for count in 0..=neighbourhood.size() {
            if !blocks(count, neighbourhood).any(lives) {
                continue;
            }
            write!(f, "{count}")?;
            let letters = letters(count, neighbourhood);
            let all = letters.clone().count();
            let living = letters.clone().filter(|&(_, block)| lives(block)).count();
            if living == all {
                continue;
            }
            let minus = 2 * living > all && (living, all) != (7, 13);
            if minus {
                f.write_char('-')?;
            }
            for (name, _) in letters.filter(|&(_, block)| lives(block) != minus) {
                f.write_char(name)?;
            }
        }
    }
    match neighbourhood {
        Neighbourhood::Hexagonal => f.write_char('H'),
        Neighbourhood::VonNeumann => f.write_char('V'),
        _ => Ok(()),
    }
}
