//! The bounded grid that Golly writes after a rule, as in `B3/S23:T30,20`.

use core::fmt;

use crate::grid::Area;
use crate::life::{AnyRule, Edges, LifeRule, RuleError};

/// The bounded grid that a file asks for. Its size is as written, and may be past any limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Boundary {
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
    /// What lies past the last cell.
    pub edges: Edges,
}

/// Reads a rule that may end in a torus (`:T30,20`) or a grid with dead edges (`:P30,20`). As in
/// Golly, `:T0,0` is the unbounded plane.
///
/// ```
/// use pocketgrid_core::life::Edges;
/// use pocketgrid_core::pattern::{Boundary, parse_any_rule};
///
/// let (rule, grid) = parse_any_rule("b2/s34h:T30,20")?;
/// assert_eq!(rule.to_string(), "B2/S34H");
/// assert_eq!(grid, Some(Boundary::new(30, 20, Edges::Torus)));
/// # Ok::<(), pocketgrid_core::life::RuleError>(())
/// ```
pub fn parse_any_rule(spelling: &str) -> Result<(AnyRule, Option<Boundary>), RuleError> {
    parse_rule_as(spelling)
}

pub(super) fn parse_rule_as<R: LifeRule>(
    spelling: &str,
) -> Result<(R, Option<Boundary>), RuleError> {
    let (rule, suffix) = spelling.split_once(':').unwrap_or((spelling, ""));
    let rule = rule.parse()?;
    let boundary = Boundary::parse(suffix).ok_or_else(|| RuleError::topology(spelling))?;
    Ok((rule, boundary))
}

impl Boundary {
    /// A grid of this size, with these edges.
    pub const fn new(width: u32, height: u32, edges: Edges) -> Self {
        Self {
            width,
            height,
            edges,
        }
    }

    /// All of its cells.
    pub const fn area(self) -> Area {
        Area::new(0, 0, self.width as u64, self.height as u64)
    }

    /// Reads what follows the colon, if it is supported. One number is both sides. A side of 0 is
    /// endless, which both must be or neither.
    pub(super) fn parse(suffix: &str) -> Option<Option<Self>> {
        let (edges, size) = match suffix.trim().split_at_checked(1) {
            Some(("T" | "t", size)) => (Edges::Torus, size),
            Some(("P" | "p", size)) => (Edges::Dead, size),
            _ => return suffix.trim().is_empty().then_some(None),
        };
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        match (width.trim().parse().ok()?, height.trim().parse().ok()?) {
            (0, 0) => Some(None),
            (0, _) | (_, 0) => None,
            (width, height) => Some(Some(Self::new(width, height, edges))),
        }
    }
}

/// As it follows a rule: `:T30,20`. Golly has no hexagon, so that is a `:P` too.
impl fmt::Display for Boundary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.edges == Edges::Torus { 'T' } else { 'P' };
        write!(out, ":{kind}{},{}", self.width, self.height)
    }
}

/// A rule with its grid, for a person to edit as text.
///
/// ```
/// use pocketgrid_core::life::{AnyRule, Edges};
/// use pocketgrid_core::pattern::{Boundary, RuleAndGrid};
///
/// let grid = Some(Boundary::new(30, 20, Edges::Hexagon));
/// let shown = RuleAndGrid { rule: AnyRule::TRILIFE, grid };
/// assert_eq!(shown.to_string(), "B3/S23L:P30,20");
/// assert_eq!(shown.retyped("B4/S23L:P30,20")?.grid, grid);
/// assert_eq!(shown.retyped("B3/S23L")?.grid, None);
/// # Ok::<(), pocketgrid_core::life::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleAndGrid {
    /// The rule.
    pub rule: AnyRule,
    /// The grid; `None` is the plane.
    pub grid: Option<Boundary>,
}

impl RuleAndGrid {
    /// What its text means once it has been edited. A hexagon stays one while its `:P` does.
    pub fn retyped(self, spelling: &str) -> Result<Self, RuleError> {
        let (rule, mut grid) = parse_any_rule(spelling)?;
        if let (Some(old), Some(new)) = (self.grid, &mut grid)
            && (old.edges, new.edges) == (Edges::Hexagon, Edges::Dead)
        {
            new.edges = Edges::Hexagon;
        }
        Ok(Self { rule, grid })
    }
}

impl fmt::Display for RuleAndGrid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.rule.fmt(out)?;
        self.grid.map_or(Ok(()), |grid| grid.fmt(out))
    }
}
