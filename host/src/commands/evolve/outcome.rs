//! The last tick, as text.

use std::io::{self, Write};

use pocketgrid_core::grid::{SizeError, View};
use pocketgrid_core::life::{Edges, Lattice, Rule};
use pocketgrid_core::pattern::{Plaintext, Rle};

use super::area::{Area, Cells};
use super::world::{Space, World};
use crate::parallel::Field;

pub(super) struct Outcome {
    tick: u64,
    rule: Rule,
    extent: Extent,
}

enum Extent {
    Whole(Field),
    /// The box around the plane's live cells, or one dead cell if there are none.
    Live(Cells),
}

impl Outcome {
    pub fn of(world: World, tick: u64) -> Result<Self, SizeError> {
        let rule = world.rule();
        let extent = match world.space {
            Space::Bounded(field) => Extent::Whole(field),
            Space::Unbounded(plane) => Extent::Live(plane.cells(match plane.live() {
                Some(live) if rule.lattice() == Lattice::Triangle => live.upright(),
                Some(live) => live,
                None => Area::new(0, 0, 1, 1),
            })?),
        };
        Ok(Self { tick, rule, extent })
    }

    pub fn rle(&self, out: &mut dyn Write) -> io::Result<()> {
        let file = Rle::new(self.grid(), self.rule);
        write!(
            out,
            "{}",
            self.edges().map_or(file, |edges| file.bounded(edges))
        )
    }

    pub fn plaintext(&self, out: &mut dyn Write) -> io::Result<()> {
        let file = Plaintext::new(self.grid(), self.rule);
        write!(
            out,
            "{}",
            self.edges().map_or(file, |edges| file.bounded(edges))
        )
    }

    pub fn summary(&self, out: &mut dyn Write) -> io::Result<()> {
        self.open_summary(out)?;
        writeln!(out, "}}")
    }

    pub fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        self.open_summary(out)?;
        write!(out, r#","cells":["#)?;
        let mut comma = "";
        for (x, y) in self.grid().cells() {
            write!(out, "{comma}[{x},{y}]")?;
            comma = ",";
        }
        writeln!(out, "]}}")
    }

    fn open_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let (Self { tick, rule, .. }, grid) = (self, self.grid());
        let population = grid.population();
        let (width, height) = match self.extent {
            Extent::Live(_) if population == 0 => (0, 0),
            _ => (grid.width(), grid.height()),
        };
        write!(out, r#"{{"tick":{tick},"width":{width},"height":{height},"#)?;
        write!(out, r#""rule":"{rule}","population":{population}"#)
    }

    fn grid(&self) -> View<'_> {
        match &self.extent {
            Extent::Whole(field) => field.grid(),
            Extent::Live(cells) => cells.view(),
        }
    }

    pub fn edges(&self) -> Option<Edges> {
        match &self.extent {
            Extent::Whole(field) => Some(field.edges()),
            Extent::Live(_) => None,
        }
    }
}
