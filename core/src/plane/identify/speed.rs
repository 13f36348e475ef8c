//! Saying how fast a pattern moves, in the same words for each direction that the lattice is blind to.
//!
//! A move is so many steps along one axis, and so many along the next. On squares those are at a right
//! angle. On hexagons and triangles they are at 60°, and a step is from one hexagon to the next, or
//! the length of a triangle's side. Either way `c` is one step in a tick.

use alloc::format;
use alloc::string::String;

use crate::life::Neighbourhood;

/// The speed of a pattern that moves.
pub(super) fn speed(neighbourhood: Neighbourhood, (dx, dy): (i64, i64), period: u64) -> String {
    let [a, b, c] = match neighbourhood {
        Neighbourhood::Hexagonal => [dx, dy, dx - dy],
        Neighbourhood::Triangular => [(dx + dy) / 2, dy, (dx - dy) / 2],
        _ => [dx, dy, i64::MAX],
    }
    .map(i64::unsigned_abs);
    // The longest of the three is the sum of the others, or is not there.
    let (far, near) = (a.max(b).min(a.min(b).max(c)), a.min(b).min(c));
    let direction = match near {
        0 => "orthogonal",
        _ if near == far => "diagonal",
        _ => return format!("({far},{near})c/{period} oblique"),
    };
    let common = gcd(far, period);
    match (far / common, period / common) {
        (1, 1) => format!("c {direction}"),
        (1, ticks) => format!("c/{ticks} {direction}"),
        (cells, ticks) => format!("{cells}c/{ticks} {direction}"),
    }
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
