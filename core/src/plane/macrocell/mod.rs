//! Golly's macrocell format (`.mc`): the tree itself as text, so that vast patterns stay small.
//!
//! After a `[M2]` line and any `#` lines, which are left to the caller, each line is a square. It
//! is either 8×8 cells, or a level and the numbers of four earlier squares of the level below. They
//! count from 1, and 0 is empty. The last square is the pattern, with its centre at (0, 1).
//!
//! ```
//! use pocketgrid_core::life::Rule;
//! use pocketgrid_core::plane::{Area, Plane, macrocell};
//!
//! let mut plane = Plane::new(Rule::LIFE);
//! macrocell::read(b"[M2]\n.*$..*$***$\n4 0 0 0 1\n", &mut plane)?;
//! assert_eq!(plane.bounds(), Some(Area::new(0, 1, 3, 3)));
//!
//! let mut text = String::new();
//! macrocell::write(&plane, &mut text)?;
//! assert_eq!(text, ".*$..*$***$\n4 1 0 0 0\n5 2 0 0 0\n6 0 0 0 3\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod read;
mod write;

pub use error::ReadError;
pub use read::{read, read_states};
pub use write::write;
pub(crate) use write::write_rows;

/// The level of a line of cells, which is 8×8.
const CELLS_LEVEL: usize = 3;
/// The row at the centre of a file's last square.
const CENTRE_ROW: i64 = 1;
