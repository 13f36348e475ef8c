//! Who moves a shared board, and how a vote is decided.

use serde::{Deserialize, Serialize};

use crate::{Direction, Rng};

/// Who moves a shared board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// Every key press plays, in order of arrival.
    #[default]
    FirstCome,
    /// The most-voted direction plays.
    Democracy,
    /// A fair coin picks the most-voted or the least-voted of the directions that have a vote.
    /// Chance settles a tie too.
    RandomExtreme,
}

impl Mode {
    /// Whether a key press is a vote rather than a move.
    pub const fn is_voting(self) -> bool {
        !matches!(self, Self::FirstCome)
    }
}

/// One seat's vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    /// The direction voted for.
    pub direction: Direction,
    /// When it was cast: any number that grows with arrival.
    pub order: u64,
}

/// The count of the votes that stand.
///
/// Collect it from one vote a seat, in any order. A vote lapses by being left out.
///
/// ```
/// use pocketgrid_core::twenty48::{Mode, Tally, Vote};
/// use pocketgrid_core::{Direction::*, Rng};
///
/// let votes = [Left, Up, Up, Left, Down].into_iter().zip(0..);
/// let tally: Tally = votes.map(|(direction, order)| Vote { direction, order }).collect();
/// assert_eq!((tally.votes(Left), tally.votes(Up)), (2, 2));
/// assert_eq!(tally.winner(Mode::Democracy, &mut Rng::new(0)), Some(Left));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([Support; 4]);

/// The votes for one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Support {
    votes: u32,
    earliest: u64,
}

impl Default for Support {
    fn default() -> Self {
        Self {
            votes: 0,
            earliest: u64::MAX,
        }
    }
}

impl FromIterator<Vote> for Tally {
    fn from_iter<I: IntoIterator<Item = Vote>>(votes: I) -> Self {
        let mut tally = Self::default();
        for vote in votes {
            let support = &mut tally.0[vote.direction as usize];
            support.votes = support.votes.saturating_add(1);
            support.earliest = support.earliest.min(vote.order);
        }
        tally
    }
}

impl Tally {
    /// The number of votes for `direction`.
    pub const fn votes(&self, direction: Direction) -> u32 {
        self.0[direction as usize].votes
    }

    /// The number of votes for all directions.
    pub fn total(&self) -> u32 {
        let votes = self.0.iter().map(|support| support.votes);
        votes.fold(0, u32::saturating_add)
    }

    /// The direction that plays, or `None` without votes.
    ///
    /// [`Mode::FirstCome`] takes the earliest vote, and so does a tie in [`Mode::Democracy`]. Only
    /// [`Mode::RandomExtreme`] draws from `coin`.
    pub fn winner(&self, mode: Mode, coin: &mut Rng) -> Option<Direction> {
        let all = Direction::ALL.into_iter().zip(self.0);
        let voted = all.filter(|(_, support)| support.votes > 0);
        let counts = voted.clone().map(|(_, support)| support.votes);
        let winning = match mode {
            Mode::FirstCome => None,
            Mode::RandomExtreme if coin.below(2) == 0 => counts.min(),
            Mode::Democracy | Mode::RandomExtreme => counts.max(),
        };
        let mut tied = voted.filter(|(_, it)| winning.is_none_or(|votes| it.votes == votes));
        let winner = match (mode, tied.clone().count() as u32) {
            (Mode::RandomExtreme, count @ 2..) => tied.nth(coin.below(count) as usize),
            _ => tied.min_by_key(|(_, support)| support.earliest),
        };
        winner.map(|(direction, _)| direction)
    }
}
