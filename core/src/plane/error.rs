//! Why the plane cannot do what was asked.

/// Why an edit or a run failed. The cells are those from before the edit, or of the last tick that
/// the run reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaneError {
    /// The cells and the snapshots do not fit, even with everything else forgotten.
    #[error("the pattern does not fit in {} MiB of memory", limit.div_ceil(1 << 20))]
    OutOfMemory {
        /// The plane's limit in bytes, or what it had when the system would give no more.
        limit: usize,
    },
    /// A live cell would be past [`LIMIT`](super::LIMIT).
    #[error("the pattern would pass the edge of the plane, 2^62 cells from the origin")]
    OutOfRange,
    /// The count of ticks would overflow.
    #[error("the count of ticks would pass {}", u64::MAX)]
    TooManyTicks,
    /// The snapshot was taken of another plane.
    #[error("the snapshot belongs to another plane")]
    ForeignSnapshot,
}
