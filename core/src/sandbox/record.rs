//! A field as bytes, for a board's saves and its undo.
//!
//! A record is a [`Header`] in postcard's encoding, then the rows from the top. Each row starts on a
//! new byte, and cell `x` is bit `x % 8` of byte `x / 8`.

use serde::{Deserialize, Serialize};

use super::{LentField, Sandbox, Store};
use crate::grid::{self, SizeError};
use crate::life::{Edges, Lattice, Rule};

/// The longest that a [`Header`] can be.
#[cfg(feature = "screens")]
pub(crate) const HEADER_BYTES: usize = 32;

#[derive(Serialize, Deserialize)]
struct Header {
    width: u32,
    height: u32,
    edges: Edges,
    triangles: bool,
    birth: u16,
    survival: u16,
    tick: u64,
    is_soup: bool,
}

/// A record that has been read and found sound.
pub(crate) struct Record<'a> {
    header: Header,
    rule: Rule,
    rows: &'a [u8],
}

/// Writes a record and gives its length, unless `into` is too short.
pub(super) fn write(field: &LentField<'_>, is_soup: bool, into: &mut [u8]) -> Option<usize> {
    let (cells, rule) = (field.grid(), field.rule());
    let header = Header {
        width: cells.width(),
        height: cells.height(),
        edges: field.edges(),
        triangles: rule.lattice() == Lattice::Triangle,
        birth: rule.birth(),
        survival: rule.survival(),
        tick: field.tick(),
        is_soup,
    };
    let start = postcard::to_slice(&header, into).ok()?.len();
    let stride = header.width.div_ceil(8) as usize;
    let end = start + stride * header.height as usize;
    for (y, row) in (0..).zip(into.get_mut(start..end)?.chunks_mut(stride)) {
        let bytes = cells.row(y).iter().flat_map(|word| word.to_le_bytes());
        row.iter_mut().zip(bytes).for_each(|(to, from)| *to = from);
    }
    Some(end)
}

impl<'a> Record<'a> {
    /// Reads the record at the start of `bytes`, and gives what follows it too.
    pub(crate) fn read(bytes: &'a [u8]) -> Option<(Self, &'a [u8])> {
        let (header, rest) = postcard::take_from_bytes::<Header>(bytes).ok()?;
        let lattice = if header.triangles {
            Lattice::Triangle
        } else {
            Lattice::Square
        };
        let rule = Rule::new(lattice, header.birth, header.survival)?;
        grid::check_size(header.width, header.height, 0, 0).ok()?;
        let length = (header.width.div_ceil(8) as usize).checked_mul(header.height as usize)?;
        let (rows, rest) = rest.split_at_checked(length)?;
        Some((Self { header, rule, rows }, rest))
    }

    #[cfg(feature = "screens")]
    pub(crate) fn lattice(&self) -> Lattice {
        self.rule.lattice()
    }

    /// Makes `field` the one that was recorded, and says whether that was a soup.
    pub(super) fn apply(&self, field: &mut LentField<'_>) -> Result<bool, SizeError> {
        let header = &self.header;
        field.reshape(header.width, header.height, self.rule, header.edges)?;
        field.set_tick(header.tick);
        field.edit(|cells| {
            for (y, row) in (0..).zip(self.rows.chunks(header.width.div_ceil(8) as usize)) {
                for (left, byte) in (0..).step_by(8).zip(row).filter(|(_, byte)| **byte != 0) {
                    (0..8).for_each(|bit| cells.set(left + bit, y, byte >> bit & 1 == 1));
                }
            }
        });
        Ok(header.is_soup)
    }
}

#[cfg_attr(not(feature = "screens"), expect(dead_code))]
impl Sandbox<'_> {
    pub(crate) fn is_lent(&self) -> bool {
        matches!(self.store, Store::Lent(..))
    }

    /// Writes the record of a field in lent storage, and gives its length.
    pub(crate) fn write_record(&self, into: &mut [u8]) -> Option<usize> {
        match &self.store {
            Store::Lent(field, _) => write(field, self.is_soup, into),
            #[cfg(feature = "plane")]
            Store::Heap(_) => None,
        }
    }

    /// Takes the recorded field in place of a lent one, if its storage is long enough.
    pub(crate) fn apply_record(&mut self, record: &Record<'_>) {
        let applied = match &mut self.store {
            Store::Lent(field, _) => record.apply(field).ok(),
            #[cfg(feature = "plane")]
            Store::Heap(_) => None,
        };
        if let Some(is_soup) = applied {
            self.is_soup = is_soup;
            self.set_running(false);
            self.changed();
        }
    }
}
