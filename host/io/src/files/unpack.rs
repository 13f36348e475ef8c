//! An input's text, decompressed and within a limit.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;
use pocketgrid_core::pattern::{MAX_CELLS, Size};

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
    // A byte order mark overrides this.
    UTF_8.decode(bytes).0
}

/// The most bytes that a text may have, given its opening ones.
fn limit(opening: &[u8]) -> usize {
    match Size::claimed_by(opening) {
        Size::Cells(cells) if cells <= MAX_CELLS => MAX_BYTES + cells as usize,
        _ => MAX_BYTES,
    }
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
