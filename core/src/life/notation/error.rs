//! Why a rule is refused.

use core::fmt::{self, Display, Write};

use heapless::String;

/// A rule that is misspelt or not supported. Its message names the rule and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rule \"{}\" is not supported: {cause}", name.0)]
pub struct RuleError {
    name: Name,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(in crate::life) enum Cause {
    #[error("expected counts such as B3/S23, B3/S2-i34q or B2/S34H, or a name such as HighLife")]
    Unknown,
    #[error("B0 would give birth in empty space")]
    BirthFromNothing,
    #[error("a square has 8 neighbours (4 with V), a hexagon 6 and a triangle 12")]
    Count,
    #[error("a letter says where the neighbours are, and {0}{1} is not one of their arrangements")]
    Letter(u8, char),
    #[error("a minus goes between a count and the letters to leave out, once, as in B2-a/S12")]
    Minus,
    #[error("MAP is followed by 6, 22 or 86 characters of base64")]
    Map,
    #[error("W is followed by a number from 0 to 254")]
    Wolfram,
    #[error("it depends on where the neighbours are, not only on their number")]
    NonTotalistic,
    #[error("its neighbours are not the 8 around a square or the 12 around a triangle")]
    FewerNeighbours,
    #[error("its neighbours are not the nearest 4 or 8 squares, 6 hexagons or 12 triangles")]
    Neighbourhood,
    #[error("it has more than two states")]
    States,
    #[error("the grid must be a plain torus such as :T30,20 or a plane such as :P30,20")]
    Topology,
    #[error("the grid's size does not belong in the rule here")]
    Suffix,
}

impl RuleError {
    pub(in crate::life) fn new(spelling: impl Display, cause: Cause) -> Self {
        let mut name = Name::default();
        // An error here only means that the name was cut short.
        let _ = write!(name, "{spelling}");
        Self { name, cause }
    }

    /// Refuses the grid that follows a rule's colon.
    pub(crate) fn topology(spelling: &str) -> Self {
        Self::new(spelling.trim(), Cause::Topology)
    }
}

/// The start of a spelling, safe to print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Name(String<48>);

impl Write for Name {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            let letter = if letter.is_control() { '?' } else { letter };
            if self.0.len() + letter.len_utf8() + '…'.len_utf8() > self.0.capacity() {
                self.0.write_char('…')?;
                return Err(fmt::Error);
            }
            self.0.write_char(letter)?;
        }
        Ok(())
    }
}
