//! Identifying a sandbox's cells, and what a person is told of them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::Heap;
use crate::grid::Area;
use crate::objects::{Object, shortened};
use crate::plane::identify::{Identity, Kind, Search};
use crate::sandbox::{Error, Sandbox};
use crate::world::Space;

/// How far an inquiry looks.
const TICKS: u64 = 100_000;
/// The microseconds of work in a slice.
const SLICE: u32 = 2000;
/// The most kinds of object that are shown.
const SHOWN: usize = 36;
/// The longest code that the sentence has.
const SPOKEN_CODE: usize = 24;

impl Sandbox<Heap> {
    /// Starts to find out what the selected cells become, or else all. It works on a copy, and on the
    /// plane unless they reach right round a torus.
    ///
    /// ```
    /// # use pocketgrid_core::{life::Lattice, sandbox::Sandbox};
    /// let mut sandbox = Sandbox::new(Lattice::Square, 1);
    /// (0..3).for_each(|x| sandbox.paint((x, 0), true));
    /// let mut inquiry = sandbox.identify(None)?;
    /// let findings = std::iter::repeat_with(|| inquiry.work()).flatten().next().unwrap();
    /// assert_eq!(findings.sentence, "Identified: oscillator, period 2, 3 cells, xp2_7.");
    /// # Ok::<(), pocketgrid_core::sandbox::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no memory for the copy.
    pub fn identify(&self, selection: Option<Area>) -> Result<Inquiry, Error> {
        let area = selection.unwrap_or(Area::ALL);
        let search = match &self.world().space {
            Space::Plane(plane) => Search::within(plane, area, TICKS)?,
            Space::Field(field) => Search::lifted(field, area, self.store.memory, TICKS)?,
        };
        Ok(Inquiry {
            ignores_edges: self.boundary().is_some() && !search.has_edges(),
            search: search.with_plot(),
            tick: self.tick(),
        })
    }
}

/// A search for what some cells become, under way.
pub struct Inquiry {
    search: Search,
    ignores_edges: bool,
    /// The world's, when it began.
    tick: u64,
}

/// An answer, in the words and parts that a front end shows. A part that does not apply is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The answer in short, or why there is none.
    pub sentence: String,
    /// Why there is no more to show.
    pub note: String,
    /// An oscillator's or a spaceship's box, range of population and heat, each after its label.
    pub measures: Vec<(&'static str, String)>,
    /// The code of the whole, unless that is just the one object.
    pub code: Option<String>,
    /// What the objects are to the pattern.
    pub heading: &'static str,
    /// The commonest three dozen kinds.
    pub objects: Vec<Object>,
    /// How many more there are.
    pub more: String,
    /// Ticks of the world at even steps, each with its population.
    pub plot: Vec<(u128, u128)>,
}

impl Inquiry {
    /// Works for a slice. Gives `None` until it has ended.
    pub fn work(&mut self) -> Option<Findings> {
        match self.search.resume(SLICE) {
            Ok(identity) => identity.map(|identity| self.findings(identity)),
            Err(error) => Some(Findings::only(format!("Stopped: {error}."))),
        }
    }

    fn findings(&self, mut identity: Identity) -> Findings {
        if (identity.kind, identity.start) == (Kind::Dies, Some(0)) {
            return Findings::only("There are no live cells to identify.".into());
        }
        let code = identity.apgcode.clone();
        identity.apgcode.take_if(|code| code.len() > SPOKEN_CODE);
        let sentence = match self.ignores_edges {
            true => format!("Without its edges: {identity}."),
            false => format!("Identified: {identity}."),
        };
        let measures = measures(&identity);
        let note = match identity.kind {
            Kind::Unsettled => format!("Nothing could be proved in {TICKS} ticks."),
            Kind::Dies => String::new(),
            _ if self.search.has_edges() => {
                "The cells reach right round the torus, so they ran on it. \
                 Select some, or move them to the plane, to see their objects."
                    .into()
            }
            _ => String::new(),
        };
        let mut objects = identity.objects;
        let rest = objects.split_off(objects.len().min(SHOWN));
        let is_one = matches!(objects[..], [Object { count: 1, .. }]);
        let plot = identity.plot.into_iter().flat_map(|plot| {
            let ticks = (0..).map(move |step| step * u128::from(plot.stride));
            ticks
                .map(|ticks| u128::from(self.tick) + ticks)
                .zip(plot.populations)
        });
        Findings {
            sentence,
            note,
            measures,
            code: code.filter(|_| !is_one),
            heading: match identity.kind {
                _ if objects.is_empty() => "",
                Kind::Grows => "Each period adds",
                _ if identity.start > Some(0) => "It ends as",
                _ if is_one => "Object",
                _ => "Objects",
            },
            objects,
            more: match (rest.iter().map(|it| it.count).sum::<u64>(), rest.len()) {
                (_, 0) => String::new(),
                (count, 1) => format!("And {count} more, of another kind."),
                (count, kinds) => format!("And {count} more, of {kinds} other kinds."),
            },
            plot: plot.collect(),
        }
    }
}

impl Findings {
    /// What to show while an inquiry works.
    pub fn waiting() -> Self {
        Self::only("Finding out what it becomes…".into())
    }

    /// What to show for one that is given up.
    pub fn stopped() -> Self {
        Self::only("Stopped before it had an answer.".into())
    }

    /// What an object's picture is labelled: its name, or else its code, short and without the rule.
    pub fn title(object: &Object) -> String {
        let bare = object.code.split('/').next().unwrap_or_default();
        shortened(object.name.unwrap_or(bare)).to_string()
    }

    fn only(sentence: String) -> Self {
        Self {
            sentence,
            ..Self::default()
        }
    }
}

fn measures(identity: &Identity) -> Vec<(&'static str, String)> {
    let Some((profile, heat)) = identity.profile.zip(identity.shown_heat()) else {
        return Vec::new();
    };
    let cells = match (profile.fewest, profile.most) {
        (fewest, most) if fewest < most => format!("{fewest} to {most}"),
        (_, most) => most.to_string(),
    };
    Vec::from([
        ("Box", format!("{} × {}", profile.width, profile.height)),
        ("Cells", cells),
        ("Heat", heat),
    ])
}
