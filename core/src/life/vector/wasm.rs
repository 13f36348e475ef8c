//! WebAssembly's vectors, in a build with `-C target-feature=+simd128`.

use core::arch::wasm32::*;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::lanes::{Job, Runner, Slot, Vector, operators};
use crate::life::count::Bits;

pub(super) fn runner<J: Job>() -> Runner<J> {
    J::run::<Simd128, 2>
}

#[derive(Clone, Copy)]
struct Simd128(v128);

impl Bits for Simd128 {
    const NONE: Self = Self(u64x2(0, 0));
}

#[allow(unsafe_code)]
impl Vector<2> for Simd128 {
    #[inline(always)]
    fn load(slot: &Slot<2>) -> Self {
        // SAFETY: a slot is 16 bytes, and the load needs no alignment.
        Self(unsafe { v128_load(slot.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, slot: &Slot<2>) {
        // SAFETY: a slot is 16 bytes, all in `Cell`s, and the store needs no alignment.
        unsafe { v128_store(slot.as_ptr().cast_mut().cast(), self.0) }
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self(u64x2_splat(lane))
    }

    #[inline(always)]
    fn lanes_up(self, first: u64) -> Self {
        Self(u64x2_shuffle::<2, 0>(self.0, u64x2_splat(first)))
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        Self(u64x2_shuffle::<1, 0>(self.0, self.0))
    }
}

operators! { Simd128: |a, b|
    BitAnd::bitand(Self) => Self(v128_and(a.0, b.0)),
    BitOr::bitor(Self) => Self(v128_or(a.0, b.0)),
    BitXor::bitxor(Self) => Self(v128_xor(a.0, b.0)),
    Shl::shl(u32) => Self(u64x2_shl(a.0, b)),
    Shr::shr(u32) => Self(u64x2_shr(a.0, b)),
}
