//! The screens by name.

/// What the display shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The list of games.
    Menu,
    /// Life.
    Life,
    /// Trilife.
    Trilife,
    /// A game of 2048 alone.
    Twenty48,
    /// A game of 2048 shared through a link: see [`App::sync`](super::App::sync).
    Room,
}
