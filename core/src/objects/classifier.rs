//! Running a cluster alone to see whether it repeats, and remembering the answer.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::apgcode::Best;
use super::ash::Ash;
use super::cell::{self, Cell};
use super::clusters::Clusters;
use super::course::{Course, Piece, Velocity};
use super::split::{Parting, split};
use super::step::Stepper;
use crate::life::AnyRule;
use crate::life::births::Births;

/// The longest period that is looked for.
pub(crate) const MAX_PERIOD: usize = 4096;
/// The most cells in all the phases of one cluster.
pub(super) const MAX_CELLS: usize = 1 << 19;
/// All answers are forgotten when they take this many bytes.
const MAX_BYTES: usize = 16 << 20;

enum Known {
    Repeats(Arc<Course>),
    /// It has no period up to this.
    NotWithin(usize),
}

/// Within its allowance, an answer depends only on the question, and never on what is remembered.
pub(crate) struct Classifier {
    pub rule: AnyRule,
    pub stepper: Stepper,
    births: Births,
    /// By the cells, with their corner at the origin.
    known: HashMap<Box<[Cell]>, Known>,
    bytes: usize,
    shape: Vec<Cell>,
    /// About the nanoseconds that it has worked.
    pub work: u64,
    /// With more work than this, it learns nothing more, and gives no answer that it would have to.
    pub allowance: u64,
}

impl Classifier {
    pub(crate) fn new(rule: AnyRule) -> Self {
        Self {
            rule,
            stepper: Stepper::new(rule),
            births: Births::new(rule),
            known: HashMap::new(),
            bytes: 0,
            shape: Vec::new(),
            work: 0,
            allowance: u64::MAX,
        }
    }

    /// The course that cells, in order, are on at `tick`, if they come back within `max_period`.
    pub(crate) fn piece(&mut self, cells: &[Cell], tick: i64, max_period: usize) -> Option<Piece> {
        let corner = cell::corner(cell::bounds(cells), self.rule.lattice());
        self.shape.clear();
        self.shape.extend(cells.iter().map(|&cell| cell - corner));
        let course = match self.known.get(&self.shape[..]) {
            Some(Known::Repeats(course)) => Arc::clone(course),
            Some(&Known::NotWithin(ticks)) if ticks >= max_period => return None,
            _ => self.learn(self.shape.clone(), max_period)?,
        };
        (course.phases.len() <= max_period).then_some(Piece {
            course,
            corner,
            tick,
        })
    }

    /// Adds to the work, and fails if that passes the allowance.
    pub(super) fn charge(&mut self, nanoseconds: u64) -> Option<()> {
        self.work += nanoseconds;
        (self.work <= self.allowance).then_some(())
    }

    #[cold]
    fn learn(&mut self, shape: Vec<Cell>, max_period: usize) -> Option<Arc<Course>> {
        let key: Box<[Cell]> = shape[..].into();
        let course = self.run(shape, max_period).map(|(phases, moves)| {
            let codes = self.codes(&phases, moves);
            Arc::new(Course::new(phases, moves, codes))
        });
        self.charge(0)?;
        let phases = course.iter().flat_map(|course| &course.phases);
        let lists = phases.map(|phase| size_of_val(&phase[..]) + 48);
        self.bytes += 256 + size_of_val(&key[..]) + lists.sum::<usize>();
        if self.bytes > MAX_BYTES {
            (self.known, self.bytes) = (HashMap::new(), 0);
        }
        let known = (course.clone()).map_or(Known::NotWithin(max_period), Known::Repeats);
        self.known.insert(key, known);
        course
    }

    /// The phases until the first comes back, and how far it has then moved.
    fn run(&mut self, first: Vec<Cell>, max_period: usize) -> Option<(Vec<Vec<Cell>>, Cell)> {
        let (most, mut total) = (8 * first.len() + 100, first.len());
        let mut phases = vec![first];
        while phases.len() <= max_period && total <= MAX_CELLS && self.work <= self.allowance {
            let mut next = self.stepper.step(&phases[phases.len() - 1]);
            self.work += 500 + 40 * next.len() as u64;
            if let Some(moves) = self.displacement(&phases[0], &next) {
                return Some((phases, moves));
            }
            // Any other cycle shows in the end as a return to the latest power of two.
            let earlier =
                &phases[phases.len().next_power_of_two() / 2 - usize::from(phases.len() > 1)];
            if !(1..most).contains(&next.len()) || self.displacement(earlier, &next).is_some() {
                return None;
            }
            total += next.len();
            next.shrink_to_fit();
            phases.push(next);
        }
        None
    }

    /// How far cells have moved, if that is all that has changed.
    fn displacement(&self, before: &[Cell], after: &[Cell]) -> Option<Cell> {
        let moves = *after.first()? - *before.first()?;
        let turns_over = cell::turns_over(moves, self.rule.lattice());
        let moved = before.iter().map(|&cell| cell + moves);
        (!turns_over && moved.eq(after.iter().copied())).then_some(moves)
    }

    fn codes(&mut self, phases: &[Vec<Cell>], moves: Cell) -> Vec<Arc<str>> {
        let cells = phases.iter().map(Vec::len).sum::<usize>() as u64;
        self.work += 50 * cells;
        // Most clusters are only whole objects that lie close, which is much quicker to see.
        let mut groups = Clusters::default();
        groups.find_touching(&phases[0], self.rule.lattice());
        if let Some(codes) = self.codes_of_parts(groups.iter(), phases, moves) {
            return codes;
        }
        self.work += 1000 * cells;
        let Parting { parts, is_a_choice } = split(phases, moves, &self.births);
        let canonical = |rule| {
            let mut best = Best::new(rule);
            phases.iter().for_each(|phase| best.consider(phase));
            best
        };
        // A choice is made for one phase and direction, and holds for all.
        if is_a_choice
            && let shape = canonical(self.rule).shape()
            && shape != phases[0]
            && let Some(piece) = self.piece(&shape, 0, phases.len())
        {
            return piece.course.codes.clone();
        }
        (self.codes_of_parts(parts.iter().map(Vec::as_slice), phases, moves))
            .unwrap_or_else(|| vec![canonical(self.rule).code(moves != Cell::default()).into()])
    }

    /// The codes of several parts, if run apart they add up to each phase of the whole.
    fn codes_of_parts<'a>(
        &mut self,
        parts: impl ExactSizeIterator<Item = &'a [Cell]>,
        phases: &[Vec<Cell>],
        moves: Cell,
    ) -> Option<Vec<Arc<str>>> {
        (parts.len() > 1).then_some(())?;
        let period = phases.len();
        let whole = Velocity {
            moves,
            period: period as i64,
        };
        let keeps_pace = |piece: &Piece| {
            let own = piece.course.velocity;
            whole.period % own.period == 0 && own.seen_from(whole) == (0, 0)
        };
        let pieces = parts.map(|part| self.piece(part, 0, period).filter(keeps_pace));
        let ash = Ash(pieces.collect::<Option<_>>()?);
        (1..period)
            .all(|tick| ash.cells(tick as i64) == phases[tick])
            .then_some(())?;
        let codes = ash.0.iter().flat_map(|piece| &piece.course.codes);
        Some(codes.cloned().collect())
    }
}
