//! What every format says before its cells.

use core::fmt::{self, Display, Formatter};

use crate::life::{AnyRule, Edges, Lattice};
use crate::pattern::Boundary;
use crate::pattern::read::comment::{DEAD, HEXAGON, INSET};

/// The lines that give a file's rule and grid. It displays as the rule, with the grid after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub rule: AnyRule,
    /// The grid as the file names it.
    pub grid: Option<Boundary>,
    /// Whether that grid has a blank column before the field.
    pub inset: bool,
    /// Whether to spell a rule for triangles as Golly does.
    pub by_ranges: bool,
}

impl Header {
    /// Writes what the rule cannot say of the edges, as a comment that starts with `mark`.
    pub(crate) fn write_edges(&self, out: &mut Formatter, mark: &str) -> fmt::Result {
        let inset = if self.inset { INSET } else { "" };
        match self.grid.map(|grid| grid.edges) {
            Some(Edges::Hexagon) => writeln!(out, "{mark}{HEXAGON}{inset}"),
            _ if self.inset => writeln!(out, "{mark}{DEAD}{inset}"),
            _ => Ok(()),
        }
    }
}

impl Display for Header {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self.rule.totalistic() {
            Some(rule) if self.by_ranges && rule.lattice() == Lattice::Triangle => {
                out.write_str("R1,C0,S")?;
                write_counts(out, rule.survival())?;
                out.write_str("B")?;
                write_counts(out, rule.birth())?;
                out.write_str("NL")?;
            }
            _ => self.rule.fmt(out)?,
        }
        self.grid.map_or(Ok(()), |grid| grid.fmt(out))
    }
}

/// Writes a set of counts as in `2-3,7,`.
fn write_counts(out: &mut Formatter, mut counts: u16) -> fmt::Result {
    if counts == 0 {
        return out.write_str(",");
    }
    while counts != 0 {
        let low = counts.trailing_zeros();
        let end = low + (counts >> low).trailing_ones();
        match end - 1 {
            high if high > low => write!(out, "{low}-{high},")?,
            _ => write!(out, "{low},")?,
        }
        counts = counts >> end << end;
    }
    Ok(())
}
