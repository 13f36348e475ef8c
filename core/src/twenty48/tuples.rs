//! The n-tuple network's shape: which weights a 4×4 board selects.
//!
//! Each of these groups of cells, on each of the board's eight symmetries, selects one weight by
//! the tiles that it holds. The 32 weights sum to the number of moves that the game should last.
//!
//! ```text
//! # # # #    . . . .    # # # .    . . . .
//! # # . .    # # # #    # # # .    # # # .
//! . . . .    . . . .    . . . .    # # . .
//! . . . .    . . . .    . . . .    . . . .
//! ```
//!
//! A table for every filling of them would take 66 MiB. Few fillings ever arise in good play, so
//! they are hashed into one table of 2 MiB, and training learns around the collisions.
//!
//! The trainer compiles this file too. Any change here calls for new weights.

use super::nibbles::symmetries;

const INDEX_BITS: u32 = 20;
/// The number of weights.
pub(super) const WEIGHTS: usize = 1 << INDEX_BITS;
/// What one move is worth in a stored weight, which is a little-endian `i16`.
pub(super) const MOVE: i32 = 8;

/// Each group's cells, and the odd multiplier that hashes them.
const TUPLES: [(u64, u64); 4] = [
    (0x0000_00FF_FFFF, 0xE220_A839_7B1D_CDAF),
    (0x0000_FFFF_0000, 0x6E78_9E6A_A1B9_65F5),
    (0x0000_0FFF_0FFF, 0x06C4_5D18_8009_454F),
    (0x00FF_0FFF_0000, 0xF88B_B8A8_724C_81ED),
];

/// Calls `visit` with the index of each weight that `board` selects.
#[inline(always)]
pub(super) fn select(board: u64, mut visit: impl FnMut(usize)) {
    for view in symmetries(board) {
        for (cells, multiplier) in TUPLES {
            // Ones fill the other cells, so that empty groups do not all hash to 0.
            let tiles = view | !cells;
            visit((tiles.wrapping_mul(multiplier) >> (u64::BITS - INDEX_BITS)) as usize);
        }
    }
}
