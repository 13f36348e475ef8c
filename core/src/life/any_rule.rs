//! Every two-state rule of range 1, and what it has in common with a [`Rule`].

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

use super::notation::{self, Cause, Notation, RuleError};
use super::outcomes::Outcomes;
use super::rule::{Lattice, Neighbourhood, Rule};

/// Any two-state rule of range 1: a [`Rule`], or one that looks at fewer neighbours or at where
/// they are. It reads Golly's spellings, and displays as Golly does.
///
/// ```
/// use pocketgrid_core::life::{AnyRule, Neighbourhood, Rule};
///
/// let tlife: AnyRule = "b3s2cekan34q".parse()?;
/// assert_eq!(tlife.to_string(), "B3/S2-i34q");
/// assert_eq!(tlife.totalistic(), None);
///
/// let hexagonal: AnyRule = "34/2H".parse()?;
/// assert_eq!(hexagonal.neighbourhood(), Neighbourhood::Hexagonal);
///
/// assert_eq!("B3/S2aceikn3".parse::<AnyRule>()?, Rule::LIFE);
/// # Ok::<(), pocketgrid_core::life::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyRule(pub(super) Notation);

impl AnyRule {
    /// Conway's rule, `B3/S23`.
    pub const LIFE: Self = Self(Notation::Counts(Rule::LIFE));

    /// Conway's counts on triangles, `B3/S23L`.
    pub const TRILIFE: Self = Self(Notation::Counts(Rule::TRILIFE));

    /// No rule displays as more bytes than this.
    pub const MAX_SPELLING: usize = 96;

    /// How the cells are stored. Hexagons are stored as squares: see [`Neighbourhood::Hexagonal`].
    pub const fn lattice(self) -> Lattice {
        match self.0 {
            Notation::Counts(rule) => rule.lattice(),
            _ => Lattice::Square,
        }
    }

    /// The cells that the rule looks at.
    pub const fn neighbourhood(self) -> Neighbourhood {
        match self.0 {
            Notation::Counts(rule) => rule.lattice().neighbourhood(),
            Notation::Letters(neighbourhood, _) | Notation::Map(neighbourhood, _) => neighbourhood,
            Notation::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    /// The same rule as a [`Rule`], if it is spelt as counts of 8 squares or of 12 triangles.
    pub const fn totalistic(self) -> Option<Rule> {
        match self.0 {
            Notation::Counts(rule) => Some(rule),
            _ => None,
        }
    }

    /// Whether a pattern behaves the same when it is turned or mirrored on its grid. Only `MAP`
    /// and `W` rules can favour a direction.
    pub fn is_isotropic(self) -> bool {
        let isotropic = |outcomes: Outcomes| outcomes.is_isotropic(self.neighbourhood());
        matches!(self.0, Notation::Letters(..)) || self.0.outcomes().is_none_or(isotropic)
    }
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        Self(Notation::Counts(rule))
    }
}

impl PartialEq<Rule> for AnyRule {
    fn eq(&self, rule: &Rule) -> bool {
        self.totalistic() == Some(*rule)
    }
}

impl Display for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

impl Debug for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyRule({self})")
    }
}

/// Reads a rule in any common spelling, whatever its spaces and, outside a `MAP`, its letter case.
impl FromStr for AnyRule {
    type Err = RuleError;

    fn from_str(spelling: &str) -> Result<Self, RuleError> {
        let notation = notation::read(spelling);
        notation
            .map(Self)
            .map_err(|cause| RuleError::new(spelling.trim(), cause))
    }
}

/// Reads a rule in any common spelling, whatever its letter case and spaces.
///
/// ```
/// use pocketgrid_core::life::Rule;
///
/// for spelling in ["B36/S23", "23/36", "s23/b36", "b36s23", "HighLife", "R1,C0,S2-3,B3,6"] {
///     assert_eq!(spelling.parse::<Rule>()?.to_string(), "B36/S23");
/// }
/// assert_eq!("R1,C0,S2-3,B3,NL".parse(), Ok(Rule::TRILIFE));
/// assert!("WireWorld".parse::<Rule>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(spelling: &str) -> Result<Self, RuleError> {
        let rule = notation::read(spelling).and_then(|notation| narrow(AnyRule(notation)));
        rule.map_err(|cause| RuleError::new(spelling.trim(), cause))
    }
}

fn narrow(rule: AnyRule) -> Result<Rule, Cause> {
    rule.totalistic().ok_or(match rule.neighbourhood() {
        Neighbourhood::Moore => Cause::NonTotalistic,
        _ => Cause::FewerNeighbours,
    })
}

mod private {
    pub trait Sealed {
        /// Whether the type holds more than totalistic rules.
        const WIDE: bool;
    }
}

/// A [`Rule`] or an [`AnyRule`]. A program that uses only the first links no code for the second.
pub trait LifeRule:
    private::Sealed
    + Copy
    + Eq
    + Hash
    + Debug
    + Display
    + FromStr<Err = RuleError>
    + From<Rule>
    + Into<AnyRule>
    + Send
    + Sync
    + 'static
{
    /// The same rule as this type.
    ///
    /// # Errors
    /// If this type is [`Rule`], and cannot hold it.
    fn from_any(rule: AnyRule) -> Result<Self, RuleError>;

    /// See [`AnyRule::lattice`].
    #[inline(always)]
    fn lattice(self) -> Lattice {
        self.into().lattice()
    }

    /// See [`AnyRule::neighbourhood`].
    #[inline(always)]
    fn neighbourhood(self) -> Neighbourhood {
        self.into().neighbourhood()
    }

    /// See [`AnyRule::totalistic`].
    #[inline(always)]
    fn totalistic(self) -> Option<Rule> {
        self.into().totalistic()
    }
}

impl private::Sealed for Rule {
    const WIDE: bool = false;
}

impl LifeRule for Rule {
    fn from_any(rule: AnyRule) -> Result<Self, RuleError> {
        narrow(rule).map_err(|cause| RuleError::new(rule, cause))
    }

    #[inline(always)]
    fn lattice(self) -> Lattice {
        self.lattice()
    }

    #[inline(always)]
    fn neighbourhood(self) -> Neighbourhood {
        self.lattice().neighbourhood()
    }

    #[inline(always)]
    fn totalistic(self) -> Option<Rule> {
        Some(self)
    }
}

impl private::Sealed for AnyRule {
    const WIDE: bool = true;
}

impl LifeRule for AnyRule {
    fn from_any(rule: AnyRule) -> Result<Self, RuleError> {
        Ok(rule)
    }
}
