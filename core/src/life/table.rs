//! A rule that needs each neighbour apart, as logic gates.
//!
//! Every function of bits is an XOR of products of them, and nested like Horner's scheme that
//! costs two gates a product. Two of the inputs are left out of the products: all 16 functions of
//! those two are made first, and each product's coefficient is looked up among them. The code is
//! then the same for every rule, with no branch in it, and a rule is a list of 4-bit numbers.
//!
//! An [`Encoding`] first reduces the nine cells to as few inputs as the kind of rule allows.

use core::marker::PhantomData;

use super::count::{Bits, gate};
use super::outcomes::{BLOCKS, Outcomes};

/// Decides which cells are alive after a tick.
pub(crate) trait Table {
    /// From the cells around each, by rows from the top, and each row from the west.
    fn next<B: Bits>(&self, cells: [[B; 3]; 3]) -> B;
}

/// Turns a block of cells into a number, the same for two blocks only if they have the same fate.
pub(crate) trait Encoding {
    /// The numbers are under four times this.
    const TERMS: usize;

    /// The number's digits, from the lowest.
    fn digits<B: Bits>(cells: [[B; 3]; 3]) -> [B; 9];
}

/// For any rule at all.
#[derive(Clone, Debug)]
pub(crate) struct Moore;

impl Encoding for Moore {
    const TERMS: usize = 128;

