//! The changes that a board makes in its own way. Each is one step of undo.

use super::Lent;
use crate::grid::{View, Word};
use crate::life::{self, Edges, Life, Rule};
use crate::pattern::{Boundary, Builtin};
use crate::sandbox::step::{Origin, Step};
use crate::sandbox::{Error, Sandbox, field};

impl<'a> Sandbox<Lent<'a>> {
    /// Kills every cell, and pauses.
    pub fn clear(&mut self) {
        let boundary = field::boundary(&self.store.field);
        // The field that is already there cannot be refused.
        self.store.reshape(self.rule(), boundary, self.origin).ok();
        self.started(Origin::default());
        self.set_running(false);
    }

    /// Opens a built-in pattern under its own rule, in the middle of a torus of this size. A gun
    /// gets dead edges, so that its gliders do not come round and wreck it.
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
        let corner = pattern.corner_in(width, height);
        let corner = corner.ok_or(Error::DoesNotFit { width, height })?;
        let edges = if pattern.name().ends_with("gun") {
            Edges::Dead
        } else {
            Edges::Torus
        };
        let boundary = Boundary::new(width, height, edges);
        self.store.reshape(pattern.rule(), boundary, self.origin)?;
        self.store.field.edit(|cells| pattern.draw(cells, corner));
        self.started(Origin::default());
        Ok(())
    }

    /// Opens a field of these bounds with `cells` on it, their top left at (`x`, `y`), and pauses.
    ///
    /// # Errors
    /// If the storage is too short for that size.
    pub fn open_cells(
        &mut self,
        rule: Rule,
        boundary: Boundary,
        cells: View<'_>,
        (x, y): (i32, i32),
    ) -> Result<(), Error> {
        self.store.reshape(rule, boundary, self.origin)?;
        self.store.field.edit(|field| field.paste(cells, x, y));
        self.started(Origin::default());
        self.set_running(false);
        Ok(())
    }

    /// Takes a field, with its storage, in place of this one.
    pub fn load(&mut self, field: Life<&'a mut [Word]>) {
        self.record(Step::Fresh);
        self.store.field = field;
        self.started(Origin::default());
    }

    /// Changes the rule. The cells stay.
    ///
    /// # Errors
    /// If it is for the other lattice.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        if rule.lattice() != self.lattice() {
            return Err(Error::Lattice);
        }
        self.set_rules(rule, self.store.field.edges())
    }

    /// Changes the edges. A soup may lose the cells outside a hexagon, but a drawing never does.
    ///
    /// # Errors
    /// If the field cannot hold the cells within those edges.
    pub fn set_edges(&mut self, edges: Edges) -> Result<(), Error> {
        let may_trim = self.origin == Origin::SOUP;
        if !may_trim && !field::is_within(self.store.field.grid(), edges) {
            return Err(Error::Outside);
        }
        self.set_rules(self.rule(), edges)?;
        self.settings.edges = edges;
        Ok(())
    }

    fn set_rules(&mut self, rule: Rule, edges: Edges) -> Result<(), Error> {
        let field = &self.store.field;
        if (rule, edges) == (field.rule(), field.edges()) {
            return Ok(());
        }
        life::check_torus(field.width(), field.height(), rule.lattice(), edges)?;
        self.record(Step::Edit);
        self.store.field.set_rules(rule, edges)?;
        self.changed();
        Ok(())
    }
}
