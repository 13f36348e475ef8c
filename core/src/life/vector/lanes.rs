//! What a kernel needs of a vector.

use core::array;
use core::cell::Cell;
use core::ops::{Shl, Shr};

use crate::grid::Word;
use crate::life::count::Bits;

/// The lanes in the widest vector.
pub(crate) const MAX_LANES: usize = 8;
/// A lane has 64 bits on every target, so where a [`Word`] has 32 it takes two.
pub(crate) const LANE_WORDS: usize = (u64::BITS / Word::BITS) as usize;

/// A vector in memory. The kernel works in place, on rows that may be one and the same.
pub(crate) type Slot<const N: usize> = [[Cell<Word>; LANE_WORDS]; N];

/// One lane of a [`Slot`].
pub(crate) trait Lane {
    fn read(&self) -> u64;

    fn write(&self, bits: u64);
}

impl Lane for [Cell<Word>; LANE_WORDS] {
    #[inline(always)]
    fn read(&self) -> u64 {
        let part = |i: usize| (self[i].get() as u64) << (i as u32 * Word::BITS);
        (0..LANE_WORDS).fold(0, |bits, i| bits | part(i))
    }

    #[inline(always)]
    fn write(&self, bits: u64) {
        for (i, word) in self.iter().enumerate() {
            word.set((bits >> (i as u32 * Word::BITS)) as Word);
        }
    }
}

/// `N` lanes of 64 bits. Shifts move bits within each lane.
pub(crate) trait Vector<const N: usize>:
    Bits + Shl<u32, Output = Self> + Shr<u32, Output = Self>
{
    fn load(slot: &Slot<N>) -> Self;

    fn store(self, slot: &Slot<N>);

    fn splat(lane: u64) -> Self;

    /// Each lane moved to the next, with `first` in lane 0.
    fn lanes_up(self, first: u64) -> Self;

    /// Each lane moved to the one before, with junk in the last.
    fn lanes_down(self) -> Self;

    /// Each half of a lane moved to the next, and the last to the first.
    #[inline(always)]
    #[allow(dead_code, reason = "only the census, a feature, uses it")]
    fn halves_up(self) -> Self {
        (self << 32) | (self.lanes_up(self.to_lanes()[N - 1]) >> 32)
    }

    /// The other way round.
    #[inline(always)]
    #[allow(dead_code, reason = "only the census, a feature, uses it")]
    fn halves_down(self) -> Self {
        let lanes = self.to_lanes();
        (self >> 32) | (Self::from_lanes(array::from_fn(|i| lanes[(i + 1) % N])) << 32)
    }

    /// Whether a bit is set in both.
    #[inline(always)]
    #[allow(dead_code, reason = "only the census, a feature, uses it")]
    fn meets(self, other: Self) -> bool {
        (self & other)
            .to_lanes()
            .iter()
            .fold(0, |all, lane| all | lane)
            != 0
    }

    #[inline(always)]
    #[allow(dead_code, reason = "only the plane, a feature, uses it")]
    fn from_lanes(lanes: [u64; N]) -> Self {
        let slot: Slot<N> = array::from_fn(|_| Default::default());
        slot.iter()
            .zip(lanes)
            .for_each(|(lane, bits)| lane.write(bits));
        Self::load(&slot)
    }

    #[inline(always)]
    #[allow(dead_code, reason = "only the plane, a feature, uses it")]
    fn to_lanes(self) -> [u64; N] {
        let slot: Slot<N> = array::from_fn(|_| Default::default());
        self.store(&slot);
        slot.each_ref().map(Lane::read)
    }
}

/// Work that can be done with any vector.
pub(crate) trait Job {
    type Output;

    /// Mark this and all that it calls `#[inline(always)]`, so that it is compiled for its
    /// caller's instruction set.
    fn run<V: Vector<N>, const N: usize>(self) -> Self::Output;
}

/// A job's code for one kind of vector.
pub(crate) type Runner<J> = fn(J) -> <J as Job>::Output;

/// Implements a vector's operators from an expression for each.
macro_rules! operators {
    ($Vector:ty: |$a:ident, $b:ident| $($Operator:ident::$method:ident($Operand:ty) => $result:expr,)*) => {
        $(impl $Operator<$Operand> for $Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $Operand) -> Self {
                let $a = self;
                $result
            }
        })*

        impl Not for $Vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}
pub(super) use operators;
