//! Random fill.

use super::{Grid, Word, low_bits};
use crate::Rng;

/// Densities are rounded to a whole number of 1/65,536ths.
const PRECISION: u32 = 16;
const FULL: u32 = 1 << PRECISION;

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// Replaces the grid with random cells, each alive with a chance of `density`, from 0 to 1.
    pub fn soup(&mut self, rng: &mut Rng, density: f32) {
        self.scatter(rng, (density * FULL as f32 + 0.5) as u32);
    }

    /// As [`soup`](Self::soup), without the floating point that costs a small board flash.
    pub fn soup_percent(&mut self, rng: &mut Rng, percent: u8) {
        self.scatter(rng, (u32::from(percent) * FULL + 50) / 100);
    }

    /// As [`soup`](Self::soup), with a chance in 65,536ths.
    pub(crate) fn scatter(&mut self, rng: &mut Rng, chance: u32) {
        // Always 64 cells a draw, so that one seed gives one soup whatever the word's width.
        const WORDS_PER_DRAW: usize = (u64::BITS / Word::BITS) as usize;
        let width = self.width;
        for y in 0..self.height {
            let mut x = 0;
            for words in self.row_mut(y).chunks_mut(WORDS_PER_DRAW) {
                let cells = biased_bits(rng, chance);
                for word in words {
                    *word = (cells >> (x % u64::BITS)) as Word & low_bits(width - x);
                    x += Word::BITS;
                }
            }
        }
    }
}

/// 64 bits, each set with a chance of `chance / FULL`.
///
/// An AND with fair bits takes a chance p to p/2, and an OR takes it to p/2 + 1/2: each shifts one
/// binary digit into p from the left. So the digits of `chance` are fed in from the right.
fn biased_bits(rng: &mut Rng, chance: u32) -> u64 {
    if chance >= FULL {
        return u64::MAX;
    }
    (chance.trailing_zeros()..PRECISION).fold(0, |bits, digit| match (chance >> digit) & 1 {
        0 => bits & rng.next_u64(),
        _ => bits | rng.next_u64(),
    })
}
