//! What a reader should be told about a file that did open.

use core::fmt;

/// Something in a file that was left out, guessed at or changed. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A file ends before all the rows that its header, or its grid, gives.
    CutShort,
    /// An RLE file has no final `!`, and its cells do not end where its header says.
    NoEnd,
    /// A drawing has spaces that may have been meant as dead cells.
    SpacesSkipped,
    /// A file with no mark for its end has no live cells.
    NoCells,
    /// Another pattern follows the first.
    SecondPattern,
    /// The header runs into the cells, and more than one rule would fit.
    GuessedRule,
    /// A LifeHistory file has cells in state 6, which Golly does not treat as simply dead.
    BoundaryCells,
    /// The cells have more than two states.
    ManyStates,
    /// The file's rule was replaced, and the grid that it names is of a kind that is not supported.
    GridIgnored,
    /// Golly's grid of triangles starts on one that points down, so its edges cannot be matched.
    EdgesShifted,
    /// The position that the file gives is not inside its grid.
    Moved,
    /// The position that the file gives is not two numbers.
    PositionIgnored,
    /// The file's count of generations is not a number that fits 64 bits.
    GenerationIgnored,
    /// The file has more comments than are kept.
    CommentsCut,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::CutShort => {
                "the file seems cut short: it ends before all the rows that its header gives"
            }
            Self::NoEnd => {
                "the file has no final !, so its last row may be cut short, or words after it may \
                 have been read as cells"
            }
            Self::SpacesSkipped => "spaces were skipped: a dead cell must be drawn as a .",
            Self::PositionIgnored => "the file's position is not like Pos=-3,4, and was ignored",
            Self::NoCells => "the pattern has no live cells",
            Self::SecondPattern => "there is more than one pattern: only the first was read",
            Self::GuessedRule => {
                "the rule runs into the cells with no line break, so where it ends is a guess"
            }
            Self::BoundaryCells => {
                "boundary cells (state 6) were read as dead cells: in Golly they also kill their \
                 neighbours, so the pattern may run differently"
            }
            Self::ManyStates => {
                "the cells have more than two states: B was read as dead, and other letters as alive"
            }
            Self::GridIgnored => "the file's grid is not supported, and was ignored",
            Self::EdgesShifted => {
                "Golly's grid starts on a triangle that points down and Pocketgrid's on one that \
                 points up, so the left and right edges may lie one column from Golly's"
            }
            Self::Moved => "the file's position is outside its grid, so the pattern was centred",
            Self::GenerationIgnored => {
                "the file's generation is not a plain number below 2^64, so the count starts at 0"
            }
            Self::CommentsCut => "only the first 20,000 lines of comments were kept",
        })
    }
}

impl Warning {
    /// What the file then holds that its pattern does not.
    const fn omitted(self) -> Option<&'static str> {
        Some(match self {
            Self::CutShort => "the signs of having been cut short",
            Self::NoEnd => "an end that had to be guessed",
            Self::SpacesSkipped => "spaces that may be dead cells",
            Self::GuessedRule => "a rule that had to be guessed",
            Self::SecondPattern => "a second pattern",
            Self::ManyStates => "cells with more than two states",
            Self::GridIgnored => "a grid that is not supported",
            Self::PositionIgnored => "a position that cannot be used",
            Self::GenerationIgnored => "a generation that cannot be used",
            Self::CommentsCut => "over 20,000 lines of comments",
            _ => return None,
        })
    }
}

/// What reading a file could not be sure of, or could not keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings {
    /// In the order in which they arose.
    pub list: heapless::Vec<Warning, 16>,
    /// The first thing that was left out, whether or not it earned a warning.
    pub omitted: Option<&'static str>,
}

impl Warnings {
    pub(crate) fn add_if(&mut self, applies: bool, warning: Warning) {
        if applies && !self.list.contains(&warning) {
            // There is room for one of each.
            let _ = self.list.push(warning);
            self.omitted = self.omitted.or(warning.omitted());
        }
    }

    pub(crate) fn omit_if(&mut self, applies: bool, what: &'static str) {
        self.omitted = self.omitted.or(applies.then_some(what));
    }
}
