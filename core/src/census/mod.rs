//! What random soups leave on the plane. This module is the `census` feature, and needs an allocator.
//!
//! ```
//! use pocketgrid_core::census::{Census, Outcome, Soups, Symmetry};
//! use pocketgrid_core::life::AnyRule;
//!
//! let soups = Soups::new(AnyRule::LIFE, Symmetry::NONE, "k_trial").unwrap();
//! let mut census = Census::new(soups)?;
//! let Outcome::Settled(remains) = census.run(218) else { panic!("it settles") };
//! assert_eq!(remains.codes().filter(|&code| code == "xq4_153").count(), 12); // Gliders.
//! # Ok::<(), pocketgrid_core::census::Explosive>(())
//! ```
//!
//! A soup counts as settled only when that is proved: each piece of it repeats when run alone, and no
//! two can ever meet. What becomes of a soup does not depend on those that ran before it.

mod culture;
mod dish;
mod flights;
mod sheet;
mod soups;
mod symmetry;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;

pub use sheet::Sheet;
pub use soups::Soups;
pub use symmetry::Symmetry;

use crate::objects::ash::Ash;
use culture::Culture;
use flights::Ships;

/// A soup is given up after this many ticks.
pub const MAX_TICKS: u64 = 48_000;
/// Or after this many steps of a tile, which are about a tenth of a second under Conway's rule.
const MAX_WORK: u64 = 8_000_000;

/// A rule is first tried on this many soups, or for this much work, to learn its common ships.
const TRIAL: (u64, u64) = (200, 2 * MAX_WORK);
/// It is explosive if this many of those do not settle before two have.
const EXPLOSIONS: u64 = 6;

/// Nearly all of a rule's soups grow or boil for ever, so there is nothing to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the rule is explosive, or boils for ever: {EXPLOSIONS} of {tried} trial soups never settled"
)]
pub struct Explosive {
    tried: u64,
}

/// What became of a soup.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// It settled.
    Settled(Remains),
    /// It was given up: it took too many ticks or too much work, or spread too far.
    Unsettled {
        /// How long it ran.
        ticks: u64,
        /// Its live cells then.
        population: u64,
    },
}

/// What a soup left.
#[derive(Clone, Debug)]
pub struct Remains {
    ash: Ash,
    tick: u64,
}

impl Remains {
    /// The code of each object, with the ships that escaped.
    pub fn codes(&self) -> impl Iterator<Item = &str> {
        self.ash.codes()
    }

    /// A tick by which it had settled. [`Census::lifespan`] gives the first.
    pub fn settled_by(&self) -> u64 {
        self.tick
    }
}

/// Runs soups, on one thread. It holds about 50 MiB at most, however many it runs. Clone it for each thread.
pub struct Census {
    soups: Soups,
    culture: Culture,
}

impl Census {
    /// Prepares to run `soups`, which takes from milliseconds to a few seconds.
    ///
    /// # Errors
    /// If the rule is explosive.
    pub fn new(soups: Soups) -> Result<Self, Explosive> {
        let mut culture = Culture::new(soups.rule(), Ships::default());
        let (mut settled, mut work) = (0, 0);
        for tried in 1..=TRIAL.0 {
            // The trial has a root of its own, so that every census of a rule knows the same ships.
            soups.make("trial", tried, &mut culture.soup);
            let ash = culture.settle();
            settled += u64::from(ash.is_some());
            work += culture.work();
            let courses = ash.iter().flat_map(|ash| &ash.0).map(|piece| &piece.course);
            for ship in courses.filter(|course| course.is_ship()) {
                culture.ships.learn(ship, soups.rule().lattice());
            }
            match settled {
                0 | 1 if tried - settled == EXPLOSIONS => return Err(Explosive { tried }),
                2.. if work > TRIAL.1 => break,
                _ => {}
            }
        }
        Ok(Self { soups, culture })
    }

    /// Runs one soup.
    pub fn run(&mut self, index: u64) -> Outcome {
        let Self { soups, culture } = self;
        soups.make(soups.root(), index, &mut culture.soup);
        let (ash, tick) = (culture.settle(), culture.dish.tick() as u64);
        match ash {
            Some(ash) => Outcome::Settled(Remains { ash, tick }),
            None => Outcome::Unsettled {
                ticks: tick,
                population: culture.population(),
            },
        }
    }

    /// The tick at which a soup settles, if it does, and its population then. This takes several
    /// times as long as to [`run`](Self::run) it.
    pub fn lifespan(&mut self, index: u64) -> Option<(u64, u64)> {
        let Self { soups, culture } = self;
        soups.make(soups.root(), index, &mut culture.soup);
        culture.lifespan()
    }
}

impl Clone for Census {
    fn clone(&self) -> Self {
        Self {
            soups: self.soups.clone(),
            culture: Culture::new(self.soups.rule(), self.culture.ships.clone()),
        }
    }
}
