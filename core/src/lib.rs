//! Life, Trilife and 2048 on bitboards, with screens for small displays.
//!
//! The crate has no allocator, clock, thread or I/O. Its caller owns the storage and passes in
//! time and input; pixels go out through an embedded-graphics `DrawTarget`. One seed gives one game
//! on every target.
//!
//! From the bottom up, each layer using only those before it:
//!
//! - [`grid`]: a rectangle of bits.
//! - [`life`] and [`twenty48`]: the games' engines.
//! - `plane` (a feature, which needs an allocator): Life without edges, by HashLife.
//! - `objects` (the same feature): the still lifes, oscillators and spaceships in a pattern.
//! - `census` (a feature that includes it): what random soups leave.
//! - `world` (the `plane` feature): a field or the plane, opened from a file and saved again.
//! - [`pattern`] reads and writes Life pattern files; [`link`] seats a board in a shared 2048 room.
//! - [`sandbox`]: one world of Life, and all that a person can do to it.
//! - [`draw`]: a grid as squares, triangles or cubes.
//! - [`widgets`]: the games as embedded-graphics drawables, for any display or part of one.
//! - `screens` (a default feature): the menu and the three games as one state machine.

#![cfg_attr(not(test), no_std)]

#[cfg(feature = "plane")]
extern crate alloc;

#[cfg(feature = "census")]
pub mod census;
mod direction;
pub mod draw;
pub mod grid;
mod hash;
pub mod life;
pub mod link;
#[cfg(feature = "plane")]
pub mod objects;
pub mod pattern;
#[cfg(feature = "plane")]
pub mod plane;
mod rng;
pub mod sandbox;
#[cfg(feature = "screens")]
pub mod screens;
mod stagnation;
pub mod twenty48;
pub mod widgets;
#[cfg(feature = "plane")]
pub mod world;

pub use direction::Direction;
pub use rng::Rng;
