//! A world from the text of a pattern file.

use alloc::vec::Vec;

use super::about::About;
use super::error::WorldError;
use super::model::{Field, Space, World, empty_field};
use super::options::Options;
use crate::life::{AnyRule, Lattice, points_up};
use crate::pattern::read::{Cause, Format, Sink, Warnings};
use crate::pattern::{Boundary, Pattern, Position, Warning};
use crate::plane::{Area, Builder, LIMIT, Plane, macrocell};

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
    /// Something that the file holds and the world does not, such as "a second pattern". Saving
    /// the world over the file would lose it.
    pub omitted: Option<&'static str>,
}

/// With no warning, and no rule of its own.
impl From<World> for Opened {
    fn from(world: World) -> Self {
        Self {
            world,
            warnings: Vec::new(),
            names_rule: false,
            omitted: None,
        }
    }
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
        let mut plane = options.empty_plane(AnyRule::LIFE);
        let pattern = Pattern::read(file, options.rule, check_reach, |text, states, warnings| {
            macrocell::read_states(text, &mut plane, |state| {
                Some(states.is_alive(state, warnings))
            })?;
            Ok::<_, WorldError>(plane.bounds())
        })?;
        let rule = pattern.rule().or(options.default_rule);
        plane.set_rule(rule.unwrap_or(AnyRule::LIFE));

        let mut warnings = pattern.contents.warnings.clone();
        let about = About::read(pattern.comments(), &mut warnings);
        let grid = options.grid(pattern.boundary())?;
        warnings.list.retain(|warning| match warning {
            Warning::GridIgnored => options.size.is_none() && !options.plane,
            Warning::EdgesShifted => grid == pattern.boundary(),
            _ => true,
        });
        let space = match grid {
            Some(grid) => Space::Field(onto_field(&pattern, &plane, grid, options, &mut warnings)?),
            None => Space::Plane(onto_plane(&pattern, plane)?),
        };
        let mut world = Self { space, about };
        world.set_tick(pattern.generation());
        Ok(Opened {
            world,
            warnings: warnings.list.to_vec(),
            names_rule: pattern.contents.rule_at.is_some(),
            omitted: warnings.omitted,
        })
    }
}

fn check_reach(live: Area) -> Result<(), Cause> {
    // A file's corner may be at one end of the plane, and its last cell at the other.
    let fits = live.width().max(live.height()) <= 2 * LIMIT.cast_unsigned();
    fits.then_some(()).ok_or(Cause::TooFar)
}

/// `tree` has the rule, and a macrocell file's cells.
fn onto_field(
    pattern: &Pattern<&[u8], AnyRule>,
    tree: &Plane,
    grid: Boundary,
    options: &Options,
    warnings: &mut Warnings,
) -> Result<Field, WorldError> {
    let (mut layout, rule) = (pattern.contents.layout, tree.rule());
    let is_tree = matches!(pattern.contents.format, Format::Macrocell);
    let decode = |sink: Sink| match is_tree {
        true => _ = tree.runs().try_for_each(sink),
        false => pattern.decode(sink),
    };
    // A macrocell file has no frame to centre, only a position.
    let at = (options.at).filter(|&at| !(is_tree && at == Position::Centre));
    let is_shifted = warnings.list.contains(&Warning::EdgesShifted);

    let mut field = empty_field(rule, grid, options.memory)?;
    let mut placed = layout.place(&mut field, at, &decode);
    if placed != Ok(true) && is_shifted && options.size.is_none() {
        // Cells that touch both of Golly's edges have no room to move a column.
        let wider = Boundary::new(grid.width + 1, grid.height, grid.edges);
        layout.boundary = Some(wider);
        field = empty_field(rule, wider, options.memory)?;
        placed = layout.place(&mut field, at, &decode);
    }
    warnings.add_if(!placed?, Warning::Moved);
    Ok(field)
}

/// `plane` is empty, or has a macrocell file's cells.
fn onto_plane(pattern: &Pattern<&[u8], AnyRule>, mut plane: Plane) -> Result<Plane, WorldError> {
    let layout = pattern.contents.layout;
    let (mut dx, dy) = layout.saved_at.unwrap_or_default();
    if plane.rule().lattice() == Lattice::Triangle {
        let frame = layout.extent.frame;
        let (x, y) = (dx ^ frame.left, dy ^ frame.top);
        let is_turned = points_up(x as i32, y as i32) != layout.extent.upright;
        dx = dx.saturating_add(is_turned.into());
    }
    if let Format::Macrocell = pattern.contents.format {
        if dx != 0 {
            plane.translate(dx, 0)?;
        }
        return Ok(plane);
    }
    let mut builder = Builder::new(&mut plane);
    let mut added = Ok(());
    pattern.decode(&mut |run| {
        let (x, y) = (run.left.saturating_add(dx), run.top.saturating_add(dy));
        added = builder.add_run(x, y, run.width());
        added.map_err(|_| Cause::TooFar)
    });
    added.and_then(|()| builder.finish())?;
    Ok(plane)
}
