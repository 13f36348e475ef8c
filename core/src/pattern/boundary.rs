//! The bounded grid that Golly writes after a rule, as in `B3/S23:T30,20`.

use crate::life::{AnyRule, Edges, LifeRule, Rule, RuleError};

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

/// Reads a rule that may end in a torus (`:T30,20`) or a plane with dead edges (`:P30,20`).
pub fn parse_rule(spelling: &str) -> Result<(Rule, Option<Boundary>), RuleError> {
    parse_rule_as(spelling)
}

/// As [`parse_rule`], for every rule that [`AnyRule`] can hold.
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
    if suffix.trim().is_empty() {
        return Ok((rule, None));
    }
    let boundary = Boundary::parse(suffix).ok_or_else(|| RuleError::topology(spelling))?;
    Ok((rule, Some(boundary)))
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

    /// Reads what follows the colon. One number is both sides; 0, an endless side, is refused.
    pub(super) fn parse(suffix: &str) -> Option<Self> {
        let (edges, size) = match suffix.trim().split_at_checked(1)? {
            ("T" | "t", size) => (Edges::Torus, size),
            ("P" | "p", size) => (Edges::Dead, size),
            _ => return None,
        };
        let (width, height) = size.split_once(',').unwrap_or((size, size));
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
        Some(Self {
            width: side(width)?,
            height: side(height)?,
            edges,
        })
    }
}
