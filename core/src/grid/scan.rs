//! Finding the live cells, a word at a time.

use core::iter;
use core::ops::Range;

use super::{Area, Grid, Word};

impl<S: AsRef<[Word]>> Grid<S> {
    /// The number of live cells.
    pub fn population(&self) -> u64 {
        let ones = |word: &Word| u64::from(word.count_ones());
        self.words().iter().map(ones).sum()
    }

    /// The box around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Area> {
        let (mut left, mut right) = (u32::MAX, 0);
        let (mut top, mut bottom) = (None, 0);
        for y in 0..self.height {
            let row = self.row(y);
            let Some(last) = row.iter().rposition(|&word| word != 0) else {
                continue;
            };
            left = left.min(next_cell(row, 0, true)?);
            right = right.max((last as u32 + 1) * Word::BITS - row[last].leading_zeros());
            top.get_or_insert(y);
            bottom = y + 1;
        }
        top.map(|top| Area {
            left: left.into(),
            top: top.into(),
            right: right.into(),
            bottom: bottom.into(),
        })
    }

    /// The columns of each run of live cells in row `y`, from the left.
    pub fn runs(&self, y: u32) -> impl Iterator<Item = Range<u32>> {
        let (row, width) = (self.row(y), self.width);
        let mut end = 0;
        iter::from_fn(move || {
            let start = next_cell(row, end, true)?;
            end = next_cell(row, start, false).unwrap_or(width);
            Some(start..end)
        })
    }

    /// Every live cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.height).flat_map(move |y| self.runs(y).flatten().map(move |x| (x, y)))
    }
}

/// The first column from `from` on whose cell is `alive`.
fn next_cell(row: &[Word], from: u32, alive: bool) -> Option<u32> {
    let flip = if alive { 0 } else { Word::MAX };
    let mut index = from / Word::BITS;
    let mut matches = (row.get(index as usize)? ^ flip) & (Word::MAX << (from % Word::BITS));
    while matches == 0 {
        index += 1;
        matches = row.get(index as usize)? ^ flip;
    }
    Some(index * Word::BITS + matches.trailing_zeros())
}

/// A word's worth of a row's cells from column `x` on, wherever that falls between words.
#[inline(always)]
pub(crate) fn window(row: &[Word], x: u32) -> Word {
    let word = |index: usize| row.get(index).copied().unwrap_or(0);
    let index = (x / Word::BITS) as usize;
    match x % Word::BITS {
        0 => word(index),
        offset => (word(index) >> offset) | (word(index + 1) << (Word::BITS - offset)),
    }
}
