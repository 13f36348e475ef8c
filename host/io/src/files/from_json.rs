//! A world from JSON: a stream's request, or a list of cells.

use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::life::{AnyRule, Edges, Lattice};
use pocketgrid_core::pattern::Boundary;
use pocketgrid_core::world::{Opened, Options, World, WorldError};

use super::load::LoadError;
use crate::json::{Fields, Listed, Seed, invalid};

pub(super) fn read(text: &str, options: &Options) -> Result<Opened, LoadError> {
    let fields = Fields::parse(text, MAX_SIDE, &[], |_, _| ())?;
    let names_rule = fields.rule.as_ref().is_ok_and(Option::is_some);
    let mut options = options.clone();
    if options.rule.is_none() {
        options.rule = fields.rule?;
    }
    let (seed, edges) = (fields.seed?, fields.edges?);
    let size = || Ok::<_, LoadError>(fields.width?.zip(fields.height?));
    let request = seed.is_some().then_some("a stream's request");
    let mut opened = match (seed, edges) {
        (Some(Seed::Rows(rows)), _) => Opened::from(World::from_grid(
            rows.view(),
            edges.unwrap_or(Edges::Torus),
            &options,
        )?),
        (Some(Seed::File(file)), _) => {
            if !options.plane {
                options.size = options.size.or(size()?);
                options.edges = options.edges.or(edges);
            }
            World::open(file.as_bytes(), &options)?
        }
        (None, Some(edges)) => {
            let (width, height) =
                size()?.ok_or_else(|| invalid("edges need a width and a height"))?;
            read_listing(text, Some(Boundary::new(width, height, edges)), &options)?
        }
        (None, None) => read_listing(text, None, &options)?,
    };
    opened.names_rule |= names_rule;
    opened.omitted = request.or(opened.omitted);
    Ok(opened)
}

/// JSON that has no seed, on the grid that it names.
fn read_listing(
    text: &str,
    grid: Option<Boundary>,
    options: &Options,
) -> Result<Opened, LoadError> {
    let rule = options
        .rule
        .or(options.default_rule)
        .unwrap_or(AnyRule::LIFE);
    let mut plane = options.empty_plane(rule);
    let listed = Listed::parse(text, &mut plane)?;
    if !listed.has_cells {
        let missing = "seed is missing: JSON needs seed, which is rows of true and false, or cells, \
                       which is a list of [x, y]";
        return Err(invalid(missing).into());
    }
    if let Some(grid) = grid
        && plane
            .bounds()
            .is_some_and(|live| live.union(grid.area()) != grid.area())
    {
        return Err(invalid("a cell does not fit the width and the height").into());
    }
    if listed.x.or(listed.y).is_some() && (grid.is_none() || options.plane) {
        let (x, y) = (listed.x.unwrap_or(0), listed.y.unwrap_or(0));
        // The cells count from a triangle that points up.
        let is_turned = rule.lattice() == Lattice::Triangle && (x ^ y) & 1 == 1;
        (plane.translate(x.saturating_add(is_turned.into()), y)).map_err(WorldError::from)?;
    }
    let mut opened = World::from_plane(plane, grid, options).map(Opened::from)?;
    opened.world.set_tick(listed.generation.unwrap_or(0));
    opened.world.about = listed.about;
    opened.omitted = listed
        .has_other_keys
        .then_some("keys that are not Pocketgrid's");
    Ok(opened)
}
