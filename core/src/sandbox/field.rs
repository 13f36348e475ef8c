//! What the sandbox asks of a bounded field, wherever that is stored.

use super::Cell;
use crate::grid::{View, Word};
use crate::life::{Edges, Life, LifeRule};
use crate::pattern::Boundary;

pub(super) fn boundary(
    field: &Life<impl AsRef<[Word]> + AsMut<[Word]>, impl LifeRule>,
) -> Boundary {
    Boundary {
        width: field.width(),
        height: field.height(),
        edges: field.edges(),
    }
}

/// Whether a cell is alive; `None` outside the field.
pub(super) fn get(
    field: &Life<impl AsRef<[Word]> + AsMut<[Word]>, impl LifeRule>,
    (x, y): Cell,
) -> Option<bool> {
    let (x, y) = (u32::try_from(x).ok()?, u32::try_from(y).ok()?);
    field.span(y).contains(&x).then(|| field.grid().get(x, y))
}

/// Whether a live cell is at either end of its row, or in the first or the last row.
pub(super) fn touches_edge(cells: View<'_>, edges: Edges) -> bool {
    let span = |y| edges.span(cells.width(), cells.height(), y);
    (0..cells.height()).any(|y| {
        cells.row(y).iter().any(|&word| word != 0) && {
            let row = span(y);
            cells.get(row.start, y)
                || cells.get(row.end.wrapping_sub(1), y)
                || span(y.wrapping_sub(1)).is_empty()
                || span(y + 1).is_empty()
        }
    })
}

/// Whether every live cell would be inside these edges.
pub(super) fn is_within(cells: View<'_>, edges: Edges) -> bool {
    edges != Edges::Hexagon
        || (0..cells.height()).all(|y| {
            let inside = edges.span(cells.width(), cells.height(), y);
            (0..cells.width()).all(|x| inside.contains(&x) || !cells.get(x, y))
        })
}
