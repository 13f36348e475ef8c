//! A square of four smaller ones, and what it is known to become.

use super::leaf::LEAF_LEVEL;
use super::set::{EMPTY, Entry, Id, mix};

/// The level of the smallest node, whose children are leaves. Level `n` is `2^n` cells on a side.
pub(super) const BASE_LEVEL: usize = LEAF_LEVEL + 1;

/// Four squares of one size: north-west, north-east, south-west and south-east.
pub(super) type Quad = [Id; 4];

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub children: Quad,
    /// The square of half the size at its centre, `span` later.
    pub result: Id,
    pub span: Span,
    /// The store's clock when the result was last reused; 0 if it never was.
    pub used: u8,
}

/// The ticks of one step, in a byte: any number under 16, or a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span(u8);

impl Span {
    /// Marks a node that has no result.
    pub(super) const NONE: Self = Self(0);

    pub(super) fn new(ticks: u64) -> Self {
        debug_assert!(ticks < 16 || ticks.is_power_of_two());
        Self(match ticks {
            ..16 => ticks as u8,
            _ => 16 + ticks.ilog2() as u8,
        })
    }
}

impl Entry for Node {
    type Key = Quad;

    const EMPTY: Self = Self {
        children: [EMPTY; 4],
        result: EMPTY,
        span: Span::NONE,
        used: 0,
    };

    #[inline(always)]
    fn new(&children: &Quad) -> Self {
        Self {
            children,
            ..Self::EMPTY
        }
    }

    #[inline(always)]
    fn key(&self) -> &Quad {
        &self.children
    }

    #[inline(always)]
    fn hash(key: &Quad) -> u32 {
        let [north, south] = halves(key);
        let north = north.wrapping_mul(0xd6e8_feb8_6659_fd93);
        mix(north.wrapping_add(south.wrapping_mul(0xa076_1d64_78bd_642f).rotate_left(29)))
    }

    #[inline(always)]
    fn has(&self, key: &Quad) -> bool {
        let ([a, b], [c, d]) = (halves(&self.children), halves(key));
        (a ^ c) | (b ^ d) == 0
    }
}

#[inline(always)]
fn halves(&[nw, ne, sw, se]: &Quad) -> [u64; 2] {
    [(nw, ne), (sw, se)].map(|(west, east)| u64::from(west) | u64::from(east) << 32)
}

/// The 2×2 window at (`x`, `y`) of the 4×4 children of four squares. Neither is over 2.
#[inline(always)]
pub(super) fn window(children: &[Quad; 4], x: usize, y: usize) -> Quad {
    let at = |x: usize, y: usize| children[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
    [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]
}
