//! The one pattern reader: the core's formats, and gzip, UTF-16 and JSON around them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use encoding_rs::UTF_8;
use pocketgrid_core::plane::DEFAULT_MEMORY;
use pocketgrid_core::world::{Opened, Options, World, WorldError};

use super::from_json;
use super::unpack::{InputError, unpack};
use crate::json::JsonError;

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
    let input = open(path).map_err(LoadError::from);
    (input.and_then(|input| read_world(input, options))).with_context(|| input_name(path))
}

fn open(path: &Path) -> Result<Box<dyn Read>, InputError> {
    Ok(match path == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path)?),
    })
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

/// Reads any other file of text, gzipped or not.
pub fn open_text(path: &Path) -> Result<String, InputError> {
    let bytes = unpack(&mut open(path)?, DEFAULT_MEMORY)?;
    Ok(UTF_8.decode(&bytes).0.into_owned())
}

/// As [`read_world`], for a caller that decompresses and decodes by itself, as a browser does.
pub fn read_text(text: &str, options: &Options) -> Result<Opened, LoadError> {
    if text.trim_ascii_start().starts_with('{') {
        return from_json::read(text, options);
    }
    Ok(World::open(text.as_bytes(), options)?)
}
