//! A hash that is quick on the smallest boards, for noticing that something has changed.

use crate::grid::Word;

/// Stirs `value` into `hash`. For a given hash, no two values give the same result.
pub(crate) fn stir(hash: Word, value: Word) -> Word {
    let product = (hash ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15_u64 as Word);
    (product ^ product >> (Word::BITS / 2)).wrapping_add(1)
}
