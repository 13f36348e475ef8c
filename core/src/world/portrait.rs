//! A small picture of an object, from its code.

use alloc::vec;
use alloc::vec::Vec;

use super::{Options, World};
use crate::draw::projection::Projection;
use crate::draw::rect::Rect;
use crate::draw::strip::Strip;
use crate::draw::{Picture, Style, cube_margin};
use crate::grid::{self, Grid, View, Word};
use crate::life::{Lattice, Neighbourhood};

/// An object's cells, and the style to draw them in.
///
/// ```
/// use pocketgrid_core::{draw::Style, world::Portrait};
///
/// let glider = Portrait::of("xq4_153", 64).unwrap();
/// assert_eq!((glider.cells().cells().count(), glider.style()), (5, Style::Squares));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Portrait {
    cells: Grid<Vec<Word>>,
    style: Style,
    /// The blank columns on each side, which make cubes whole.
    margin: u32,
}

impl Portrait {
    /// The object that has this [code](crate::objects), for a square of `side` pixels. One that is too
    /// large for that is shrunk, to squares that each stand for a block of cells.
    ///
    /// Gives `None` if that is no code, or the square has no room.
    pub fn of(code: &str, side: u16) -> Option<Self> {
        let world = World::open(code.as_bytes(), &Options::default())
            .ok()?
            .world;
        let live = match world.rule().lattice() {
            Lattice::Triangle => world.bounds()?.upright(),
            Lattice::Square => world.bounds()?,
        };
        let sample = |style: Style, margin: u32, shrink: u32| {
            let dots = |start: i64, end: i64| {
                let dots = u16::try_from(((end - 1) >> shrink) - (start >> shrink) + 1);
                dots.ok().map(u32::from)
            };
            let width = dots(live.left, live.right)?;
            let height = dots(live.top, live.bottom)?;
            fits(style, (width, height), 1, side.into()).then_some(())?;
            let width = width + 2 * margin;
            let mut cells = Grid::over(vec![0; grid::words(width, height)], width, height);
            let left = live.left - i64::from(margin);
            world.sample(left, live.top, shrink, &mut cells.view_mut());
            Some(Self {
                cells,
                style,
                margin,
            })
        };
        let whole = match world.rule().neighbourhood() {
            Neighbourhood::Triangular => sample(Style::Cubes, 0, 0)
                .and_then(|bare| sample(Style::Cubes, cube_margin(bare.cells()), 0)),
            Neighbourhood::Hexagonal => sample(Style::Hexagons, 0, 0),
            _ => None,
        };
        whole.or_else(|| (0..32).find_map(|shrink| sample(Style::Squares, 0, shrink)))
    }

    /// The cells. The first triangle points up, and cubes are whole where they can be.
    pub fn cells(&self) -> View<'_> {
        self.cells.view()
    }

    /// Squares, hexagons or cubes.
    pub fn style(&self) -> Style {
        self.style
    }

    /// Paints it as large as fits in the middle of a square, with cells of up to `largest` pixels.
    #[allow(dead_code, reason = "only the screens and the census use it")]
    pub(crate) fn paint(&self, strip: &mut Strip<'_>, stage: &Rect, largest: u32) {
        let size = (self.cells.width() - 2 * self.margin, self.cells.height());
        let cell = (1..=largest).rfind(|&cell| fits(self.style, size, cell, stage.width()));
        // Cubes are turned, so their margins are above and below, where they are cut off.
        if let Some(mut strip) = strip.rows(stage) {
            let picture = Picture::new(self.cells(), self.style, cell.unwrap_or(1));
            picture.centred_in(stage).paint(&mut strip);
        }
    }
}

/// Whether this many columns and rows, of `cell` pixels each, fit in a square.
fn fits(style: Style, (width, height): (u32, u32), cell: u32, side: i32) -> bool {
    let extent = Projection::new(style, cell as i32).extent(width, height);
    extent.x.max(extent.y) <= side
}
