//! Ships that have been lifted out of the dish, and fly on by arithmetic.
//!
//! That gives the right result only while nothing comes near them. So a ship is put back when
//! something is about to, and each round checks that nothing did. A soup in which something did is
//! run again, with more caution.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::dish::{Dish, ROUND};
use crate::grid::Area;
use crate::life::Lattice;
use crate::objects::cell::{self, Cell};
use crate::objects::classifier::{Classifier, MAX_PERIOD};
use crate::objects::course::{Course, Piece};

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
            self.shapes.insert(shape(phase, lattice).collect());
        }
    }
}

fn shape(cells: &[Cell], lattice: Lattice) -> impl Iterator<Item = Cell> {
    let corner = cell::corner(cell::bounds(cells), lattice);
    cells.iter().map(move |&cell| cell - corner)
}

struct Flight {
    ship: Piece,
    /// Where a cell, at an even tick, could touch it in this round.
    corridor: Area,
}

fn corridor(ship: &Piece, tick: i64, lattice: Lattice) -> Area {
    let (columns, rows) = cell::reach(lattice);
    let swept = ship.hull(tick).union(ship.hull(tick + ROUND));
    cell::widened(swept, (columns * 3 / 2, rows * 3 / 2))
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
        let corridor = corridor(&ship, ship.tick, self.lattice);
        self.lifted.push(Flight { ship, corridor });
    }

    /// Whether nothing came near any in the last round.
    pub(super) fn were_alone(&self, dish: &Dish) -> bool {
        (self.lifted.iter()).all(|flight| !dish.has_trail(flight.corridor))
    }

    /// Whether none will ever meet `piece`.
    pub(super) fn miss(&self, piece: &Piece, tick: i64) -> bool {
        let reach = cell::reach(self.lattice);
        !self.ships().any(|ship| ship.may_meet(piece, tick, reach))
    }

    /// Prepares for the next round. It lifts each known ship that has a tile to itself, and puts back
    /// each that has anything in its way, or anything awake within `caution` cells of that.
    pub(super) fn plan(
        &mut self,
        dish: &mut Dish,
        ships: &Ships,
        classifier: &mut Classifier,
        caution: i64,
    ) {
        let (tick, earlier) = (dish.tick(), self.lifted.len());
        for flight in &mut self.lifted {
            flight.corridor = corridor(&flight.ship, tick, self.lattice);
        }
        self.leaving.clear();
        for (tile, population) in dish.awake() {
            if ships.populations.unbounded_shr(population.into()) & 1 == 1
                && let Some(ship) = self.ship_in(tile, dish, ships, classifier)
                && self.miss(&ship, tick)
            {
                self.add(ship);
                self.leaving.push(tile);
            }
        }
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
            dish.add(self.lifted.swap_remove(returns).ship.cells(tick));
            unsure = self.lifted.len();
        }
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
        self.shape.extend(shape(&self.cells, self.lattice));
        ships.shapes.contains(&self.shape[..]).then_some(())?;
        classifier.piece(&self.cells, dish.tick(), MAX_PERIOD)
    }
}
