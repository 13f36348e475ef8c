//! A seat in a shared 2048 room, over any stream of bytes.
//!
//! A [`Client`] takes bytes and time in and gives bytes out. Carry them over a serial port to
//! `pocketgrid bridge`, or over a WebSocket to a host's `/link`. The stream may lose or garble
//! bytes and either end may restart: the client retakes its seat, and each action is played once.
//!
//! ```
//! use pocketgrid_core::link::{Action, Client, Status};
//!
//! let mut client = Client::new("Pico");
//! client.join();
//! let hello = client.transmit(0).unwrap();
//! assert_eq!(*hello, *b"{\"hello\":{\"version\":1,\"name\":\"Pico\"}}\n");
//!
//! client.receive(5, b"{\"welcome\":{\"token\":\"k3y\",\"seq\":0}}\n");
//! assert_eq!(client.status(), Status::Seated);
//!
//! client.play(Action::Left);
//! let play = client.transmit(200).unwrap();
//! assert_eq!(*play, *b"{\"play\":{\"seq\":1,\"action\":\"left\"}}\n");
//!
//! // Nothing more to say until the next heartbeat.
//! assert_eq!(client.transmit(200), None);
//! assert_eq!(client.poll_in(200), Some(800));
//! ```
//!
//! [`message`] and [`Lines`] are the wire format, for whoever writes the other end. [`upload`] is
//! how a pattern reaches a board over the same cable.

mod action;
mod backlog;
mod client;
mod decode;
mod lines;
pub mod message;
mod room;
pub mod upload;

pub use action::Action;
pub use client::{Client, Status};
pub use lines::{Line, Lines, MAX_LINE};
pub use room::Room;
