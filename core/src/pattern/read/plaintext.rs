//! Plaintext (`.cells`): cells drawn as rows of text.

use super::error::{Cause, Fault};
use super::life105;
use super::run::{Sink, run};
use super::text::{Line, Lines, is_blank, is_comment, take_while};
use crate::grid::Area;
use crate::pattern::Boundary;

/// What a drawing's live cells are drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbols {
    /// `O`, `*` or `X`.
    Letters,
    /// `#`, which otherwise starts a comment.
    Hashes,
}

impl Symbols {
    /// `Hashes` if some row is drawn with them, and none with letters.
    pub(crate) fn of(text: &[u8]) -> Self {
        let mut symbols = Self::Letters;
        for line in Lines(text).map(|line| line.text) {
            if Self::Hashes.draws(line) {
                // A lone `#` is an empty comment, unless other rows say otherwise.
                if line.len() > 1 && line.contains(&b'#') {
                    symbols = Self::Hashes;
                }
            } else if !is_comment(line) {
                return Self::Letters;
            }
        }
        symbols
    }

    /// Whether a line is nothing but cells.
    pub(crate) fn draws(self, line: &[u8]) -> bool {
        (line.iter()).all(|&byte| byte == b'.' || self.is_alive(byte) || is_blank(byte))
    }

    pub(crate) fn is_comment(self, line: &[u8]) -> bool {
        is_comment(line) && !self.draws(line)
    }

    const fn is_alive(self, byte: u8) -> bool {
        match self {
            Self::Letters => matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x'),
            Self::Hashes => byte == b'#',
        }
    }
}

/// Returns the rectangle that the rows cover, dead cells included.
pub(super) fn decode<'a>(
    text: &'a [u8],
    symbols: Symbols,
    sink: Sink,
) -> Result<Option<Area>, Fault<'a>> {
    let mut frame = None;
    let (mut left, mut top) = (0, 0);
    let mut y = top;
    for line in Lines(text) {
        let fault = |cause| Fault::on(line, cause);
        if let Some(corner) = life105::block(line.text) {
            (left, top) = corner.map_err(fault)?;
            y = top;
        } else if !symbols.is_comment(line.text) {
            let width = decode_row(line.text, symbols, left, y, sink).map_err(fault)?;
            if width > 0 {
                let row = run(left, y, width).map_err(fault)?;
                frame = Some(Area { top, ..row }.union(frame.unwrap_or_default()));
            }
            y = y.saturating_add(1);
        } else if line.text.contains(&b'.') && Symbols::Hashes.draws(line.text) {
            return Err(fault(Cause::Expected(
                "O for every live cell, not # as well",
            )));
        } else if frame.is_none() {
            // Blank lines among the opening comments are not rows.
            y = top;
        }
    }
    Ok(frame)
}

/// Returns the number of cells in the row.
fn decode_row(row: &[u8], symbols: Symbols, left: i64, y: i64, sink: Sink) -> Result<i64, Cause> {
    let mut width = 0;
    for stretch in row.chunk_by(|a, b| a == b) {
        let length = stretch.len() as i64;
        match stretch[0] {
            b'.' => {}
            byte if symbols.is_alive(byte) => sink(run(left.saturating_add(width), y, length)?)?,
            byte if is_blank(byte) => continue,
            byte => {
                let expected = "a row of . for dead cells and O or * for live ones";
                return Err(Cause::Unexpected { byte, expected });
            }
        }
        width += length;
    }
    Ok(width)
}

/// Refuses a drawing that would be misread, because blanks are skipped and every letter is alive.
pub(super) fn check(text: &[u8], symbols: Symbols) -> Result<(), Fault<'_>> {
    let rows = || rows(text, symbols);
    let has = |set: &[u8]| rows().any(|row| row.text.iter().any(|byte| set.contains(byte)));
    let Some(first) = rows().next() else {
        return Ok(());
    };
    if has(b".") {
        // Single cells may be spaced out, but longer words on one line are rows that were joined.
        let words = || (first.text.split(|&byte| is_blank(byte))).filter(|word| !word.is_empty());
        if rows().nth(1).is_none() && words().count() > 1 && words().any(|word| word.len() > 1) {
            return Err(Fault::on(
                first,
                Cause::Expected("each row on its own line"),
            ));
        }
        return Ok(());
    }
    if has(b"Oo") && has(b"Xx*") {
        let cause = Cause::Expected("a . for each dead cell, and one letter for the live ones");
        return Err(Fault::on(first, cause));
    }
    if Lines(text).any(|line| symbols.is_comment(line.text)) && symbols == Symbols::Letters {
        return Ok(());
    }
    match rows().find(|&row| indent(row) != indent(first) || row.text.contains(&b' ')) {
        Some(row) => Err(Fault::on(
            row,
            Cause::Expected("a . for each dead cell, not a space"),
        )),
        None => Ok(()),
    }
}

/// Whether a drawing that passed [`check`] may yet have spaces for dead cells: its rows differ in
/// both indent and length, or one with no dot has a gap of two.
pub(super) fn has_doubtful_spaces(text: &[u8], symbols: Symbols) -> bool {
    let differ = |measure: fn(Line) -> usize| {
        let mut measures = rows(text, symbols).map(measure);
        let first = measures.next();
        measures.any(|other| Some(other) != first)
    };
    let has_gap =
        |row: Line| !row.text.contains(&b'.') && row.text.windows(2).any(|it| it == b"  ");
    differ(indent) && differ(|row| row.text.len()) || rows(text, symbols).any(has_gap)
}

/// Whether a drawing starts as one of the whole `grid` does, and ends before that would.
pub(super) fn is_cut(text: &[u8], symbols: Symbols, drawn: Area, grid: Boundary) -> bool {
    let is_full = |row: Line| row.text.len() >= grid.width as usize;
    // A file may be cut within its last row, which then has no line end.
    let is_half = |row: Line| !is_full(row) && row.onward.len() == row.text.len();
    let mut rows = rows(text, symbols);
    rows.next().is_some_and(is_full)
        && (drawn.height() < grid.height.into()
            || rows.find(|&row| !is_full(row)).is_some_and(is_half))
}

fn rows(text: &[u8], symbols: Symbols) -> impl Iterator<Item = Line<'_>> {
    Lines(text).filter(move |line| !line.text.is_empty() && !symbols.is_comment(line.text))
}

fn indent(row: Line) -> usize {
    take_while(row.onward, is_blank).0.len()
}
