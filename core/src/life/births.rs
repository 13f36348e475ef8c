//! Whether one dead cell is born, from where its live neighbours are.

use super::any_rule::AnyRule;
use super::notation::Notation;
use super::outcomes::Outcomes;
use super::rule::Neighbourhood;

/// Columns and rows from a cell.
type Offset = (i32, i32);

/// The block of 3×3, then the rest of a triangle's neighbours, if it points up.
#[rustfmt::skip]
const AROUND: [Offset; 13] = [
    (1, 1), (0, 1), (-1, 1), (1, 0), (0, 0), (-1, 0), (1, -1), (0, -1), (-1, -1),
    (2, 0), (-2, 0), (2, 1), (-2, 1),
];

/// Some of the cells around one, a bit each. On squares it is a block of [`Outcomes`].
pub(crate) type Neighbours = u16;

pub(crate) struct Births {
    neighbourhood: Neighbourhood,
    counts: u16,
    outcomes: Option<Outcomes>,
}

impl Births {
    pub(crate) fn new(rule: AnyRule) -> Self {
        Self {
            neighbourhood: rule.neighbourhood(),
            counts: rule.totalistic().map_or(0, |rule| rule.birth()),
            outcomes: Notation::outcomes(&rule.0),
        }
    }

    /// A live cell and each that sees it, with the bit that it has among their [`Neighbours`].
    pub(crate) fn seen_from(&self, is_up: bool) -> impl Iterator<Item = (Offset, Neighbours)> {
        let seen: Neighbours = match self.neighbourhood {
            Neighbourhood::Triangular => (1 << AROUND.len()) - 1,
            other => super::outcomes::neighbours(other) | super::outcomes::CENTRE,
        };
        // Only the number of a triangle's neighbours counts, so any bits serve that differ.
        let is_flipped = is_up && self.neighbourhood == Neighbourhood::Triangular;
        let down = if is_flipped { 1 } else { -1 };
        let offsets = AROUND.into_iter().enumerate();
        (offsets.filter(move |(bit, _)| seen >> bit & 1 == 1))
            .map(move |(bit, (dx, dy))| ((-dx, down * dy), 1 << bit))
    }

    pub(crate) fn is_born(&self, live: Neighbours) -> bool {
        match &self.outcomes {
            Some(outcomes) => outcomes.lives(live),
            None => self.counts >> live.count_ones() & 1 == 1,
        }
    }
}
