//! A 4×4 board in one word, at four bits a cell, and the tables that slide it.
//!
//! ```text
//! nibble  0  1  2  3      Row y is bits 16y..16y + 16,
//!         4  5  6  7      so a row can index a table.
//!         8  9 10 11
//!        12 13 14 15
//! ```
//!
//! The trainer compiles this file too, so it imports nothing.

/// The lowest bit of every cell.
pub(super) const CELLS: u64 = 0x1111_1111_1111_1111;

const LINES: usize = 1 << 16;

/// For each line of four cells, its two slides as a row, then its two slides as a column.
///
/// ```text
/// as a row:  L L L L     as a column:  U . D .
///            . . . .                   U . D .
///            R R R R                   U . D .
///            . . . .                   U . D .
/// ```
///
/// The gaps take a second line's entry, so that one shift and one OR serve both directions.
pub(super) type Table = [u64; 2 * LINES];

/// Fills `table`, given a row's slide to the left.
pub(super) fn fill(table: &mut Table, left: impl Fn(u16) -> u16) {
    let reverse = |row: u16| (half_turn(row.into()) >> 48) as u16;
    for line in 0..=u16::MAX {
        let right = reverse(left(reverse(line)));
        let entry = u64::from(left(line)) | u64::from(right) << 32;
        table[usize::from(line)] = entry;
        table[LINES + usize::from(line)] = transpose(entry);
    }
}

/// The board slid up, down, left and right.
#[inline(always)]
pub(super) fn slides(table: &Table, board: u64) -> [u64; 4] {
    let line = |lines: u64, nth: u32| usize::from((lines >> (16 * nth)) as u16);
    let columns = transpose(board);
    let column = |x| table[LINES + line(columns, x)];
    let row = |y| table[line(board, y)];
    // Each pair of lines holds half of both slides. Exchanging halves makes each slide whole.
    let (west, east) = (column(0) | column(1) << 4, column(2) | column(3) << 4);
    let (north, south) = (row(0) | row(1) << 16, row(2) | row(3) << 16);
    let (up, down) = exchange(west, east, 0x00FF_00FF_00FF_00FF, 8);
    let (left, right) = exchange(north, south, 0xFFFF_FFFF, 32);
    [up, down, left, right]
}

/// The lowest bit of each empty cell. Adding one to the board spawns a 2 there; twice that, a 4.
#[inline(always)]
pub(super) const fn empty_cells(board: u64) -> u64 {
    let folded = board | board >> 2;
    !(folded | folded >> 1) & CELLS
}

/// The board in all eight of its rotations and reflections.
#[inline(always)]
pub(super) const fn symmetries(board: u64) -> [u64; 8] {
    let (a, b) = (board, transpose(board));
    let (c, d) = (flip(a), flip(b));
    [
        a,
        b,
        c,
        d,
        half_turn(a),
        half_turn(b),
        half_turn(c),
        half_turn(d),
    ]
}

/// Swaps the off-diagonal cells of each 2×2 block, then the off-diagonal blocks.
#[inline(always)]
const fn transpose(board: u64) -> u64 {
    swap(swap(board, 0x0000_F0F0_0000_F0F0, 12), 0xFF00_FF00, 24)
}

/// Reverses the order of the rows.
#[inline(always)]
const fn flip(board: u64) -> u64 {
    swap(board.rotate_left(32), 0x0000_FFFF_0000_FFFF, 16)
}

/// Reverses the order of the cells.
#[inline(always)]
const fn half_turn(board: u64) -> u64 {
    swap(board.swap_bytes(), 0x0F0F_0F0F_0F0F_0F0F, 4)
}

/// Exchanges the bits under `mask` with those `distance` above them.
#[inline(always)]
const fn swap(bits: u64, mask: u64, distance: u32) -> u64 {
    let difference = (bits ^ bits >> distance) & mask;
    bits ^ difference ^ difference << distance
}

/// Exchanges the bits of `second` under `mask` with the bits of `first` that lie `distance` above.
#[inline(always)]
const fn exchange(first: u64, second: u64, mask: u64, distance: u32) -> (u64, u64) {
    let difference = (first >> distance ^ second) & mask;
    (first ^ difference << distance, second ^ difference)
}
