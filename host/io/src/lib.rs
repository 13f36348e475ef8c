//! What the `pocketgrid` command and its simulator share: files on disk, and the link's connection.
//!
//! Nothing here is a public interface: any release may change it. The library for other programs
//! is `pocketgrid-core`.

pub mod files;
pub mod json;
#[cfg(feature = "link")]
pub mod link;
mod ticks;

pub use ticks::parse_ticks;
