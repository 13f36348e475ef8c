//! Running one soup until it is shown to have settled.

use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};

use super::dish::{BRINK, Dish, ROUND};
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
const CAUTIONS: [i64; 3] = [12, 24, ROUND];
/// Ships are lifted when they are this many tiles from the dish's edge.
const BORDER: usize = 12;
/// What cannot be lifted there in this many rounds is no ship.
const MAX_STRANDINGS: u32 = 3;
/// The most cells that are taken for ships at the border, and their longest period.
const MAX_FLEET: usize = 1000;
const MAX_FLEET_PERIOD: usize = 256;

/// A soup on its way.
pub(super) struct Culture {
    pub soup: Vec<Cell>,
    pub dish: Dish,
    pub ships: Ships,
    flights: Flights,
    classifier: Classifier,
    sifter: Sifter,
    cells: Vec<Cell>,
    /// The dish's population after each round.
    populations: Vec<u32>,
    /// Which of the [`CAUTIONS`] it is run with.
    attempt: usize,
    /// How often it has looked settled and was not, and the tick at which to look again.
    failures: i64,
    next_look: i64,
    /// The rounds running in which something at the border could not be lifted.
    strandings: u32,
}

impl Culture {
    pub(super) fn new(rule: AnyRule, ships: Ships) -> Self {
        Self {
            soup: Vec::new(),
            dish: Dish::new(rule),
            ships,
            flights: Flights::new(rule.lattice()),
            classifier: Classifier::new(rule),
            sifter: Sifter::default(),
            cells: Vec::new(),
            populations: Vec::new(),
            attempt: 0,
            failures: 0,
            next_look: 0,
            strandings: 0,
        }
    }

    fn restart(&mut self) {
        self.dish.fill(&self.soup);
        self.flights.take_all().for_each(drop);
        self.populations.clear();
        self.sifter.wasted = 0;
        (self.failures, self.next_look, self.strandings) = (0, 0, 0);
    }

    /// Looks at the dish after a round. Once the soup is over, it gives the ash, if there is any.
    fn review(&mut self) -> ControlFlow<Option<Ash>> {
        if !self.flights.were_alone(&self.dish) {
            if self.attempt + 1 == CAUTIONS.len() {
                return Break(None);
            }
            self.attempt += 1;
            self.restart();
            return Continue(());
        }
        self.populations.push(self.dish.population());
        let tick = self.dish.tick();
        if tick >= self.next_look
            && let Some(period) = self.likely_period()
        {
            // A population can repeat sooner than the cells do.
            let period = (period << (self.failures / 4).min(8)).min(MAX_PERIOD);
            if let ash @ Some(_) = self.sift(period) {
                return Break(ash);
            }
            self.failures += 1;
            self.next_look = tick + ROUND * self.failures.max(tick / ROUND / 16);
        }
        let caution = CAUTIONS[self.attempt];
        let goes_on = tick < MAX_TICKS as i64
            && self.work() <= MAX_WORK
            && self.clear_the_border()
            && (self.flights).plan(&mut self.dish, &self.ships, &mut self.classifier, caution);
        if goes_on { Continue(()) } else { Break(None) }
    }

    /// What the soup has become by the dish's tick, if it settles.
    pub(super) fn settle(&mut self) -> Option<Ash> {
        self.attempt = 0;
        self.restart();
        loop {
            self.dish.run(self.flights.ships().next().is_some());
            if let Break(ash) = self.review() {
                return ash;
            }
        }
    }

    /// The tick at which the soup settles, and its population then.
    pub(super) fn lifespan(&mut self) -> Option<(u64, u64)> {
        let ash = self.settle()?;
        let end = self.dish.tick();
        // It had not settled after a round in which its population was not that of the ash.
        let mut tick = 0;
        self.replay(end, |soup| {
            let now = soup.dish.tick();
            let pieces = ash.0.iter().map(|piece| piece.cells(now).len());
            if pieces.sum::<usize>() as u64 != soup.population() {
                tick = now;
            }
        });
        self.replay(tick, |_| {});
        let mut cells = Vec::new();
        self.dish.read(self.dish.live(), &mut cells);
        cells.extend(self.flights.ships().flat_map(|ship| ship.cells(tick)));
        cells = cell::sorted(cells);
        while tick < end && cells != ash.cells(tick) {
            (cells, tick) = (self.classifier.stepper.step(&cells), tick + 1);
        }
        Some((tick as u64, cells.len() as u64))
    }

    /// Runs a soup that has settled again, to a tick. `watch` is called after each round.
    fn replay(&mut self, tick: i64, mut watch: impl FnMut(&Self)) {
        self.restart();
        while self.dish.tick() < tick {
            if self.dish.tick() > 0 {
                let _ = self.review();
            }
            self.dish.run(self.flights.ships().next().is_some());
            watch(self);
        }
    }

    /// What it has cost so far, in steps of a tile.
    pub(super) fn work(&self) -> u64 {
        self.dish.work() + self.sifter.wasted
    }

    /// The live cells, in the dish or out of it.
    pub(super) fn population(&self) -> u64 {
        let ships = self.flights.ships();
        let lifted: usize = ships.map(|ship| ship.cells(self.dish.tick()).len()).sum();
        u64::from(self.dish.population()) + lifted as u64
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
        let Self {
            sifter,
            classifier,
            cells,
            ..
        } = self;
        let quickly = (self.dish.blinks()).then(|| sifter.sift_blinking(classifier, cells, tick));
        let mut ash =
            (quickly.flatten()).or_else(|| sifter.sift(classifier, cells, tick, max_period))?;
        (ash.0.iter().all(|piece| self.flights.miss(piece))).then_some(())?;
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
                self.strandings = 0;
                return true;
            };
            if self.lift_fleet(stray).is_none() {
                self.strandings += 1;
                let is_inside = |tile| is_in(self.dish.area(tile), brink);
                return self.strandings < MAX_STRANDINGS && self.dish.live().all(is_inside);
            }
        }
    }

    /// Lifts what is in `area` or near it, if that all moves as one.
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
        let fleet = self.classifier.piece(&self.cells, tick, MAX_FLEET_PERIOD)?;
        (fleet.course.is_ship() && self.flights.miss(&fleet)).then_some(())?;
        tiles.into_iter().for_each(|tile| dish.erase(tile));
        self.flights.add(fleet);
        Some(())
    }
}
