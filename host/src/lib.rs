//! The inside of the `pocketgrid` command, shared with its tests and benchmarks.
//!
//! Nothing here is a public interface: any release may change it. The library for other programs
//! is `pocketgrid-core`.

#![expect(missing_docs, reason = "only this package uses these items")]

pub mod autoplayer;
pub mod commands;
pub mod parallel;
pub mod server;
mod web;
