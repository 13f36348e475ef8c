//! A field as bytes, for a board's history and its saves.
//!
//! A record is a [`Header`] in postcard's encoding, then the rows from the top. Each row starts on a
//! new byte, and cell `x` is bit `x % 8` of byte `x / 8`.
//!
//! Where it makes the rows shorter they are *packed*, so that a drawing costs what its cells take:
//! a zero is followed by the number of zeros after it, and the zeros at the end are left out.

use serde::{Deserialize, Serialize};

use super::Field;
use crate::grid::{self, View};
use crate::life::{self, Edges, Lattice, Rule};

/// The longest that a [`Header`] can be.
pub(super) const HEADER_BYTES: usize = 32;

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

/// The bytes in a row of this many cells.
const fn stride(width: u32) -> usize {
    width.div_ceil(8) as usize
}

/// Gives `out` each byte of a field's record.
pub(super) fn write(field: &Field<'_>, is_soup: bool, out: &mut dyn FnMut(u8)) {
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
    for &mut byte in postcard::to_slice(&header, &mut [0; HEADER_BYTES]).unwrap_or_default() {
        out(byte);
    }
    let mut packed = 0;
    write_rows(cells, true, &mut |_| packed += 1);
    let is_shorter = packed < stride(header.width) * header.height as usize;
    write_rows(cells, is_shorter, out);
}

fn write_rows(cells: View<'_>, pack: bool, out: &mut dyn FnMut(u8)) {
    let mut zeros = 0_usize;
    for y in 0..cells.height() {
        let bytes = cells.row(y).iter().flat_map(|word| word.to_le_bytes());
        for byte in bytes.take(stride(cells.width())) {
            if pack && byte == 0 {
                zeros += 1;
                continue;
            }
            while zeros > 0 {
                let run = zeros.min(256);
                out(0);
                out((run - 1) as u8);
                zeros -= run;
            }
            out(byte);
        }
    }
}

/// A record that has been read and found sound.
pub(super) struct Record<'a> {
    header: Header,
    pub rule: Rule,
    /// All that follows the header.
    pub rows: &'a [u8],
}

impl<'a> Record<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Option<Self> {
        let (header, rows) = postcard::take_from_bytes::<Header>(bytes).ok()?;
        let lattice = if header.triangles {
            Lattice::Triangle
        } else {
            Lattice::Square
        };
        let rule = Rule::new(lattice, header.birth, header.survival)?;
        grid::check_size(header.width, header.height, 0, 0).ok()?;
        life::check_torus(header.width, header.height, lattice, header.edges).ok()?;
        Some(Self { header, rule, rows })
    }

    pub(super) fn is_soup(&self) -> bool {
        self.header.is_soup
    }

    /// The length of its rows when they are not packed.
    pub(super) fn plain_bytes(&self) -> usize {
        stride(self.header.width).saturating_mul(self.header.height as usize)
    }

    /// Whether `field`'s storage can hold it. One from a larger display may be too large.
    pub(super) fn fits(&self, field: &Field<'_>) -> bool {
        life::words(self.header.width, self.header.height) <= field.capacity()
    }

    /// Makes `field` the one that was recorded, if it [fits](Self::fits), and says whether that was
    /// a soup.
    pub(super) fn apply(&self, field: &mut Field<'_>) -> Option<bool> {
        let Header { width, height, .. } = self.header;
        (field.reshape(width, height, self.rule, self.header.edges)).ok()?;
        field.set_tick(self.header.tick);
        let is_packed = self.rows.len() < self.plain_bytes();
        field.edit(|cells| {
            let (mut bytes, mut at) = (self.rows.iter(), 0);
            while let Some(&byte) = bytes.next() {
                if byte != 0 {
                    let (left, y) = (at % stride(width) * 8, at / stride(width));
                    for bit in 0..8 {
                        cells.set((left + bit) as u32, y as u32, byte >> bit & 1 == 1);
                    }
                } else if is_packed {
                    at += bytes.next().map_or(0, |&zeros| usize::from(zeros));
                }
                at += 1;
            }
        });
        Some(self.is_soup())
    }
}
