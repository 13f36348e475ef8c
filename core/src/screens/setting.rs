//! The rows that a game's options can have.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Menu,
    Draw,
    Move,
    Fill,
    Pattern,
    Clear,
    Speed,
    Zoom,
    View,
    CellSize,
    Rule,
    Edges,
    Reseed,
    Autoplay,
    Undo,
    Redo,
    Reset,
    Restart,
    Earlier,
    BoardSize,
    Merge,
    BootLoader,
}

/// What Left, Right and A do on a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A carries it out.
    Action,
    /// Left and Right change it, at once.
    Value,
    /// It would replace the game, so Left and Right only choose, and A carries it out.
    Choice,
}

impl Setting {
    pub(super) fn describe(self) -> (&'static str, Kind) {
        match self {
            Self::Menu => ("Main menu", Kind::Action),
            Self::Draw => ("Draw and erase", Kind::Action),
            Self::Move => ("Pan and zoom", Kind::Action),
            Self::Fill => ("Random fill", Kind::Choice),
            Self::Pattern => ("Pattern", Kind::Choice),
            Self::Clear => ("Clear", Kind::Action),
            Self::Speed => ("Speed", Kind::Value),
            Self::Zoom => ("Zoom", Kind::Value),
            Self::View => ("View", Kind::Value),
            Self::CellSize => ("Cell size", Kind::Choice),
            Self::Rule => ("Rule", Kind::Value),
            Self::Edges => ("Edges", Kind::Value),
            Self::Reseed => ("Reseed", Kind::Value),
            Self::Autoplay => ("Autoplay", Kind::Action),
            Self::Undo => ("Undo", Kind::Action),
            Self::Redo => ("Redo", Kind::Action),
            Self::Reset => ("Reset", Kind::Action),
            Self::BootLoader => ("Boot loader", Kind::Action),
            Self::Restart => ("New game", Kind::Action),
            Self::Earlier => ("Earlier game", Kind::Action),
            Self::BoardSize => ("Size", Kind::Choice),
            Self::Merge => ("Merge", Kind::Choice),
        }
    }
}

pub(super) fn on_off(on: bool) -> &'static str {
    if on { "On" } else { "Off" }
}
