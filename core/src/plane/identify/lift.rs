//! Taking cells off a field and onto the plane, in one piece.
//!
//! A torus has no edges of its own: its seam is only where it is cut open to be shown. So it is
//! cut again where that harms nothing, along the widest gap between live cells.
//!
//! ```text
//!     │o o . . . . o│  ──>  . . . . . . o o o
//! ```

use alloc::vec;
use alloc::vec::Vec;

use crate::grid::Area;
use crate::life::skip::Field;
use crate::life::{Edges, Lattice};
use crate::plane::{Builder, Plane, PlaneError};

/// The cells of `area`; `None` if they are all of a torus's, and reach right round it.
pub(super) fn lift(field: &Field, area: Area) -> Result<Option<Plane>, PlaneError> {
    let (cells, mut plane) = (field.grid(), Plane::new(field.rule()));
    let whole = Area::new(0, 0, cells.width().into(), cells.height().into());
    let Some(area) = area.overlap(whole) else {
        return Ok(Some(plane));
    };
    let runs = |visit: &mut dyn FnMut(Area) -> Result<(), PlaneError>| {
        for y in area.top..area.bottom {
            for run in cells.runs(y as u32) {
                let run = Area::new(run.start.into(), y, run.len() as u64, 1);
                run.overlap(area).map(&mut *visit).transpose()?;
            }
        }
        Ok::<_, PlaneError>(())
    };

    let (mut left, mut top) = (0, 0);
    if field.edges() == Edges::Torus {
        let [mut columns, mut rows]: [Vec<_>; 2] =
            [whole.right, whole.bottom].map(|side| vec![false; side as usize]);
        runs(&mut |run| {
            columns[run.left as usize..run.right as usize].fill(true);
            rows[run.top as usize] = true;
            Ok(())
        })?;
        // Across a narrower gap than this, cells have a neighbour in common.
        let apart = match field.rule().lattice() {
            Lattice::Square => 2,
            Lattice::Triangle => 4,
        };
        let cuts = (cut(&columns, apart), cut(&rows, 2));
        if area == whole && (cuts.0.is_none() || cuts.1.is_none()) {
            return Ok(None);
        }
        // A selection that stops short of the seam has edges of its own.
        left = cuts
            .0
            .filter(|_| area.width() == whole.width())
            .unwrap_or(0);
        top = cuts
            .1
            .filter(|_| area.height() == whole.height())
            .unwrap_or(0);
    }

    let mut builder = Builder::new(&mut plane);
    runs(&mut |run| {
        let x = run.left + if run.left < left { whole.right } else { 0 };
        let y = run.top + if run.top < top { whole.bottom } else { 0 };
        builder.add_run(x, y, run.width())
    })?;
    builder.finish()?;
    Ok(Some(plane))
}

/// The last line of the widest gap in a ring of lines, if it has at least `least` empty ones.
fn cut(is_live: &[bool], least: usize) -> Option<i64> {
    let (mut gap, mut widest, mut last) = (0, least - 1, None);
    // Going round twice finds a gap that spans the seam.
    for line in (0..2 * is_live.len()).map(|line| line % is_live.len()) {
        gap = if is_live[line] { 0 } else { gap + 1 };
        if gap > widest {
            (widest, last) = (gap, Some(line as i64));
        }
    }
    last
}
