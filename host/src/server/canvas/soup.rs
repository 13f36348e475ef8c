//! Random fills, and telling when one has settled.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// The longest cycle that counts as settled.
const LONGEST_PERIOD: usize = 60;

/// The fewest ticks that must repeat, so that chance does not pass for a cycle.
const PROOF: usize = 12;

/// The share of a soup's cells that live, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub(super) struct Density(u8);

impl Density {
    pub(super) fn percent(self) -> u8 {
        self.0
    }
}

impl TryFrom<u8> for Density {
    type Error = &'static str;

    fn try_from(percent: u8) -> Result<Self, Self::Error> {
        match percent {
            ..=100 => Ok(Self(percent)),
            _ => Err("the density is from 0 to 100 percent"),
        }
    }
}

/// A random fill that no one has painted on.
pub(super) struct Soup {
    pub density: Density,
    /// Newest first.
    populations: VecDeque<u64>,
}

impl Soup {
    pub(super) fn new(density: Density) -> Self {
        Self {
            density,
            populations: VecDeque::new(),
        }
    }

    /// Takes each tick's population, and says whether they now go round in a cycle. Comparing the
    /// cells instead would wait for ever on one glider.
    pub(super) fn has_settled(&mut self, population: u64) -> bool {
        self.populations.push_front(population);
        self.populations.truncate(2 * LONGEST_PERIOD);
        let past = &self.populations;
        (1..=LONGEST_PERIOD).any(|period| {
            (0..period.max(PROOF)).all(|age| {
                past.get(age + period)
                    .is_some_and(|&earlier| earlier == past[age])
            })
        })
    }
}
