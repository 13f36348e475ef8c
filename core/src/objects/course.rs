//! A pattern that repeats when it is alone, and where one is on the plane.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::cell::{self, Cell};
use crate::grid::Area;

/// One period of a pattern that repeats.
#[derive(Debug)]
pub(crate) struct Course {
    /// The first has its [corner](cell::corner) at the origin.
    pub phases: Vec<Vec<Cell>>,
    pub velocity: Velocity,
    /// A box that holds each phase, if it moves at the velocity.
    hull: Area,
    /// The objects that it parts into.
    pub codes: Vec<Arc<str>>,
}

impl Course {
    pub(super) fn new(phases: Vec<Vec<Cell>>, moves: Cell, codes: Vec<Arc<str>>) -> Self {
        let period = phases.len() as i64;
        let velocity = Velocity { moves, period };
        let boxes = (0..).zip(&phases).map(|(tick, phase)| {
            let (dx, dy) = velocity.travel(tick);
            cell::bounds(phase).moved(-dx, -dy)
        });
        Self {
            hull: boxes.fold(Area::default(), Area::union),
            phases,
            velocity,
            codes,
        }
    }

    pub(crate) fn is_ship(&self) -> bool {
        self.velocity.moves != Cell::default()
    }
}

/// So many columns and rows in so many ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Velocity {
    pub moves: Cell,
    pub period: i64,
}

/// Columns and rows, of which only the ratio and the signs matter.
pub(crate) type Heading = (i64, i64);

impl Velocity {
    /// The columns and rows that it covers in `ticks`, rounded down.
    pub(crate) fn travel(self, ticks: i64) -> (i64, i64) {
        let along = |cells: i64| match cells * ticks {
            0 => 0,
            far => far.div_euclid(self.period),
        };
        (along(self.moves.x()), along(self.moves.y()))
    }

    /// Which way it goes, as seen from `other`: (0, 0) if the two keep pace.
    pub(crate) fn seen_from(self, other: Self) -> Heading {
        let apart = self.moves.times(other.period) - other.moves.times(self.period);
        (apart.x(), apart.y())
    }
}

/// A course that is at its first phase, with its origin on `corner`, at `tick`.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub course: Arc<Course>,
    pub corner: Cell,
    pub tick: i64,
}

impl Piece {
    /// Its cells at any tick, earlier or later, in order.
    pub(crate) fn cells(&self, tick: i64) -> impl ExactSizeIterator<Item = Cell> {
        let (Velocity { moves, period }, ticks) = (self.course.velocity, tick - self.tick);
        let origin = self.corner + moves.times(ticks.div_euclid(period));
        let phase = &self.course.phases[ticks.rem_euclid(period) as usize];
        phase.iter().map(move |&cell| origin + cell)
    }

    /// A box that holds it at `tick`, and at any other if it is moved at the velocity.
    pub(crate) fn hull(&self, tick: i64) -> Area {
        let (dx, dy) = self.course.velocity.travel(tick - self.tick);
        // A ship's place is rounded, once in the hull and once here.
        let slack = i64::from(self.course.is_ship());
        let hull = cell::widened(self.course.hull, (slack, slack));
        hull.moved(self.corner.x() + dx, self.corner.y() + dy)
    }
}

/// Whether `mover` touches `target` somewhere, if it goes any way along one heading and then any way
/// along the other. It does not if a line parts the target from all those places, and then one that
/// is level, upright or along a heading will do.
pub(crate) fn sweeps(mover: Area, headings: [Heading; 2], target: Area) -> bool {
    // The moves that make the two touch.
    let columns = [target.left - mover.right + 1, target.right - mover.left - 1];
    let rows = [target.top - mover.bottom + 1, target.bottom - mover.top - 1];
    let parts = |(x, y): Heading| {
        let farthest = x * columns[usize::from(x > 0)] + y * rows[usize::from(y > 0)];
        farthest < 0 && headings.iter().all(|(dx, dy)| x * dx + y * dy >= 0)
    };
    let [(a, b), (c, d)] = headings;
    let normals = [(1, 0), (0, 1), (b, -a), (d, -c)];
    !(normals.into_iter()).any(|(x, y)| parts((x, y)) || parts((-x, -y)))
}
