//! The symmetries that a soup may have.

use alloc::vec::Vec;
use core::fmt;

use crate::life::Neighbourhood;

/// Some of a lattice's turns and mirrors. It displays as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    name: &'static str,
    /// The turns in a circle that leave a soup as it is.
    turns: u32,
    /// If it has mirrors, one is a flip from left to right and then this many turns of the lattice.
    pub(super) mirror: Option<u32>,
    /// On squares, the half cells from the centre to the first cell of the random quarter.
    offset: (i64, i64),
}

const fn symmetry(
    name: &'static str,
    turns: u32,
    mirror: Option<u32>,
    offset: (i64, i64),
) -> Symmetry {
    Symmetry {
        name,
        turns,
        mirror,
        offset,
    }
}

/// With apgsearch's names, which end in the number of cells that touch the centre.
const OF_SQUARES: [Symmetry; 16] = [
    Symmetry::NONE,
    symmetry("C2_1", 2, None, (0, 0)),
    symmetry("C2_2", 2, None, (0, 1)),
    symmetry("C2_4", 2, None, (1, 1)),
    symmetry("C4_1", 4, None, (0, 0)),
    symmetry("C4_4", 4, None, (1, 1)),
    symmetry("D2_+1", 1, Some(2), (0, 0)),
    symmetry("D2_+2", 1, Some(2), (0, 1)),
    symmetry("D2_x", 1, Some(3), (0, 0)),
    symmetry("D4_+1", 2, Some(0), (0, 0)),
    symmetry("D4_+2", 2, Some(0), (1, 0)),
    symmetry("D4_+4", 2, Some(0), (1, 1)),
    symmetry("D4_x1", 2, Some(3), (0, 0)),
    symmetry("D4_x4", 2, Some(3), (1, 1)),
    symmetry("D8_1", 4, Some(3), (0, 0)),
    symmetry("D8_4", 4, Some(3), (1, 1)),
];

/// For hexagons and triangles, which have two kinds of mirror: upright, and level (`o`).
const SIXFOLD: [Symmetry; 10] = [
    Symmetry::NONE,
    symmetry("C2", 2, None, (0, 0)),
    symmetry("C3", 3, None, (0, 0)),
    symmetry("C6", 6, None, (0, 0)),
    symmetry("D2", 1, Some(0), (0, 0)),
    symmetry("D2o", 1, Some(3), (0, 0)),
    symmetry("D4", 2, Some(0), (0, 0)),
    symmetry("D6", 3, Some(0), (0, 0)),
    symmetry("D6o", 3, Some(3), (0, 0)),
    symmetry("D12", 6, Some(0), (0, 0)),
];

impl Symmetry {
    /// `C1`, which every lattice has.
    pub const NONE: Self = symmetry("C1", 1, None, (0, 0));

    /// All that a lattice has.
    pub const fn all(neighbourhood: Neighbourhood) -> &'static [Self] {
        match neighbourhood.turns() {
            4 => &OF_SQUARES,
            _ => &SIXFOLD,
        }
    }

    /// The one of a lattice that has this name, in any letter case.
    pub fn named(name: &str, neighbourhood: Neighbourhood) -> Option<Self> {
        let mut all = Self::all(neighbourhood).iter().copied();
        all.find(|symmetry| symmetry.name.eq_ignore_ascii_case(name.trim()))
    }

    /// Whether it has two diagonal mirrors and no others.
    pub(super) fn is_saltire(self) -> bool {
        self.turns == 2 && self.mirror == Some(3)
    }

    /// On squares, where a cell is when top and bottom change places.
    pub(super) fn upside_down(self, (x, y): (i64, i64)) -> (i64, i64) {
        (x, -y - self.offset.1)
    }

    /// Each place that it takes a cell to.
    pub(super) fn orbit(self, (x, y): (i64, i64), lattice: Neighbourhood) -> Vec<(i64, i64)> {
        let halves = if lattice.turns() == 4 { 2 } else { 1 };
        let cell = (halves * x + self.offset.0, halves * y + self.offset.1);
        let turned = |cell, turns: u32| (0..turns).fold(cell, |cell, _| lattice.turned(cell));
        let mirrored = self
            .mirror
            .map(|turns| turned(lattice.mirrored(cell), turns));
        let step = lattice.turns() / self.turns;
        ([cell].into_iter().chain(mirrored))
            .flat_map(|cell| (0..self.turns).map(move |turn| turned(cell, turn * step)))
            .map(|(x, y)| (x.div_euclid(halves), y.div_euclid(halves)))
            .collect()
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
