//! An endless series of random patterns, which anyone can make again from its root.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;

use sha2::{Digest, Sha256};

use super::Symmetry;
use crate::grid::{self, Grid};
use crate::life::{AnyRule, Lattice, Neighbourhood};
use crate::objects::cell::Cell;
use crate::pattern::Rle;

/// The soups of a rule, a symmetry and a root.
///
/// A soup's bits are the SHA-256 of the root followed by the soup's index in decimal, from each byte's
/// highest bit. If more are needed, that hash is hashed again.
///
/// | Lattice | Soup |
/// |---|---|
/// | Squares | As apgsearch's: 16 rows of 16 bits, turned and mirrored about their top-left corner |
/// | Hexagons | A hexagon of 217 cells. In reading order, each that no symmetry has decided takes a bit |
/// | Triangles | A hexagon of 384. Likewise, but each takes two bits, and lives if both are set |
#[derive(Clone, Debug)]
pub struct Soups {
    rule: AnyRule,
    symmetry: Symmetry,
    root: String,
    /// The cells that each random choice brings to life.
    choices: Vec<Vec<Cell>>,
}

impl Soups {
    /// Gives `None` unless the rule's lattice has the symmetry.
    pub fn new(rule: AnyRule, symmetry: Symmetry, root: &str) -> Option<Self> {
        let lattice = rule.neighbourhood();
        Symmetry::all(lattice).contains(&symmetry).then_some(())?;
        let choices = match lattice {
            Neighbourhood::Triangular => orbits(symmetry, lattice, |x, y| {
                y.max(-1 - y) < 8 && x.abs() + y.max(-1 - y) < 16
            }),
            Neighbourhood::Hexagonal => orbits(symmetry, lattice, |x, y| {
                x.abs().max(y.abs()).max((x - y).abs()) <= 8
            }),
            _ => (0..256)
                .map(|bit| square(symmetry, (bit % 16, bit / 16)))
                .collect(),
        };
        // Without a symmetry, the middle of the square goes on the origin.
        let is_off_centre = lattice.turns() == 4 && symmetry == Symmetry::NONE;
        let centre = Cell::new(8, 8).times(is_off_centre.into());
        let cells = |orbit: Vec<_>| {
            orbit
                .iter()
                .map(|&(x, y)| Cell::new(x, y) - centre)
                .collect()
        };
        Some(Self {
            rule,
            symmetry,
            root: root.to_string(),
            choices: choices.into_iter().map(cells).collect(),
        })
    }

    /// The rule.
    pub fn rule(&self) -> AnyRule {
        self.rule
    }

    /// The symmetry.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The root.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// A soup, as the text of an RLE file.
    pub fn rle(&self, index: u64) -> String {
        let mut cells = Vec::new();
        self.make(&self.root, index, &mut cells);
        // No cell is further than this from the origin.
        const RADIUS: u32 = 16;
        const SIDE: u32 = 2 * RADIUS + 1;
        let mut grid = Grid::over([0; grid::words(SIDE, SIDE)], SIDE, SIDE);
        for cell in cells {
            let [x, y] = [cell.x(), cell.y()].map(|at| RADIUS.wrapping_add(at as u32));
            grid.set(x, y, true);
        }
        Rle::new(grid.view(), self.rule).to_string()
    }

    /// Replaces `cells` by those of a soup, in any order, and some perhaps twice.
    pub(super) fn make(&self, root: &str, index: u64, cells: &mut Vec<Cell>) {
        let mut digits = heapless::String::<20>::new();
        let _ = write!(digits, "{index}");
        let mut hash = Sha256::new_with_prefix(root)
            .chain_update(digits)
            .finalize();
        let bits_each = 1 + usize::from(self.rule.lattice() == Lattice::Triangle);
        cells.clear();
        for (round, choices) in self.choices.chunks(256 / bits_each).enumerate() {
            if round > 0 {
                hash = Sha256::digest(hash);
            }
            for (word, &bytes) in hash.as_chunks().0.iter().enumerate() {
                let mut bits = u64::from_be_bytes(bytes).reverse_bits();
                if bits_each == 2 {
                    bits &= bits >> 1 & 0x5555_5555_5555_5555;
                }
                while bits != 0 {
                    let bit = 64 * word + bits.trailing_zeros() as usize;
                    let chosen = choices.get(bit >> (bits_each - 1)).into_iter().flatten();
                    chosen.for_each(|&cell| cells.push(cell));
                    bits &= bits - 1;
                }
            }
        }
    }
}

/// What the bit for a square brings to life. A diagonal mirror leaves only the half above it free.
fn square(symmetry: Symmetry, (x, y): (i64, i64)) -> Vec<(i64, i64)> {
    let own = (x >= y || symmetry.mirror != Some(3)).then_some((x, y));
    // Two diagonals alone leave the next quarter free, and that takes the other half.
    let other = (x <= y && symmetry.is_saltire()).then(|| symmetry.upside_down((x, y)));
    let orbit = |cell| symmetry.orbit(cell, Neighbourhood::Moore);
    own.into_iter().chain(other).flat_map(orbit).collect()
}

/// The orbits of the cells that are inside a shape, by their first cells.
fn orbits(
    symmetry: Symmetry,
    lattice: Neighbourhood,
    is_inside: fn(i64, i64) -> bool,
) -> Vec<Vec<(i64, i64)>> {
    let cells = (-8..=8).flat_map(|y| (-16..=16).map(move |x| (x, y)));
    (cells.filter(|&(x, y)| is_inside(x, y)))
        .map(|cell| symmetry.orbit(cell, lattice))
        .filter(|orbit| {
            orbit
                .iter()
                .all(|&(x, y)| (y, x) >= (orbit[0].1, orbit[0].0))
        })
        .collect()
}
