//! A file, checked and measured: what it holds, and where on a grid that belongs.

use super::boundary::Boundary;
use super::error::{Cause, Fault};
use super::outline::{Outline, Sink};
use super::place::{self, FitError, Position};
use super::preamble::{Format, Preamble};
use super::rle::{self, States};
use super::text::offset;
use super::warning::Warning;
use super::{apgcode, coordinates, paste, picture};
use crate::grid::{Area, Word};
use crate::life::{Edges, Lattice, Life, LifeRule};

/// What one pass over the cells finds.
pub(crate) struct Survey<'a> {
    /// The box around the live cells.
    pub live: Option<Area>,
    /// The rectangle that is drawn, in the formats that draw dead cells too.
    pub drawn: Option<Area>,
    /// What follows the cells, in RLE.
    #[cfg_attr(not(feature = "plane"), expect(dead_code))]
    pub tail: &'a [u8],
}

impl<'a> Survey<'a> {
    /// Adds to the preamble's warnings. `check` sees the live cells' box as it grows.
    pub(crate) fn of(
        file: &'a [u8],
        preamble: &mut Preamble<'a>,
        check: impl Fn(Area) -> Result<(), Cause>,
    ) -> Result<Self, Fault<'a>> {
        let (body, warnings) = (preamble.body, &mut preamble.warnings);
        let mut live = None;
        let mut measure = |run: Area| check(*live.insert(run.union(live.unwrap_or_default())));
        let (mut drawn, mut tail) = (None, &body[body.len()..]);
        if let Format::Rle(states) = preamble.format {
            let ending = rle::decode(body, states, measure)?;
            if ending.rest.is_none() {
                let claimed = preamble.frame.filter(|_| preamble.has_header);
                let is_short = claimed.is_some_and(|it| ending.rows < it.bottom.max(1));
                let end = (ending.columns, ending.rows);
                let is_doubtful = claimed.is_some_and(|it| end != (it.right, it.bottom))
                    || matches!(states, States::Two) && ending.has_odd_letters();
                warnings.add_if(is_short, Warning::CutShort);
                warnings.add_if(!is_short && is_doubtful, Warning::NoEnd);
            }
            match states {
                States::History => warnings.add_if(ending.used(b'f'), Warning::BoundaryCells),
                States::Two => warnings.add_if(ending.has_many_states(), Warning::ManyStates),
            }
            let is_unfinished = !preamble.has_header && ending.rest.is_none();
            warnings.add_if(live.is_none() && is_unfinished, Warning::NoCells);
            tail = ending.rest.unwrap_or(tail);
        } else {
            drawn = decode(preamble.format, body, &mut measure)?;
            let is_spaced = matches!(preamble.format, Format::Picture(symbols) if picture::has_doubtful_spaces(body, symbols));
            warnings.add_if(is_spaced, Warning::SpacesSkipped);
            warnings.add_if(live.is_none() && preamble.rule.is_none(), Warning::NoCells);
        }
        let has_another = paste::find_header(&file[offset(file, tail)..]).is_some();
        warnings.add_if(has_another, Warning::SecondPattern);
        if has_another {
            tail = &tail[..0];
        }
        Ok(Self { live, drawn, tail })
    }
}

/// Returns the rectangle that the body draws, in the formats that draw dead cells too.
pub(crate) fn decode<'a>(
    format: Format,
    body: &'a [u8],
    sink: Sink,
) -> Result<Option<Area>, Fault<'a>> {
    match format {
        Format::Rle(states) => _ = rle::decode(body, states, sink)?,
        Format::Picture(symbols) => return picture::decode(body, symbols, sink),
        Format::Coordinates => coordinates::decode(body, sink)?,
        Format::Apgcode => apgcode::decode(body, sink)?,
        Format::Macrocell => return Err(Fault::new(body, Cause::Format("macrocell"))),
    }
    Ok(None)
}

/// All that decides where a file's cells land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub outline: Outline,
    pub boundary: Option<Boundary>,
    /// The cell of its grid on which Golly puts the frame's corner.
    home: Option<(i64, i64)>,
    /// Whether the file gives its position.
    is_saved: bool,
    /// Whether the file is Golly's kind, in which position decides which way a triangle points.
    is_gollys: bool,
}

impl Layout {
    pub(crate) fn new(preamble: &Preamble, boundary: Option<Boundary>, survey: &Survey) -> Self {
        let Survey { live, drawn, .. } = *survey;
        let frame = preamble.frame.or(drawn).or(live).unwrap_or_default();
        let mut outline = Outline::new(
            live.map_or(frame, |live| frame.stretched(live)),
            live.unwrap_or_default(),
        );
        let is_saved = preamble.saved_at.is_some();
        let is_gollys = is_saved || preamble.is_spelt_by_ranges();

        let Area { left, top, .. } = outline.frame;
        let saved =
            (preamble.saved_at).map(|(x, y)| (x.saturating_add(left), y.saturating_add(top)));
        let home = boundary.and_then(|grid| {
            let width = i64::from(grid.width) + i64::from(preamble.inset);
            let height = i64::from(grid.height);
            let claimed = preamble.frame.map(|frame| (frame.right, frame.bottom));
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
        outline.upright = is_gollys && corner.is_some_and(|(x, y)| (x ^ y) & 1 == 1);
        Self {
            outline,
            boundary,
            home,
            is_saved,
            is_gollys,
        }
    }

    /// Whether dead edges around triangles are where Golly has them, a column from any of ours.
    pub(crate) fn has_gollys_edges(&self, preamble: &Preamble) -> bool {
        // Pocketgrid writes a blank column before its own.
        let is_ours = |grid: Boundary| self.outline.frame.width() == u64::from(grid.width) + 1;
        (self.boundary).is_some_and(|grid| grid.edges == Edges::Dead && !is_ours(grid))
            && self.is_gollys
            && !preamble.inset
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
            (_, Edges::Torus, _) | (_, Edges::Hexagon, false) if !self.is_saved => &[],
            (_, _, false) => &[0],
            (_, Edges::Torus, true) => &[1],
            _ if self.is_gollys => &[-1, 1],
            _ => &[],
        };
        let mut place = |position| place::place(&self.outline, field, position, decode);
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
        Ok(shifts.is_empty() || !self.is_saved)
    }
}
