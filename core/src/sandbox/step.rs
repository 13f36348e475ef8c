//! What the history is made of.

/// One step of the history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// A change to the cells, the rule or the edges.
    Edit,
    /// All the ticks between two other steps.
    Run,
    /// A new world, or a reset: no earlier run leads here.
    Fresh,
    /// A settled soup's replacement.
    Refill,
    /// A run and the edits after it, which led to a world that was saved and opened again.
    #[cfg(feature = "plane")]
    Resumed,
}
