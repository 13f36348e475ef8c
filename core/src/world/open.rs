//! A world from the text of a pattern file.

use alloc::vec::Vec;

use super::about::About;
use super::error::WorldError;
use super::model::{Field, Space, World, empty_field};
use crate::life::{AnyRule, Edges, Lattice, points_up};
use crate::pattern::error::{Cause, Fault};
use crate::pattern::outline::Sink;
use crate::pattern::preamble::{Format, Preamble};
use crate::pattern::rle::States;
use crate::pattern::survey::{self, Layout, Survey};
use crate::pattern::{Boundary, Position, Warning};
use crate::plane::{Area, Builder, LIMIT, Plane, macrocell};

/// How to open a file. By default the file decides everything.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Replaces the file's rule, even one that is not supported.
    pub rule: Option<AnyRule>,
    /// The rule for a file that names none, instead of B3/S23.
    pub default_rule: Option<AnyRule>,
    /// The width and height of a field, instead of the file's grid or the plane.
    pub size: Option<(u32, u32)>,
    /// The field's edges, instead of the file's or a torus.
    pub edges: Option<Edges>,
    /// Where on the field the pattern goes, instead of where the file says or the middle.
    pub at: Option<Position>,
    /// The most bytes that the plane or the field may take.
    pub memory: Option<usize>,
    /// As [`Pattern::upright`](crate::pattern::Pattern::upright).
    #[doc(hidden)]
    pub upright: bool,
}

/// A world, fresh from its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The world.
    pub world: World,
    /// What was left out or guessed at, for the person who opened the file.
    pub warnings: Vec<Warning>,
    /// Whether the file names a rule.
    pub names_rule: bool,
}

impl World {
    /// Reads RLE, macrocell, plaintext, Life 1.05, Life 1.06 or an apgcode, told apart by content.
    ///
    /// The world is on the plane, unless the file's rule or the options name a grid.
    ///
    /// ```
    /// use pocketgrid_core::world::{Options, World};
    ///
    /// let post = "A glider: [code]x = 3, y = 3, rule = B3/S23:T8,6 bo$2bo$3o![/code]";
    /// let opened = World::open(post.as_bytes(), &Options::default())?;
    /// assert_eq!(opened.world.population(), 5);
    /// assert_eq!(opened.world.boundary().map(|grid| grid.width), Some(8));
    /// assert!(opened.warnings.is_empty());
    /// # Ok::<(), pocketgrid_core::world::WorldError>(())
    /// ```
    ///
    /// # Errors
    /// If the file is malformed, its rule is not supported, or its cells do not fit.
    pub fn open(file: &[u8], options: &Options) -> Result<Opened, WorldError> {
        let located = |fault: Fault| fault.locate(file);
        let mut preamble = Preamble::read::<AnyRule>(file).map_err(located)?;
        let (rule, boundary) = preamble.rules(options.rule).map_err(located)?;
        let rule = (rule.or(options.default_rule)).unwrap_or(AnyRule::LIFE);
        let size = (options.size).or(boundary.map(|grid| (grid.width, grid.height)));
        let is_at_a_cell = options.at.is_some_and(|at| at != Position::Centre);
        if size.is_none() && (options.edges.is_some() || is_at_a_cell) {
            return Err(WorldError::NoGrid);
        }

        let mut plane = Plane::new(rule);
        plane.set_memory_limit(options.memory.unwrap_or(plane.memory_limit()));
        let survey = match preamble.format {
            Format::Macrocell => read_nodes(&mut preamble, &mut plane)?,
            _ => Survey::of(file, &mut preamble, check_reach).map_err(located)?,
        };
        let mut layout = Layout::new(&preamble, boundary, &survey);
        if options.upright {
            (layout.outline.upright, layout.outline.pinned) = (true, true);
        }
        let about = About::read(&mut preamble, survey.tail);
        let space = match size {
            Some((width, height)) => {
                let edges = options.edges.or(boundary.map(|grid| grid.edges));
                let grid = Boundary::new(width, height, edges.unwrap_or(Edges::Torus));
                Space::Field(onto_field(&mut preamble, layout, &plane, grid, options)?)
            }
            None => Space::Plane(onto_plane(&preamble, &layout, plane)?),
        };
        let mut world = Self { space, about };
        world.set_tick(preamble.generation);
        let is_moot = |warning| warning == Warning::GridIgnored && options.size.is_some();
        let warnings = preamble.warnings.as_slice().iter().copied();
        Ok(Opened {
            world,
            warnings: warnings.filter(|&warning| !is_moot(warning)).collect(),
            names_rule: preamble.rule.is_some(),
        })
    }
}

