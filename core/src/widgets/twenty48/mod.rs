//! A game of 2048.

mod numerals;
mod slots;
pub(crate) mod tile;
mod tiles;

use core::marker::PhantomData;

use embedded_graphics::{prelude::*, primitives::Rectangle};

pub(crate) use slots::Slots;
pub(crate) use tiles::Tiles;

use super::error::{Error, check_area};
use super::palette::Palette;
use super::send::{Marks, Scene};
use crate::Direction;
use crate::draw::{Ink, rect::Rect, strip::Strip};
use crate::twenty48::{self, Game, Merge, Turn};
use numerals::Numerals;

/// From this many pixels a cell, the board has a frame.
const FRAMED: u32 = 20;

/// A game of 2048, whose board fills its area. That needs a pixel for each cell. A tile shows its
/// number where that fits, and otherwise only its colour.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, prelude::*, primitives::Rectangle};
/// use pocketgrid_core::Direction;
/// use pocketgrid_core::widgets::{Mono, Twenty48};
///
/// let area = Rectangle::new(Point::zero(), Size::new(64, 64));
/// let mut board = Twenty48::new(area, Mono::BINARY, 42)?.with_animation(false);
/// board.slide(Direction::Left, 0);
/// assert_eq!(board.game().moves(), 1);
/// assert_eq!(board.update(0), None); // Nothing is on the move.
/// assert_eq!(board.draw_changes(&mut MockDisplay::new()), Ok(true));
/// assert_eq!(board.draw_changes(&mut MockDisplay::new()), Ok(false));
/// # Ok::<(), pocketgrid_core::widgets::Error>(())
/// ```
pub struct Twenty48<P, C> {
    game: Game,
    tiles: Tiles,
    area: Rect,
    palette: P,
    /// Whether everything must be drawn.
    stale: bool,
    /// The cells whose tiles were replaced at once since the last frame: a row of bits in each.
    replaced: [u8; 6],
    /// The cells that a moving tile may be over, or was in the last frame.
    stirred: [u8; 6],
    /// Whether the tiles have moved on since they were drawn.
    moved: bool,
    animated: bool,
    /// The low half of the time.
    now: u32,
    color: PhantomData<C>,
}

impl<P: Palette<C>, C: PixelColor> Twenty48<P, C> {
    /// Starts a game on 4×4 under the default [`Merge`] rule. One seed gives one game.
    ///
    /// # Errors
    ///
    /// If the area is under 4×4 pixels.
    #[inline(always)] // It is then made in place, which halves the stack.
    pub fn new(area: Rectangle, palette: P, seed: u64) -> Result<Self, Error> {
        let game = Game::new(twenty48::Size::Four, Merge::default(), seed);
        Self::with_game(area, palette, game)
    }

    /// Goes on with `game`, which may be a saved one, or have another size or rule.
    ///
    /// # Errors
    ///
    /// If the area has less than a pixel for each cell.
    #[inline(always)]
    pub fn with_game(area: Rectangle, palette: P, game: Game) -> Result<Self, Error> {
        let side = game.board().size().side() as u32;
        let area = check_area(area, Size::new_equal(side))?;
        Ok(Self {
            game,
            tiles: Tiles::new(game.board()),
            area,
            palette,
            stale: true,
            replaced: [0; 6],
            stirred: [0; 6],
            moved: false,
            animated: true,
            now: 0,
            color: PhantomData,
        })
    }

    /// Without animation a move is one frame, as e-paper needs.
    #[must_use]
    pub fn with_animation(mut self, animated: bool) -> Self {
        self.animated = animated;
        self
    }

    /// Changes the colours.
    pub fn set_palette(&mut self, palette: P) {
        (self.palette, self.stale) = (palette, true);
    }

    /// The game: its score, whether it is won or over, and all that a save needs.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Makes a move, or gives `None` if no tile can go that way.
    #[inline(never)]
    pub fn slide(&mut self, direction: Direction, now: u64) -> Option<Turn> {
        let turn = self.game.play(direction)?;
        if self.animated {
            self.tiles
                .slide(direction, self.game.merge(), self.game.board());
            self.tiles.mark_paths(&mut self.stirred);
            (self.now, self.moved) = (now as u32, true);
        } else {
            self.jump();
        }
        Some(turn)
    }

