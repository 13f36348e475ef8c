//! Life pattern files, built-in patterns and named rules.
//!
//! [`Pattern`] reads RLE, plaintext (`.cells`), Life 1.05, Life 1.06 and apgcodes, and tells them
//! apart by content. [`Rle`] and [`Plaintext`] write them. Nothing here allocates.
//!
//! ```
//! use pocketgrid_core::life::{self, Edges, Life, Rule};
//! use pocketgrid_core::pattern::{Pattern, Position, Rle};
//!
//! let blinker = Pattern::parse("x = 3, y = 1, rule = B3/S23\n3o!")?;
//! let rule = blinker.rule().unwrap_or(Rule::LIFE);
//! let mut field = Life::new([0; life::words(8, 8)], 8, 8, rule, Edges::Torus)?;
//! blinker.place(&mut field, Position::Centre)?;
//! field.step();
//!
//! let file = Rle::new(field.grid(), rule).to_string();
//! assert_eq!(file, "x = 1, y = 3, rule = B3/S23\no$o$o!\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Triangles
//!
//! A file's top-left triangle points down, as in Golly and LifeViewer, while a grid's points up.
//! So a triangular pattern is placed, and written, with its corner on a cell where x + y is odd.
//! The exception is a file that Golly would put on a triangle that points up: by its
//! `#CXRLE Pos`, or by centring it on a grid.

mod boundary;
mod catalogue;
#[cfg(feature = "plane")]
mod finds;
mod limit;
pub(crate) mod place;
pub(crate) mod read;
pub(crate) mod write;

pub use boundary::{Boundary, RuleAndGrid, parse_any_rule};
pub use catalogue::{Builtin, Preset, builtins, presets, presets_for};
#[cfg(feature = "plane")]
pub use finds::library;
pub use limit::{MAX_CELLS, within_limit};
pub use place::{FitError, Position};
pub use read::{Pattern, ReadError, Size, Warning};
pub use write::{Plaintext, Rle};
