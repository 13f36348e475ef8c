//! A rectangle of bits, in storage that its owner supplies.
//!
//! ```
//! use pocketgrid_core::grid::{self, Grid};
//!
//! let mut grid = Grid::new([0; grid::words(100, 50)], 100, 50)?;
//! grid.set_run(2, 10..13, true);
//! assert!(grid.cells().eq([(10, 2), (11, 2), (12, 2)]));
//! # Ok::<(), grid::SizeError>(())
//! ```
//!
//! Each row starts on a new [`Word`]. Cell `x` is bit `x % Word::BITS` of word `x / Word::BITS`,
//! and the bits past a row's end are always 0.

mod area;
mod edit;
mod scan;
mod soup;
#[cfg(test)]
mod tests;

use core::fmt::{self, Write};

pub use area::{Area, LIMIT};
pub(crate) use scan::window;

/// The unit of storage and of work: 32 cells on a board, 64 on a desktop.
pub type Word = usize;

/// The greatest width or height.
pub const MAX_SIDE: u32 = 1 << 20;

/// The words of storage that a [`Grid`] of this size needs.
pub const fn words(width: u32, height: u32) -> usize {
    stride(width).saturating_mul(height as usize)
}

/// The words in a row.
pub(crate) const fn stride(width: u32) -> usize {
    width.div_ceil(Word::BITS) as usize
}

/// A word with its lowest `count` bits set, or all of them if it has no more.
pub(crate) const fn low_bits(count: u32) -> Word {
    if count < Word::BITS {
        (1 << count) - 1
    } else {
        Word::MAX
    }
}

/// Why a grid cannot have the size that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// The width or the height is 0.
    #[error("a grid needs at least one row and one column")]
    Empty,
    /// The width or the height is over [`MAX_SIDE`].
    #[error("a grid is at most {MAX_SIDE} cells wide and high")]
    TooLarge,
    /// The storage is too short.
    #[error("the grid needs {needed} words of storage")]
    Storage {
        /// The words that would be enough.
        needed: usize,
    },
    /// Triangles point up and down in turn, so only an even number of them closes into a ring.
    #[error("a torus of triangles needs an even width and height")]
    OddTorus,
    /// The app needs 128×64 pixels. The [`widgets`](crate::widgets) suit any smaller display.
    #[error("the app needs 128×64 pixels; on fewer, use widgets::Ambient, Field or Twenty48")]
    DisplayNeedsWidgets,
}

pub(crate) const fn check_size(
    width: u32,
    height: u32,
    needed: usize,
    available: usize,
) -> Result<(), SizeError> {
    if width == 0 || height == 0 {
        Err(SizeError::Empty)
    } else if width > MAX_SIDE || height > MAX_SIDE {
        Err(SizeError::TooLarge)
    } else if needed > available {
        Err(SizeError::Storage { needed })
    } else {
        Ok(())
    }
}

/// Cells that are alive or dead, kept in `S`: an array, a slice or a boxed slice of [`Word`]s.
///
/// Coordinates are column then row, from the top left. Cells outside the grid read as dead, and
/// writes to them are ignored.
#[derive(Clone, Copy)]
pub struct Grid<S> {
    storage: S,
    width: u32,
    height: u32,
}

/// A borrowed grid, whatever its storage.
pub type View<'a> = Grid<&'a [Word]>;

/// A grid borrowed for writing, whatever its storage.
pub type ViewMut<'a> = Grid<&'a mut [Word]>;

impl<S> Grid<S> {
    /// Wraps words that already hold a grid of this size.
    pub(crate) const fn over(storage: S, width: u32, height: u32) -> Self {
        Self {
            storage,
            width,
            height,
        }
    }

    /// The number of columns.
    pub const fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> u32 {
        self.height
    }
}

impl<S: AsRef<[Word]>> Grid<S> {
    /// Borrows the grid.
    pub fn view(&self) -> View<'_> {
        Grid::over(self.words(), self.width, self.height)
    }

    /// Whether a cell is alive.
    pub fn get(&self, x: u32, y: u32) -> bool {
        let word = self.row(y).get((x / Word::BITS) as usize);
        word.is_some_and(|word| (word >> (x % Word::BITS)) & 1 == 1)
    }

    /// A row's words; none for a row outside the grid.
    pub fn row(&self, y: u32) -> &[Word] {
        if y >= self.height {
            return &[];
        }
        let stride = stride(self.width);
        &self.storage.as_ref()[y as usize * stride..][..stride]
    }

    pub(crate) fn words(&self) -> &[Word] {
        &self.storage.as_ref()[..words(self.width, self.height)]
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>> Grid<S> {
    /// An empty grid.
    ///
    /// # Errors
    /// If a side is 0 or over [`MAX_SIDE`], or the storage is shorter than [`words`].
    pub fn new(storage: S, width: u32, height: u32) -> Result<Self, SizeError> {
        check_size(width, height, words(width, height), storage.as_ref().len())?;
        let mut grid = Self::over(storage, width, height);
        grid.clear();
        Ok(grid)
    }

    /// Borrows the grid for writing.
    pub fn view_mut(&mut self) -> ViewMut<'_> {
        let (width, height) = (self.width, self.height);
        Grid::over(self.words_mut(), width, height)
    }

    /// Splits the grid, from the top, into grids of `rows` rows (at least 1; the last may have
    /// fewer), which separate threads can write.
    pub fn bands(&mut self, rows: u32) -> impl Iterator<Item = ViewMut<'_>> {
        let width = self.width;
        let band = words(width, rows.max(1));
        self.words_mut().chunks_mut(band).map(move |words| {
            let height = words.len() / stride(width);
            Grid::over(words, width, height as u32)
        })
    }

    fn row_mut(&mut self, y: u32) -> &mut [Word] {
        if y >= self.height {
            return &mut [];
        }
        let stride = stride(self.width);
        &mut self.storage.as_mut()[y as usize * stride..][..stride]
    }

    fn words_mut(&mut self) -> &mut [Word] {
        &mut self.storage.as_mut()[..words(self.width, self.height)]
    }
}

impl<S: AsRef<[Word]>, T: AsRef<[Word]>> PartialEq<Grid<T>> for Grid<S> {
    fn eq(&self, other: &Grid<T>) -> bool {
        self.width == other.width && self.words() == other.words()
    }
}

impl<S: AsRef<[Word]>> Eq for Grid<S> {}

/// A picture: a line a row, `#` alive and `.` dead.
impl<S: AsRef<[Word]>> fmt::Debug for Grid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.height {
            f.write_char('\n')?;
            for x in 0..self.width {
                f.write_char(if self.get(x, y) { '#' } else { '.' })?;
            }
        }
        Ok(())
    }
}