    /// Takes back the last move, and says whether there was one. Only one is remembered.
    #[inline(never)]
    pub fn undo(&mut self) -> bool {
        let undone = self.game.undo();
        self.jump();
        undone
    }

    /// Starts another game of the same size and rule.
    #[inline(never)]
    pub fn restart(&mut self) {
        self.game.restart();
        self.jump();
    }

    fn jump(&mut self) {
        self.moved |= self.tiles.is_moving();
        let board = self.game.board();
        for (y, row) in self.replaced.iter_mut().enumerate() {
            for x in 0..board.size().side() {
                *row |= u8::from(board.exponent(x, y) != self.tiles.board().exponent(x, y)) << x;
            }
        }
        self.tiles.jump(board);
    }

    /// Moves the tiles on, and gives the time of their next frame, or `None` once they rest.
    #[inline(never)]
    pub fn update(&mut self, now: u64) -> Option<u64> {
        let elapsed = (now as u32).wrapping_sub(self.now);
        self.moved |= self.tiles.is_moving() && elapsed > 0;
        self.now = now as u32;
        self.tiles.pass(elapsed);
        Some(now.saturating_add(self.tiles.wait()?.into()))
    }

    /// Sends what has changed since the last call, and says whether anything had.
    ///
    /// # Errors
    ///
    /// Only the target's own. The next call then sends what this one should have.
    #[inline(never)]
    pub fn draw_changes<D: DrawTarget<Color = C>>(
        &mut self,
        target: &mut D,
    ) -> Result<bool, D::Error> {
        let mut sent = self.stale;
        if self.stale {
            self.send(&self.area, target)?;
        } else {
            for y in 0..self.replaced.len() {
                for x in 0..self.replaced.len() {
                    if let Some(pixels) = self.change(x, y) {
                        self.send(&pixels, target)?;
                        sent = true;
                    }
                }
            }
        }
        (self.stale, self.replaced, self.moved) = (false, [0; 6], false);
        if !self.tiles.is_moving() {
            self.stirred = [0; 6];
        }
        Ok(sent)
    }

    /// The colour of one pixel of the display, for LEDs that have no `DrawTarget`.
    pub fn color_at(&self, pixel: Point) -> C {
        self.sample(&self.area, pixel)
    }

    /// The pixels to draw for a cell, if it has changed.
    #[inline(never)]
    fn change(&self, x: usize, y: usize) -> Option<Rect> {
        let stirred = self.moved && self.stirred[y] >> x & 1 == 1;
        (stirred || self.replaced[y] >> x & 1 == 1).then(|| {
            let slots = self.slots();
            // Tiles slide across the gaps, and swell into them.
            let reach = if stirred { slots.gap } else { 0 };
            slots.cell(x, y).inset(-reach, -reach).meet(&self.area)
        })
    }

    fn slots(&self) -> Slots {
        let side = self.tiles.board().size().side() as u32;
        let shorter = self.area.width().min(self.area.height()) as u32;
        Slots::new(&self.area, side, shorter >= FRAMED * side)
    }
}

impl<P: Palette<C>, C: PixelColor> Scene for Twenty48<P, C> {
    type Color = C;
    const DITHERS: bool = P::MONO;

    #[inline(never)]
    fn paint(&self, strip: &mut Strip<'_>) {
        self.tiles.show(strip, &self.slots());
    }

    fn color(&self, ink: Ink) -> C {
        self.palette.tile(ink)
    }

    #[inline(never)]
    fn marks(&self, strip: &Rect) -> Marks {
        let mut numerals = Numerals { strip, marks: 0 };
        if self.palette.has_faint_tiles() {
            self.tiles.show(&mut numerals, &self.slots());
        }
        numerals.marks
    }

    fn marked_color(&self, ink: Ink) -> C {
        self.palette.numeral(ink)
    }
}

impl<P: Palette<C>, C: PixelColor> Drawable for Twenty48<P, C> {
    type Color = C;
    type Output = ();

    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.send(&self.area, target)
    }
}
