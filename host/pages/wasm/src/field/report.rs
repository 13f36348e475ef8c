//! What the page is told. `host/pages/web/field/engine.js` has the same shapes.

use pocketgrid_core::grid::{self, Grid as Dots, ViewMut};
use pocketgrid_core::life::{AnyRule, Edges, Lattice, Neighbourhood};
use pocketgrid_core::pattern;
use pocketgrid_core::plane::Area;
use pocketgrid_core::sandbox::{Cell, Notice, Sandbox};
use pocketgrid_core::world::{Format, Space, World};
use serde::Serialize;

use super::Field;
use super::findings::Answer;
use super::request::{Grid, Window};
use crate::message::{Refusal, Reply};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct News {
    status: Status,
    notice: Option<String>,
    identity: Option<Answer>,
    revision: u32,
    edits: u32,
    floating_moves: u32,
}

/// Its counts are text, since JavaScript's numbers would round them.
#[derive(Serialize)]
struct Status {
    tick: String,
    population: String,
    goal: Option<String>,
    running: bool,
    soup: bool,
    identifying: bool,
    floating: bool,
    can: Possible,
}

#[derive(Serialize)]
struct Possible {
    undo: bool,
    redo: bool,
    reset: bool,
    back: bool,
}

#[derive(Serialize)]
struct Description<'a> {
    rule: String,
    sentence: String,
    hexagonal: bool,
    grid: Option<Grid>,
    spans: Option<Vec<[u32; 2]>>,
    name: &'a str,
    author: &'a str,
    comments: &'a [String],
}

#[derive(Serialize)]
struct Preset {
    name: &'static str,
    rule: String,
}

#[derive(Serialize)]
struct Pattern {
    name: &'static str,
    cells: Vec<Cell>,
    file: String,
}

impl Field {
    /// The state of play, and what has happened since it was last asked for.
    pub(super) fn status(&mut self) -> Reply {
        // A refill is plain to see, and at high speed there are many.
        let notice = self.sandbox.take_notice();
        let notice = notice.filter(|&notice| notice != Notice::Refilled);
        let sandbox = &self.sandbox;
        let population = match sandbox.population() {
            u64::MAX => sandbox.world().population(),
            population => population.into(),
        };
        let status = Status {
            tick: sandbox.tick().to_string(),
            population: population.to_string(),
            goal: sandbox.goal().map(|tick| tick.to_string()),
            running: sandbox.is_running(),
            soup: sandbox.is_soup(),
            identifying: self.inquiry.is_some(),
            floating: self.floating.is_some(),
            can: Possible {
                undo: sandbox.can_undo(),
                redo: sandbox.can_redo(),
                reset: sandbox.can_reset(),
                back: sandbox.can_step_back(),
            },
        };
        Reply::value(News {
            status,
            notice: notice.map(|notice| notice.to_string()),
            identity: self.identity.take(),
            revision: sandbox.revision(),
            edits: sandbox.edits(),
            floating_moves: self.floating_moves,
        })
    }
}

pub(super) fn description(world: &World) -> Reply {
    let spans = match &world.space {
        Space::Field(field) if field.edges() == Edges::Hexagon => {
            let spans = (0..field.height()).map(|y| field.span(y));
            Some(spans.map(|span| [span.start, span.end]).collect())
        }
        _ => None,
    };
    let rule = world.rule();
    Reply::value(Description {
        rule: rule.to_string(),
        sentence: rule.describe().to_string(),
        hexagonal: rule.neighbourhood() == Neighbourhood::Hexagonal,
        grid: world.boundary().map(|boundary| Grid {
            width: boundary.width,
            height: boundary.height,
            edges: boundary.edges,
        }),
        spans,
        name: &world.about.name,
        author: &world.about.author,
        comments: &world.about.comments,
    })
}

/// Adds a window's dots to a reply, as the rows of a grid. `draw` is given its top-left cell.
pub(super) fn dots(
    mut reply: Reply,
    window: Window,
    draw: impl FnOnce(i64, i64, &mut ViewMut<'_>),
) -> Result<Reply, Refusal> {
    let Window {
        left,
        top,
        width,
        height,
        shrink,
    } = window;
    if width == 0 || height == 0 {
        return Ok(reply);
    }
    let mut words = vec![0; grid::words(width, height)];
    let mut dots = Dots::new(&mut words[..], width, height)?;
    draw(left << shrink, top << shrink, &mut dots);
    for word in words {
        reply = reply.with(&word.to_le_bytes());
    }
    Ok(reply)
}

pub(super) fn presets(lattice: Lattice) -> Reply {
    let presets = pattern::presets_for::<AnyRule>(lattice).map(|preset| Preset {
        name: preset.name(),
        rule: preset.rule().to_string(),
    });
    Reply::value(presets.collect::<Vec<_>>())
}

/// The built-in patterns: as cells for the library's pictures, and as files to paste.
pub(super) fn patterns(lattice: Lattice) -> Result<Reply, Refusal> {
    let mut patterns = Vec::new();
    for pattern in pattern::library(lattice) {
        let mut sandbox = Sandbox::new(lattice, 0);
        sandbox.place(pattern)?;
        let Area {
            left,
            top,
            right,
            bottom,
        } = sandbox.bounds().ok_or("a pattern is empty")?;
        let cells = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
        patterns.push(Pattern {
            name: pattern.name(),
            cells: cells.filter(|&cell| sandbox.get(cell)).collect(),
            file: sandbox.world().save(Format::Rle)?.to_string(),
        });
    }
    Ok(Reply::value(patterns))
}
