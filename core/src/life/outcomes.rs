//! A rule on squares in full: what becomes of the centre of each of the 512 blocks of 3×3 cells.

use super::rule::Neighbourhood;

/// A block of 3×3 cells, a bit each, in the order of a `MAP` rule:
///
/// ```text
///     256 128  64
///      32  16   8
///       4   2   1
/// ```
pub(super) type Block = u16;

pub(super) const BLOCKS: Block = 512;
pub(super) const CENTRE: Block = 16;

/// The neighbours, clockwise from north.
const fn ring(neighbourhood: Neighbourhood) -> &'static [Block] {
    match neighbourhood {
        Neighbourhood::VonNeumann => &[128, 8, 2, 32],
        Neighbourhood::Hexagonal => &[128, 8, 1, 2, 32, 256],
        _ => &[128, 64, 8, 1, 2, 4, 32, 256],
    }
}

/// The block in which every neighbour is alive, and nothing else.
pub(super) fn neighbours(neighbourhood: Neighbourhood) -> Block {
    ring(neighbourhood).iter().sum()
}

/// Every way to turn or mirror the centre and neighbours of `block`.
pub(super) fn images(block: Block, neighbourhood: Neighbourhood) -> impl Iterator<Item = Block> {
    let ring = ring(neighbourhood);
    let size = ring.len();
    // A square turns by two of its eight neighbours at a time.
    let turns = (0..size).step_by(if size == 8 { 2 } else { 1 });
    turns.flat_map(move |turn| {
        let live = || (0..size).filter(move |&i| block & ring[i] != 0);
        let turned: Block = live().map(|i| ring[(turn + i) % size]).sum();
        let mirrored: Block = live().map(|i| ring[(turn + size - i) % size]).sum();
        [turned, mirrored].map(|image| image | (block & CENTRE))
    })
}

/// The set of blocks whose centre is alive after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outcomes([u64; 8]);

impl Outcomes {
    pub(super) const NONE: Self = Self([0; 8]);

    pub(super) fn from_fn(lives: impl Fn(Block) -> bool) -> Self {
        let mut outcomes = Self::NONE;
        for block in (0..BLOCKS).filter(|&block| lives(block)) {
            outcomes.insert(block);
        }
        outcomes
    }

    pub(super) fn insert(&mut self, block: Block) {
        self.0[usize::from(block / 64)] |= 1 << (block % 64);
    }

    pub(super) fn lives(&self, block: Block) -> bool {
        (self.0[usize::from(block / 64)] >> (block % 64)) & 1 == 1
    }

    pub(super) fn is_isotropic(&self, neighbourhood: Neighbourhood) -> bool {
        let mut living = (0..BLOCKS).filter(|&block| self.lives(block));
        living.all(|block| images(block, neighbourhood).all(|image| self.lives(image)))
    }
}
