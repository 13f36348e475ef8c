//! The games as embedded-graphics drawables: no menu, no allocator, any size, your colours.
//!
//! - [`Ambient`] is Life that runs by itself for ever.
//! - [`Field`] shows a grid of Life or Trilife that you run.
//! - [`Twenty48`] is a game of 2048.
//!
//! Each fills a rectangle of the display, in the colours of a [`Palette`], and touches no pixel
//! outside it. `draw_changes` sends what has changed since its last call, and `Drawable::draw`
//! sends everything. Times are milliseconds from any origin.
//!
//! ```
//! use embedded_graphics::{mock_display::MockDisplay, prelude::*, primitives::Rectangle};
//! use pocketgrid_core::widgets::{Ambient, Mono, ambient_words};
//!
//! const SIZE: Size = Size::new(32, 8);
//! let area = Rectangle::new(Point::zero(), SIZE);
//! let mut life = Ambient::new([0; ambient_words(SIZE)], area, Mono::BINARY, 42)?;
//!
//! let mut display = MockDisplay::new();
//! # display.set_allow_overdraw(true);
//! let mut now = 0;
//! while now < 60_000 {
//!     let next = life.update(now);
//!     life.draw_changes(&mut display)?;
//!     now = next; // A board would sleep until then.
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ambient;
mod error;
mod field;
mod palette;
mod send;
pub(crate) mod twenty48;

pub use ambient::{Ambient, ambient_words, ambient_words_with_cell};
pub use error::Error;
pub use field::{Field, field_words};
pub use palette::{Colors, Mono, Palette};
pub use twenty48::Twenty48;
