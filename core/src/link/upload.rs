//! A pattern from the computer, sent to a board a piece at a time.
//!
//! The board answers each [`Piece`], and says nothing unasked. So a board or a bridge that does
//! not know these lines is none the worse for them.

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::message::to_line;
use super::{Line, MAX_LINE};
use crate::grid::{Grid, View, Word};
use crate::life::{Edges, Lattice, Rule};
use crate::pattern::Boundary;

/// The numbers in a piece, of 32 cells each.
const NUMBERS: usize = 32;
const CELLS: u32 = 32 * NUMBERS as u32;

/// Some cells of a pattern, and all else that there is to say of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    triangles: bool,
    birth: u16,
    survival: u16,
    width: u32,
    height: u32,
    /// Given if the cells are a whole bounded grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    edges: Option<Edges>,
    /// The index of the first cell, counting row by row.
    from: u32,
    /// The cells from there on, the first in the lowest bit.
    bits: Vec<u32, NUMBERS>,
}

/// What a board says to a [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// Send the piece that starts at this cell.
    Next(u32),
    /// The pattern is on the screen.
    Opened,
    /// The board has room for less.
    TooLarge {
        /// The most columns.
        width: u32,
        /// The most rows.
        height: u32,
    },
    /// The board cannot run that rule, or with those edges.
    Refused,
}

/// Both directions' lines have this one key.
#[derive(Serialize, Deserialize)]
struct Message<T> {
    pattern: T,
}

fn parse<'a, T: Deserialize<'a>>(line: &'a [u8]) -> Option<T> {
    let (Message { pattern }, _) = serde_json_core::from_slice(line).ok()?;
    Some(pattern)
}

impl Piece {
    /// The piece that starts at cell `from`, of a pattern whose cells `is_alive` gives.
    pub fn new(
        rule: Rule,
        (width, height): (u32, u32),
        edges: Option<Edges>,
        from: u32,
        is_alive: impl Fn(u32, u32) -> bool,
    ) -> Self {
        let end = width.saturating_mul(height).min(from.saturating_add(CELLS));
        let number = |first: u32| {
            (first..end.min(first.saturating_add(32))).rfold(0, |bits, at| {
                bits << 1 | u32::from(is_alive(at % width, at / width))
            })
        };
        Self {
            triangles: rule.lattice() == Lattice::Triangle,
            birth: rule.birth(),
            survival: rule.survival(),
            width,
            height,
            edges,
            from,
            bits: (from..end).step_by(32).map(number).collect(),
        }
    }

    /// Reads a line, or gives `None` if it is not a piece.
    pub fn parse(line: &[u8]) -> Option<Self> {
        parse(line)
    }

    /// Writes the line, line feed included. Every piece fits, so this is never `None`.
    pub fn to_line(&self) -> Option<Vec<u8, MAX_LINE>> {
        to_line(&Message { pattern: self })
    }

    /// The pattern's rule, unless it is none that [`Rule`] can hold.
    pub fn rule(&self) -> Option<Rule> {
        let lattice = match self.triangles {
            true => Lattice::Triangle,
            false => Lattice::Square,
        };
        Rule::new(lattice, self.birth, self.survival)
    }

    /// The bounded grid that the cells fill, if they do.
    pub fn boundary(&self) -> Option<Boundary> {
        let (width, height) = (self.width, self.height);
        self.edges.map(|edges| Boundary {
            width,
            height,
            edges,
        })
    }
}

impl Answer {
    /// Reads a line, or gives `None` if it is not an answer.
    pub fn parse(line: &[u8]) -> Option<Self> {
        parse(line)
    }

    /// Writes the line, line feed included. Every answer fits, so this is never `None`.
    pub fn to_line(&self) -> Option<Line> {
        to_line(&Message { pattern: self })
    }
}

/// How a pattern stands after a piece.
#[derive(Debug)]
pub enum Progress<'a> {
    /// The cells before this one have come.
    Partial(u32),
    /// All have.
    Whole(View<'a>),
    /// The storage cannot hold them.
    TooLarge,
}

/// Puts a pattern's pieces together.
#[derive(Debug)]
pub struct Assembler<'a> {
    storage: &'a mut [Word],
    /// The size of the pattern under way, and how many of its cells have come.
    size: (u32, u32),
    received: u32,
}

impl<'a> Assembler<'a> {
    /// Takes the patterns whose [grid](crate::grid::words) fits in `storage`.
    pub fn new(storage: &'a mut [Word]) -> Self {
        Self {
            storage,
            size: (0, 0),
            received: 0,
        }
    }

    /// Takes a piece if it is a pattern's first, or the next. Any other changes nothing.
    pub fn push(&mut self, piece: &Piece) -> Progress<'_> {
        let size @ (width, height) = (piece.width, piece.height);
        if piece.from == 0 {
            if Grid::new(&mut *self.storage, width, height).is_err() {
                return Progress::TooLarge;
            }
            (self.size, self.received) = (size, 0);
        }
        if size != self.size {
            return Progress::Partial(0);
        }
        if piece.from != self.received {
            return Progress::Partial(self.received);
        }

        let total = width.saturating_mul(height);
        let mut grid = Grid::over(&mut *self.storage, width, height);
        let cells = (piece.bits.iter()).flat_map(|bits| (0..32).map(move |n| bits >> n & 1 == 1));
        for (at, is_alive) in (piece.from..total).zip(cells) {
            grid.set(at % width, at / width, is_alive);
            self.received = at + 1;
        }
        if self.received < total {
            return Progress::Partial(self.received);
        }
        self.received = 0;
        Progress::Whole(Grid::over(&*self.storage, width, height))
    }
}
