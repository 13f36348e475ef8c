//! The objects in a pattern that has settled: its still lifes, oscillators and spaceships.
//!
//! An object is a part that runs the same alone, and cannot be parted further. So traffic lights are
//! four blinkers, and a pulsar is one object. Each has a *code*, the same wherever it is, however it is
//! turned and in every phase. On squares that is its apgcode, as Catagolue has it. On hexagons and
//! triangles it is made in the same way, and ends in the rule. Every code reads as a pattern file.

pub(crate) mod apgcode;
pub(crate) mod ash;
pub(crate) mod cell;
pub(crate) mod classifier;
pub(crate) mod clusters;
pub(crate) mod course;
mod names;
mod sets;
pub(crate) mod sifter;
pub(crate) mod split;
pub(crate) mod step;

use alloc::string::String;
use core::fmt;

pub use names::name;

/// How many there are of one kind of object. It displays as `4 blinkers` or `1 × xs8_25ako`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Its code, such as `xp2_7`.
    pub code: String,
    /// Its usual name, if it is a common one.
    pub name: Option<&'static str>,
    /// How many.
    pub count: u64,
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.count;
        match self.name {
            Some(name) if count == 1 => write!(f, "1 {name}"),
            Some("loaf") => write!(f, "{count} loaves"),
            // Only the plainest names are sure to take an s.
            Some(name) if !name.contains([' ', '-', 'x']) || name.ends_with("spaceship") => {
                write!(f, "{count} {name}s")
            }
            Some(name) => write!(f, "{count} × {name}"),
            None => write!(f, "{count} × {}", shortened(&self.code)),
        }
    }
}

/// A code as it is shown in a line of text: cut short with `…` if it has over 48 letters.
pub fn shortened(code: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| match code.get(..40).filter(|_| code.len() > 48) {
        Some(start) => write!(f, "{start}…"),
        None => f.write_str(code),
    })
}
