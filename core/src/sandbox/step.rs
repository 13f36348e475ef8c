//! What a history is made of.

use serde::{Deserialize, Serialize};

/// What leads from one world to the next. The order is part of the saved formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Step {
    /// A stroke that brings cells to life.
    Draw,
    /// A stroke that kills cells.
    Rub,
    /// Any other change that keeps every live cell: a paste, or a new rule, edges or size.
    Edit,
    /// A change that kills cells at once, such as erasing a selection.
    Cut,
    /// All the ticks between two other steps.
    Run,
    /// A return to the start of a run.
    Reset,
    /// A new world.
    Fresh,
    /// A settled soup's replacement.
    Refill,
}

impl Step {
    /// Whether work goes on through this step, so that the world after it stands for both.
    pub(super) const fn goes_on(self) -> bool {
        matches!(self, Self::Draw | Self::Rub | Self::Edit)
    }
}

/// Where a world's cells came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// From a random fill, which may be replaced when it settles.
    pub is_soup: bool,
    /// From a person's hand, and no tick has passed since.
    pub is_work: bool,
}

impl Origin {
    pub(super) const SOUP: Self = Self {
        is_soup: true,
        is_work: false,
    };
    pub(super) const WORK: Self = Self {
        is_soup: false,
        is_work: true,
    };
}

/// A move through the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Travel {
    Undo,
    Redo,
    Reset,
}
