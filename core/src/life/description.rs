//! What a rule does, in plain words.

use core::fmt::{self, Display};

use super::any_rule::AnyRule;
use super::notation::Notation;
use super::outcomes::{self, CENTRE};
use super::rule::Neighbourhood;

impl AnyRule {
    /// What the rule does, in a sentence or two. The wording may change.
    ///
    /// ```
    /// use pocketgrid_core::life::AnyRule;
    ///
    /// assert_eq!(
    ///     AnyRule::LIFE.describe().to_string(),
    ///     "Of the 8 squares around a cell, 3 must be alive for it to be born, \
    ///      and 2 or 3 for it to survive."
    /// );
    /// ```
    pub fn describe(self) -> impl Display {
        fmt::from_fn(move |f| describe(f, self))
    }
}

fn describe(f: &mut fmt::Formatter<'_>, rule: AnyRule) -> fmt::Result {
    if let Notation::Wolfram(number) = rule.0 {
        return write!(
            f,
            "Each row grows from the row above it, by Wolfram's rule {number}. No cell dies."
        );
    }
    let size = rule.neighbourhood().size();
    let around = match rule.neighbourhood() {
        Neighbourhood::Moore => "squares around",
        Neighbourhood::VonNeumann => "squares beside",
        Neighbourhood::Hexagonal => "hexagons around",
        Neighbourhood::Triangular => "triangles around",
    };
    let [birth, survival] = [false, true].map(|alive| Living::under(rule, alive));
    let (born, survives, every) = (birth.ever, survival.ever, Counts((2 << size) - 1));
    let opening = format_args!("Of the {size} {around} a cell,");
    match (born.0, survives.0) {
        (0, 0) => f.write_str("Every cell dies.")?,
        (0, _) if survival.always == every => f.write_str("Nothing changes.")?,
        (0, _) => write!(
            f,
            "{opening} {survives} must be alive for it to survive. No cell is born."
        )?,
        _ => {
            write!(f, "{opening} {born} must be alive for it to be born")?;
            match survives.0 {
                0 => f.write_str(". Every cell dies after one tick.")?,
                _ if survival.always == every => f.write_str(". No cell dies.")?,
                _ => write!(f, ", and {survives} for it to survive.")?,
            }
        }
    }
    let matters = " It also matters where they are, for";
    match (birth.sometimes(), survival.sometimes()) {
        (Counts(0), Counts(0)) => Ok(()),
        (birth, Counts(0)) => write!(f, "{matters} birth on {birth}."),
        (Counts(0), survival) => write!(f, "{matters} survival on {survival}."),
        (birth, survival) => write!(f, "{matters} birth on {birth} and survival on {survival}."),
    }
}

/// The counts on which a cell is alive after a tick.
struct Living {
    /// In at least one arrangement.
    ever: Counts,
    always: Counts,
}

impl Living {
    fn under(rule: AnyRule, alive: bool) -> Self {
        let counts = rule
            .totalistic()
            .map(|rule| [rule.birth(), rule.survival()]);
        let mut ever = counts.map_or(0, |counts| counts[usize::from(alive)]);
        let mut dying = 0;
        if let Some(outcomes) = rule.0.outcomes() {
            let neighbours = outcomes::neighbours(rule.neighbourhood());
            for block in (0..=neighbours).map(|block| block & neighbours) {
                let lives = outcomes.lives(block | if alive { CENTRE } else { 0 });
                *(if lives { &mut ever } else { &mut dying }) |= 1 << block.count_ones();
            }
        }
        Self {
            ever: Counts(ever),
            always: Counts(ever & !dying),
        }
    }

    fn sometimes(&self) -> Counts {
        Counts(self.ever.0 & !self.always.0)
    }
}

/// A set of counts, a bit each. It displays as `1, 3 or 5 to 8`.
#[derive(Clone, Copy, PartialEq)]
struct Counts(u16);

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0;
        while rest != 0 {
            let (is_first, first) = (rest == self.0, rest.trailing_zeros());
            let run = (rest >> first).trailing_ones();
            let last = if run < 3 { first } else { first + run - 1 };
            rest &= !((2 << last) - 1);
            match (is_first, rest) {
                (true, _) => {}
                (false, 0) => f.write_str(" or ")?,
                (false, _) => f.write_str(", ")?,
            }
            write!(f, "{first}")?;
            if last > first {
                write!(f, " to {last}")?;
            }
        }
        Ok(())
    }
}
