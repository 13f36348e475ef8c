//! Slides by lookup.

use core::fmt;

use super::rules::Pile;
use super::{Board, Merge, nibbles};
use crate::Direction;

/// Slides boards all four ways at once, by a table of 1 MiB that its caller supplies.
///
/// The table serves 4×4 boards with tiles up to 16384. Any other board gets the same exact answer
/// at the speed of [`Board::slide`].
///
/// ```
/// use pocketgrid_core::twenty48::{Board, Merge, SlideTable};
///
/// let mut storage: Box<[u64; _]> = vec![0; SlideTable::WORDS].try_into().unwrap();
/// let table = SlideTable::new(&mut storage, Merge::Classic);
/// let board = Board::from_tiles(&[[2, 2, 0, 0], [0; 4], [0; 4], [0; 4]])?;
/// let [up, _down, left, right] = table.slides(&board);
/// assert_eq!(up, board);
/// assert_eq!((left.tile(0, 0), right.tile(3, 0)), (4, 4));
/// # Ok::<(), pocketgrid_core::twenty48::BoardError>(())
/// ```
#[derive(Clone, Copy)]
pub struct SlideTable<'a> {
    pub(super) rows: &'a nibbles::Table,
    pub(super) merge: Merge,
}

impl<'a> SlideTable<'a> {
    /// The length of a table's storage.
    pub const WORDS: usize = 1 << 17;

    /// Fills `storage` for one merge rule.
    pub fn new(storage: &'a mut [u64; SlideTable::WORDS], merge: Merge) -> Self {
        nibbles::fill(storage, |row| slide_left(row, merge));
        Self {
            rows: storage,
            merge,
        }
    }

    /// The board after each slide, in the order of [`Direction::ALL`]: unchanged where none moves.
    #[inline]
    pub fn slides(&self, board: &Board) -> [Board; 4] {
        match board.nibbles() {
            Some(word) => nibbles::slides(self.rows, word).map(Board::from_nibbles),
            None => self.slides_without_table(board),
        }
    }

    #[cold]
    fn slides_without_table(&self, board: &Board) -> [Board; 4] {
        Direction::ALL.map(|direction| {
            let slide = board.slide(direction, self.merge);
            slide.map_or(*board, |slide| slide.board)
        })
    }
}

impl fmt::Debug for SlideTable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SlideTable({})", self.merge)
    }
}

/// Two 32768s make a 32768 here. Only a search meets that, and only in looking ahead.
fn slide_left(row: u16, merge: Merge) -> u16 {
    let mut pile = Pile::default();
    let mut slid = 0;
    let exponents = [0, 4, 8, 12].map(|shift| row >> shift & 0xF);
    for exponent in exponents.into_iter().filter(|&exponent| exponent != 0) {
        let (x, merges) = pile.push(exponent as u8, merge);
        let result = (exponent + u16::from(merges)).min(0xF);
        slid = slid & !(0xF << (4 * x)) | result << (4 * x);
    }
    slid
}
