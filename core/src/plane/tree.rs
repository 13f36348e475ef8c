//! Squares with a place on the plane.

use core::array;

use super::Area;
use super::node::{BASE_LEVEL, window};
use super::set::{EMPTY, Full, Id};
use super::store::Store;

/// A node whose centre is the origin, with nothing alive outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tree {
    pub level: usize,
    pub id: Id,
}

impl Tree {
    pub(super) const EMPTY: Self = Self {
        level: BASE_LEVEL,
        id: EMPTY,
    };

    pub(super) fn square(self) -> Square {
        let corner = -(1 << (self.level - 1));
        Square {
            level: self.level,
            id: self.id,
            left: corner,
            top: corner,
        }
    }

    /// The same cells, with empty space around them up to `level`.
    pub(super) fn padded(mut self, store: &mut Store, level: usize) -> Result<Self, Full> {
        while self.level < level {
            let children = store.children(self.level, self.id);
            self.id = store.join_with(self.level + 1, |store, corner| {
                store.join(self.level, alone(children[corner], 3 - corner))
            })?;
            self.level += 1;
        }
        Ok(self)
    }

    /// The same cells, with enough empty space around them to cover `area`.
    pub(super) fn covering(self, store: &mut Store, area: Area) -> Result<Self, Full> {
        let reach = [!area.left, !area.top, area.right - 1, area.bottom - 1];
        let reach = reach.into_iter().fold(1, i64::max);
        self.padded(store, reach.ilog2() as usize + 2)
    }

    /// The smallest tree of the same cells. Equal cells give equal trees.
    pub(super) fn trimmed(mut self, store: &mut Store) -> Result<Self, Full> {
        while self.level > BASE_LEVEL {
            let children = store.children(self.level, self.id);
            let quads = children.map(|child| store.children(self.level - 1, child));
            let centre = window(&quads, 1, 1);
            if (0..4).any(|corner| quads[corner] != alone(centre[corner], 3 - corner)) {
                break;
            }
            self.level -= 1;
            self.id = store.join(self.level, centre)?;
        }
        Ok(self)
    }
}

/// Four squares, all empty but the one at `corner`.
pub(super) fn alone(id: Id, corner: usize) -> [Id; 4] {
    array::from_fn(|index| if index == corner { id } else { EMPTY })
}

/// A leaf or a node, and its top-left cell. Padding can put that past 64 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct Square {
    pub level: usize,
    pub id: Id,
    pub left: i128,
    pub top: i128,
}

impl Square {
    pub(super) fn side(self) -> i128 {
        1 << self.level
    }

    pub(super) fn children(self, store: &Store) -> [Self; 4] {
        let (ids, half) = (store.children(self.level, self.id), self.side() / 2);
        array::from_fn(|corner| Self {
            level: self.level - 1,
            id: ids[corner],
            left: self.left + if corner % 2 == 1 { half } else { 0 },
            top: self.top + if corner / 2 == 1 { half } else { 0 },
        })
    }

    /// Which of its children has this cell.
    pub(super) fn corner_of(self, x: i128, y: i128) -> usize {
        let half = self.side() / 2;
        usize::from(x >= self.left + half) + 2 * usize::from(y >= self.top + half)
    }
}
