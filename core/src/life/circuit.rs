//! Choosing the smallest circuit that decides a rule.

use super::any_rule::AnyRule;
use super::fate::{Conway, Fate, Polynomial, living_totals};
use super::notation::Notation;
use super::outcomes::Outcomes;
use super::rule::{Lattice, Neighbourhood, Rule};
use super::table::{AnyTable, Table, Terms};

/// A loop over cells, which is compiled once for each kind of circuit.
pub(crate) trait Kernel {
    type Output;

    /// Runs a totalistic rule on 8 neighbours.
    fn squares(self, fate: &impl Fate) -> Self::Output;

    /// Runs a totalistic rule on 12 neighbours.
    fn triangles(self, fate: &impl Fate) -> Self::Output;

    /// Runs any other rule.
    fn table(self, table: &impl Table) -> Self::Output;
}

/// A rule, ready to run.
#[derive(Clone, Debug)]
pub(crate) enum Circuit {
    Counts(Rule),
    Table(AnyTable),
}

impl Circuit {
    pub(crate) fn new(rule: AnyRule) -> Self {
        let outcomes = &match rule.0 {
            Notation::Counts(rule) => return Self::Counts(rule),
            notation => notation.outcomes().unwrap_or(Outcomes::NONE),
        };
        Self::Table(match rule.neighbourhood() {
            Neighbourhood::Hexagonal => AnyTable::Hexagonal(Terms::new(outcomes)),
            Neighbourhood::VonNeumann => AnyTable::VonNeumann(Terms::new(outcomes)),
            _ if rule.is_isotropic() => AnyTable::Isotropic(Terms::new(outcomes)),
            _ => AnyTable::Moore(Terms::new(outcomes)),
        })
    }

    pub(crate) fn lattice(&self) -> Lattice {
        match self {
            Self::Counts(rule) => rule.lattice(),
            Self::Table(_) => Lattice::Square,
        }
    }

    /// Calls the one method of `kernel` that suits the rule.
    #[inline(always)]
    pub(crate) fn run<K: Kernel>(&self, kernel: K) -> K::Output {
        // The compiler can tell that nothing writes to a copy, and reads it once for all the cells.
        match self.clone() {
            Self::Counts(rule) => run_counts(rule, kernel),
            Self::Table(AnyTable::Isotropic(table)) => kernel.table(&table),
            Self::Table(AnyTable::Moore(table)) => kernel.table(&table),
            Self::Table(AnyTable::Hexagonal(table)) => kernel.table(&table),
            Self::Table(AnyTable::VonNeumann(table)) => kernel.table(&table),
        }
    }
}

/// Under most rules no cell lives on a total of 0 or 1, and under many none lives on 8 or more.
#[inline(always)]
fn run_counts<K: Kernel>(rule: Rule, kernel: K) -> K::Output {
    let [born, survives] = living_totals(rule);
    let (lonely, crowded) = ((born | survives) & 0b11 != 0, (born | survives) >> 8 != 0);
    match (rule.lattice(), lonely, crowded) {
        (Lattice::Square, ..) if Conway::decides(rule) => kernel.squares(&Conway),
        (Lattice::Square, false, false) => kernel.squares(&Polynomial::<2, 8>::new(rule)),
        (Lattice::Square, false, true) => kernel.squares(&Polynomial::<2, 10>::new(rule)),
        (Lattice::Square, true, false) => kernel.squares(&Polynomial::<0, 8, true>::new(rule)),
        (Lattice::Square, true, true) => kernel.squares(&Polynomial::<0, 10>::new(rule)),
        (Lattice::Triangle, ..) if Conway::decides(rule) => kernel.triangles(&Conway),
        (Lattice::Triangle, false, false) => kernel.triangles(&Polynomial::<2, 8, true>::new(rule)),
        (Lattice::Triangle, true, false) => kernel.triangles(&Polynomial::<0, 8, true>::new(rule)),
        (Lattice::Triangle, _, true) => kernel.triangles(&Polynomial::<0, 14>::new(rule)),
    }
}
