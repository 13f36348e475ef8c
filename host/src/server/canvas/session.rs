//! One page's field, and all that can be done to it.

use pocketgrid_core::Rng;
use pocketgrid_core::life::{Lattice, Rule};
use pocketgrid_core::pattern::{self, Position, Rle};
use pocketgrid_io::{Code, Refusal, files};

use super::command::{Change, Open, Rules, Stroke};
use super::history::History;
use super::layout::{self, Size};
use super::soup::{Density, Soup};
use super::{MAX_FILE_BYTES, frame};
use crate::parallel::Field;
use crate::server::limits::{Claim, Work};

/// In the work budget, this many cells of a packed frame count as one cell of JSON.
const CELLS_PER_UNIT: u64 = 16;

/// A refused change leaves it as it was.
pub(super) struct Session {
    field: Field,
    /// The size that fills the page's canvas. The field's may differ, to keep its pattern.
    wanted: Size,
    /// Whether the size is part of the pattern, as a file's `:T30,20` makes it.
    pinned: bool,
    soup: Option<Soup>,
    history: History,
    rng: Rng,
    pub claim: Claim,
}

/// What a tick of `field` costs, with its frame.
pub(super) fn cost(field: &Field) -> u64 {
    u64::from(field.width()) * u64::from(field.height()) / CELLS_PER_UNIT
}

impl Session {
    pub(super) fn open(open: &Open, cells: &[u8], work: &Work, rng: Rng) -> Result<Self, Refusal> {
        let (wanted, rule) = (open.wanted.checked()?, open.rule.0);
        let field = match &open.kept {
            Some(kept) => {
                let mut field =
                    layout::exact(Size::new(kept.width, kept.height), rule, open.edges)?;
                field.edit(|grid| frame::unpack(cells, grid))?;
                field.set_tick(kept.tick.into());
                field
            }
            None => layout::blank(wanted, rule, open.edges)?,
        };
        let mut session = Self {
            claim: work.claim(cost(&field))?,
            field,
            wanted,
            pinned: open.kept.as_ref().is_some_and(|kept| kept.pinned),
            soup: open.soup.map(Soup::new),
            history: History::default(),
            rng,
        };
        if let (None, Some(density)) = (&open.kept, open.soup) {
            session.fill(density)?;
        }
        Ok(session)
    }

    pub(super) fn field(&self) -> &Field {
        &self.field
    }

    pub(super) fn is_pinned(&self) -> bool {
        self.pinned
    }

    pub(super) fn soup(&self) -> Option<Density> {
        self.soup.as_ref().map(|soup| soup.density)
    }

    pub(super) fn can_step_back(&self) -> bool {
        !self.history.is_empty()
    }

    /// The pattern as an RLE file.
    pub(super) fn save(&self) -> String {
        let rle = Rle::new(self.field.grid(), self.field.rule());
        if self.pinned {
            rle.bounded(self.field.edges()).to_string()
        } else {
            rle.to_string()
        }
    }

    /// One tick of a running field. With `reseed`, a soup that has settled makes way for another.
    pub(super) fn tick(&mut self, reseed: bool) {
        self.history.step(&mut self.field);
        if reseed
            && let Some(soup) = &mut self.soup
            && soup.has_settled(self.field.grid().population())
        {
            let density = soup.density;
            // With no room in the budget for a field of another size, the old soup goes on.
            let _ = self.fill(density);
        }
    }

    pub(super) fn change(&mut self, change: Change) -> Result<(), Refusal> {
        match change {
            Change::Step => self.tick(false),
            Change::Back => self.back()?,
            Change::Paint(stroke) => self.paint(&stroke),
            Change::Fill(fill) => self.fill(fill.density)?,
            Change::Clear => self.clear()?,
            Change::Resize(size) => self.resize(size.checked()?)?,
            Change::Rules(rules) => self.set_rules(&rules)?,
            Change::Pattern(named) => self.place_builtin(&named.name)?,
            Change::Load(file) => self.load(&file)?,
        }
        Ok(())
    }

    fn back(&mut self) -> Result<(), Refusal> {
        let forgotten = || Refusal::new(Code::NoMove, "no earlier tick is kept");
        let previous = self.history.previous().ok_or_else(forgotten)?;
        let outdated = !self.pinned && Size::of(&previous) != Size::of(&self.field);
        let resized = outdated.then(|| layout::resized(&previous, self.wanted));
        self.replace(resized.flatten().unwrap_or(previous))?;
        self.history.retreat();
        // Or the ticks that it has seen would seem to repeat.
        self.soup = self.soup().map(Soup::new);
        Ok(())
    }

