//! One tick of a torus, from one grid into another, in the least code and stack.

use super::count::{Bits, Few, Many};
use super::fate::{Conway, Fate};
use super::shape::Shape;
use super::table::Table;
use super::{Lattice, Rule, rowwise};
use crate::grid::Word;

/// Writes the tick after `cells` into `next`, under B3/S23. A program whose lattice is always
/// square links a fifth of the kernels that a [`Life`](super::Life) needs.
#[inline(always)]
pub(crate) fn tick(cells: &[Word], next: &mut [Word], width: u32, height: u32, lattice: Lattice) {
    let shape = Shape {
        width,
        height,
        wraps: true,
    };
    match lattice {
        Lattice::Square => rowwise::tick_table(cells, next, shape, &Squares),
        Lattice::Triangle => rowwise::tick(cells, next, shape, Rule::TRILIFE),
    }
}

struct Squares;

impl Table for Squares {
    #[inline(always)]
    fn next<B: Bits>(&self, [above, own, below]: [[B; 3]; 3]) -> B {
        let count = |[west, middle, east]: [B; 3]| Few::of_three(west, middle, east);
        Conway.next(own[1], Many::of_two(count(above), count(own)), count(below))
    }
}
