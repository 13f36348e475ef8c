//! The app as its shell sees it: buttons and time in, pixels out.

mod board;
mod save;

use embedded_graphics::prelude::*;

pub use board::{largest_field, undo_bytes};
pub use save::{ResumeError, save_bytes};

use super::canvas::Canvas;
use super::damage::Damage;
use super::frame::{self, Frame, Scene};
use super::input::{Button, Hint, Pointer};
use super::layout::Layout;
use super::life::{LifeScreen, sizes};
use super::menu::Menu;
use super::navigation::Screens;
use super::platform::Platform;
use super::screen::Screen;
use super::system::System;
use super::twenty48::{Shared, Solo};
use crate::Rng;
use crate::draw::{Color, color::sealed::FromInk, strip};
use crate::grid::{SizeError, Word};
use crate::life::{Edges, Lattice, Life, Rule};
use crate::link::Client;
use crate::sandbox::{Lent, Sandbox};
use crate::twenty48::Game;

/// The words of storage that an [`App`] needs for a display of this size.
pub const fn words(display: Size) -> usize {
    let layout = Layout::new(display);
    Damage::words(&layout)
        + sizes::words(&layout, Lattice::Square)
        + sizes::words(&layout, Lattice::Triangle)
}

/// The menu and the games. Each game keeps its state while another is open.
///
/// Times are milliseconds from any origin. One seed and one sequence of buttons give the same
/// still screens on every target.
///
/// It runs in storage that it is [`Lent`], as on a board. The `desktop` module has it on the heap.
pub struct App<'a, S: Platform = Lent<'a>> {
    pub(super) screens: Screens<S>,
    pub(super) damage: Damage<'a>,
    now: u64,
}

impl<'a> App<'a> {
    /// Opens on the menu. Layouts cover displays from 128×64 to 4096×4096.
    ///
    /// # Errors
    ///
    /// If the storage is shorter than [`words`], or the display is too narrow or too low. The
    /// [`widgets`](crate::widgets) suit those.
    pub fn new(storage: &'a mut [Word], display: Size, seed: u64) -> Result<Self, SizeError> {
        if display.width < Layout::LEAST.width || display.height < Layout::LEAST.height {
            return Err(SizeError::DisplayNeedsWidgets);
        }
        let (layout, mut rng) = (Layout::new(display), Rng::new(seed));
        let short = SizeError::Storage {
            needed: words(display),
        };
        let mut rest = storage.get_mut(..words(display)).ok_or(short)?;
        let mut take = |count| rest.split_off_mut(..count).unwrap_or_default();
        let damage = Damage::new(take(Damage::words(&layout)), &layout);
        let mut game = |rule: Rule| {
            let storage = take(sizes::words(&layout, rule.lattice()));
            let field = Life::new(storage, 2, 2, rule, Edges::Torus)?;
            Ok::<_, SizeError>(LifeScreen::new(
                Sandbox::over(field, rng.next_u64()),
                layout,
            ))
        };
        let (life, trilife) = (game(Rule::LIFE)?, game(Rule::TRILIFE)?);
        Ok(Self::with_games(life, trilife, damage, seed))
    }

    /// Opens Life or Trilife, whichever its rule is for, and runs `life` in place of that game's
    /// field. Later soups and patterns use its storage too, and keep its size if that is too short
    /// for the one that [fills the display](Self::field_size).
    pub fn load(&mut self, life: Life<&'a mut [Word]>) {
        let (game, screen) = self.screens.life_screen(life.rule().lattice());
        game.load(life);
        self.open(screen);
    }
}

impl<'a, S: Platform> App<'a, S> {
    #[inline(always)] // So that a small board's stack does not hold the games twice.
    pub(super) fn with_games(
        life: LifeScreen<S>,
        trilife: LifeScreen<S>,
        damage: Damage<'a>,
        seed: u64,
    ) -> Self {
        let layout = life.layout;
        Self {
            screens: Screens {
                layout,
                open: Screen::Menu,
                options: None,
                menu: Menu::default(),
                system: System::default(),
                life,
                trilife,
                solo: Solo::new(layout, seed),
                shared: Shared::new(layout),
            },
            damage,
            now: 0,
        }
    }

    /// The screen that is open.
    pub fn screen(&self) -> Screen {
        self.screens.open
    }

    /// Goes to a screen, as the menu would.
    pub fn open(&mut self, screen: Screen) {
        self.screens.open(screen);
    }

    /// Takes a press of a button, or a repeat of one that is held.
    pub fn press(&mut self, button: Button, now: u64) {
        self.pass(now);
        self.screens.press(button);
    }

    /// Takes what a mouse or a finger did.
    pub fn point(&mut self, pointer: Pointer, now: u64) {
        self.pass(now);
        self.screens.point(pointer.tamed());
    }

