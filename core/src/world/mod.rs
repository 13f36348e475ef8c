//! One Life world, bounded or not, and the files that it is kept in.
//!
//! A [`World`] is cells under a rule, on a bounded [`Field`] or on the unbounded [`Plane`], with
//! what its file said about it. Saving it and opening it again gives the same world.
//!
//! ```
//! use pocketgrid_core::world::{Format, Options, World};
//!
//! let file = b"#N Glider\nx = 3, y = 3\nbo$2bo$3o!";
//! let mut world = World::open(file, &Options::default())?.world;
//! world.advance(4_000_000)?;
//! assert_eq!(
//!     world.save(Format::Rle)?.to_string(),
//!     "#CXRLE Pos=1000000,1000000 Gen=4000000\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
//! );
//! # Ok::<(), pocketgrid_core::world::WorldError>(())
//! ```
//!
//! # Coordinates
//!
//! A field's top-left cell is (0, 0). On a field and on the plane, a triangle points up where
//! x + y is even. Files count as Golly does instead: see [`World::origin_in_files`].

mod about;
mod error;
mod model;
mod open;
mod options;
mod portrait;
mod save;

pub use about::About;
pub use error::WorldError;
pub(crate) use model::empty_field;
pub use model::{Field, Space, World};
pub use open::Opened;
pub use options::Options;
pub use portrait::Portrait;
pub use save::{Format, MAX_LISTED_CELLS, Saved};

pub use crate::pattern::Warning;
#[cfg(doc)]
use crate::plane::Plane;
