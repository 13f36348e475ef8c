//! The one pattern reader: the core's formats, and gzip, UTF-16 and JSON requests around them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::life::{AnyRule, Edges};
use pocketgrid_core::world::{Opened, Options, World, WorldError};

use super::unpack::{InputError, decode, unpack};
use crate::json::{Fields, JsonError, Seed};

/// Why input gave no world.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// It could not be read or decompressed, or is too long.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The pattern is at fault.
    #[error(transparent)]
    World(#[from] WorldError),
    /// The JSON request is at fault.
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
    path.display().to_string()
}

/// Reads a world from any pattern file or JSON request, gzipped or not.
pub fn read_world(mut input: impl Read, options: &Options) -> Result<Opened, LoadError> {
    read_text(&decode(&unpack(&mut input)?), options)
}

/// As [`read_world`], for a caller that decompresses and decodes by itself, as a browser does.
pub fn read_text(text: &str, options: &Options) -> Result<Opened, LoadError> {
    if !text.trim_ascii_start().starts_with('{') {
        return Ok(World::open(text.as_bytes(), options)?);
    }
    let request = Fields::parse(text, MAX_SIDE, |_, _| ())?;
    let names_rule = request.rule.as_ref().is_ok_and(Option::is_some);
    let mut options = options.clone();
    if options.rule.is_none() {
        let rule = request.rule?.or(options.default_rule);
        options.rule = Some(rule.unwrap_or(AnyRule::LIFE));
    }
    let Some(Seed::Rows(seed)) = request.seed? else {
        let missing = "seed is missing: it is an array of rows of true and false";
        return Err(JsonError::Invalid(missing.to_owned()).into());
    };
    let edges = request.edges?;
    options.plane = edges.is_none();
    let world = World::from_grid(seed.view(), edges.unwrap_or(Edges::Torus), &options)?;
    Ok(Opened::new(world, names_rule))
}
