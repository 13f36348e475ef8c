//! How large a field is, and where its cells go when that changes.

use std::ops::Range;

use pocketgrid_core::grid::View;
use pocketgrid_core::life::{Edges, Lattice, Rule};
use pocketgrid_core::pattern::FitError;
use pocketgrid_io::{Code, Refusal};
use serde::Deserialize;

use crate::parallel::{self, Field};

/// The longest side of a field. Its frames take 2 MiB.
pub(super) const MAX_SIDE: u32 = 4096;

/// The blank cells that a pattern keeps on each side when its field is made to measure.
const MARGIN: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub(super) const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub(super) fn of(field: &Field) -> Self {
        Self::new(field.width(), field.height())
    }

    pub(super) fn checked(self) -> Result<Self, Refusal> {
        let Self { width, height } = self;
        if width.min(height) == 0 {
            return Err(Refusal::invalid("a field needs at least one cell"));
        }
        if width.max(height) > MAX_SIDE {
            let message = format!(
                "{width}x{height} cells is more than the page's {MAX_SIDE}x{MAX_SIDE}; \
                 the command pocketgrid evolve runs larger patterns"
            );
            return Err(Refusal::new(Code::TooLarge, message));
        }
        Ok(self)
    }

    /// Rounded up to suit any edges: triangles wrap only around even sides.
    fn suiting(self, lattice: Lattice) -> Self {
        match lattice {
            Lattice::Square => self,
            Lattice::Triangle => Self::new(
                self.width.next_multiple_of(2),
                self.height.next_multiple_of(2),
            ),
        }
    }
}

/// An empty field of exactly this size.
pub(super) fn exact(size: Size, rule: Rule, edges: Edges) -> Result<Field, Refusal> {
    let Size { width, height } = size.checked()?;
    parallel::field(width, height, rule, edges).map_err(|error| Refusal::invalid(error.to_string()))
}

/// An empty field of about this size.
pub(super) fn blank(wanted: Size, rule: Rule, edges: Edges) -> Result<Field, Refusal> {
    exact(wanted.checked()?.suiting(rule.lattice()), rule, edges)
}

/// A field that holds a pattern of the size `pattern`, which `place` puts there. It is of the
/// `wanted` size if that leaves the pattern room, and else larger.
pub(super) fn around(
    pattern: Size,
    wanted: Size,
    (rule, edges): (Rule, Edges),
    place: impl Fn(&mut Field) -> Result<(), FitError>,
) -> Result<Field, Refusal> {
    let Size { width, height } =
        Size::new(pattern.width.max(1), pattern.height.max(1)).checked()?;
    let needed = match edges {
        // A hexagon of side n is 2n rows high, and 4n − h columns wide across its middle h rows.
        Edges::Hexagon => {
            let side = (height / 2).max((width + height) / 4) + MARGIN;
            Size::new(4 * side, 2 * side)
        }
        _ => Size::new(
            width + width / 4 + 2 * MARGIN,
            height + height / 4 + 2 * MARGIN,
        ),
    };
    let side = |needed: u32, wanted: u32| needed.clamp(wanted, MAX_SIDE);
    let size = Size::new(
        side(needed.width, wanted.width),
        side(needed.height, wanted.height),
    );
    let mut field = blank(size, rule, edges)?;
    place(&mut field).map_err(|error| Refusal::new(Code::TooLarge, error.to_string()))?;
    Ok(field)
}

/// `field`, grown or shrunk about its middle toward the `wanted` size, as far as that loses no
/// cell. `None` if it should stay as it is.
pub(super) fn resized(field: &Field, wanted: Size) -> Option<Field> {
    let (cells, lattice) = (field.grid(), field.rule().lattice());
    // Moved by multiples of these, each triangle keeps its orientation and its face of a cube.
    let (column_step, row_step) = match lattice {
        Lattice::Square => (1, 1),
        Lattice::Triangle => (6, 2),
    };
    let (columns, rows) = occupancy(cells);
    let across = Axis::plan(&columns, wanted.width, column_step, field.edges());
    let down = Axis::plan(&rows, wanted.height, row_step, field.edges());
    let size = Size::new(across.length, down.length);
    if size.suiting(lattice) == Size::of(field) {
        return None;
    }

    let mut next = blank(size, field.rule(), field.edges()).ok()?;
    next.set_tick(field.tick());
    next.edit(|grid| {
        for y in 0..cells.height() {
            for run in cells.runs(y) {
                let x = across.map(run.start);
                grid.set_run(down.map(y), x..x + (run.end - run.start), true);
            }
        }
    });
    // Only a hexagon's corners can still cut cells off.
    (next.grid().population() == cells.population()).then_some(next)
}

/// Which columns, and which rows, have a live cell.
fn occupancy(cells: View<'_>) -> (Vec<bool>, Vec<bool>) {
    let mut columns = vec![false; cells.width() as usize];
    let mut rows = vec![false; cells.height() as usize];
    for y in 0..cells.height() {
        for run in cells.runs(y) {
            columns[run.start as usize..run.end as usize].fill(true);
            rows[y as usize] = true;
        }
    }
    (columns, rows)
}

/// What becomes of the columns, or of the rows.
struct Axis {
    old_length: i32,
    length: u32,
    /// The pattern's old lines. It starts below zero if it comes round from the far end.
    live: Range<i32>,
    shift: i32,
}

impl Axis {
    fn plan(occupied: &[bool], wanted: u32, step: i32, edges: Edges) -> Self {
        let old_length = occupied.len() as i32;
        let live = extent(occupied, edges == Edges::Torus);
        let snug = (live.len() as u32 + 2 * MARGIN).min(old_length as u32);
        let length = if live.is_empty() {
            wanted
        } else {
            wanted.max(snug)
        };

        let down = |lines: i32| lines.div_euclid(step) * step;
        // As a difference, so that going back to a size puts the pattern back where it was.
        let middle = |length: i32| down(length / 2);
        let centred = middle(length as i32) - middle(old_length);
        let (least, most) = (-down(live.start), down(length as i32 - live.end));
        Self {
            old_length,
            length,
            live,
            shift: centred.min(most).max(least),
        }
    }

    fn map(&self, line: u32) -> u32 {
        let line = line as i32;
        let turn = if line < self.live.end {
            0
        } else {
            self.old_length
        };
        (line - turn + self.shift) as u32
    }
}

/// The lines that a pattern spans. On a torus, something small may be halfway across the seam,
/// with most of the field between its two ends; it is taken as the one piece that it is.
fn extent(occupied: &[bool], wraps: bool) -> Range<i32> {
    let lines: Vec<i32> = (0..)
        .zip(occupied)
        .filter_map(|(line, &on)| on.then_some(line))
        .collect();
    let (Some(&first), Some(&last)) = (lines.first(), lines.last()) else {
        return 0..0;
    };
    let length = occupied.len() as i32;
    let at_seam = wraps && first + length - last <= MARGIN as i32;
    match lines
        .array_windows()
        .find(|[a, b]| b - a > length / 2 + MARGIN as i32)
    {
        Some([a, b]) if at_seam => b - length..a + 1,
        _ => first..last + 1,
    }
}
