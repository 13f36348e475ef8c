//! Counting neighbours for a whole word of cells at once.
//!
//! A number is kept *bit-sliced*: one word holds the ones of every cell's count, another the twos,
//! and so on. Adding is then a circuit of logic gates, and each gate is one instruction for all the
//! cells in the word.

use core::ops::{BitAnd, BitOr, BitXor, Not};

/// A word or a vector of independent bits.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const NONE: Self;

    /// Every bit set to `bit`.
    #[inline(always)]
    fn all(bit: bool) -> Self {
        if bit { !Self::NONE } else { Self::NONE }
    }

    /// `set` where this has a 1, and `clear` where it has a 0.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }

    /// Where the processor has gates with three inputs, the one whose truth table is `TABLE`.
    /// Otherwise `plain`, which is the same from ordinary gates. Use it through [`gate!`].
    #[inline(always)]
    fn gate<const TABLE: i32>(_inputs: [Self; 3], plain: Self) -> Self {
        plain
    }
}

impl Bits for usize {
    const NONE: Self = 0;
}

impl Bits for u32 {
    const NONE: Self = 0;
}

impl Bits for u64 {
    const NONE: Self = 0;
}

/// A formula in three words, which is one instruction on a processor that has such gates.
///
/// Its truth table is the same formula on three constants whose eight columns are all different.
macro_rules! gate {
    ($a:ident, $b:ident, $c:ident => $formula:expr) => {
        Bits::gate::<
            {
                let ($a, $b, $c): (u8, u8, u8) = (0b1111_0000, 0b1100_1100, 0b1010_1010);
                ($formula) as i32
            },
        >([$a, $b, $c], $formula)
    };
}
pub(crate) use gate;

/// A count from 0 to 3.
#[derive(Clone, Copy)]
pub(crate) struct Few<B> {
    pub ones: B,
    pub twos: B,
}

impl<B: Bits> Few<B> {
    /// A half adder.
    #[inline(always)]
    pub(crate) fn of_two(a: B, b: B) -> Self {
        Self {
            ones: a ^ b,
            twos: a & b,
        }
    }

    /// A full adder. Two with the same `a` and `b` share two of their five gates.
    #[inline(always)]
    pub(crate) fn of_three(a: B, b: B, c: B) -> Self {
        Self {
            ones: gate!(a, b, c => a ^ b ^ c),
            twos: gate!(a, b, c => (a & b) | ((a ^ b) & c)),
        }
    }

    /// Adds one bit to a count of at most 2.
    #[inline(always)]
    pub(crate) fn and_one(self, bit: B) -> Self {
        let Self { ones, twos } = self;
        Self {
            ones: ones ^ bit,
            twos: gate!(ones, twos, bit => twos | (ones & bit)),
        }
    }
}

/// A count from 0 to 15. Where a digit is known to be 0, its gates are compiled away.
#[derive(Clone, Copy)]
pub(crate) struct Many<B> {
    pub ones: B,
    pub twos: B,
    /// `twos ^ fours`, which takes one gate fewer to make than the fours, and is of more use.
    pub middle: B,
    pub eights: B,
}

impl<B: Bits> Many<B> {
    /// Adds the carry out of a count's ones to its other `twos`: a count from 0 to 7.
    #[inline(always)]
    fn carrying(ones: Few<B>, [a, b]: [B; 2]) -> Self {
        let c = ones.twos;
        Self {
            ones: ones.ones,
            twos: gate!(a, b, c => a ^ b ^ c),
            middle: gate!(a, b, c => (a ^ b) | (a ^ c)),
            eights: B::NONE,
        }
    }

    /// `a + b`.
    #[inline(always)]
    pub(crate) fn of_two(a: Few<B>, b: Few<B>) -> Self {
        Self::carrying(Few::of_two(a.ones, b.ones), [a.twos, b.twos])
    }

    /// The sum of four counts, of which the last two are at most 2.
    #[inline(always)]
    pub(crate) fn of_four([a, b]: [Few<B>; 2], [c, d]: [Few<B>; 2]) -> Self {
        // c + d is at most 4, so no carry out of it meets another.
        let (ones, (x, y)) = (Few::of_two(c.ones, d.ones), (c.twos, d.twos));
        let carry = ones.twos;
        let twos = gate!(x, y, carry => (x ^ y) | carry);
        let ones = Few::of_three(a.ones, b.ones, ones.ones);
        let first = Few::of_three(a.twos, b.twos, ones.twos);
        let Few {
            ones: twos,
            twos: carry,
        } = Few::of_two(first.ones, twos);
        let (p, q) = (first.twos, gate!(x, y, carry => (x & y) | carry));
        Self {
            ones: ones.ones,
            twos,
            middle: gate!(p, q, twos => p ^ q ^ twos),
            eights: p & q,
        }
    }

    /// The digits of the sum with `few`, from the ones up. The sum must be under 16.
    #[inline(always)]
    pub(crate) fn digits_plus(self, few: Few<B>) -> [B; 4] {
        let Few { ones, twos: c } = Few::of_two(self.ones, few.ones);
        let (a, b, middle) = (self.twos, few.twos, self.middle);
        // The carry out of a + b + c is a, unless both b and c differ from a.
        let outvoted = gate!(a, b, c => (a ^ b) & (a ^ c));
        let fours = middle ^ outvoted;
        let overflows = gate!(a, middle, fours => (a ^ middle) & !fours);
        [
            ones,
            gate!(a, b, c => a ^ b ^ c),
            fours,
            self.eights | overflows,
        ]
    }
}
