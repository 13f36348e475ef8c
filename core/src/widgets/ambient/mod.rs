//! Life that runs by itself.

mod show;
mod stage;
mod view;

use core::marker::PhantomData;

use embedded_graphics::{prelude::*, primitives::Rectangle};

pub use stage::{ambient_words, ambient_words_with_cell};

use super::error::{Error, check_area};
use super::palette::Palette;
use crate::Rng;
use crate::draw::{rect::Rect, strip::Strip};
use crate::grid::{Grid, View, Word};
use crate::life::Lattice;
use crate::stagnation::Stagnation;

/// The milliseconds between ticks, unless another pace is set.
const PACE: u32 = 100;

/// Life on a torus, from power-on and for ever, with no input.
///
/// When a soup has settled, into stillness, any cycle or ships that only circle, it lingers, fades
/// and starts anew, now and then with a built-in pattern that fits. With [`Colors`](super::Colors),
/// a cell shows its age and dead ones fade, and from 40×27 pixels up some soups are of cubes.
///
/// For a strip, or a matrix whose driver is no `DrawTarget`, ask for the colours:
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
/// use pocketgrid_core::widgets::{Ambient, Colors, ambient_words};
///
/// const SIZE: Size = Size::new(8, 8);
/// let (area, palette) = (Rectangle::new(Point::zero(), SIZE), Colors::BLACK.with_brightness(32));
/// let mut life = Ambient::new([0; ambient_words(SIZE)], area, palette, 42)?;
/// life.update(0);
///
/// // The chain of LEDs runs to and fro.
/// let leds: [Rgb888; 64] = core::array::from_fn(|led| {
///     let (x, y) = (led as i32 % 8, led as i32 / 8);
///     life.color_at(Point::new(if y % 2 == 0 { x } else { 7 - x }, y))
/// });
/// assert!(leds.contains(&Rgb888::BLACK) && leds.iter().any(|led| led.b() == 32));
/// # Ok::<(), pocketgrid_core::widgets::Error>(())
/// ```
pub struct Ambient<S, P, C> {
    /// Planes of bits, each as long as the present field: see [`stage::PLANES`].
    storage: S,
    area: Rect,
    palette: P,
    /// None if a cell is a pixel. Chosen once, so that a matrix of LEDs does not link it.
    paint_squares: Option<fn(&Self, &mut Strip<'_>)>,
    /// A square's side in pixels.
    cell: u16,
    /// The squares across and down that fill the area.
    squares: [u16; 2],
    /// The present field's.
    width: u16,
    height: u16,
    lattice: Lattice,
    judge: Stagnation,
    /// The steps until the next soup, once this one has settled.
    remaining: Option<u8>,
    is_pattern: bool,
    rng: Rng,
    animated: bool,
    /// Whether everything must be drawn.
    stale: bool,
    pace: u32,
    /// The low half of the time of the last step.
    stepped: u32,
    color: PhantomData<C>,
}

impl<S: AsRef<[Word]> + AsMut<[Word]>, P: Palette<C>, C: PixelColor> Ambient<S, P, C> {
    /// Starts a soup that fills `area`. A cell is one pixel if either side is 64 or less, and
    /// otherwise a 32nd of the shorter side. One seed gives one show on every target.
    ///
    /// # Errors
    ///
    /// If the area is empty, or the storage is shorter than [`ambient_words`].
    #[inline(always)] // A constant size then decides what is linked.
    pub fn new(storage: S, area: Rectangle, palette: P, seed: u64) -> Result<Self, Error> {
        Self::with_cell(storage, area, palette, seed, stage::default_side(area.size))
    }

    /// As [`new`](Self::new), with cells of `cell` pixels, from 1 to 256.
    ///
    /// # Errors
    ///
    /// If the area is empty, or the storage is shorter than [`ambient_words_with_cell`].
    #[inline(always)]
    pub fn with_cell(
        mut storage: S,
        area: Rectangle,
        palette: P,
        seed: u64,
        cell: u32,
    ) -> Result<Self, Error> {
        let rect = check_area(area, Size::new_equal(1))?;
        let cell = stage::side_within(area.size, cell);
        let needed = stage::words(area.size, cell, P::MONO);
        if storage.as_ref().len() < needed {
            return Err(Error::Storage { needed });
        }
        let (mut rng, width, height) = (
            Rng::new(seed),
            area.size.width / cell,
            area.size.height / cell,
        );
        show::clear(storage.as_mut(), width, height);
        Grid::over(storage.as_mut(), width, height).scatter(&mut rng, show::DENSITY);
        Ok(Self {
            storage,
            area: rect,
            palette,
            paint_squares: (cell > 1).then_some(Self::paint_squares),
            cell: cell as u16,
            squares: [width as u16, height as u16],
            width: width as u16,
            height: height as u16,
            lattice: Lattice::Square,
            judge: Stagnation::default(),
            remaining: None,
            is_pattern: false,
            rng,
            animated: true,
            stale: true,
            pace: PACE,
            stepped: 0,
            color: PhantomData,
        })
    }

    /// Without animation, a settled soup is replaced in one frame, as e-paper needs.
    #[must_use]
    pub fn with_animation(mut self, animated: bool) -> Self {
        self.animated = animated;
        self
    }

    /// Sets the milliseconds between ticks, which are 100 at first. Cubes take twice as long.
    pub fn set_pace(&mut self, milliseconds: u32) {
        self.pace = milliseconds.clamp(1, u32::MAX >> 2);
    }

    /// Changes the colours.
    pub fn set_palette(&mut self, palette: P) {
        (self.palette, self.stale) = (palette, true);
    }

    /// Takes a [`step`](Self::step) if one is due, and gives the time of the next. It never
    /// hurries to make up for a late call, and a clock of 32 bits may wrap round.
    pub fn update(&mut self, now: u64) -> u64 {
        let pace = self.pace << u32::from(self.shows_cubes());
        let mut since = (now as u32).wrapping_sub(self.stepped);
        if since >= pace {
            self.step();
            since = if since < 2 * pace { since - pace } else { 0 };
            self.stepped = (now as u32).wrapping_sub(since);
        }
        now.saturating_add((pace - since).into())
    }

    /// The cells as they now are: squares, or triangles while it shows cubes.
    pub fn grid(&self) -> View<'_> {
        Grid::over(self.storage.as_ref(), self.width.into(), self.height.into())
    }

    /// Whether the soup has settled, and is lingering or fading.
    pub fn has_settled(&self) -> bool {
        self.remaining.is_some()
    }

    /// Whether the present soup is Trilife's.
    pub fn shows_cubes(&self) -> bool {
        self.lattice() == Lattice::Triangle
    }

    fn size(&self) -> Size {
        Rectangle::from(self.area).size
    }
}
