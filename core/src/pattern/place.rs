//! Where on a field a pattern lands.

use core::fmt;

use super::read::Sink;
use crate::grid::{Area, Word};
use crate::life::{Edges, Lattice, Life, LifeRule};

/// Where to place a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Position {
    /// In the middle. A file's blank rows and columns count, unless they would not fit.
    ///
    /// On the very grid that its rule's `:P` asks for, an RLE file of squares lands where Golly
    /// puts it, since the distance to dead edges decides what becomes of it.
    Centre,
    /// With the file's own top-left corner at this cell, blank rows and columns included.
    /// On triangles the corner moves one cell right where x + y is even. From a cell of a torus, a
    /// file that is no larger than the torus goes on round its edges.
    Corner {
        /// The column.
        x: i32,
        /// The row.
        y: i32,
    },
}

/// A pattern that does not fit its field. Its message names both sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FitError {
    pattern: (u64, u64),
    grid: (u32, u32),
    position: Position,
    hexagon: bool,
}

impl FitError {
    /// Whether the pattern would fit, but for the orientation of its triangles.
    fn needs_a_column(&self) -> bool {
        self.pattern == (self.grid.0.into(), self.grid.1.into()) && !self.hexagon
    }
}

impl fmt::Display for FitError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (width, height) = self.pattern;
        write!(out, "the {width}x{height} pattern does not fit ")?;
        if self.hexagon {
            out.write_str("the hexagon of ")?;
        }
        write!(out, "the {}x{} grid", self.grid.0, self.grid.1)?;
        match self.position {
            Position::Corner { x, y } => write!(out, " at {x},{y}"),
            Position::Centre if self.needs_a_column() => {
                out.write_str(": its triangles need one more column to keep their orientation")
            }
            Position::Centre => Ok(()),
        }
    }
}

/// All that placing a pattern needs to know before it decodes the cells.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// The file's own rectangle, blank rows and columns included.
    pub frame: Area,
    /// The box around the live cells, inside the frame.
    pub live: Area,
    /// Whether the frame's top-left triangle points up, as a grid's does and most files' do not.
    pub upright: bool,
    /// Whether a corner that is asked for is kept, even if that turns the triangles over.
    pub pinned: bool,
}

/// One direction of a pattern and its grid, in cells.
struct Axis {
    grid: i64,
    frame: i64,
    /// The blank cells before the first live one.
    margin: i64,
    live: i64,
    /// Whether cells past the grid's end come round to its start.
    wraps: bool,
}

impl Axis {
    fn new(grid: u32, frame: u64, margin: u64, live: u64, wraps: bool) -> Self {
        // Past any grid and any `Position`, but far from overflow.
        let bounded = |cells: u64| cells.min(1 << 40).cast_signed();
        Self {
            grid: grid.into(),
            frame: bounded(frame),
            margin: bounded(margin),
            live: bounded(live),
            wraps,
        }
    }

    fn fits(&self, corner: i64) -> bool {
        let room = self.grid - self.live;
        (0..=room).contains(&(corner + self.margin))
            || self.wraps && (0..self.grid).contains(&corner) && self.margin <= room
    }

    /// The corner that centres the frame, or failing that the live cells. A whole grid of
    /// triangles is written one column wider than it is, and must come back where it was.
    fn centre(&self) -> i64 {
        let corner = (self.grid - self.frame) >> 1;
        if corner >= -1 && self.fits(corner) {
            corner
        } else {
            ((self.grid - self.live) >> 1) - self.margin
        }
    }
}

/// Adds the runs that `decode` yields to `field`, or none of them.
pub(crate) fn place<S: AsRef<[Word]> + AsMut<[Word]>>(
    extent: &Extent,
    field: &mut Life<S, impl LifeRule>,
    position: Position,
    decode: &dyn Fn(Sink),
) -> Result<(), FitError> {
    let live = extent.live;
    if live.width() == 0 {
        return Ok(());
    }
    let (grid, edges) = ((field.width(), field.height()), field.edges());
    let misfit = FitError {
        pattern: (live.width(), live.height()),
        grid,
        position,
        hexagon: edges == Edges::Hexagon,
    };
    let (left, top) =
        locate(extent, grid, field.rule().lattice(), edges, position).ok_or(misfit)?;
    let on_grid = |run: Area| {
        let wrap = |at: u32, side: u32| at.checked_sub(side).unwrap_or(at);
        // The live cells fit the grid, so these distances are small.
        let start = wrap(left + (run.left - live.left) as u32, grid.0);
        let y = wrap(top + (run.top - live.top) as u32, grid.1);
        (y, start..start + (run.right - run.left) as u32)
    };

    let mut inside = true;
    if edges == Edges::Hexagon {
        decode(&mut |run| {
            let (y, run) = on_grid(run);
            let span = field.span(y);
            inside &= span.start <= run.start && run.end <= span.end;
            Ok(())
        });
    }
    if !inside {
        return Err(misfit);
    }
    field.edit(|cells| {
        decode(&mut |run| {
            let (y, run) = on_grid(run);
            if run.end > grid.0 {
                cells.set_run(y, 0..run.end - grid.0, true);
            }
            cells.set_run(y, run, true);
            Ok(())
        });
    });
    Ok(())
}

/// Where the box around the live cells starts. It overhangs the grid only on a torus, and by less
/// than a lap.
fn locate(
    extent: &Extent,
    (width, height): (u32, u32),
    lattice: Lattice,
    edges: Edges,
    position: Position,
) -> Option<(u32, u32)> {
    let Extent {
        frame,
        live,
        upright,
        pinned,
    } = *extent;
    let wraps = edges == Edges::Torus && position != Position::Centre;
    let across = Axis::new(
        width,
        frame.width(),
        live.left.abs_diff(frame.left),
        live.width(),
        wraps,
    );
    let down = Axis::new(
        height,
        frame.height(),
        live.top.abs_diff(frame.top),
        live.height(),
        wraps,
    );
    let (x, y) = match position {
        Position::Centre => (across.centre(), down.centre()),
        Position::Corner { x, y } => (x.into(), y.into()),
    };
    let fits = |&(x, y): &(i64, i64)| across.fits(x) && down.fits(y);
    let flipped = lattice == Lattice::Triangle && ((x + y) & 1 == 0) != upright;
    let (x, y) = match position {
        _ if !flipped => Some((x, y)).filter(fits),
        Position::Corner { .. } if pinned => Some((x, y)).filter(fits),
        _ if edges == Edges::Torus && fits(&(x, y)) => Some((x + 1, y)),
        Position::Corner { .. } => Some((x + 1, y)).filter(fits),
        Position::Centre => [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            .into_iter()
            .find(fits),
    }?;
    Some(((x + across.margin) as u32, (y + down.margin) as u32))
}
