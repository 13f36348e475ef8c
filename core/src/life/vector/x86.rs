//! The AVX2 and AVX-512 vectors.
//!
//! Left to vectorise plain arrays, the compiler splits the larger circuits into scalars and runs
//! up to five times slower, so each vector names its instructions.
//!
//! # Safety
//! Every block in this file rests on one fact. Each vector type is private to its module, and is
//! used only by that module's `run`, which is handed out only on a processor that has the module's
//! instructions. A load or a store covers exactly one [`Slot`], whose words are `Cell`s, and needs
//! no alignment.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use core::arch::x86_64::*;
use core::mem;
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};
use core::sync::atomic::{AtomicU32, Ordering};

use super::lanes::{Job, Runner, Slot, Vector, operators};
use crate::life::count::Bits;

/// The most bits in a vector that may be used. A build can start lower, by
/// `--cfg pocketgrid_vectors="avx2"` or `"portable"`.
pub(super) static WIDEST: AtomicU32 = AtomicU32::new(cfg_select! {
    pocketgrid_vectors = "portable" => 128,
    pocketgrid_vectors = "avx2" => 256,
    _ => 512,
});

fn allows(bits: u32) -> bool {
    bits <= WIDEST.load(Ordering::Relaxed)
}

pub(super) mod avx2 {
    use super::*;

    cpufeatures::new!(processor, "avx2", "bmi1", "popcnt");

    pub(crate) fn runner<J: Job>() -> Option<Runner<J>> {
        (allows(256) && processor::get()).then_some(|job| unsafe { run(job) })
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn run<J: Job>(job: J) -> J::Output {
        job.run::<Avx2, 4>()
    }

    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    impl Bits for Avx2 {
        const NONE: Self = unsafe { mem::zeroed() };
    }

    impl Vector<4> for Avx2 {
        #[inline(always)]
        fn load(slot: &Slot<4>) -> Self {
            Self(unsafe { _mm256_loadu_si256(slot.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, slot: &Slot<4>) {
            unsafe { _mm256_storeu_si256(slot.as_ptr().cast_mut().cast(), self.0) }
        }

        #[inline(always)]
        fn splat(lane: u64) -> Self {
            Self(unsafe { _mm256_set1_epi64x(lane as i64) })
        }

        #[inline(always)]
        fn lanes_up(self, first: u64) -> Self {
            let moved = unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(self.0) };
            Self(unsafe { _mm256_insert_epi64::<0>(moved, first as i64) })
        }

        #[inline(always)]
        fn lanes_down(self) -> Self {
            Self(unsafe { _mm256_permute4x64_epi64::<0b00_11_10_01>(self.0) })
        }

        #[inline(always)]
        fn halves_up(self) -> Self {
            let from = unsafe { _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6) };
            Self(unsafe { _mm256_permutevar8x32_epi32(self.0, from) })
        }

        #[inline(always)]
        fn halves_down(self) -> Self {
            let from = unsafe { _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0) };
            Self(unsafe { _mm256_permutevar8x32_epi32(self.0, from) })
        }

        #[inline(always)]
        fn meets(self, other: Self) -> bool {
            unsafe { _mm256_testz_si256(self.0, other.0) == 0 }
        }
    }

    operators! { Avx2: |a, b|
        BitAnd::bitand(Self) => Self(unsafe { _mm256_and_si256(a.0, b.0) }),
        BitOr::bitor(Self) => Self(unsafe { _mm256_or_si256(a.0, b.0) }),
        BitXor::bitxor(Self) => Self(unsafe { _mm256_xor_si256(a.0, b.0) }),
        Shl::shl(u32) => Self(unsafe { _mm256_sllv_epi64(a.0, Self::splat(b as u64).0) }),
        Shr::shr(u32) => Self(unsafe { _mm256_srlv_epi64(a.0, Self::splat(b as u64).0) }),
    }
}

pub(super) mod avx512 {
    use super::*;

    cpufeatures::new!(processor, "avx512f", "bmi1", "popcnt");

    pub(crate) fn runner<J: Job>() -> Option<Runner<J>> {
        (allows(512) && processor::get()).then_some(|job| unsafe { run(job) })
    }

    #[target_feature(enable = "avx512f,bmi1,popcnt")]
    fn run<J: Job>(job: J) -> J::Output {
        job.run::<Avx512, 8>()
    }

    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    impl Bits for Avx512 {
        const NONE: Self = unsafe { mem::zeroed() };

        #[inline(always)]
        fn gate<const TABLE: i32>([a, b, c]: [Self; 3], _plain: Self) -> Self {
            Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
        }
    }

    impl Vector<8> for Avx512 {
        #[inline(always)]
        fn load(slot: &Slot<8>) -> Self {
            Self(unsafe { _mm512_loadu_si512(slot.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, slot: &Slot<8>) {
            unsafe { _mm512_storeu_si512(slot.as_ptr().cast_mut().cast(), self.0) }
        }

        #[inline(always)]
        fn splat(lane: u64) -> Self {
            Self(unsafe { _mm512_set1_epi64(lane as i64) })
        }

        #[inline(always)]
        fn lanes_up(self, first: u64) -> Self {
            Self(unsafe { _mm512_alignr_epi64::<7>(self.0, Self::splat(first).0) })
        }

        #[inline(always)]
        fn lanes_down(self) -> Self {
            Self(unsafe { _mm512_alignr_epi64::<1>(self.0, self.0) })
        }

        #[inline(always)]
        fn halves_up(self) -> Self {
            Self(unsafe { _mm512_alignr_epi32::<15>(self.0, self.0) })
        }

        #[inline(always)]
        fn halves_down(self) -> Self {
            Self(unsafe { _mm512_alignr_epi32::<1>(self.0, self.0) })
        }

        #[inline(always)]
        fn meets(self, other: Self) -> bool {
            unsafe { _mm512_test_epi64_mask(self.0, other.0) != 0 }
        }
    }

    operators! { Avx512: |a, b|
        BitAnd::bitand(Self) => Self(unsafe { _mm512_and_si512(a.0, b.0) }),
        BitOr::bitor(Self) => Self(unsafe { _mm512_or_si512(a.0, b.0) }),
        BitXor::bitxor(Self) => Self(unsafe { _mm512_xor_si512(a.0, b.0) }),
        Shl::shl(u32) => Self(unsafe { _mm512_sllv_epi64(a.0, Self::splat(b as u64).0) }),
        Shr::shr(u32) => Self(unsafe { _mm512_srlv_epi64(a.0, Self::splat(b as u64).0) }),
    }
}
