//! What the `pocketgrid` command and its simulator share: files on disk, and the link's connection.
//!
//! Nothing here is a public interface: any release may change it. The library for other programs
//! is `pocketgrid-core`.

pub mod files;
#[cfg(feature = "link")]
pub mod link;
mod stream_request;
mod ticks;

pub use stream_request::{RequestError, StreamRequest};
pub use ticks::parse_ticks;
