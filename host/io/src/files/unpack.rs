//! An input's text, decompressed and within a limit.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;
use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::pattern::{MAX_CELLS, Size};

/// The most that is read of any text, after decompression: what can be measured in under a second.
/// A file may have more for the size that it claims, so that whatever is written can be read.
pub const MAX_BYTES: usize = 96 << 20;

/// Past [`MAX_BYTES`], the most bytes of text for each byte of gzip, unless the text is rows of cells.
const MAX_EXPANSION: usize = 32;

/// How far into gzipped text its size is looked for: past the longest row, or any real comments.
const OPENING_BYTES: u64 = 4 << 20;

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

/// Reads `input` to its end, or to its limit. `memory` is what its cells may take.
pub(super) fn unpack(input: &mut dyn Read, memory: usize) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let (is_packed, is_long) = (bytes.starts_with(GZIP), bytes.len() > MAX_BYTES);
    if !is_packed && !is_long {
        return Ok(bytes);
    }
    let mut opening = Vec::new();
    if is_packed {
        // The opening ends anywhere. Real damage shows when the whole is inflated.
        let _ = (MultiGzDecoder::new(&bytes[..]).take(OPENING_BYTES)).read_to_end(&mut opening);
    }
    let (max_bytes, has_rows) = limit(if is_packed { &opening } else { &bytes }, memory);
    if is_long {
        input
            .take((max_bytes - MAX_BYTES) as u64)
            .read_to_end(&mut bytes)?;
    }
    match bytes.len() {
        length if length > max_bytes => Err(InputError::TooLong(max_bytes)),
        _ if is_packed => inflate(&bytes, max_bytes, has_rows),
        _ => Ok(bytes),
    }
}

/// The most bytes that a text with this opening may have, and whether it is rows of cells, which
/// may all be alike.
fn limit(opening: &[u8], memory: usize) -> (usize, bool) {
    // RLE and plaintext take just over a byte for each cell, at worst.
    let for_cells = |cells: u64| (cells.min(MAX_CELLS) * 3 / 2) as usize;
    let is_listing = opening.starts_with(br#"{"tick":"#);
    let (more, has_rows) = match Size::claimed_by(opening) {
        _ if is_listing => (for_cells(MAX_CELLS), false),
        Size::Cells(cells) => {
            let mut lines = opening.split(|&byte| byte == b'\n');
            (
                for_cells(cells),
                lines.all(|line| line.len() <= MAX_SIDE as usize + 2),
            )
        }
        // A line takes a third as much memory as text, at the least.
        Size::Tree => (memory.saturating_mul(3), false),
        Size::Unknown => (0, false),
    };
    (MAX_BYTES.saturating_add(more), has_rows)
}

/// Measures the text before it keeps any, so that a refusal takes no memory.
fn inflate(packed: &[u8], max_bytes: usize, has_rows: bool) -> Result<Vec<u8>, InputError> {
    let expanded = MAX_BYTES.saturating_add(packed.len().saturating_mul(MAX_EXPANSION));
    let allowed = if has_rows {
        max_bytes
    } else {
        max_bytes.min(expanded)
    };
    let inflated = || MultiGzDecoder::new(packed).take((allowed as u64).saturating_add(1));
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
