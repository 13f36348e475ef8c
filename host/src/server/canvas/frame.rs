//! What a page is sent.

use bytes::Bytes;
use pocketgrid_core::grid::{View, ViewMut};
use pocketgrid_core::life::{Edges, Lattice};
use pocketgrid_core::pattern;
use pocketgrid_io::Refusal;
use serde::Serialize;

use super::session::Session;
use super::soup::Density;

/// The answer to `open`: what the page's lists offer.
#[derive(Serialize)]
pub(super) struct Catalogue {
    rules: Vec<NamedRule>,
    patterns: Vec<&'static str>,
}

#[derive(Serialize)]
struct NamedRule {
    name: &'static str,
    rule: String,
}

impl Catalogue {
    pub(super) fn of(lattice: Lattice) -> Self {
        let rules = pattern::presets(lattice).iter().map(|preset| NamedRule {
            name: preset.name(),
            rule: preset.rule().to_string(),
        });
        let patterns = pattern::builtins(lattice).iter();
        Self {
            rules: rules.collect(),
            patterns: patterns.map(pattern::Builtin::name).collect(),
        }
    }
}

/// The event `field`: what seldom changes. It precedes the first frame that it describes.
#[derive(PartialEq, Serialize)]
pub(super) struct Description {
    width: u32,
    height: u32,
    rule: String,
    edges: Edges,
    pinned: bool,
    /// Of a hexagon, where each row starts and ends.
    spans: Option<Vec<[u32; 2]>>,
}

impl Description {
    pub(super) fn of(session: &Session) -> Self {
        let field = session.field();
        let spans = (0..field.height()).map(|y| field.span(y));
        Self {
            width: field.width(),
            height: field.height(),
            rule: field.rule().to_string(),
            edges: field.edges(),
            pinned: session.is_pinned(),
            spans: (field.edges() == Edges::Hexagon)
                .then(|| spans.map(|span| [span.start, span.end]).collect()),
        }
    }
}

/// The event `frame`, whose attachment is the [packed](pack) cells.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Head {
    number: u64,
    tick: u64,
    population: u64,
    can_step_back: bool,
    soup: Option<Density>,
}

impl Head {
    pub(super) fn of(session: &Session, number: u64) -> Self {
        Self {
            number,
            tick: session.field().tick(),
            population: session.field().grid().population(),
            can_step_back: session.can_step_back(),
            soup: session.soup(),
        }
    }
}

fn row_bytes(width: u32) -> usize {
    width.div_ceil(8) as usize
}

/// A bit for each cell. Each row starts on a byte, lowest bit first.
pub(super) fn pack(grid: View<'_>) -> Bytes {
    let stride = row_bytes(grid.width());
    let mut bytes = Vec::with_capacity(stride * grid.height() as usize + size_of::<usize>());
    for y in 0..grid.height() {
        let end = bytes.len() + stride;
        for word in grid.row(y) {
            bytes.extend_from_slice(&word.to_le_bytes());
        }
        bytes.truncate(end);
    }
    bytes.into()
}

/// The reverse of [`pack`], into an empty grid.
pub(super) fn unpack(bytes: &[u8], grid: &mut ViewMut<'_>) -> Result<(), Refusal> {
    let stride = row_bytes(grid.width());
    let expected = stride * grid.height() as usize;
    if bytes.len() != expected {
        let message = format!("the cells take {expected} bytes, not {}", bytes.len());
        return Err(Refusal::invalid(message));
    }
    for (y, row) in (0..).zip(bytes.chunks(stride)) {
        for (x, &byte) in (0..).step_by(8).zip(row).filter(|&(_, &byte)| byte != 0) {
            for bit in (0..8).filter(|bit| byte >> bit & 1 == 1) {
                grid.set(x + bit, y, true);
            }
        }
    }
    Ok(())
}
