//! The vector of 128 bits that needs no check at run time: SSE2 on x86-64, Neon on 64-bit Arm,
//! `simd128` in WebAssembly, and two plain words elsewhere.

use core::array;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use wide::{bytemuck::cast, u64x2};

use super::lanes::{Job, LANE_WORDS, Runner, Slot, Vector, operators};
use crate::grid::Word;
use crate::life::count::Bits;

/// A vector as plain words. Copied whole like this, it takes one instruction on a 32-bit target too.
type Words = [Word; 2 * LANE_WORDS];

pub(super) fn runner<J: Job>() -> Runner<J> {
    J::run::<Pair, 2>
}

#[derive(Clone, Copy)]
struct Pair(u64x2);

impl Bits for Pair {
    const NONE: Self = Self(u64x2::from_array([0; 2]));
}

impl Vector<2> for Pair {
    #[inline(always)]
    fn load(slot: &Slot<2>) -> Self {
        let words: Words = array::from_fn(|i| slot.as_flattened()[i].get());
        Self(cast(words))
    }

    #[inline(always)]
    fn store(self, slot: &Slot<2>) {
        let words: Words = cast(self.0);
        for (cell, word) in slot.as_flattened().iter().zip(words) {
            cell.set(word);
        }
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self(u64x2::splat(lane))
    }

    #[inline(always)]
    fn lanes_up(self, first: u64) -> Self {
        Self(u64x2::from_array([first, self.0.to_array()[0]]))
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        Self::splat(self.0.to_array()[1])
    }
}

operators! { Pair: |a, b|
    BitAnd::bitand(Self) => Self(a.0 & b.0),
    BitOr::bitor(Self) => Self(a.0 | b.0),
    BitXor::bitxor(Self) => Self(a.0 ^ b.0),
    Shl::shl(u32) => Self(a.0 << b),
    Shr::shr(u32) => Self(a.0 >> b),
}
