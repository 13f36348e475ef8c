//! The value of `seed`.

use pocketgrid_core::grid::{self, Grid, Word};
use serde::de::{IgnoredAny, SeqAccess, Visitor};

use super::visitor::{Any, Found, Reader, scalar};
use super::{JsonError, Value, invalid};

/// The cells to start from.
#[derive(Debug)]
pub enum Seed {
    /// An array of rows, each an array of cells.
    Rows(Grid<Box<[Word]>>),
    /// The text of a pattern file.
    File(String),
}

fn too_large(direction: &str, max_side: u32) -> JsonError {
    JsonError::TooLarge(format!(
        "seed is too {direction}: the limit is {max_side}x{max_side} cells"
    ))
}

pub(super) struct Rows {
    pub max_side: u32,
}

impl Reader for Rows {
    type Value = Value<Seed>;

    fn found(self, found: Found) -> Self::Value {
        match found {
            Found::Null => Ok(None),
            Found::Text(file) => Ok(Some(Seed::File(file.to_owned()))),
            _ => Err(invalid(format_args!(
                "seed must be an array of rows, or the text of a pattern file, not {found}"
            ))),
        }
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut rows: A) -> Result<Self::Value, A::Error> {
        let (max_side, mut cells) = (self.max_side, Vec::new());
        let (mut width, mut y) = (0, 0);
        while let Some(row) = rows.next_element_seed(Any(Row {
            cells: &mut cells,
            y,
            max_side,
        }))? {
            let fault = match row {
                _ if y == max_side => too_large("tall", max_side),
                Err(fault) => fault,
                Ok(length) if y > 0 && length != width => invalid(format_args!(
                    "seed is ragged: row {y} has length {length}, but row 0 has length {width}"
                )),
                Ok(length) => {
                    (width, y) = (length, y + 1);
                    continue;
                }
            };
            IgnoredAny.visit_seq(rows)?;
            return Ok(Err(fault));
        }
        let Ok(mut seed) = Grid::new(Box::from(vec![0; grid::words(width, y)]), width, y) else {
            return Ok(Err(invalid(
                "seed is empty: it needs at least one row of one cell",
            )));
        };
        for (row, y) in cells.chunks(width as usize).zip(0..) {
            for (&alive, x) in row.iter().zip(0..) {
                seed.set(x, y, alive);
            }
        }
        Ok(Ok(Some(Seed::Rows(seed))))
    }
}

/// Adds row `y` to `cells`, and gives its length.
struct Row<'a> {
    cells: &'a mut Vec<bool>,
    y: u32,
    max_side: u32,
}

impl Reader for Row<'_> {
    type Value = Result<u32, JsonError>;

    fn found(self, found: Found) -> Self::Value {
        Err(invalid(format_args!(
            "seed[{}] must be an array of cells, not {found}",
            self.y
        )))
    }

    fn array<'de, A: SeqAccess<'de>>(self, mut cells: A) -> Result<Self::Value, A::Error> {
        let (mut x, y) = (0, self.y);
        while let Some(cell) = cells.next_element_seed(scalar(|found| cell(found, x, y)))? {
            let fault = match cell {
                _ if x == self.max_side => too_large("wide", self.max_side),
                Err(fault) => fault,
                Ok(alive) => {
                    self.cells.push(alive);
                    x += 1;
                    continue;
                }
            };
            IgnoredAny.visit_seq(cells)?;
            return Ok(Err(fault));
        }
        Ok(Ok(x))
    }
}

fn cell(found: Found, x: u32, y: u32) -> Result<bool, JsonError> {
    match found {
        Found::Bool(alive) => Ok(alive),
        Found::Number(0.0) => Ok(false),
        Found::Number(1.0) => Ok(true),
        _ => Err(invalid(format_args!(
            "the cell seed[{y}][{x}] must be true, false, 0 or 1, not {found}"
        ))),
    }
}
