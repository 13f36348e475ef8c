//! Ships that have been lifted out of the dish, and fly on by arithmetic.
//!
//! That gives the right result only if nothing comes near them. So each round checks that nothing
//! did, and a soup in which something did is run again with more caution.

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::dish::{Dish, ROUND};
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
            self.shapes.insert(shape(phase, lattice).collect());
        }
    }
}

fn shape(cells: &[Cell], lattice: Lattice) -> impl Iterator<Item = Cell> {
    let corner = cell::corner(cell::bounds(cells), lattice);
    cells.iter().map(move |&cell| cell - corner)
}

pub(super) struct Flights {
    lattice: Lattice,
    /// Each was lifted at its piece's tick.
    pub lifted: Vec<Piece>,
    tiles: Vec<usize>,
    cells: Vec<Cell>,
    shape: Vec<Cell>,
}

impl Flights {
    pub(super) fn new(lattice: Lattice) -> Self {
        Self {
            lattice,
            lifted: Vec::new(),
            tiles: Vec::new(),
            cells: Vec::new(),
            shape: Vec::new(),
        }
    }

    /// Where a cell, at an even tick, could touch a ship in the round that starts at `tick`.
    fn corridor(&self, ship: &Piece, tick: i64) -> Area {
        let (columns, rows) = cell::reach(self.lattice);
        let swept = ship.hull(tick).union(ship.hull(tick + ROUND));
        cell::widened(swept, (columns * 3 / 2, rows * 3 / 2))
    }

    /// Whether nothing came near any in the last round.
    pub(super) fn were_alone(&self, dish: &Dish) -> bool {
        let mut ships = self.lifted.iter();
        ships.all(|ship| dish.was_vacant(self.corridor(ship, dish.tick() - ROUND)))
    }

    /// Whether none will ever meet `piece`.
    pub(super) fn miss(&self, piece: &Piece, tick: i64) -> bool {
        let reach = cell::reach(self.lattice);
        !(self.lifted.iter()).any(|ship| ship.may_meet(piece, tick, reach))
    }

    /// Lifts each known ship that has a tile to itself, with nothing ahead of it and nothing awake
    /// within `caution` cells.
    pub(super) fn lift(
        &mut self,
        dish: &mut Dish,
        ships: &Ships,
        classifier: &mut Classifier,
        caution: i64,
    ) {
        let is_likely =
            |population: u16| ships.populations.unbounded_shr(population.into()) & 1 == 1;
        self.tiles.clear();
        (self.tiles).extend(dish.awake().filter(|it| is_likely(it.1)).map(|it| it.0));
        while let Some(tile) = self.tiles.pop() {
            dish.read([tile].into_iter(), &mut self.cells);
            self.shape.clear();
            self.shape.extend(shape(&self.cells, self.lattice));
            if ships.shapes.contains(&self.shape[..])
                && let Some(ship) = classifier.piece(&self.cells, dish.tick(), MAX_PERIOD)
                && self.is_free(&ship, tile, dish, caution)
            {
                dish.erase(tile);
                self.lifted.push(ship);
            }
        }
    }

    fn is_free(&self, ship: &Piece, own: usize, dish: &Dish, caution: i64) -> bool {
        let corridor = self.corridor(ship, ship.tick);
        let around = cell::widened(corridor, (caution, caution));
        let moves = ship.course.velocity.moves;
        let is_ahead = |tile| sweeps(corridor, [(moves.x(), moves.y()); 2], dish.area(tile));
        dish.live_in(corridor).all(|tile| tile == own)
            && (dish.live_in(around)).all(|tile| tile == own || !dish.is_awake(tile))
            && dish.live().all(|tile| tile == own || !is_ahead(tile))
            && self.miss(ship, ship.tick)
    }
}