fn check_reach(live: Area) -> Result<(), Cause> {
    // A file's corner may be at one end of the plane, and its last cell at the other.
    let fits = live.width().max(live.height()) <= 2 * LIMIT.cast_unsigned();
    fits.then_some(()).ok_or(Cause::TooFar)
}

/// Reads a macrocell file's nodes into `plane`, at the file's own coordinates.
fn read_nodes<'a>(
    preamble: &mut Preamble<'a>,
    plane: &mut Plane,
) -> Result<Survey<'a>, WorldError> {
    let (states, warnings) = (preamble.states(), &mut preamble.warnings);
    macrocell::read_states(preamble.text, plane, |state| {
        Some(match states {
            States::History => {
                warnings.add_if(state == 6, Warning::BoundaryCells);
                state % 2 == 1
            }
            States::Two => {
                warnings.add_if(state > 1, Warning::ManyStates);
                state != 2
            }
        })
    })?;
    warnings.add_if(plane.is_empty(), Warning::NoCells);
    Ok(Survey {
        live: plane.bounds(),
        drawn: None,
        tail: &[],
    })
}

/// `nodes` has a macrocell file's cells.
fn onto_field(
    preamble: &mut Preamble,
    mut layout: Layout,
    nodes: &Plane,
    grid: Boundary,
    options: &Options,
) -> Result<Field, WorldError> {
    let (format, body, rule) = (preamble.format, preamble.body, nodes.rule());
    let decode = |sink: Sink| match format {
        Format::Macrocell => _ = nodes.runs().try_for_each(sink),
        // The same text decoded without a fault when it was measured.
        _ => _ = survey::decode(format, body, sink),
    };
    // A macrocell file has no frame to centre, only a position.
    let is_tree = matches!(format, Format::Macrocell);
    let at = (options.at).filter(|&at| !(is_tree && at == Position::Centre));
    let is_shifted = rule.lattice() == Lattice::Triangle
        && layout.boundary == Some(grid)
        && layout.has_gollys_edges(preamble);

    let mut field = empty_field(rule, grid, options.memory)?;
    let mut placed = layout.place(&mut field, at, &decode);
    if placed != Ok(true) && is_shifted && options.size.is_none() {
        // Cells that touch both of Golly's edges have no room to move a column.
        let wider = Boundary::new(grid.width + 1, grid.height, grid.edges);
        layout.boundary = Some(wider);
        field = empty_field(rule, wider, options.memory)?;
        placed = layout.place(&mut field, at, &decode);
    }
    preamble.warnings.add_if(!placed?, Warning::Moved);
    preamble.warnings.add_if(is_shifted, Warning::EdgesShifted);
    Ok(field)
}

/// `plane` is empty, or has a macrocell file's cells.
fn onto_plane(preamble: &Preamble, layout: &Layout, mut plane: Plane) -> Result<Plane, WorldError> {
    let (mut dx, dy) = preamble.saved_at.unwrap_or_default();
    if plane.rule().lattice() == Lattice::Triangle {
        let frame = layout.outline.frame;
        let (x, y) = (dx ^ frame.left, dy ^ frame.top);
        let is_turned = points_up(x as i32, y as i32) != layout.outline.upright;
        dx = dx.saturating_add(is_turned.into());
    }
    if let Format::Macrocell = preamble.format {
        if dx != 0 {
            plane.translate(dx, 0)?;
        }
        return Ok(plane);
    }
    let mut builder = Builder::new(&mut plane);
    let mut added = Ok(());
    // The same text decoded without a fault when it was measured, so only the plane can end this.
    let _ = survey::decode(preamble.format, preamble.body, &mut |run| {
        let (x, y) = (run.left.saturating_add(dx), run.top.saturating_add(dy));
        added = builder.add_run(x, y, run.width());
        added.map_err(|_| Cause::TooFar)
    });
    added.and_then(|()| builder.finish())?;
    Ok(plane)
}
