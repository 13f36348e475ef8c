//! The one pattern reader: the core's formats, and gzip, UTF-16 and JSON requests around them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use flate2::read::MultiGzDecoder;
use pocketgrid_core::grid::View;
use pocketgrid_core::life::{Edges, Rule};
use pocketgrid_core::pattern::{Pattern, ReadError, Rle, within_limit};

use crate::stream_request::Fields;
use crate::{Code, Refusal};

/// The most that [`open`] reads, after decompression: what can be measured in under a second. A file
/// whose rule names a grid may have a byte more for each cell, so that any saved run can be resumed.
pub const MAX_BYTES: usize = 96 << 20;

/// How far into a file the grid that earns it more bytes is looked for.
const OPENING_BYTES: usize = 64 << 10;

const GZIP: &[u8] = &[0x1F, 0x8B];
const UTF8_BOM: &[u8] = "\u{FEFF}".as_bytes();

/// A pattern that owns its text.
pub type Loaded = Pattern<Vec<u8>>;

/// Why input gave no pattern.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// Reading or decompressing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There are more bytes than this limit.
    #[error("the input is too large: the limit is {} MiB after decompression", .0 >> 20)]
    TooLong(usize),
    /// The pattern file is at fault.
    #[error(transparent)]
    Pattern(#[from] ReadError),
    /// The JSON request is at fault.
    #[error(transparent)]
    Request(#[from] Refusal),
}

impl LoadError {
    /// Whether the input is past a limit, rather than malformed.
    pub fn is_too_large(&self) -> bool {
        match self {
            Self::Io(_) => false,
            Self::TooLong(_) => true,
            Self::Pattern(error) => error.is_too_large(),
            Self::Request(refusal) => refusal.code == Code::TooLarge,
        }
    }
}

/// Reads the pattern in a file, or in standard input for `-`. An error names the file.
pub fn open(path: &Path) -> anyhow::Result<Loaded> {
    open_with_rule(path, None)
}

/// As [`open`], with `rule` in place of whatever rule the file names.
pub fn open_with_rule(path: &Path, rule: Option<Rule>) -> anyhow::Result<Loaded> {
    let load = |input: &mut dyn Read| parse(unpack(input, &limit_with_grid)?, rule);
    if path == "-" {
        return load(&mut io::stdin()).context("standard input");
    }
    (File::open(path).map_err(LoadError::Io))
        .and_then(|mut file| load(&mut file))
        .with_context(|| path.display().to_string())
}

/// Reads a pattern of at most `max_bytes`, before and after decompression.
pub fn read(mut input: impl Read, max_bytes: usize) -> Result<Loaded, LoadError> {
    parse(unpack(&mut input, &|_| max_bytes)?, None)
}

/// The most bytes that an input may have, given its opening ones.
type Limit<'a> = &'a dyn Fn(&[u8]) -> usize;

fn limit_with_grid(opening: &[u8]) -> usize {
    // A count that has lost its letter would be a fault.
    let last = opening.iter().rposition(|byte| b"bo$.O".contains(byte));
    let pattern = Pattern::parse_with_rule(&opening[..last.map_or(0, |at| at + 1)], Rule::LIFE);
    let cells = (pattern.ok().and_then(|pattern| pattern.boundary()))
        .filter(|grid| within_limit(grid.width, grid.height))
        .map_or(0, |grid| grid.width as usize * grid.height as usize);
    MAX_BYTES + cells
}

/// The input's text, without its compression, UTF-16 or byte order mark.
fn unpack(input: &mut dyn Read, limit: Limit) -> Result<Vec<u8>, LoadError> {
    let mut bytes = read_bounded(input, limit)?;
    if bytes.starts_with(GZIP) {
        let damaged = |error| io::Error::other(format!("the gzip data is damaged: {error}"));
        bytes = match read_bounded(&mut MultiGzDecoder::new(&bytes[..]), limit) {
            Err(LoadError::Io(error)) => return Err(damaged(error).into()),
            inflated => inflated?,
        };
    }
    // With no byte order mark, the zero half of an ASCII character gives UTF-16 away.
    match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => bytes = from_utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => bytes = from_utf16(&bytes, u16::from_be_bytes),
        _ => {}
    }
    if bytes.starts_with(UTF8_BOM) {
        bytes.drain(..UTF8_BOM.len());
    }
    Ok(bytes)
}

fn read_bounded(input: &mut dyn Read, limit: Limit) -> Result<Vec<u8>, LoadError> {
    let mut bytes = Vec::new();
    let opening = input.take(OPENING_BYTES as u64).read_to_end(&mut bytes)?;
    let max_bytes = limit(&bytes);
    // A terminal would wait for a second end of input.
    if opening == OPENING_BYTES {
        let left = max_bytes.saturating_sub(opening) as u64;
        input.take(left.saturating_add(1)).read_to_end(&mut bytes)?;
    }
    if bytes.len() > max_bytes {
        return Err(LoadError::TooLong(max_bytes));
    }
    Ok(bytes)
}

fn from_utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16) -> Vec<u8> {
    char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| unit(pair)))
        .map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect::<String>()
        .into_bytes()
}

fn parse(mut text: Vec<u8>, mut rule: Option<Rule>) -> Result<Loaded, LoadError> {
    let is_request = text.trim_ascii_start().starts_with(b"{");
    if is_request {
        let request = Fields::parse(&String::from_utf8_lossy(&text))?;
        rule = if rule.is_some() { rule } else { request.rule? };
        text = as_rle(request.seed?.view(), request.edges?).into_bytes();
    }
    let pattern = match rule {
        Some(rule) => Pattern::parse_with_rule(text, rule)?,
        None => Pattern::parse(text)?,
    };
    Ok(if is_request {
        pattern.upright()
    } else {
        pattern
    })
}

/// A seed as RLE, blanks and all. Only a request that names its edges asks for a bounded grid.
fn as_rle(seed: View, edges: Option<Edges>) -> String {
    let whole = Rle::new(seed, Rule::LIFE).bounded(edges.unwrap_or(Edges::Dead));
    let text = whole.to_string();
    match (edges, text.split_once('\n')) {
        (None, Some((_, cells))) => format!("x = {}, y = {}\n{cells}", seed.width(), seed.height()),
        _ => text,
    }
}
