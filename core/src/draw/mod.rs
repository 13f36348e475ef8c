//! Grids as pictures: squares, hexagons, flat triangles or shaded isometric cubes.
//!
//! A [`Picture`] draws on any embedded-graphics `DrawTarget` whose colour is a [`Color`], or
//! straight into palette indices for a PNG or a GIF.
//!
//! ```
//! use pocketgrid_core::draw::{Ink, Picture, Style};
//! use pocketgrid_core::grid::{self, Grid};
//!
//! // Six triangles around a corner are one cube.
//! let mut grid = Grid::new([0; grid::words(3, 2)], 3, 2)?;
//! grid.set_run(0, 0..3, true);
//! grid.set_run(1, 0..3, true);
//!
//! let picture = Picture::new(grid.view(), Style::Cubes, 16);
//! assert_eq!((picture.size().width, picture.size().height), (28, 32));
//!
//! let mut inks = [0; 28 * 32];
//! picture.render(&mut inks);
//! let face = |x: usize, y: usize| Ink::from_index(inks[y * 28 + x]).rgb();
//! assert_ne!(face(14, 8), face(7, 20)); // the top and the left
//! assert_ne!(face(7, 20), face(21, 20)); // the left and the right
//! # Ok::<(), grid::SizeError>(())
//! ```

pub(crate) mod color;
mod cubes;
#[allow(dead_code, reason = "only the screens, a feature, use all of it")]
pub(crate) mod font;
mod hexagons;
#[allow(dead_code, reason = "only the screens, a feature, use all of it")]
pub(crate) mod label;
pub(crate) mod paint;
pub(crate) mod palette;
pub(crate) mod pen;
mod picture;
pub(crate) mod projection;
pub(crate) mod rect;
pub(crate) mod squares;
pub(crate) mod strip;
pub(crate) mod surface;
pub(crate) mod triangles;

pub use color::Color;
pub use cubes::{CUBE_PERIOD, cube_margin, cube_phase, period};
pub use palette::Ink;
pub use picture::Picture;
pub use projection::Style;
