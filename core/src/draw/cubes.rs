//! How cubes lie over a grid of triangles.
//!
//! Six triangles around a corner are one cube. The next cube in a row starts six columns on, and
//! each row of cubes starts three columns on from the last:
//!
//! ```text
//!   0 1 2 3 4 5 0 1 2     the phases of an even row
//!   3 4 5 0 1 2 3 4 5     and of an odd one
//! ```

use crate::life::Lattice;

/// The columns and rows after which cubes repeat.
pub const CUBE_PERIOD: (u32, u32) = (6, 2);

/// The columns and rows by which cells can move and look the same: triangles then point the same
/// way, and cubes keep their faces.
pub const fn period(lattice: Lattice) -> (u32, u32) {
    match lattice {
        Lattice::Square => (1, 1),
        Lattice::Triangle => CUBE_PERIOD,
    }
}

/// How far into the cubes' period the triangle at (`x`, `y`) is, from 0 to 5. Two with the same
/// phase point the same way, and are the same face of their cubes.
///
/// ```
/// use pocketgrid_core::draw::cube_phase;
///
/// assert_eq!(cube_phase(1, 0), cube_phase(4, 1));
/// ```
pub const fn cube_phase(x: u32, y: u32) -> u32 {
    let (columns, rows) = CUBE_PERIOD;
    x.wrapping_add(y % rows * (columns / rows)) % columns
}
