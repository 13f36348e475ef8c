//! A hash of the live cells that does not depend on where they are.
//!
//! It is the sum of `X^x × Y^y` over the live cells, modulo a prime, with `x` and `y` counted from
//! the corner of their box. A node's sum comes from its children's, so a vast pattern is quick too.

use crate::life::Lattice;
use crate::plane::Plane;
use crate::plane::leaf::{Leaf, SIDE};
use crate::plane::store::{Fold, PLANE_LEVEL};

/// Twice a prime, plus 1: so the powers of `X` and `Y` do not repeat for 2^59 cells or more.
const PRIME: u64 = (1 << 61) - 2373;
/// With this, a row's sum is its own bits.
const X: u64 = 2;
const Y: u64 = 0x1234_5678_9abc_def1;

/// `Y^y` for each row of a leaf.
const ROWS: [u64; SIDE] = {
    let mut powers = [1; SIDE];
    let mut y = 1;
    while y < SIDE {
        powers[y] = multiply(powers[y - 1], Y);
        y += 1;
    }
    powers
};

/// What moves each child of a node to its place, by the children's level.
const CORNERS: [[u64; 4]; PLANE_LEVEL] = {
    let mut corners = [[1; 4]; PLANE_LEVEL];
    let mut level = 0;
    while level < PLANE_LEVEL {
        let (east, south) = (power(X, 1 << level), power(Y, 1 << level));
        corners[level] = [1, east, south, multiply(east, south)];
        level += 1;
    }
    corners
};

/// The fingerprint, and how many distinct squares it took.
pub(super) fn fingerprint(plane: &Plane) -> (u64, u64) {
    let Some(live) = plane.bounds() else {
        return (0, 0);
    };
    let mut polynomial = Polynomial { squares: 0 };
    let sum = (plane.store).fold(plane.tree.level, plane.tree.id, &mut polynomial);

    // By Fermat's little theorem, `a^(PRIME - 2)` is the inverse of `a`.
    let corner = plane.tree.square().left as i64;
    let left = power(const { power(X, PRIME - 2) }, live.left.abs_diff(corner));
    let up = power(const { power(Y, PRIME - 2) }, live.top.abs_diff(corner));
    let sum = multiply(sum, multiply(left, up));

    let is_flipped = plane.rule.lattice() == Lattice::Triangle && (live.left ^ live.top) & 1 == 1;
    (sum << 1 | u64::from(is_flipped), polynomial.squares)
}

struct Polynomial {
    squares: u64,
}

impl Polynomial {
    fn sum(&mut self, terms: impl Iterator<Item = (u64, u64)>) -> u64 {
        self.squares += 1;
        let sum: u128 = terms.map(|(a, b)| u128::from(a) * u128::from(b)).sum();
        (sum % u128::from(PRIME)) as u64
    }
}

impl Fold for Polynomial {
    type Value = u64;

    fn leaf(&mut self, leaf: &Leaf) -> u64 {
        self.sum(leaf.0.iter().map(|&row| row.into()).zip(ROWS))
    }

    fn node(&mut self, level: usize, children: [u64; 4]) -> u64 {
        self.sum(children.into_iter().zip(CORNERS[level - 1]))
    }
}

const fn multiply(a: u64, b: u64) -> u64 {
    (a as u128 * b as u128 % PRIME as u128) as u64
}

const fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply(result, base);
        }
        (base, exponent) = (multiply(base, base), exponent / 2);
    }
    result
}
