//! The changes that are the same in any store. Each is one step of undo.

use super::step::{Origin, Step};
use super::{Cell, Error, Notice, Sandbox, Store};
use crate::life::{Edges, Lattice};
use crate::pattern::Boundary;

impl<S: Store> Sandbox<S> {
    /// Starts a soup on a field of this size, with the density and the edges of the
    /// [settings](Self::settings). The rule stays.
    ///
    /// ```
    /// # use pocketgrid_core::life::{self, Edges, Life, Rule};
    /// # use pocketgrid_core::sandbox::Sandbox;
    /// # let mut cells = [0; life::words(64, 32)];
    /// # let mut sandbox = Sandbox::over(Life::new(&mut cells[..], 64, 32, Rule::LIFE, Edges::Torus)?, 1);
    /// sandbox.settings.density = 25;
    /// sandbox.fill(64, 32)?;
    /// assert!(sandbox.is_soup());
    /// assert!((400..620).contains(&sandbox.population())); // About a quarter of 2,048.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the field is too large for its storage, or would be a torus of triangles with an odd side.
    pub fn fill(&mut self, width: u32, height: u32) -> Result<(), Error> {
        let edges = match (self.settings.edges, self.lattice()) {
            (Edges::Hexagon, Lattice::Square) => Edges::Torus,
            (edges, _) => edges,
        };
        let boundary = Boundary::new(width, height, edges);
        self.store.restart(boundary, self.origin)?;
        self.scatter();
        self.started(Origin::SOUP);
        Ok(())
    }

    /// Makes the field's cells a new soup.
    pub(super) fn scatter(&mut self) {
        let (rng, density) = (&mut self.rng, self.settings.density);
        self.store.refill(|cells| cells.soup_percent(rng, density));
    }

    /// Takes note of a new world.
    pub(super) fn started(&mut self, origin: Origin) {
        (self.origin, self.stroke) = (origin, None);
        self.clock.forget();
        self.changed();
    }

    /// Sets one cell of a stroke; a cell outside the field is ignored. A stroke is one step of undo,
    /// and time waits until it [ends](Self::end_stroke).
    pub fn paint(&mut self, cell: Cell, alive: bool) {
        if self.store.get(cell) != Some(!alive) {
            self.stroke.get_or_insert(false);
            return;
        }
        if self.stroke != Some(true) {
            self.record(if alive { Step::Draw } else { Step::Rub });
            self.stroke = Some(true);
        }
        if let Err(error) = self.store.flip(cell, alive) {
            self.notice = Some(Notice::Stopped(error));
            return;
        }
        // Counting again for each cell would make a stroke on a large world slow.
        let change = if alive { 1 } else { -1 };
        self.population = self.population.saturating_add_signed(change);
        self.origin = Origin::WORK;
        self.revision = self.revision.wrapping_add(1);
        self.edits = self.edits.wrapping_add(1);
    }

    /// Ends a stroke. Any other change, or a step, does so too.
    pub fn end_stroke(&mut self) {
        if self.stroke.take() == Some(true) {
            self.reached_edge = self.is_at_edge();
        }
    }
}
