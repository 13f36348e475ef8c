//! An input's text, decompressed and within a limit.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use flate2::read::MultiGzDecoder;
use pocketgrid_core::life::Rule;
use pocketgrid_core::pattern::{Pattern, within_limit};

/// The most that is read, after decompression: what can be measured in under a second. A file
/// whose rule names a grid may have a byte more for each cell, so that any saved run can be resumed.
pub const MAX_BYTES: usize = 96 << 20;

/// Past [`MAX_BYTES`], the most bytes of text for each byte of gzip. Soups shrink far less.
const MAX_EXPANSION: usize = 32;

/// How far into a file the grid that earns it more bytes is looked for.
const OPENING_BYTES: usize = 64 << 10;

const GZIP: &[u8] = &[0x1F, 0x8B];

/// Why input gave no text.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Decompressing failed.
    #[error("the gzip data is damaged: {0}")]
    Damaged(io::Error),
    /// There are more bytes than this limit.
    #[error("the input is too large: the limit is {} MiB after decompression", .0 >> 20)]
    TooLong(usize),
    /// A small gzip file holds a vast text.
    #[error(
        "the input is too large: the limit is {} MiB for gzip data this small; if it is a real \
         pattern, decompress it first",
        .0 >> 20
    )]
    TooCompressed(usize),
}

/// Reads `input` to its end, or to its limit.
pub(super) fn unpack(input: &mut dyn Read) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let opening = input.take(OPENING_BYTES as u64).read_to_end(&mut bytes)?;
    let is_packed = bytes.starts_with(GZIP);
    let max_bytes = if is_packed {
        let mut text = Vec::new();
        // The opening ends anywhere. Real damage shows when the whole is inflated.
        let _ = (MultiGzDecoder::new(&bytes[..]).take(OPENING_BYTES as u64)).read_to_end(&mut text);
        limit(&text)
    } else {
        limit(&bytes)
    };
    // A terminal would wait for a second end of input.
    if opening == OPENING_BYTES {
        let left = (max_bytes - opening) as u64;
        input.take(left + 1).read_to_end(&mut bytes)?;
    }
    if bytes.len() > max_bytes {
        return Err(InputError::TooLong(max_bytes));
    }
    if is_packed {
        bytes = inflate(&bytes, max_bytes)?;
    }
    Ok(bytes)
}

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // A byte order mark overrides this. Version 0.1.0 read UTF-16 without one, so that must stay.
    let encoding = match bytes {
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        _ => UTF_8,
    };
    encoding.decode(bytes).0
}

/// The most bytes that a text may have, given its opening ones.
fn limit(opening: &[u8]) -> usize {
    // A count that has lost its letter would be a fault.
    let last = opening.iter().rposition(|byte| b"bo$.O".contains(byte));
    let pattern = Pattern::parse_with_rule(&opening[..last.map_or(0, |at| at + 1)], Rule::LIFE);
    let cells = (pattern.ok().and_then(|pattern| pattern.boundary()))
        .filter(|grid| within_limit(grid.width, grid.height))
        .map_or(0, |grid| grid.width as usize * grid.height as usize);
    MAX_BYTES + cells
}

/// Measures the text before it keeps any, so that a refusal takes no memory.
fn inflate(packed: &[u8], max_bytes: usize) -> Result<Vec<u8>, InputError> {
    let allowed =
        max_bytes.min(MAX_BYTES.saturating_add(packed.len().saturating_mul(MAX_EXPANSION)));
    let inflated = || MultiGzDecoder::new(packed).take(allowed as u64 + 1);
    let length = io::copy(&mut inflated(), &mut io::sink()).map_err(InputError::Damaged)? as usize;
    match length {
        _ if length <= allowed => {}
        _ if allowed == max_bytes => return Err(InputError::TooLong(allowed)),
        _ => return Err(InputError::TooCompressed(allowed)),
    }
    let mut text = Vec::new();
    text.try_reserve_exact(length).map_err(io::Error::from)?;
    inflated().read_to_end(&mut text)?;
    Ok(text)
}
