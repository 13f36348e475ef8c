//! How cubes lie over a grid of triangles.
//!
//! Six triangles around a corner are one cube. The next cube in a row starts six columns on, and
//! each row of cubes starts three columns on from the last:
//!
//! ```text
//!   0 1 2 3 4 5 0 1 2     the phases of an even row
//!   3 4 5 0 1 2 3 4 5     and of an odd one
//! ```

use crate::grid::View;
use crate::life::{Lattice, points_up};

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

/// The blank columns to put before a grid of triangles, 0, 2 or 4, for the most faces of its cubes to
/// have both their triangles alive.
pub fn cube_margin(grid: View<'_>) -> u32 {
    // By the column, modulo 3, that the top faces would be in.
    let mut faces = [0_u64; 3];
    for (x, y) in grid.cells() {
        let has_base = points_up(x.cast_signed(), y.cast_signed()) && grid.get(x, y + 1);
        faces[x as usize % 3] += u64::from(has_base);
        faces[(x as usize + 2) % 3] += u64::from(grid.get(x + 1, y));
    }
    // Two more columns on the left take column 1 to 3, and four take column 2 to 6.
    2 * (0..3)
        .max_by_key(|&column| faces[column as usize])
        .unwrap_or(0)
}