    /// Moves animations on, and does a slice of the ticks that are due, or an eighth of autoplay's
    /// search for a move.
    ///
    /// Call it after any input, and again at the time that it returns, which may be `now`. `None`
    /// means that nothing will happen until there is input.
    pub fn update(&mut self, now: u64) -> Option<u64> {
        self.pass(now);
        let wait = self.screens.running()?.work()?;
        Some(now.saturating_add(wait.into()))
    }

    fn pass(&mut self, now: u64) {
        let elapsed = now.saturating_sub(self.now).min(u16::MAX.into());
        self.now = now;
        if let Some(game) = self.screens.running() {
            game.pass(elapsed as u32);
        }
    }

    /// Sends what has changed since the last call, by `fill_contiguous` alone, and says whether
    /// anything had.
    ///
    /// # Errors
    ///
    /// Only the target's own. The next call then sends everything.
    pub fn draw<D: DrawTarget<Color: Color>>(&mut self, target: &mut D) -> Result<bool, D::Error> {
        self.screens.look();
        let mut sent = false;
        for area in frame::survey(&self.screens, &mut self.damage, D::Color::MONO) {
            strip::compose(target, area, &mut |strip| {
                self.screens.show(&mut Canvas::paint(strip))
            })?;
            sent = true;
        }
        Ok(sent)
    }

    /// What [`draw`](Self::draw) would send, a strip at a time, so that an async or DMA driver can
    /// await each and needs no framebuffer. If the frame is dropped before it has given `None`,
    /// the next one has everything.
    ///
    /// ```
    /// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
    /// use pocketgrid_core::screens::{self, App};
    ///
    /// const SIZE: Size = Size::new(240, 240);
    /// let mut storage = [0; screens::words(SIZE)];
    /// let mut app = App::new(&mut storage, SIZE, 42)?;
    ///
    /// let mut pixels = 0;
    /// let mut frame = app.frame::<Rgb565>();
    /// while let Some(strip) = frame.next_strip() {
    ///     // A driver would set its window to `strip.area()`, and await the transfer.
    ///     pixels += strip.colors().count();
    /// }
    /// assert_eq!(pixels, 240 * 240);
    /// assert!(app.frame::<Rgb565>().next_strip().is_none());
    /// # Ok::<(), pocketgrid_core::grid::SizeError>(())
    /// ```
    pub fn frame<C: Color>(&mut self) -> Frame<'_, C> {
        self.screens.look();
        Frame::new(&self.screens, &mut self.damage)
    }

    /// Makes the next [`draw`](Self::draw) send everything, for a display that has lost its picture.
    pub fn invalidate(&mut self) {
        self.damage.forget();
    }

    /// Whether tiles are on the move. They come to rest between autoplay's moves too.
    pub fn is_animating(&self) -> bool {
        match self.screens.open {
            Screen::Twenty48 => self.screens.solo.tiles.is_moving(),
            Screen::Room => self.screens.shared.tiles.is_moving(),
            _ => false,
        }
    }

    /// What the buttons do just now, the most useful first.
    pub fn hints(&self) -> &'static [Hint] {
        self.screens.hints()
    }

    /// The size in cells of the field that a game opens with, which fills the display.
    pub fn field_size(&self, lattice: Lattice) -> Size {
        sizes::first(&self.screens.layout, lattice)
    }

    /// The game of 2048, to save.
    pub fn game(&self) -> &Game {
        &self.screens.solo.now.game
    }

    /// The best score in 2048, to save. A game in which autoplay has moved does not count.
    pub fn best(&self) -> u64 {
        self.screens.solo.best
    }

    /// Puts back a saved game of 2048 and the best score. The game that was there can be had again
    /// from the options.
    pub fn restore(&mut self, game: Game, best: u64) {
        self.screens.solo.restore(game, best);
    }

    /// Sets how far autoplay searches for each move on 4×4; larger boards get fewer nodes, so as to
    /// take no longer. The default suits a Raspberry Pi Pico:
    /// [`Search::BOARD_NODES`](crate::twenty48::Search::BOARD_NODES).
    pub fn set_autoplay_nodes(&mut self, nodes: u32) {
        self.screens.solo.nodes = nodes;
    }

    /// Trades news with a link: takes the room's state from `client`, and gives it the player's
    /// moves. The client is seated while [`Screen::Room`] is open, and idle otherwise.
    ///
    /// Call it after any input and after the client has received bytes or run its timeouts, and
    /// before [`update`](Self::update). The client's clock must be the low 32 bits of the app's.
    pub fn sync(&mut self, client: &mut Client, now: u64) {
        self.pass(now);
        let screens = &mut self.screens;
        let open = screens.open == Screen::Room;
        screens.shared.sync(client, open, now as u32);
        if screens.options.is_some() {
            screens.shared.tiles.settle();
        }
    }
}
