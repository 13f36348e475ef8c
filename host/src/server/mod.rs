//! The server. Imports run one way, down this list:
//!
//! - `app` puts the rest together, and `listen` and `accept` bring it connections.
//! - `streams`, `rooms`, `link` and `pages` are what clients come for.
//! - `gate` carries socket.io's events, and `store` keeps the rooms.
//! - `limits` and `refusals` are the budgets that all of them share, and how they say no.

pub mod accept;
pub mod app;
pub mod gate;
mod limits;
mod link;
pub mod listen;
pub mod monitor;
pub mod origin;
mod pages;
mod refusals;
pub mod rooms;
mod store;
mod streams;
