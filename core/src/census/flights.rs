//! Ships that have been lifted out of the dish, and fly on by arithmetic.
//!
//! That gives the right result only while nothing comes near them. So a ship is put back when
//! something is about to, and each round checks that nothing did. A soup in which something did is
//! run again, with more caution.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use hashbrown::HashSet;

use super::dish::{BRINK, Dish, ROUND};
use crate::grid::Area;
use crate::life::Lattice;
use crate::objects::cell::{self, Cell};
use crate::objects::classifier::{Classifier, MAX_PERIOD};
use crate::objects::course::{Course, Piece, sweeps};

/// The shapes that are worth lifting on sight: each phase of the ships that a rule often makes.
#[derive(Clone, Default)]
pub(super) struct Ships {
    shapes: HashSet<Box<[Cell]>>,
    /// A bit for the population of each.
    populations: u64,
}

impl Ships {
    pub(super) fn learn(&mut self, ship: &Course, lattice: Lattice) {
        for phase in ship.phases.iter().filter(|phase| phase.len() < 64) {
            self.populations |= 1 << phase.len();
            self.shapes.insert(cell::shape(phase, lattice).collect());
        }
    }
}

struct Flight {
    ship: Piece,
    /// Its hull when the next round starts.
    hull: Area,
    /// Where a cell, at an even tick, could touch it in the round before that.
    corridor: Area,
}

impl Flight {
    /// Starts the round that begins at `tick`.
    fn fly(&mut self, tick: i64, lattice: Lattice) {
        let (columns, rows) = cell::reach(lattice);
        let start = mem::replace(&mut self.hull, self.ship.hull(tick + ROUND));
        self.corridor = cell::widened(start.union(self.hull), (columns * 3 / 2, rows * 3 / 2));
    }
}

pub(super) struct Flights {
    lattice: Lattice,
    /// No two of these will ever meet.
    lifted: Vec<Flight>,
    /// The tiles of the last of those, while it is not sure that they can leave.
    leaving: Vec<usize>,
    cells: Vec<Cell>,
    shape: Vec<Cell>,
}

impl Flights {
    pub(super) fn new(lattice: Lattice) -> Self {
        Self {
            lattice,
            lifted: Vec::new(),
            leaving: Vec::new(),
            cells: Vec::new(),
            shape: Vec::new(),
        }
    }

    pub(super) fn ships(&self) -> impl Iterator<Item = &Piece> {
        self.lifted.iter().map(|flight| &flight.ship)
    }

    pub(super) fn take_all(&mut self) -> impl Iterator<Item = Piece> {
        self.lifted.drain(..).map(|flight| flight.ship)
    }

    /// Adds a ship that will [miss](Self::miss) the others.
    pub(super) fn add(&mut self, ship: Piece) {
        let hull = ship.hull(ship.tick);
        self.lifted.push(Flight {
            ship,
            hull,
            corridor: hull,
        });
    }

    /// Whether nothing came near any in the last round.
    pub(super) fn were_alone(&self, dish: &Dish) -> bool {
        (self.lifted.iter()).all(|flight| !dish.has_trail(flight.corridor))
    }

    /// Whether none will ever meet `piece`, which is at its first phase now.
    pub(super) fn miss(&self, piece: &Piece) -> bool {
        let target = cell::widened(piece.hull(piece.tick), cell::reach(self.lattice));
        !self.lifted.iter().any(|flight| {
            let heading = flight.ship.course.velocity.seen_from(piece.course.velocity);
            sweeps(flight.hull, [heading; 2], target)
        })
    }

    /// Prepares for the next round. It lifts each known ship that has a tile to itself, and puts back
    /// each that has anything in its way, or anything awake within `caution` cells of that. It fails if
    /// there is no room for one.
    pub(super) fn plan(
        &mut self,
        dish: &mut Dish,
        ships: &Ships,
        classifier: &mut Classifier,
        caution: i64,
    ) -> bool {
        let (tick, earlier) = (dish.tick(), self.lifted.len());
        self.leaving.clear();
        for (tile, population) in dish.awake() {
            if ships.populations.unbounded_shr(population.into()) & 1 == 1
                && let Some(ship) = self.ship_in(tile, dish, ships, classifier)
                && self.miss(&ship)
            {
                self.add(ship);
                self.leaving.push(tile);
            }
        }
        (self.lifted.iter_mut()).for_each(|flight| flight.fly(tick, self.lattice));
        // One that stays may be in the way of another.
        while let Some(stays) = (self.lifted[earlier..].iter())
            .position(|flight| !dish.is_clear(flight.corridor, caution, &self.leaving))
        {
            self.lifted.swap_remove(earlier + stays);
            self.leaving.swap_remove(stays);
        }
        self.leaving.drain(..).for_each(|tile| dish.erase(tile));

        let mut unsure = earlier;
        while let Some(returns) = (self.lifted[..unsure].iter())
            .position(|flight| !dish.is_clear(flight.corridor, caution, &[]))
        {
            if dish.inside(BRINK).union(self.lifted[returns].corridor) != dish.inside(BRINK) {
                return false;
            }
            dish.add(self.lifted.swap_remove(returns).ship.cells(tick));
            unsure = self.lifted.len();
        }
        true
    }

    fn ship_in(
        &mut self,
        tile: usize,
        dish: &Dish,
        ships: &Ships,
        classifier: &mut Classifier,
    ) -> Option<Piece> {
        dish.read([tile].into_iter(), &mut self.cells);
        self.shape.clear();
        self.shape.extend(cell::shape(&self.cells, self.lattice));
        ships.shapes.contains(&self.shape[..]).then_some(())?;
        classifier.piece(&self.cells, dish.tick(), MAX_PERIOD)
    }
}
