//! The answer of a search, and how it is said.

use alloc::format;
use alloc::string::String;
use core::fmt;

use crate::life::Neighbourhood;

/// The kinds of thing that a pattern can become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// It stops changing.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats in another place.
    Spaceship,
    /// No cell is left.
    Dies,
    /// None of those, as far as the search went.
    Unsettled,
}

impl Kind {
    /// `still-life`, `oscillator`, `spaceship`, `dies` or `unsettled`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unsettled => "unsettled",
        }
    }
}

/// What a pattern becomes. A field is `None` where it does not apply. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Which kind of thing.
    pub kind: Kind,
    /// The tick that the pattern was at when it was given to the search; 0 if it is unsettled.
    pub tick: u64,
    /// The ticks from then until the cycle starts, or until no cell is left.
    pub start: Option<u64>,
    /// The ticks in the cycle.
    pub period: Option<u64>,
    /// The columns and rows that it moves in one period.
    pub displacement: Option<(i64, i64)>,
    /// The live cells at `start`.
    pub population: Option<u128>,
    /// A spaceship's speed: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`. On hexagons
    /// and triangles it is the columns and rows alone, as in `(2,0)c/7`.
    pub speed: Option<String>,
    /// Catagolue's name for it, such as `xq4_153`. There is none under a rule that lacks the
    /// square's symmetries, nor for a pattern over 4,096 cells on a side, or with over 4 million
    /// cells in all its phases together.
    pub apgcode: Option<String>,
}

impl Identity {
    /// A pattern that was not seen to repeat.
    pub const UNSETTLED: Self = Self {
        kind: Kind::Unsettled,
        tick: 0,
        start: None,
        period: None,
        displacement: None,
        population: None,
        speed: None,
        apgcode: None,
    };

    /// A pattern that repeats in place from tick `start`, or has died by then.
    pub(super) fn in_place(start: u64, period: u64, population: u128) -> Self {
        let lives = population > 0;
        Self {
            kind: match period {
                _ if !lives => Kind::Dies,
                1 => Kind::StillLife,
                _ => Kind::Oscillator,
            },
            start: Some(start),
            period: lives.then_some(period),
            displacement: lives.then_some((0, 0)),
            population: Some(population),
            ..Self::UNSETTLED
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tick = u128::from(self.tick) + u128::from(self.start.unwrap_or(0));
        f.write_str(match self.kind {
            Kind::StillLife => "still life",
            Kind::Dies => return write!(f, "dies at tick {tick}"),
            kind => kind.name(),
        })?;
        if let Some(1..) = self.start {
            write!(f, " from tick {tick}")?;
        }
        if let Some(period) = self.period.filter(|_| self.kind != Kind::StillLife) {
            write!(f, ", period {period}")?;
        }
        if let Some(speed) = &self.speed {
            write!(f, ", {speed}")?;
        }
        if let Some(cells) = self.population {
            write!(f, ", {cells} cell{}", if cells == 1 { "" } else { "s" })?;
        }
        self.apgcode
            .iter()
            .try_for_each(|code| write!(f, ", {code}"))
    }
}

/// The speed of a pattern that moves.
pub(super) fn speed(neighbourhood: Neighbourhood, (dx, dy): (i64, i64), period: u64) -> String {
    let (columns, rows) = (dx.unsigned_abs(), dy.unsigned_abs());
    let (far, near) = (columns.max(rows), columns.min(rows));
    let direction = match neighbourhood {
        Neighbourhood::Hexagonal | Neighbourhood::Triangular => {
            return format!("({dx},{dy})c/{period}");
        }
        _ if near == 0 => "orthogonal",
        _ if near == far => "diagonal",
        _ => return format!("({far},{near})c/{period} oblique"),
    };
    let common = gcd(far, period);
    match (far / common, period / common) {
        (1, 1) => format!("c {direction}"),
        (1, ticks) => format!("c/{ticks} {direction}"),
        (cells, ticks) => format!("{cells}c/{ticks} {direction}"),
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
