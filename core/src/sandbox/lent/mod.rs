//! The sandbox on a board: one field, and a history of a fixed number of bytes.

mod edit;
mod journal;
mod record;
#[cfg_attr(not(feature = "screens"), expect(dead_code))]
pub(crate) mod save;

use super::step::{Origin, Step, Travel};
use super::store::Keep;
use super::{Cell, Error, Sandbox, Store, field};
use crate::grid::{self, SizeError, View, ViewMut, Word};
use crate::life::{self, Lattice, Life, Rule};
use crate::pattern::Boundary;
use journal::Journal;

/// The most ticks in a slice.
const SLICE: u64 = 8;

/// A field in its owner's storage.
type Field<'a> = Life<&'a mut [Word]>;

/// The [`Store`] that needs no allocator: a bounded field under a [`Rule`], in its owner's storage.
pub struct Lent<'a> {
    field: Field<'a>,
    history: Option<History<'a>>,
}

/// The journal's code is called through pointers, so that a board with no history does not link it.
struct History<'a> {
    journal: Journal<'a>,
    record: fn(&mut Journal<'_>, Step, &Field<'_>, Origin),
    travel: fn(&mut Journal<'_>, Travel, &mut Field<'_>, Origin) -> Option<Origin>,
}

impl<'a> Sandbox<Lent<'a>> {
    /// A sandbox that works in `field`'s storage, without an allocator or a history. The seed is for
    /// its soups.
    pub fn over(field: Life<&'a mut [Word]>, seed: u64) -> Self {
        let history = None;
        Self::with_store(Lent { field, history }, Origin::default(), seed)
    }

    /// Keeps a history in `storage`. Each step takes at most 36 bytes and those of the field's rows,
    /// and less where few cells are alive. Room for three such steps always holds the latest drawing.
    ///
    /// When it is full, soups and ticks make way, the oldest first. Drawings go only while they take
    /// over half of it, the largest first.
    pub fn keep_undo(&mut self, storage: &'a mut [u8]) {
        self.store.history = Some(History {
            journal: Journal::new(storage),
            record: |journal, step, field, origin| journal.record(step, field, origin),
            travel: |journal, travel, field, origin| journal.travel(travel, field, origin),
        });
    }

    /// Whether it [keeps a history](Self::keep_undo).
    pub fn has_history(&self) -> bool {
        self.store.history.is_some()
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.store.field.rule()
    }
}

impl Lent<'_> {
    /// Starts an empty field, as a step. A refusal leaves no history.
    fn reshape(&mut self, rule: Rule, boundary: Boundary, origin: Origin) -> Result<(), SizeError> {
        let Boundary {
            width,
            height,
            edges,
        } = boundary;
        let words = life::words(width, height);
        grid::check_size(width, height, words, self.field.capacity())?;
        life::check_torus(width, height, rule.lattice(), edges)?;
        self.record(Step::Fresh, origin);
        self.field.reshape(width, height, rule, edges)
    }
}

impl Store for Lent<'_> {}

impl Keep for Lent<'_> {
    fn lattice(&self) -> Lattice {
        self.field.rule().lattice()
    }

    fn tick(&self) -> u64 {
        self.field.tick()
    }

    fn population(&self) -> u64 {
        self.field.grid().population()
    }

    fn get(&self, cell: Cell) -> Option<bool> {
        field::get(&self.field, cell)
    }

    fn boundary(&self) -> Option<Boundary> {
        Some(field::boundary(&self.field))
    }

    fn field(&self) -> Option<View<'_>> {
        Some(self.field.grid())
    }

    #[inline] // So that a board has no code for the error.
    fn flip(&mut self, (x, y): Cell, alive: bool) -> Result<(), Error> {
        (self.field).edit(|cells| cells.set(x as u32, y as u32, alive));
        Ok(())
    }

    fn refill(&mut self, fill: impl FnOnce(&mut ViewMut<'_>)) {
        self.field.edit(fill);
        self.field.set_tick(0);
    }

    #[inline] // Likewise.
    fn advance(&mut self, ticks: u64) -> Result<u64, Error> {
        let ticks = ticks.min(SLICE);
        (0..ticks as u32).for_each(|_| self.field.step());
        Ok(ticks)
    }

    fn restart(&mut self, boundary: Boundary, origin: Origin) -> Result<(), Error> {
        Ok(self.reshape(self.field.rule(), boundary, origin)?)
    }

    fn record(&mut self, step: Step, origin: Origin) {
        if let Some(history) = &mut self.history {
            (history.record)(&mut history.journal, step, &self.field, origin);
        }
    }

    fn travel(&mut self, travel: Travel, origin: Origin) -> Option<Origin> {
        let history = self.history.as_mut()?;
        (history.travel)(&mut history.journal, travel, &mut self.field, origin)
    }

    fn can_travel(&self, travel: Travel) -> bool {
        let history = self.history.as_ref();
        history.is_some_and(|history| history.journal.target(travel, &self.field).is_some())
    }
}
