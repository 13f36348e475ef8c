//! A totalistic rule as logic gates: from a word of cells and their counts to the next word.

use super::count::{Bits, Few, Many, gate};
use super::rule::Rule;

/// Decides which cells are alive after a tick.
pub(crate) trait Fate {
    /// Whether sixteen registers are enough to decide two rows at once.
    const SMALL: bool;

    /// The live cells in each neighbourhood, its own centre included, number `near + far`. The
    /// count comes in two parts because two cells side by side can share the first.
    #[inline(always)]
    fn next<B: Bits>(&self, alive: B, near: Many<B>, far: Few<B>) -> B {
        self.next_with(&mut Scratch::new(), alive, near, far)
    }

    /// The same, for a loop that keeps one `scratch` throughout.
    fn next_with<B: Bits>(
        &self,
        scratch: &mut Scratch<B>,
        alive: B,
        near: Many<B>,
        far: Few<B>,
    ) -> B;
}

/// The four functions of whether a cell is alive. The two constants are stored only once.
pub(crate) struct Scratch<B>([B; 4]);

impl<B: Bits> Scratch<B> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self([B::NONE, B::NONE, B::NONE, !B::NONE])
    }
}

/// B3/S23, on either lattice, in 9 gates on squares and 10 on triangles.
pub(super) struct Conway;

impl Conway {
    pub(super) fn decides(rule: Rule) -> bool {
        rule == Rule::LIFE || rule == Rule::TRILIFE
    }
}

impl Fate for Conway {
    const SMALL: bool = true;

    /// A cell lives if the total is 3, or if it is 4 and the cell is alive. The total is never
    /// formed. Those are the two totals whose half, rounded up, is 2, and that half is
    /// `a + b + c + 2 × fours`, for `near`'s fours, `c = near.ones | far.ones` and the twos, a and b:
    ///
    /// | a + b + c | `fours`      |
    /// |-----------|--------------|
    /// | 2         | 0            |
    /// | 0         | 1            |
    ///
    /// So a + b + c is even. It is then 2 exactly when a or b is set.
    #[inline(always)]
    fn next_with<B: Bits>(&self, _: &mut Scratch<B>, alive: B, near: Many<B>, far: Few<B>) -> B {
        let (x, y) = (near.ones, far.ones);
        let (a, b, c, middle) = (near.twos, far.twos, x | y, near.middle);
        let uneven = gate!(a, b, c => a ^ b ^ c);
        // This is `(a | b) ^ fours`.
        let two = gate!(a, b, middle => (b & !a) ^ middle);
        let may_live = gate!(x, y, alive => (x ^ y) | alive);
        gate!(uneven, two, may_live => two & may_live & !uneven) & !near.eights
    }
}

/// A rule as a polynomial in the total's digits, with the terms from `FIRST` up to `END`.
///
/// Every function of bits is an XOR of products of them. Term `t` here is the product of the digits
/// that are set in `t`, times a coefficient that depends only on whether the cell is alive. Nested
/// like Horner's scheme, that costs two gates a term, so each term that is left out counts.
///
/// With `END` = 8, the polynomial cannot tell a total of 8 or more from one that is 8 lower. It
/// then takes `CROWDS_DIE`, unless no cell lives on those lower totals either.
pub(super) struct Polynomial<const FIRST: usize, const END: usize, const CROWDS_DIE: bool = false> {
    /// Bit 0 is the coefficient for a dead cell, and bit 1 for a live one.
    coefficients: [u8; END],
}

/// The totals at which a dead cell is born and a live one, which is part of its own, survives.
pub(super) fn living_totals(rule: Rule) -> [u16; 2] {
    [rule.birth(), rule.survival() << 1]
}

impl<const FIRST: usize, const END: usize, const CROWDS_DIE: bool>
    Polynomial<FIRST, END, CROWDS_DIE>
{
    /// `rule` must have no cell live on a total under `FIRST`, or of `END` or more.
    pub(super) fn new(rule: Rule) -> Self {
        let [born, survives] = living_totals(rule);
        let mut coefficients = [0; END];
        for total in 1..END {
            let wanted = ((born >> total) & 1 | ((survives >> total) & 1) << 1) as u8;
            // At this total, the terms whose digits are all in it are 1. Its own makes up the rest.
            let earlier = (0..total).filter(|term| term & !total == 0);
            coefficients[total] = earlier.fold(wanted, |sum, term| sum ^ coefficients[term]);
        }
        Self { coefficients }
    }

    /// Terms `first` and `first + 1`, with the digits that they share left out.
    #[inline(always)]
    fn two_terms<B: Bits>(&self, first: usize, values: &[B; 4], ones: B) -> B {
        let coefficient = |term: usize| values[usize::from(self.coefficients[term] & 0b11)];
        match first {
            _ if first < FIRST || first >= END => B::NONE,
            // No rule has birth on 0, so the constant term is 0.
            0 => ones & coefficient(1),
            _ => coefficient(first) ^ (ones & coefficient(first + 1)),
        }
    }

    /// Likewise the eight terms from `first`.
    #[inline(always)]
    fn eight_terms<B: Bits>(&self, first: usize, values: &[B; 4], digits: [B; 4]) -> B {
        let [ones, twos, fours, _] = digits;
        let low =
            self.two_terms(first, values, ones) ^ (twos & self.two_terms(first + 2, values, ones));
        let high = self.two_terms(first + 4, values, ones)
            ^ (twos & self.two_terms(first + 6, values, ones));
        low ^ (fours & high)
    }
}

impl<const FIRST: usize, const END: usize, const CROWDS_DIE: bool> Fate
    for Polynomial<FIRST, END, CROWDS_DIE>
{
    const SMALL: bool = END <= 8;

    #[inline(always)]
    fn next_with<B: Bits>(
        &self,
        Scratch(values): &mut Scratch<B>,
        alive: B,
        near: Many<B>,
        far: Few<B>,
    ) -> B {
        let digits @ [.., eights] = near.digits_plus(far);
        // Looking a coefficient up takes a load, which leaves the logic units free.
        (values[1], values[2]) = (!alive, alive);
        let low = self.eight_terms(0, values, digits);
        if CROWDS_DIE {
            low & !eights
        } else {
            low ^ (eights & self.eight_terms(8, values, digits))
        }
    }
}
