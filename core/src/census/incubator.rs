//! Running one soup until it is shown to have settled.

use alloc::vec::Vec;

use super::dish::{Dish, ROUND};
use super::flights::{Flights, Ships};
use super::{MAX_TICKS, MAX_WORK};
use crate::grid::Area;
use crate::life::AnyRule;
use crate::objects::ash::Ash;
use crate::objects::cell::{self, Cell};
use crate::objects::classifier::{Classifier, MAX_PERIOD};
use crate::objects::sifter::Sifter;

/// How far a lifted ship must be from all that is awake, in each try at a soup. Nothing can cross the
/// last in one round.
const CAUTIONS: [i64; 3] = [10, 24, ROUND];
/// Ships are lifted when they are this many tiles from the dish's edge.
const BORDER: usize = 12;
/// What is this near to the edge could reach it in one round.
const BRINK: usize = 7;
/// The most cells that are taken for ships at the border.
const MAX_FLEET: usize = 1000;

enum End {
    Settled(Ash),
    Stopped,
    /// Something came near a lifted ship.
    Crossed,
}

pub(super) struct Incubator {
    pub ships: Ships,
    pub dish: Dish,
    flights: Flights,
    classifier: Classifier,
    sifter: Sifter,
    /// The dish's population after each round.
    populations: Vec<u32>,
    caution: i64,
    cells: Vec<Cell>,
}

impl Incubator {
    pub(super) fn new(rule: AnyRule, ships: Ships) -> Self {
        Self {
            ships,
            dish: Dish::new(rule),
            flights: Flights::new(rule.lattice()),
            classifier: Classifier::new(rule),
            sifter: Sifter::default(),
            populations: Vec::new(),
            caution: CAUTIONS[0],
            cells: Vec::new(),
        }
    }

    /// What a soup has become by the dish's tick, if it has settled.
    pub(super) fn settle(&mut self, soup: &[Cell]) -> Option<Ash> {
        for caution in CAUTIONS {
            self.caution = caution;
            match self.run(soup, MAX_TICKS as i64, |_| {}) {
                End::Settled(ash) => return Some(ash),
                End::Stopped => break,
                End::Crossed => {}
            }
        }
        None
    }

    /// The tick at which a soup settles, and its population then.
    pub(super) fn lifespan(&mut self, soup: &[Cell]) -> Option<(u64, u64)> {
        let ash = self.settle(soup)?;
        let end = self.dish.tick();
        // It had not settled after a round in which its population was not that of the ash.
        let mut tick = 0;
        self.run(soup, end, |soup| {
            let pieces = ash
                .0
                .iter()
                .map(|piece| piece.cells(soup.dish.tick()).len());
            if pieces.sum::<usize>() as u64 != soup.population() {
                tick = soup.dish.tick();
            }
        });

        let mut cells = soup.to_vec();
        if tick > 0 {
            self.run(soup, tick, |_| {});
            self.dish.read(self.dish.live(), &mut cells);
            cells.extend(self.flights.ships().flat_map(|ship| ship.cells(tick)));
        }
        cells = cell::sorted(cells);
        cells.dedup();
        while tick < end && cells != ash.cells(tick) {
            (cells, tick) = (self.classifier.stepper.step(&cells), tick + 1);
        }
        Some((tick as u64, cells.len() as u64))
    }

    /// The live cells, in the dish or out of it.
    pub(super) fn population(&self) -> u64 {
        let ships = self.flights.ships();
        let lifted: usize = ships.map(|ship| ship.cells(self.dish.tick()).len()).sum();
        u64::from(self.dish.population()) + lifted as u64
    }

    /// `watch` is called after each round.
    fn run(&mut self, soup: &[Cell], until: i64, mut watch: impl FnMut(&Self)) -> End {
        self.dish.fill(soup);
        self.flights.take_all().for_each(drop);
        self.populations.clear();
        let (mut failures, mut next_look) = (0, 0);
        loop {
            self.dish.run();
            if !self.flights.were_alone(&self.dish) {
                return End::Crossed;
            }
            self.populations.push(self.dish.population());
            watch(self);
            let tick = self.dish.tick();
            if tick >= next_look
                && let Some(period) = self.likely_period()
            {
                // A population can repeat sooner than the cells do.
                let period = (period << (failures / 4).min(8)).min(MAX_PERIOD);
                if let Some(ash) = self.sift(period) {
                    return End::Settled(ash);
                }
                failures += 1;
                next_look = tick + ROUND * failures.max(tick / ROUND / 16);
            }
            if tick >= until || self.dish.work() > MAX_WORK || !self.clear_the_border() {
                return End::Stopped;
            }
            (self.flights).plan(
                &mut self.dish,
                &self.ships,
                &mut self.classifier,
                self.caution,
            );
        }
    }

    /// The longest period that the dish may have, if it looks settled.
    fn likely_period(&self) -> Option<usize> {
        if self.dish.is_asleep() {
            return Some(self.dish.sleeping_period());
        }
        let latest = self.populations.iter().rev();
        let repeats = |rounds: usize| {
            let (wanted, earlier) = (rounds.max(3), latest.clone().skip(rounds));
            earlier.len() >= wanted
                && earlier
                    .zip(latest.clone())
                    .take(wanted)
                    .all(|(a, b)| a == b)
        };
        let rounds = (1..=self.populations.len() / 2).find(|&rounds| repeats(rounds))?;
        Some(rounds * ROUND as usize)
    }

    fn sift(&mut self, max_period: usize) -> Option<Ash> {
        let tick = self.dish.tick();
        self.dish.read(self.dish.live(), &mut self.cells);
        let mut ash = (self.sifter).sift(&mut self.classifier, &self.cells, tick, max_period)?;
        (ash.0.iter().all(|piece| self.flights.miss(piece, tick))).then_some(())?;
        ash.0.extend(self.flights.take_all());
        Some(ash)
    }

    /// Lifts the ships that have reached the border, whatever they are. Gives whether the soup can
    /// run for another round.
    fn clear_the_border(&mut self) -> bool {
        let is_in = |inner: Area, outer: Area| outer.union(inner) == outer;
        let (safe, brink) = (self.dish.inside(BORDER), self.dish.inside(BRINK));
        if is_in(self.dish.extent(), safe) {
            return true;
        }
        loop {
            let area = |tile| self.dish.area(tile);
            let Some(stray) = self.dish.live().map(area).find(|&it| !is_in(it, safe)) else {
                return true;
            };
            if self.lift_fleet(stray).is_none() {
                return (self.dish.live()).all(|tile| is_in(self.dish.area(tile), brink));
            }
        }
    }

    /// Lifts what is in `area` or near it, if that is all ships.
    fn lift_fleet(&mut self, mut area: Area) -> Option<()> {
        let (tick, dish) = (self.dish.tick(), &mut self.dish);
        let tiles = loop {
            let tiles: Vec<_> = dish.live_in(cell::widened(area, (96, 96))).collect();
            dish.read(tiles.iter().copied(), &mut self.cells);
            (self.cells.len() <= MAX_FLEET).then_some(())?;
            let bounds = cell::bounds(&self.cells);
            if core::mem::replace(&mut area, bounds) == bounds {
                break tiles;
            }
        };
        let Ash(fleet) = (self.sifter).sift(&mut self.classifier, &self.cells, tick, 256)?;
        let mut ships = fleet.iter();
        (ships.all(|ship| ship.course.is_ship() && self.flights.miss(ship, tick))).then_some(())?;
        tiles.into_iter().for_each(|tile| dish.erase(tile));
        fleet.into_iter().for_each(|ship| self.flights.add(ship));
        Some(())
    }
}
