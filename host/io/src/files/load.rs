//! The one pattern reader: the core's formats, and gzip, UTF-16 and JSON around them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use encoding_rs::UTF_8;
use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::life::{AnyRule, Edges, Lattice};
use pocketgrid_core::pattern::Boundary;
use pocketgrid_core::plane::DEFAULT_MEMORY;
use pocketgrid_core::world::{Opened, Options, World, WorldError};

use super::unpack::{InputError, unpack};
use crate::json::{Fields, JsonError, Listed, Seed};

/// Why input gave no world.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It could not be read or decompressed, or is too long.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The pattern is at fault.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The JSON is at fault.
    #[error(transparent)]
    Request(#[from] JsonError),
}

/// Reads the world in a file, or in standard input for `-`. An error names the file.
pub fn open_world(path: &Path, options: &Options) -> anyhow::Result<Opened> {
    let opened = if path == "-" {
        read_world(io::stdin(), options)
    } else {
        let file = File::open(path).map_err(|error| InputError::Io(error).into());
        file.and_then(|file| read_world(file, options))
    };
    opened.with_context(|| input_name(path))
}

/// What messages call the input at `path`.
pub fn input_name(path: &Path) -> String {
    if path == "-" {
        return "standard input".to_owned();
    }
    printable(&path.to_string_lossy())
}

/// Text with its control characters spelt out, so that a terminal shows them and does not obey them.
pub fn printable(text: &str) -> String {
    let spelt = |letter: char| match letter.is_control() {
        true => letter.escape_debug().to_string(),
        false => letter.to_string(),
    };
    text.chars().map(spelt).collect()
}

/// Reads a world from any pattern file or JSON, gzipped or not.
pub fn read_world(mut input: impl Read, options: &Options) -> Result<Opened, LoadError> {
    let bytes = unpack(&mut input, options.memory.unwrap_or(DEFAULT_MEMORY))?;
    // A byte order mark overrides the encoding.
    let (text, _, is_damaged) = UTF_8.decode(&bytes);
    let mut opened = read_text(&text, options)?;
    opened.omitted = (opened.omitted).or(is_damaged.then_some("text that is not UTF-8"));
    Ok(opened)
}

/// As [`read_world`], for a caller that decompresses and decodes by itself, as a browser does.
pub fn read_text(text: &str, options: &Options) -> Result<Opened, LoadError> {
    if !text.trim_ascii_start().starts_with('{') {
        return Ok(World::open(text.as_bytes(), options)?);
    }
    let fields = Fields::parse(text, MAX_SIDE, &[], |_, _| ())?;
    let names_rule = fields.rule.as_ref().is_ok_and(Option::is_some);
    let mut options = options.clone();
    if options.rule.is_none() {
        options.rule = fields.rule?;
    }
    let edges = fields.edges?;
    let size = || Ok::<_, JsonError>(fields.width?.zip(fields.height?));
    let mut opened = match fields.seed? {
        Some(Seed::Rows(rows)) => {
            let world = World::from_grid(rows.view(), edges.unwrap_or(Edges::Torus), &options)?;
            Opened::new(world, false)
        }
        Some(Seed::File(file)) => {
            if !options.plane {
                options.size = options.size.or(size()?);
                options.edges = options.edges.or(edges);
            }
            World::open(file.as_bytes(), &options)?
        }
        None => {
            let grid = match edges {
                Some(edges) => {
                    let (width, height) = size()?.ok_or_else(|| {
                        JsonError::Invalid("edges need a width and a height".to_owned())
                    })?;
                    Some(Boundary::new(width, height, edges))
                }
                None => None,
            };
            return read_listing(text, grid, names_rule, &options);
        }
    };
    (opened.names_rule, opened.omitted) =
        (opened.names_rule || names_rule, Some("a stream's request"));
    Ok(opened)
}

fn read_listing(
    text: &str,
    grid: Option<Boundary>,
    names_rule: bool,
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
        return Err(JsonError::Invalid(missing.to_owned()).into());
    }
    if let Some(grid) = grid
        && plane
            .bounds()
            .is_some_and(|live| live.union(grid.area()) != grid.area())
    {
        return Err(
            JsonError::Invalid("a cell does not fit the width and the height".to_owned()).into(),
        );
    }
    if listed.x.or(listed.y).is_some() && (grid.is_none() || options.plane) {
        let (x, y) = (listed.x.unwrap_or(0), listed.y.unwrap_or(0));
        // The cells count from a triangle that points up.
        let is_turned = rule.lattice() == Lattice::Triangle && (x ^ y) & 1 == 1;
        (plane.translate(x.saturating_add(is_turned.into()), y)).map_err(WorldError::from)?;
    }
    let mut opened = Opened::new(World::from_plane(plane, grid, options)?, names_rule);
    opened.world.set_tick(listed.generation.unwrap_or(0));
    opened.world.about = listed.about;
    opened.omitted = listed
        .has_other_keys
        .then_some("keys that are not Pocketgrid's");
    Ok(opened)
}
