//! A socket.io server for clients 1 to 4, in which whatever waits is bounded.
//!
//! A game adds a handler to the [`Namespaces`] and gets, for each socket, its [`Events`] (in order,
//! and rated) and its [`Peer`] (which says when the client has caught up on reading).
//!
//! ```text
//! polling ───┐                     ┌──> dispatch ──> Events ──┐
//!            ├── engine::Session ──┤                       a handler
//! WebSocket ─┘                     └<─────────────── Peer <───┘
//! ```

mod dispatch;
pub mod engine;
mod event;
mod namespaces;
mod packet;
mod socket;

pub use dispatch::serve;
pub use event::Event;
pub use namespaces::Namespaces;
pub use socket::{Delivery, Events, Peer, Reply};
