//! A grid of Life or Trilife that the caller runs.

use core::marker::PhantomData;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::error::{Error, check_area};
use super::palette::Palette;
use super::send::Scene;
use crate::draw::{Ink, Picture, Style, rect::Rect, strip::Strip};
use crate::grid::{self, Grid, View, Word};
use crate::life::Edges;

/// The words of storage that a [`Field`] of this many cells needs.
pub const fn field_words(width: u32, height: u32) -> usize {
    grid::words(width, height).saturating_mul(2)
}

/// Shows a grid as squares, triangles, cubes or hexagons, as large as fits in the middle of its
/// area. The rule, the edges, the cells and the pace are all yours.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, prelude::*, primitives::Rectangle};
/// use pocketgrid_core::draw::Style;
/// use pocketgrid_core::life::{self, Edges, Life, Rule};
/// use pocketgrid_core::widgets::{Field, Mono, field_words};
///
/// let mut life = Life::new([0; life::words(5, 5)], 5, 5, Rule::LIFE, Edges::Torus)?;
/// life.edit(|grid| grid.set_run(2, 1..4, true));
/// let area = Rectangle::new(Point::zero(), Size::new(5, 5));
/// let storage = [0; field_words(5, 5)];
/// let mut field = Field::new(storage, area, Mono::BINARY, life.grid(), Style::Squares)?;
/// field.draw_changes(&mut MockDisplay::new())?; // At first, that is everything.
///
/// life.step();
/// field.show(life.grid());
/// let mut display = MockDisplay::new();
/// field.draw_changes(&mut display)?;
/// display.assert_pattern(&[
///     "     ",
///     "  #  ",
///     " . . ",
///     "  #  ",
/// ]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Field<S, P, C> {
    /// The cells, and then those that have changed since they were drawn.
    storage: S,
    cells: Size,
    style: Style,
    /// A cell's side in pixels.
    side: u32,
    edges: Edges,
    area: Rect,
    palette: P,
    /// Whether everything must be drawn.
    stale: bool,
    color: PhantomData<C>,
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Field<S, P, C> {
    /// Shows `cells` in `area`.
    ///
    /// # Errors
    ///
    /// If the cells do not fit at their smallest, which for a square is one pixel, or the storage
    /// is shorter than [`field_words`].
    pub fn new(
        storage: S,
        area: Rectangle,
        palette: P,
        cells: View<'_>,
        style: Style,
    ) -> Result<Self, Error> {
        let size = |side| Picture::new(cells, style, side).size();
        let rect = check_area(area, size(1))?;
        let needed = field_words(cells.width(), cells.height());
        if storage.as_ref().len() < needed {
            return Err(Error::Storage { needed });
        }
        let fits = |&side: &u32| size(side).component_max(area.size) == area.size;
        let mut field = Self {
            storage,
            cells: Size::new(cells.width(), cells.height()),
            style,
            side: (1..=256).take_while(fits).last().unwrap_or(1),
            edges: Edges::Dead,
            area: rect,
            palette,
            stale: true,
            color: PhantomData,
        };
        field.show(cells);
        Ok(field)
    }

    /// Shows the field's shape: with [`Edges::Hexagon`], what is outside is background.
    #[must_use]
    pub fn with_edges(mut self, edges: Edges) -> Self {
        (self.edges, self.stale) = (edges, true);
        self
    }

    /// Changes the colours.
    pub fn set_palette(&mut self, palette: P) {
        (self.palette, self.stale) = (palette, true);
    }

    /// Takes the cells as they now are. Of a grid of another size than the first, it takes the top
    /// left.
    pub fn show(&mut self, cells: View<'_>) {
        let Size { width, height } = self.cells;
        let (shown, changed) = self.planes();
        let stride = grid::stride(width);
        let rows = shown.chunks_mut(stride).zip(changed.chunks_mut(stride));
        for (y, (shown, changed)) in (0..height).zip(rows) {
            let mut row = cells.row(y).iter().copied();
            let columns = (0..width).step_by(Word::BITS as usize);
            for ((shown, changed), x) in shown.iter_mut().zip(changed).zip(columns) {
                let word = row.next().unwrap_or(0) & grid::low_bits(width - x);
                *changed |= core::mem::replace(shown, word) ^ word;
            }
        }
    }

    /// Sends what has changed since the last call, and says whether anything had.
    ///
    /// # Errors
    ///
    /// Only the target's own. The next call then sends what this one should have.
    pub fn draw_changes<D: DrawTarget<Color = C>>(
        &mut self,
        target: &mut D,
    ) -> Result<bool, D::Error> {
        let Size { width, height } = self.cells;
        let changed = &self.storage.as_ref()[grid::words(width, height)..];
        let (changed, picture) = (Grid::over(changed, width, height), self.picture());
        let mut sent = self.stale;
        if self.stale {
            self.send(&self.area, target)?;
        } else {
            for y in 0..height {
                for run in changed.runs(y) {
                    self.send(&picture.bounds(run, y), target)?;
                    sent = true;
                }
            }
        }
        self.planes().1.fill(0);
        self.stale = false;
        Ok(sent)
    }

    /// The colour of one pixel of the display, for LEDs that have no `DrawTarget`.
    pub fn color_at(&self, pixel: Point) -> C {
        self.sample(&self.area, pixel)
    }

    fn planes(&mut self) -> (&mut [Word], &mut [Word]) {
        let words = grid::words(self.cells.width, self.cells.height);
        self.storage.as_mut()[..2 * words].split_at_mut(words)
    }

    fn picture(&self) -> Picture<'_> {
        let cells = Grid::over(self.storage.as_ref(), self.cells.width, self.cells.height);
        Picture::new(cells, self.style, self.side)
            .with_edges(self.edges)
            .centred_in(&self.area)
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Scene for Field<S, P, C> {
    type Color = C;
    const DITHERS: bool = P::MONO;

    fn paint(&self, strip: &mut Strip<'_>) {
        self.picture().paint(strip);
    }

    fn color(&self, ink: Ink) -> C {
        self.palette.cell(ink)
    }
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Drawable for Field<S, P, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.send(&self.area, target)
    }
}
