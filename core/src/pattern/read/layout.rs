//! Where on a grid a file's cells belong.

use super::header::Header;
use super::run::Sink;
use crate::grid::{Area, Word};
use crate::life::{Edges, Lattice, Life, LifeRule};
use crate::pattern::place::{self, Extent};
use crate::pattern::{Boundary, FitError, Position};

/// All that decides where a file's cells land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub extent: Extent,
    pub boundary: Option<Boundary>,
    /// The cell of its grid on which Golly puts the frame's corner.
    home: Option<(i64, i64)>,
    /// The position that the file gives.
    pub saved_at: Option<(i64, i64)>,
    /// Whether the file is Golly's kind, in which position decides which way a triangle points.
    is_gollys: bool,
}

impl Layout {
    /// `drawn` is the rectangle of dead and live cells, in a format that draws both.
    pub(super) fn new(
        header: &Header,
        boundary: Option<Boundary>,
        drawn: Option<Area>,
        live: Option<Area>,
    ) -> Self {
        let frame = header.frame.or(drawn).or(live).unwrap_or_default();
        let mut extent = Extent {
            frame: live.map_or(frame, |live| frame.stretched(live)),
            live: live.unwrap_or_default(),
            ..Extent::default()
        };
        let is_gollys = header.saved_at.is_some() || header.is_spelt_by_ranges();

        let Area { left, top, .. } = extent.frame;
        let saved = (header.saved_at).map(|(x, y)| (x.saturating_add(left), y.saturating_add(top)));
        let home = boundary.and_then(|grid| {
            let width = i64::from(grid.width) + i64::from(header.inset);
            let height = i64::from(grid.height);
            let claimed = header.frame.map(|frame| (frame.right, frame.bottom));
            let (x, y) = match (saved, claimed) {
                (Some(saved), _) => saved,
                (None, Some((x @ 1.., y))) if !is_gollys || x <= width && y <= height => {
                    (-x / 2, -y / 2)
                }
                (None, Some(_)) if is_gollys => return Some((0, 0)),
                _ => return None,
            };
            Some((x.saturating_add(width / 2), y.saturating_add(height / 2)))
        });
        // Golly's triangles point down where x + y is even: on a grid, counted from its corner.
        let corner = boundary.map_or(saved.or(Some((left, top))), |_| home);
        extent.upright = is_gollys && corner.is_some_and(|(x, y)| (x ^ y) & 1 == 1);
        Self {
            extent,
            boundary,
            home,
            saved_at: header.saved_at,
            is_gollys,
        }
    }

    /// Whether dead edges around triangles are where Golly has them, a column from any of ours.
    pub(super) fn has_gollys_edges(&self, header: &Header) -> bool {
        // Pocketgrid writes a blank column before its own.
        let is_ours = |grid: Boundary| self.extent.frame.width() == u64::from(grid.width) + 1;
        (self.boundary).is_some_and(|grid| grid.edges == Edges::Dead && !is_ours(grid))
            && self.is_gollys
            && !header.inset
    }

    /// Adds the runs that `decode` yields to `field`, or none of them.
    ///
    /// Without a position, a file that gives its own goes there on a torus too. The answer is
    /// `false` if the file's own position was wanted, but is outside the grid.
    pub(crate) fn place<S: AsRef<[Word]> + AsMut<[Word]>>(
        &self,
        field: &mut Life<S, impl LifeRule>,
        position: Option<Position>,
        decode: &dyn Fn(Sink),
    ) -> Result<bool, FitError> {
        let grid = Boundary::new(field.width(), field.height(), field.edges());
        let is_triangle = field.rule().lattice() == Lattice::Triangle;
        // The columns by which the file may move. Triangles start the other way up than in Golly.
        let shifts: &[i64] = match (position, grid.edges, is_triangle) {
            _ if self.boundary != Some(grid) => &[],
            (Some(Position::Corner { .. }), ..) | (Some(_), Edges::Torus, _) => &[],
            (_, Edges::Torus, _) | (_, Edges::Hexagon, false) if self.saved_at.is_none() => &[],
            (_, _, false) => &[0],
            (_, Edges::Torus, true) => &[1],
            _ if self.is_gollys => &[-1, 1],
            _ => &[],
        };
        let mut place = |position| place::place(&self.extent, field, position, decode);
        let mut homes = shifts.iter().filter_map(|&shift| {
            let (x, y) = self.home?;
            let mut x = x.saturating_add(shift);
            if grid.edges == Edges::Torus && x == i64::from(grid.width) {
                x = 0;
            }
            let (x, y) = (x.try_into().ok()?, y.try_into().ok()?);
            Some(Position::Corner { x, y })
        });
        if homes.any(|home| place(home).is_ok()) {
            return Ok(true);
        }
        place(position.unwrap_or(Position::Centre))?;
        Ok(shifts.is_empty() || self.saved_at.is_none())
    }
}
