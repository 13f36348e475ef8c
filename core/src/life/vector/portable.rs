//! The vector of 128 bits that needs no check at run time: SSE2 on x86-64, Neon on 64-bit Arm,
//! `simd128` in WebAssembly, and two plain words elsewhere.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use wide::u64x2;

use super::lanes::{Job, Lane, Runner, Slot, Vector, operators};
use crate::life::count::Bits;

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
    fn load([low, high]: &Slot<2>) -> Self {
        Self(u64x2::from_array([low.read(), high.read()]))
    }

    #[inline(always)]
    fn store(self, [low, high]: &Slot<2>) {
        let [first, second] = self.0.to_array();
        low.write(first);
        high.write(second);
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
