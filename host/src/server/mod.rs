//! The server. Imports run one way, down this list:
//!
//! - `app` puts the rest together, and `listen` and `accept` bring it connections.
//! - `streams`, `rooms`, `link` and `pages` are what clients come for.
//! - `socketio` and `websocket` carry their messages, and `store` keeps the rooms.
//! - `refusals`, `limits` and `shutdown` are shared by all: how to say no, when to, and how to stop.
//! - `refusal` is what a client is told.

pub mod accept;
pub mod app;
pub mod limits;
mod link;
pub mod listen;
pub mod monitor;
pub mod origin;
mod pages;
pub mod refusal;
mod refusals;
pub mod rooms;
pub mod shutdown;
pub mod socketio;
mod store;
mod streams;
mod websocket;