    fn paint(&mut self, stroke: &Stroke) {
        self.field.edit(|grid| {
            for &(x, y) in &stroke.cells {
                grid.set(x, y, stroke.alive);
            }
        });
        self.history.interrupt();
        self.soup = None;
    }

    fn clear(&mut self) -> Result<(), Refusal> {
        let (rule, edges) = (self.field.rule(), self.field.edges());
        self.start(layout::blank(self.wanted, rule, edges)?)
    }

    fn fill(&mut self, density: Density) -> Result<(), Refusal> {
        self.clear()?;
        self.field
            .edit(|grid| grid.soup_percent(&mut self.rng, density.percent()));
        self.soup = Some(Soup::new(density));
        Ok(())
    }

    fn resize(&mut self, wanted: Size) -> Result<(), Refusal> {
        if wanted != self.wanted
            && !self.pinned
            && let Some(field) = layout::resized(&self.field, wanted)
        {
            self.replace(field)?;
        }
        self.wanted = wanted;
        Ok(())
    }

    fn set_rules(&mut self, rules: &Rules) -> Result<(), Refusal> {
        let rule = self.admit(rules.rule.map_or(self.field.rule(), |spelt| spelt.0))?;
        let edges = rules.edges.unwrap_or(self.field.edges());
        // A file's size goes with its edges.
        let unpinned = self.pinned && edges != self.field.edges();
        let resized = unpinned.then(|| layout::resized(&self.field, self.wanted));
        let mut field = resized.flatten().unwrap_or_else(|| self.field.clone());
        field
            .set_rules(rule, edges)
            .map_err(|error| Refusal::invalid(error.to_string()))?;
        self.replace(field)?;
        self.pinned &= !unpinned;
        Ok(())
    }

    fn place_builtin(&mut self, name: &str) -> Result<(), Refusal> {
        let builtin = pattern::builtins(self.field.rule().lattice())
            .iter()
            .find(|builtin| builtin.name() == name)
            .ok_or_else(|| Refusal::invalid("no built-in pattern has that name"))?;
        let size = Size::new(builtin.width(), builtin.height());
        let rules = (builtin.rule(), self.field.edges());
        self.start(layout::around(size, self.wanted, rules, |field| {
            builtin.place(field, Position::Centre)
        })?)
    }

    fn load(&mut self, file: &[u8]) -> Result<(), Refusal> {
        let pattern = files::read(file, MAX_FILE_BYTES).map_err(|error| {
            let code = if error.is_too_large() {
                Code::TooLarge
            } else {
                Code::Invalid
            };
            Refusal::new(code, error.to_string())
        })?;
        let rule = self.admit(pattern.rule().unwrap_or(self.usual_rule()))?;
        let place = |field: &mut Field| pattern.place(field, Position::Centre);
        let field = match pattern.boundary() {
            Some(boundary) => {
                let size = Size::new(boundary.width, boundary.height);
                let mut field = layout::exact(size, rule, boundary.edges)?;
                place(&mut field).map_err(|error| Refusal::invalid(error.to_string()))?;
                field
            }
            None => {
                let size = Size::new(pattern.width(), pattern.height());
                layout::around(size, self.wanted, (rule, self.field.edges()), place)?
            }
        };
        self.start(field)?;
        self.pinned = pattern.boundary().is_some();
        Ok(())
    }

    /// What a file that names no rule runs under.
    fn usual_rule(&self) -> Rule {
        pattern::presets(self.field.rule().lattice())[0].rule()
    }

    /// A page keeps to its lattice.
    fn admit(&self, rule: Rule) -> Result<Rule, Refusal> {
        let (cells, page) = match rule.lattice() {
            lattice if lattice == self.field.rule().lattice() => return Ok(rule),
            Lattice::Square => ("squares", "Life"),
            Lattice::Triangle => ("triangles", "Trilife"),
        };
        let message = format!("{rule} is a rule for {cells}, which the {page} page runs");
        Err(Refusal::invalid(message))
    }

    /// Goes on with another field.
    fn replace(&mut self, field: Field) -> Result<(), Refusal> {
        self.claim.resize(cost(&field))?;
        self.field = field;
        self.history.interrupt();
        Ok(())
    }

    /// Begins anew with another field.
    fn start(&mut self, field: Field) -> Result<(), Refusal> {
        self.replace(field)?;
        (self.history, self.soup, self.pinned) = (History::default(), None, false);
        Ok(())
    }
}
