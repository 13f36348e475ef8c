//! The changes that work in any storage. Each is one step of undo.

use super::step::Step;
use super::{Cell, Error, LentField, Sandbox, Store, field};
use crate::grid::{SizeError, View, Word};
use crate::life::{self, Edges, Lattice, Life, Rule};
use crate::pattern::{Boundary, Builtin};

impl<'a> Sandbox<'a> {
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
        let boundary = Boundary {
            width,
            height,
            edges,
        };
        self.restart(self.counts(), Some(boundary))?;
        self.scatter();
        self.changed();
        Ok(())
    }

    /// Makes the field's cells a new soup.
    pub(super) fn scatter(&mut self) {
        let (rng, density) = (&mut self.rng, self.settings.density);
        match &mut self.store {
            Store::Lent(field, _) => {
                field.edit(|cells| cells.soup_percent(rng, density));
                field.set_tick(0);
            }
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.scatter(rng, density),
        }
        self.is_soup = true;
    }

    /// Starts an empty world under the same rule, and pauses. On the heap that is the plane; in
    /// lent storage, the same field.
    pub fn clear(&mut self) {
        // Neither the plane nor the field that is already there can be refused.
        self.restart(self.counts(), self.boundary().filter(|_| self.is_lent()))
            .ok();
        self.set_running(false);
        self.changed();
    }

    /// Opens a built-in pattern under its own rule. On the heap it goes on the plane. In lent
    /// storage it goes in the middle of a torus of the given size; a gun gets dead edges, so that
    /// its gliders do not come round and wreck it.
    ///
    /// ```
    /// # use pocketgrid_core::life::{self, Edges, Lattice, Life, Rule};
    /// # use pocketgrid_core::sandbox::Sandbox;
    /// # let mut cells = [0; life::words(64, 32)];
    /// # let mut sandbox = Sandbox::over(Life::new(&mut cells[..], 64, 32, Rule::LIFE, Edges::Torus)?, 1);
    /// let gun = &pocketgrid_core::pattern::builtins(Lattice::Square)[0];
    /// sandbox.place(gun, 64, 32)?;
    /// assert_eq!((gun.name(), sandbox.population()), ("Gosper gun", 36));
    /// assert_eq!(sandbox.boundary().unwrap().edges, Edges::Dead);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the storage is too short for that size, or the pattern too large for it.
    pub fn place(&mut self, pattern: &Builtin, width: u32, height: u32) -> Result<(), Error> {
        #[cfg(feature = "plane")]
        if !self.is_lent() {
            return self.place_on_plane(pattern);
        }
        let corner = pattern.corner_in(width, height);
        let corner = corner.ok_or(Error::DoesNotFit { width, height })?;
        let edges = if pattern.name().ends_with("gun") {
            Edges::Dead
        } else {
            Edges::Torus
        };
        let boundary = Boundary {
            width,
            height,
            edges,
        };
        self.restart(Some(pattern.rule()), Some(boundary))?;
        if let Some(field) = self.lent_field() {
            field.edit(|cells| pattern.draw(cells, corner));
        }
        self.changed();
        Ok(())
    }

    /// Opens a field of these bounds with `cells` on it, their top left at `corner`, and pauses.
    #[cfg_attr(not(feature = "screens"), expect(dead_code))]
    pub(crate) fn load_cells(
        &mut self,
        rule: Rule,
        boundary: Boundary,
        cells: View<'_>,
        (x, y): (i32, i32),
    ) -> Result<(), Error> {
        self.restart(Some(rule), Some(boundary))?;
        match &mut self.store {
            Store::Lent(field, _) => field.edit(|field| field.paste(cells, x, y)),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.edit_field(|field| field.paste(cells, x, y)),
        }
        self.set_running(false);
        self.changed();
        Ok(())
    }

    /// Takes a field, with its storage, in place of the world. On the heap its cells are copied.
    #[cfg_attr(not(feature = "screens"), expect(dead_code))]
    pub(crate) fn load_field(&mut self, new: Life<&'a mut [Word]>) {
        #[cfg(feature = "plane")]
        if !self.is_lent() {
            return self.load(super::heap::copy_of(&new));
        }
        self.record(Step::Fresh);
        if let Some(field) = self.lent_field() {
            *field = new;
        }
        self.is_soup = false;
        self.changed();
    }

    /// Sets one cell of a stroke; a cell outside the field is ignored. A stroke is one step of undo,
    /// and time waits until it [ends](Self::end_stroke).
    pub fn paint(&mut self, cell: Cell, alive: bool) {
        let before = match &self.store {
            Store::Lent(field, _) => field::get(field, cell),
            #[cfg(feature = "plane")]
            Store::Heap(heap) => heap.get(cell),
        };
        if before != Some(!alive) {
            self.stroke.get_or_insert(false);
            return;
        }
        if self.stroke != Some(true) {
            self.record(Step::Edit);
            self.stroke = Some(true);
        }
        match &mut self.store {
            Store::Lent(field, _) => {
                field.edit(|cells| cells.set(cell.0 as u32, cell.1 as u32, alive));
            }
            #[cfg(feature = "plane")]
            Store::Heap(heap) => {
                if let Err(error) = heap.set(cell, alive) {
                    self.notice = Some(super::Notice::Stopped(error));
                    return;
                }
            }
        }
        // Counting again for each cell would make a stroke on a large world slow.
        let change = if alive { 1 } else { -1 };
        self.population = self.population.saturating_add_signed(change);
        self.is_soup = false;
        self.revision = self.revision.wrapping_add(1);
        self.edits = self.edits.wrapping_add(1);
    }

    /// Ends a stroke. Any other change, or a step, does so too.
    pub fn end_stroke(&mut self) {
        if self.stroke.take() == Some(true) {
            self.reached_edge = self.is_at_edge();
        }
    }

    /// Changes the rule to one that goes by counts of neighbours. The cells stay.
    ///
    /// # Errors
    /// If it is for the other lattice.
    pub fn set_counts(&mut self, rule: Rule) -> Result<(), Error> {
        #[cfg(feature = "plane")]
        if !self.is_lent() {
            return self.set_rule(rule);
        }
        if rule.lattice() != self.lattice() {
            return Err(Error::Lattice);
        }
        match self.boundary() {
            Some(Boundary { edges, .. }) => self.set_lent_rules(rule, edges),
            None => Ok(()),
        }
    }

    /// Changes the edges, or with `None` moves the cells to the plane.
    ///
    /// A soup may lose the cells outside a hexagon, but a drawing never does: on the heap the field
    /// grows to hold it. From the plane, the field is large enough for all live cells.
    ///
    /// # Errors
    /// If no field in this storage can hold the cells within those edges.
    pub fn set_edges(&mut self, edges: Option<Edges>) -> Result<(), Error> {
        #[cfg(feature = "plane")]
        if !self.is_lent() {
            return self.set_edges_on_heap(edges);
        }
        let edges = edges.ok_or(Error::NoPlane)?;
        if let Some((cells, rule)) = self.field().zip(self.counts()) {
            if !self.is_soup && !field::is_within(cells, edges) {
                return Err(Error::Outside);
            }
            self.set_lent_rules(rule, edges)?;
        }
        self.settings.edges = edges;
        Ok(())
    }

    fn set_lent_rules(&mut self, rule: Rule, edges: Edges) -> Result<(), Error> {
        let Some(field) = self.lent_field() else {
            return Ok(());
        };
        if (rule, edges) == (field.rule(), field.edges()) {
            return Ok(());
        }
        life::check_torus(field.width(), field.height(), rule.lattice(), edges)?;
        self.record(Step::Edit);
        if let Some(field) = self.lent_field() {
            field.set_rules(rule, edges)?;
        }
        self.changed();
        Ok(())
    }

    /// Starts an empty world, as one step of undo. With no `rule`, the present one stays.
    fn restart(&mut self, rule: Option<Rule>, boundary: Option<Boundary>) -> Result<(), Error> {
        match &mut self.store {
            Store::Lent(field, _) => {
                let rule = rule.unwrap_or(field.rule());
                let boundary = boundary.ok_or(Error::NoPlane)?;
                check_fit(field, rule, boundary)?;
                self.record(Step::Fresh);
                if let Some(field) = self.lent_field() {
                    field.reshape(boundary.width, boundary.height, rule, boundary.edges)?;
                }
            }
            #[cfg(feature = "plane")]
            Store::Heap(heap) => {
                let rule = rule.map_or(heap.world.rule(), Into::into);
                let world = heap.empty_world(rule, boundary)?;
                self.replace(world, Step::Fresh);
            }
        }
        self.is_soup = false;
        self.clock.forget();
        Ok(())
    }

    fn lent_field(&mut self) -> Option<&mut LentField<'a>> {
        match &mut self.store {
            Store::Lent(field, _) => Some(field),
            #[cfg(feature = "plane")]
            Store::Heap(_) => None,
        }
    }
}

/// Whether `field` could be reshaped so. It is asked first, so that a refusal leaves no history.
fn check_fit(field: &LentField<'_>, rule: Rule, boundary: Boundary) -> Result<(), SizeError> {
    let Boundary { width, height, .. } = boundary;
    crate::grid::check_size(width, height, life::words(width, height), field.capacity())?;
    life::check_torus(width, height, rule.lattice(), boundary.edges)
}
