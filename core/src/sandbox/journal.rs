//! A board's short history, in bytes that it is lent.

use super::LentField;
use super::record::{self, Record};
use super::step::Step;

/// Two steps can be undone. The third slot keeps what they were undone from.
const SLOTS: usize = 3;

/// The storage for the history of fields of up to this many bytes.
#[cfg(feature = "screens")]
pub(crate) const fn bytes(field: usize) -> usize {
    SLOTS * (record::HEADER_BYTES + field)
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    /// Keep the field as it is before this step.
    Record(Step),
    Undo,
    Redo,
}

/// Gives whether the field is a soup, or `None` if there was nothing to do.
type Serve = fn(&mut Journal<'_>, Operation, &mut LentField<'_>, bool) -> Option<bool>;

pub(super) struct Journal<'a> {
    /// A record in each slot, oldest first.
    slots: &'a mut [u8],
    /// The step that led on from each slot.
    steps: [Step; SLOTS],
    /// The slot that stands for the present, and the last that can be redone to.
    present: u8,
    last: u8,
    /// Called through a pointer, so that a board that keeps no history does not link the code.
    serve: Serve,
}

impl<'a> Journal<'a> {
    pub(super) fn new(slots: &'a mut [u8]) -> Self {
        Self {
            slots,
            steps: [Step::Edit; SLOTS],
            present: 0,
            last: 0,
            serve: |journal, operation, field, is_soup| {
                journal.carry_out(operation, field, is_soup)
            },
        }
    }

    pub(super) fn serve(
        &mut self,
        operation: Operation,
        field: &mut LentField<'_>,
        is_soup: bool,
    ) -> Option<bool> {
        (self.serve)(self, operation, field, is_soup)
    }

    /// The step that led to the present.
    pub(super) fn latest(&self) -> Option<Step> {
        let before = usize::from(self.present).checked_sub(1)?;
        self.steps.get(before).copied()
    }

    pub(super) fn can_redo(&self) -> bool {
        self.present < self.last
    }

    fn carry_out(
        &mut self,
        operation: Operation,
        field: &mut LentField<'_>,
        is_soup: bool,
    ) -> Option<bool> {
        match operation {
            Operation::Record(step) => {
                self.record(step, field, is_soup);
                return None;
            }
            Operation::Undo if self.present > 0 => {
                record::write(field, is_soup, self.slot())?;
                self.present -= 1;
            }
            Operation::Redo if self.can_redo() => self.present += 1,
            _ => return None,
        }
        Record::read(self.slot())?.0.apply(field).ok()
    }

    fn record(&mut self, step: Step, field: &LentField<'_>, is_soup: bool) {
        match (step, self.latest()) {
            (Step::Run, Some(Step::Run)) => {}
            // A settled soup is not worth a slot, and its run is over.
            (Step::Refill, Some(Step::Run)) => self.present -= 1,
            (Step::Refill, _) => {}
            _ => {
                if usize::from(self.present) == SLOTS - 1 {
                    self.slots.copy_within(self.slots.len() / SLOTS.., 0);
                    self.steps.rotate_left(1);
                    self.present -= 1;
                }
                self.steps[usize::from(self.present)] = step;
                let written = record::write(field, is_soup, self.slot());
                self.present = written.map_or(0, |_| self.present + 1);
            }
        }
        self.last = self.present;
    }

    fn slot(&mut self) -> &mut [u8] {
        let length = self.slots.len() / SLOTS;
        &mut self.slots[usize::from(self.present) * length..][..length]
    }
}
