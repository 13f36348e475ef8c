//! Finding what changed, without a framebuffer.
//!
//! The display is cut into square blocks. Before a frame is painted, each shape in it stirs its
//! description into a hash for every block that it touches. A block whose hash is the last
//! frame's looks the same, and is skipped. So screens only say what they show, never what moved;
//! and since blocks do not overlap, no pixel is sent twice.

use super::layout::Layout;
use crate::draw::rect::Rect;
use crate::grid::Word;
use crate::hash::stir;

/// For each block, row by row: the hash of what it shows, and of what it should show.
enum Blocks<'a> {
    Lent(&'a mut [[Word; 2]]),
    #[cfg(feature = "plane")]
    Owned(alloc::vec::Vec<[Word; 2]>),
}

impl Blocks<'_> {
    fn get(&mut self) -> &mut [[Word; 2]] {
        match self {
            Self::Lent(blocks) => blocks,
            #[cfg(feature = "plane")]
            Self::Owned(blocks) => blocks,
        }
    }
}

pub(super) struct Damage<'a> {
    blocks: Blocks<'a>,
    screen: Rect,
    /// A block's side is 2^shift pixels.
    shift: i32,
    /// Whether the display still shows what it was last sent.
    trusted: bool,
}

impl<'a> Damage<'a> {
    const fn shift(layout: &Layout) -> i32 {
        layout.choose([3, 4, 4, 5])
    }

    pub(super) const fn words(layout: &Layout) -> usize {
        let shift = Self::shift(layout);
        2 * ((((layout.width - 1) >> shift) + 1) * (((layout.height - 1) >> shift) + 1)) as usize
    }

    pub(super) fn new(storage: &'a mut [Word], layout: &Layout) -> Self {
        Self {
            blocks: Blocks::Lent(storage.as_chunks_mut().0),
            screen: layout.screen(),
            shift: Self::shift(layout),
            trusted: false,
        }
    }

    #[cfg(feature = "plane")]
    pub(super) fn on_heap(layout: &Layout) -> Self {
        Self {
            blocks: Blocks::Owned(alloc::vec![[0; 2]; Self::words(layout) / 2]),
            ..Self::new(&mut [], layout)
        }
    }

    fn columns(&self) -> usize {
        ((self.screen.right - 1) >> self.shift) as usize + 1
    }

    /// Makes the next frame send everything.
    pub(super) fn forget(&mut self) {
        self.trusted = false;
    }

    /// Starts a frame with nothing in it.
    pub(super) fn begin(&mut self) {
        for [shown, next] in self.blocks.get() {
            (*shown, *next) = (*next, 0);
        }
    }

    /// Stirs into each block under `area` what `describe` says of the part that is in it.
    pub(super) fn mark(&mut self, area: &Rect, describe: &dyn Fn(&Rect) -> Word) {
        let (area, shift, columns) = (area.meet(&self.screen), self.shift, self.columns());
        if area.is_empty() {
            return;
        }
        for row in area.top >> shift..((area.bottom - 1) >> shift) + 1 {
            for column in area.left >> shift..((area.right - 1) >> shift) + 1 {
                let block = Rect::new(column << shift, row << shift, 1 << shift, 1 << shift);
                if let Some([_, next]) = self
                    .blocks
                    .get()
                    .get_mut(row as usize * columns + column as usize)
                {
                    *next = stir(*next, describe(&block.meet(&area)));
                }
            }
        }
    }

    /// The runs of changed blocks. Unless all are taken, the next frame sends everything.
    pub(super) fn runs(&mut self) -> Runs<'_> {
        Runs {
            blocks: self.blocks.get(),
            everything: !core::mem::take(&mut self.trusted),
            trusted: &mut self.trusted,
            screen: self.screen,
            block: Rect::new(0, 0, 1 << self.shift, 1 << self.shift),
        }
    }
}

/// Each run of changed blocks in a row, as a rectangle of pixels.
pub(super) struct Runs<'a> {
    /// The blocks that have not been looked at, and the place of the first.
    blocks: &'a [[Word; 2]],
    block: Rect,
    screen: Rect,
    everything: bool,
    trusted: &'a mut bool,
}

impl Iterator for Runs<'_> {
    type Item = Rect;

    fn next(&mut self) -> Option<Rect> {
        let (side, mut run) = (self.block.width(), None);
        while let Some([shown, next]) = self.blocks.split_off_first() {
            let block = self.block;
            let ends_row = block.right >= self.screen.right;
            self.block = match ends_row {
                true => Rect::new(0, block.bottom, side, side),
                false => Rect::new(block.right, block.top, side, side),
            };
            let changed = self.everything || shown != next;
            if changed {
                run.get_or_insert(block).right = block.right;
            }
            if let Some(run) = run.filter(|_| ends_row || !changed) {
                return Some(run.meet(&self.screen));
            }
        }
        *self.trusted = true;
        None
    }
}
