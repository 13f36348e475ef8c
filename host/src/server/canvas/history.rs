//! Stepping back. Life cannot run in reverse, so an earlier tick is replayed from a snapshot.

use std::collections::VecDeque;

use pocketgrid_core::grid::{self, Grid, Word};
use pocketgrid_core::life::{Edges, Rule};

use crate::parallel::{self, Field};

/// The most ticks that follow one snapshot, and so the most that a step back replays.
const RUN_TICKS: u64 = 64;

/// Past either of these the oldest snapshots go, but for two, which hold a whole run between them.
const MAX_RUNS: usize = 128;
const MAX_BYTES: usize = 1 << 20;

/// A snapshot, and how many ticks followed it with nothing else changed.
struct Run {
    cells: Grid<Box<[Word]>>,
    rule: Rule,
    edges: Edges,
    tick: u64,
    ticks: u64,
}

#[derive(Default)]
pub(super) struct History {
    runs: VecDeque<Run>,
    /// Whether the field is still what the newest run leads to.
    unbroken: bool,
}

impl History {
    pub(super) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Notes that the field has changed other than by a tick.
    pub(super) fn interrupt(&mut self) {
        self.unbroken = false;
    }

    /// Steps `field`, and keeps the way back.
    pub(super) fn step(&mut self, field: &mut Field) {
        match self.runs.back_mut() {
            Some(run) if self.unbroken && run.ticks < RUN_TICKS => run.ticks += 1,
            _ => self.start_run(field),
        }
        field.step();
    }

    /// The field as it was just before the last step.
    pub(super) fn previous(&self) -> Option<Field> {
        let run = self.runs.back()?;
        let mut field = parallel::field(run.cells.width(), run.cells.height(), run.rule, run.edges)
            .expect("a field was of this size");
        field.edit(|cells| cells.paste(run.cells.view(), 0, 0));
        field.set_tick(run.tick);
        field.advance(run.ticks - 1);
        Some(field)
    }

    /// Forgets the last step, once the field is the [`previous`](Self::previous) one.
    pub(super) fn retreat(&mut self) {
        self.interrupt();
        self.runs.pop_back_if(|run| {
            run.ticks -= 1;
            run.ticks == 0
        });
    }

    fn start_run(&mut self, field: &Field) {
        let (width, height) = (field.width(), field.height());
        let storage = vec![0; grid::words(width, height)].into_boxed_slice();
        let mut cells = Grid::new(storage, width, height).expect("the storage is of this size");
        cells.paste(field.grid(), 0, 0);
        self.runs.push_back(Run {
            cells,
            rule: field.rule(),
            edges: field.edges(),
            tick: field.tick(),
            ticks: 1,
        });
        self.unbroken = true;
        while self.runs.len() > MAX_RUNS || (self.runs.len() > 2 && self.bytes() > MAX_BYTES) {
            self.runs.pop_front();
        }
    }

    fn bytes(&self) -> usize {
        let words = |run: &Run| grid::words(run.cells.width(), run.cells.height());
        self.runs.iter().map(words).sum::<usize>() * size_of::<Word>()
    }
}
