//! A vector that needs nothing of the processor. Every x86-64 (SSE2) and 64-bit Arm (Neon) runs
//! it in one register.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::lanes::{Job, Lane, Runner, Slot, Vector, operators};
use crate::life::count::Bits;

pub(super) fn runner<J: Job>() -> Runner<J> {
    J::run::<Pair, 2>
}

/// Two lanes, which the compiler keeps in one register where it can.
#[derive(Clone, Copy)]
struct Pair(u64, u64);

impl Bits for Pair {
    const NONE: Self = Self(0, 0);
}

impl Vector<2> for Pair {
    #[inline(always)]
    fn load([low, high]: &Slot<2>) -> Self {
        Self(low.read(), high.read())
    }

    #[inline(always)]
    fn store(self, [low, high]: &Slot<2>) {
        low.write(self.0);
        high.write(self.1);
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self(lane, lane)
    }

    #[inline(always)]
    fn lanes_up(self, first: u64) -> Self {
        Self(first, self.0)
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        Self(self.1, self.0)
    }
}

operators! { Pair: |a, b|
    BitAnd::bitand(Self) => Self(a.0 & b.0, a.1 & b.1),
    BitOr::bitor(Self) => Self(a.0 | b.0, a.1 | b.1),
    BitXor::bitxor(Self) => Self(a.0 ^ b.0, a.1 ^ b.1),
    Shl::shl(u32) => Self(a.0 << b, a.1 << b),
    Shr::shr(u32) => Self(a.0 >> b, a.1 >> b),
}
