//! The answer of a search, and how it is said.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::objects::{self, Object};

/// The kinds of object that a line lists.
const LISTED: usize = 12;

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
    /// None of these, as far as the search went.
    Unsettled,
    /// It becomes objects that never meet again, though the whole does not repeat.
    Settles,
    /// It adds the same objects in each period, for ever: a gun, a puffer or a rake.
    Grows,
}

impl Kind {
    /// `still-life`, `oscillator`, `spaceship`, `dies`, `settles`, `grows` or `unsettled`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Unsettled => "unsettled",
            Self::Settles => "settles",
            Self::Grows => "grows",
        }
    }
}

/// What a pattern becomes. A field is `None` where it does not apply. It displays as one line,
/// to which `{:#}` adds the objects and the profile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// Which kind of thing.
    pub kind: Kind,
    /// The tick that the pattern was at when it was given to the search; 0 in [`Self::UNSETTLED`].
    pub tick: u64,
    /// The ticks from then until the cycle starts, it has settled, or no cell is left.
    pub start: Option<u64>,
    /// The ticks in the cycle, or in which it grows by its objects.
    pub period: Option<u64>,
    /// The columns and rows that it, or the source of its growth, moves in one period.
    pub displacement: Option<(i64, i64)>,
    /// The live cells at `start`.
    pub population: Option<u128>,
    /// How fast that is: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6 oblique`.
    pub speed: Option<String>,
    /// The [code](crate::objects) of a whole that repeats on the plane, such as `xq4_153`. There is
    /// none over 4,096 cells on a side, or with over 4 million cells in all its phases together.
    pub apgcode: Option<String>,
    /// What it ends as, or what each period adds: the commonest first. There are none on a field
    /// with edges, or if they could not be told apart.
    pub objects: Vec<Object>,
    /// The measures of an oscillator or a spaceship on the plane, within the same 4 million cells.
    pub profile: Option<Profile>,
    /// Its population from [`tick`](Self::tick) on, if [asked for](super::Search::with_plot).
    pub plot: Option<Plot>,
}

/// The measures of one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The columns of a box that holds each phase. A spaceship's box moves with it.
    pub width: u64,
    /// Its rows.
    pub height: u64,
    /// The live cells in the emptiest phase.
    pub fewest: u64,
    /// Those in the fullest.
    pub most: u64,
    /// The births and deaths in the whole period.
    pub changes: u64,
}

impl Profile {
    pub(super) const EMPTY: Self = Self {
        width: 0,
        height: 0,
        fewest: u64::MAX,
        most: 0,
        changes: 0,
    };
}

/// A population at even steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plot {
    /// The ticks in a step.
    pub stride: u64,
    /// The live cells at the start, and after each of up to 256 steps.
    pub populations: Vec<u128>,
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
        objects: Vec::new(),
        profile: None,
        plot: None,
    };

    /// The usual name of the whole, if it is one common object.
    pub fn name(&self) -> Option<&'static str> {
        objects::name(self.apgcode.as_ref()?)
    }

    /// The cells that are born or die in a tick, on average.
    pub fn heat(&self) -> Option<f64> {
        Some(self.profile?.changes as f64 / self.period? as f64)
    }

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

    /// That heat to a tenth, as it is shown.
    pub(crate) fn shown_heat(&self) -> Option<String> {
        let (profile, period) = self.profile.zip(self.period)?;
        Some(match (10 * profile.changes + period / 2) / period {
            tenths if tenths % 10 == 0 => format!("{}", tenths / 10),
            tenths => format!("{}.{}", tenths / 10, tenths % 10),
        })
    }

    fn write_objects(&self, f: &mut fmt::Formatter<'_>, before: &str) -> fmt::Result {
        for (place, object) in self.objects.iter().take(LISTED).enumerate() {
            write!(f, "{}{object}", if place == 0 { before } else { ", " })?;
        }
        match self
            .objects
            .iter()
            .skip(LISTED)
            .map(|it| it.count)
            .sum::<u64>()
        {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }

    fn write_details(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.objects[..], self.name()) {
            (_, Some(name)) => write!(f, ": {name}")?,
            ([Object { count: 1, .. }], _) if self.apgcode.is_some() => {}
            _ => self.write_objects(f, ": ")?,
        }
        let Some((profile, heat)) = self.profile.zip(self.shown_heat()) else {
            return Ok(());
        };
        write!(f, "; box {}×{}", profile.width, profile.height)?;
        if profile.fewest < profile.most {
            write!(f, ", {} to {} cells", profile.fewest, profile.most)?;
        }
        write!(f, ", heat {heat}")
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tick = u128::from(self.tick) + u128::from(self.start.unwrap_or(0));
        match self.kind {
            Kind::StillLife => f.write_str("still life")?,
            Kind::Dies => return write!(f, "dies at tick {tick}"),
            Kind::Settles => write!(f, "settles at tick {tick}")?,
            kind => f.write_str(kind.name())?,
        }
        if self.kind != Kind::Settles && self.start > Some(0) {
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
        if let Some(code) = &self.apgcode {
            write!(f, ", {}", objects::shortened(code))?;
        }
        match self.kind {
            _ if !f.alternate() => Ok(()),
            Kind::Grows => self.write_objects(f, ": each period adds "),
            _ => self.write_details(f),
        }
    }
}
