//! What a person sets once and expects to stay.

use serde::{Deserialize, Serialize};

use crate::life::{Edges, Lattice};

/// How time passes and how soups are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// How fast a run goes.
    pub speed: Speed,
    /// The percentage of a soup's cells that are alive.
    pub density: u8,
    /// Whether a running soup is replaced once it has died, settled or, on triangles, thinned out.
    /// One that settles with over a quarter of its field and over 40 cells alive, as a maze does,
    /// is kept.
    pub refill: bool,
    /// The edges of a soup's field. Choosing edges for the world sets these too.
    pub edges: Edges,
}

impl Settings {
    /// What suits a lattice at first.
    pub const fn for_lattice(lattice: Lattice) -> Self {
        let (level, density) = match lattice {
            Lattice::Square => (4, 30),
            Lattice::Triangle => (2, 25),
        };
        Self {
            speed: Speed::new(level),
            density,
            refill: true,
            edges: Edges::Torus,
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::for_lattice(Lattice::Square)
    }
}

/// How fast a run goes: 1, 2, 4, 8, 15, 30 or 60 ticks a second, and from there twice as many ticks
/// in each of 60 frames for every level. It is serialised as its level.
///
/// ```
/// use pocketgrid_core::sandbox::Speed;
///
/// assert_eq!(Speed::new(4).ticks_per_second(), 15);
/// assert_eq!(Speed::new(16).ticks_per_second(), 60 * 1024);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u8", into = "u8")]
pub struct Speed(u8);

impl Speed {
    /// 2^40 ticks a frame.
    pub const MAX: Self = Self(Self::EVERY_FRAME + 40);
    /// The level of one tick a frame.
    const EVERY_FRAME: u8 = 6;

    /// The speed `level` steps above one tick a second, or [`MAX`](Self::MAX).
    pub const fn new(level: u8) -> Self {
        if level < Self::MAX.0 {
            Self(level)
        } else {
            Self::MAX
        }
    }

    /// How many steps this is above one tick a second.
    pub const fn level(self) -> u8 {
        self.0
    }

    /// The rate that a run aims for. One that cannot keep up goes slower.
    pub const fn ticks_per_second(self) -> u64 {
        self.frames_per_second() as u64 * self.ticks_per_frame()
    }

    pub(super) const fn frames_per_second(self) -> u32 {
        match self.0 {
            ..4 => 1 << self.0,
            4 => 15,
            5 => 30,
            _ => 60,
        }
    }

    pub(super) const fn ticks_per_frame(self) -> u64 {
        1 << self.0.saturating_sub(Self::EVERY_FRAME)
    }
}

impl From<u8> for Speed {
    fn from(level: u8) -> Self {
        Self::new(level)
    }
}

impl From<Speed> for u8 {
    fn from(speed: Speed) -> Self {
        speed.level()
    }
}