    #[inline(always)]
    fn digits<B: Bits>([[nw, n, ne], [w, c, e], [sw, s, se]]: [[B; 3]; 3]) -> [B; 9] {
        [nw, n, ne, w, c, e, sw, s, se]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Hexagonal;

impl Encoding for Hexagonal {
    const TERMS: usize = 32;

    #[inline(always)]
    fn digits<B: Bits>([[nw, n, _], [w, c, e], [_, s, se]]: [[B; 3]; 3]) -> [B; 9] {
        [nw, n, w, c, e, s, se, B::NONE, B::NONE]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct VonNeumann;

impl Encoding for VonNeumann {
    const TERMS: usize = 8;

    #[inline(always)]
    fn digits<B: Bits>([[_, n, _], [w, c, e], [_, s, _]]: [[B; 3]; 3]) -> [B; 9] {
        [n, w, c, e, s, B::NONE, B::NONE, B::NONE, B::NONE]
    }
}

/// For an isotropic rule on eight neighbours. Each block is mirrored until the four cells at its
/// sides lean north and west, which leaves six ways for them to be, in place of sixteen:
///
/// ```text
///     .      #      #      #      #      #
///   .   .  .   .  #   .  #   .  .   .  #   #
///     .      #      .      #      .      #
///     0      1      2      3      4      5
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Isotropic;

impl Encoding for Isotropic {
    const TERMS: usize = 48;

    #[inline(always)]
    fn digits<B: Bits>([[nw, n, ne], [w, c, e], [sw, s, se]]: [[B; 3]; 3]) -> [B; 9] {
        let upside_down = s & !n;
        let ((nw, sw), (ne, se)) = (swap(upside_down, nw, sw), swap(upside_down, ne, se));
        let (n, s) = (n | s, n & s);

        let backwards = e & !w;
        let ((nw, ne), (sw, se)) = (swap(backwards, nw, ne), swap(backwards, sw, se));
        let (w, e) = (w | e, w & e);

        let on_its_side = (w & !n) | (e & !s);
        let (ne, sw) = swap(on_its_side, ne, sw);
        let (n, w, s, e) = (n | w, n & w, s | e, s & e);

        let (ones, twos, fours) = (s, w ^ e, (n & !(s | w)) | e);
        [c, nw, ne, sw, se, ones, twos, fours, B::NONE]
    }
}

/// `a` and `b`, exchanged where `when` is set.
#[inline(always)]
fn swap<B: Bits>(when: B, a: B, b: B) -> (B, B) {
    (
        gate!(when, a, b => a ^ ((a ^ b) & when)),
        gate!(when, a, b => b ^ ((a ^ b) & when)),
    )
}

/// For each product of the higher digits, a function of the lowest two: bit 0 is its constant
/// term, bits 1 and 2 are the two digits, and bit 3 is their product.
#[derive(Clone, Debug)]
pub(crate) struct Terms<E>([u8; 128], PhantomData<E>);

impl<E: Encoding> Terms<E> {
    pub(super) fn new(outcomes: &Outcomes) -> Self {
        let mut values = [0_u8; 128];
        for block in (0..BLOCKS).filter(|&block| outcomes.lives(block)) {
            let cell = |bit: u32| u32::from(block >> bit) & 1;
            let digits = E::digits([[8, 7, 6], [5, 4, 3], [2, 1, 0]].map(|row| row.map(cell)));
            let number = digits.iter().rfold(0, |sum, digit| 2 * sum + (digit & 1)) as usize;
            values[number / 4] |= 1 << (number % 4);
        }
        // Where a digit is 1, its coefficient makes up the difference from where it is 0.
        for value in &mut values {
            *value ^= (*value & 0b0101) << 1;
            *value ^= (*value & 0b0011) << 2;
        }
        for digit in (0..7).map(|place| 1 << place) {
            for term in (0..E::TERMS).filter(|term| term & digit != 0) {
                values[term] ^= values[term ^ digit];
            }
        }
        Self(values, PhantomData)
    }

    #[inline(always)]
    fn term<B: Bits>(&self, term: usize, values: &[B; 16], _digits: &[B; 9]) -> B {
        values[usize::from(self.0[term] & 0xF)]
    }
}

/// Declares a sum of twice as many terms as `$half` has, in which the upper half has one more digit.
macro_rules! sums {
    ($($name:ident = $half:ident + $place:literal;)*) => {
        impl<E: Encoding> Terms<E> {$(
            #[inline(always)]
            fn $name<B: Bits>(&self, first: usize, values: &[B; 16], digits: &[B; 9]) -> B {
                let (low, upper) = (self.$half(first, values, digits), first + (1 << ($place - 2)));
                if upper >= E::TERMS {
                    return low;
                }
                let (digit, high) = (digits[$place], self.$half(upper, values, digits));
                gate!(low, digit, high => low ^ (digit & high))
            }
        )*}
    };
}

sums! {
    sum_of_2 = term + 2;
    sum_of_4 = sum_of_2 + 3;
    sum_of_8 = sum_of_4 + 4;
    sum_of_16 = sum_of_8 + 5;
    sum_of_32 = sum_of_16 + 6;
    sum_of_64 = sum_of_32 + 7;
    sum_of_128 = sum_of_64 + 8;
}

impl<E: Encoding> Table for Terms<E> {
    #[inline(always)]
    fn next<B: Bits>(&self, cells: [[B; 3]; 3]) -> B {
        let digits = E::digits(cells);
        let (a, b, one) = (digits[0], digits[1], !B::NONE);
        #[rustfmt::skip]
        let values = [
            B::NONE, one,      a,      !a,       b,      !b,       a ^ b, !(a ^ b),
            a & b,   !(a & b), a & !b, !(a & !b), b & !a, !(b & !a), a | b, !(a | b),
        ];
        self.sum_of_128(0, &values, &digits)
    }
}

/// A rule in the encoding that suits it.
#[derive(Clone, Debug)]
pub(crate) enum AnyTable {
    Isotropic(Terms<Isotropic>),
    Moore(Terms<Moore>),
    Hexagonal(Terms<Hexagonal>),
    VonNeumann(Terms<VonNeumann>),
}

impl Table for AnyTable {
    #[inline(always)]
    fn next<B: Bits>(&self, cells: [[B; 3]; 3]) -> B {
        match self {
            Self::Isotropic(table) => table.next(cells),
            Self::Moore(table) => table.next(cells),
            Self::Hexagonal(table) => table.next(cells),
            Self::VonNeumann(table) => table.next(cells),
        }
    }
}
