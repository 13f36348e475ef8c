//! The Life and Trilife pages' sessions, on the namespace `/canvas`.
//!
//! A socket has one field, which lasts as long as it does. `session` is the game, without clock
//! or socket; `client` ticks it and sends its frames. The protocol, which is private to the pages,
//! is in `docs/pages.md`.

mod client;
mod command;
mod frame;
mod history;
mod layout;
mod session;
mod soup;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::server::gate::Gate;

/// The most fields at once. The work budget bounds their cells; this bounds their histories.
const MAX_FIELDS: usize = 512;

/// The largest pattern file, in or out, before and after decompression.
const MAX_FILE_BYTES: usize = 8 << 20;

/// Room for the event that carries a file.
const ENVELOPE_BYTES: usize = 1024;

/// Serves the namespace `/canvas`.
pub fn attach(gate: &Gate) {
    let (work, places) = (gate.work().clone(), Arc::new(Semaphore::new(MAX_FIELDS)));
    let max_event_bytes = MAX_FILE_BYTES + ENVELOPE_BYTES;
    gate.namespace("/canvas", max_event_bytes, move |peer, events| {
        client::serve(peer, events, work.clone(), places.clone())
    });
}
