//! The fields that fill an area, and the storage that they take.

use embedded_graphics::prelude::*;

use crate::draw::{Style, projection::Projection};
use crate::grid;

/// The planes of bits for any palette: the cells, the next tick's, and those to draw.
pub(super) const PLANES: usize = 3;
/// With colours there are also the bits of each cell's age.
pub(super) const AGE_BITS: usize = 3;

/// The words of storage that [`Ambient::new`](super::Ambient::new) needs for an area of this size.
/// With a [`Mono`](crate::widgets::Mono) palette, half as many are enough.
pub const fn ambient_words(size: Size) -> usize {
    ambient_words_with_cell(size, default_side(size))
}

/// The words of storage that [`Ambient::with_cell`](super::Ambient::with_cell) needs.
pub const fn ambient_words_with_cell(size: Size, cell: u32) -> usize {
    words(size, side_within(size, cell), false)
}

#[inline(always)]
pub(super) const fn words(size: Size, cell: u32, mono: bool) -> usize {
    let squares = grid::words(size.width / cell, size.height / cell);
    if mono {
        return squares.saturating_mul(PLANES);
    }
    let words = match cubes(size, cell) {
        Some(cubes) if grid::words(cubes.width, cubes.height) > squares => {
            grid::words(cubes.width, cubes.height)
        }
        _ => squares,
    };
    words.saturating_mul(PLANES + AGE_BITS)
}

/// One pixel on a matrix of LEDs, and otherwise a little over 32 cells on the shorter side.
pub(super) const fn default_side(size: Size) -> u32 {
    if shorter(size) <= 64 {
        1
    } else {
        shorter(size) >> 5
    }
}

/// `cell`, brought within what an area of this size can hold.
pub(super) const fn side_within(size: Size, cell: u32) -> u32 {
    let most = if shorter(size) < 256 {
        shorter(size)
    } else {
        256
    };
    let cell = if cell < most { cell } else { most };
    if cell == 0 { 1 } else { cell }
}

const fn shorter(size: Size) -> u32 {
    if size.width < size.height {
        size.width
    } else {
        size.height
    }
}

/// Cubes that go with squares of `cell` pixels.
pub(super) const fn cube_projection(cell: u32) -> Projection {
    Projection::new(Style::Cubes, 2 * cell as i32 + 4)
}

/// The triangles that fill an area, if there is room for a soup of them.
pub(super) const fn cubes(size: Size, cell: u32) -> Option<Size> {
    let projection = cube_projection(cell);
    let least = projection.extent(8, 8);
    if size.width < least.x as u32 || size.height < least.y as u32 {
        return None;
    }
    Some(projection.cells_within(Point::new(size.width as i32, size.height as i32)))
}
