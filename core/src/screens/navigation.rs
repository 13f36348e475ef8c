//! Which screen is open, and what goes to it.

use super::canvas::Canvas;
use super::chrome;
use super::frame::Scene;
use super::input::{Button, Hint, Pointer};
use super::layout::Layout;
use super::life::LifeScreen;
use super::menu::{self, Menu};
use super::options::{Next, Options};
use super::platform::Hooks;
use super::play::Play;
use super::screen::Screen;
use super::system::System;
use super::twenty48::{Shared, Solo};
use crate::draw::rect::Rect;
use crate::life::Lattice;

pub(super) struct Screens<S: Hooks> {
    pub layout: Layout,
    pub open: Screen,
    pub options: Option<Options>,
    pub menu: Menu,
    pub system: System,
    pub life: LifeScreen<S>,
    pub trilife: LifeScreen<S>,
    pub solo: Solo,
    pub shared: Shared,
}

impl<S: Hooks> Screens<S> {
    pub(super) fn game(&self) -> Option<&dyn Play> {
        match self.open {
            Screen::Menu => self.options.and(Some(&self.system)),
            Screen::Life => Some(&self.life),
            Screen::Trilife => Some(&self.trilife),
            Screen::Twenty48 => Some(&self.solo),
            Screen::Room => Some(&self.shared),
        }
    }

    fn game_mut(&mut self) -> Option<&mut dyn Play> {
        match self.open {
            Screen::Menu => self.options.and(Some(&mut self.system)),
            Screen::Life => Some(&mut self.life),
            Screen::Trilife => Some(&mut self.trilife),
            Screen::Twenty48 => Some(&mut self.solo),
            Screen::Room => Some(&mut self.shared),
        }
    }

    /// The game on a lattice, and its screen.
    pub(super) fn life_screen(&mut self, lattice: Lattice) -> (&mut LifeScreen<S>, Screen) {
        match lattice {
            Lattice::Square => (&mut self.life, Screen::Life),
            Lattice::Triangle => (&mut self.trilife, Screen::Trilife),
        }
    }

    /// Gets ready to be shown.
    pub(super) fn look(&mut self) {
        match self.open {
            Screen::Life => S::look(&mut self.life),
            Screen::Trilife => S::look(&mut self.trilife),
            _ => {}
        }
    }

    /// The game for which time passes. It stands still under its options.
    pub(super) fn running(&mut self) -> Option<&mut dyn Play> {
        let paused = self.options.is_some();
        self.game_mut().filter(|_| !paused)
    }

    pub(super) fn open(&mut self, screen: Screen) {
        (self.open, self.options) = (screen, None);
        self.menu.select(screen);
    }

    pub(super) fn press(&mut self, button: Button) {
        let (layout, options) = (self.layout, self.options);
        let Some(game) = self.game_mut() else {
            if let Some(screen) = self.menu.press(button) {
                self.open(screen);
            } else if button == Button::B && self.system.has_boot_loader {
                self.options = Some(Options::default());
            }
            return;
        };
        if let Some(mut options) = options {
            match options.press(button, game, &layout) {
                Next::Options => self.options = Some(options),
                Next::Game => self.options = None,
                Next::Menu => self.open(Screen::Menu),
            }
        } else if !game.press(button) && button == Button::B {
            self.options = Some(Options::default());
        }
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        let button = match self.open {
            _ if let Pointer::Press(at) = pointer
                && let Some(bar) = self.hint_bar()
                && at.y >= bar.top =>
            {
                chrome::hinted_button(&bar, self.layout.hint_font(), self.hints(), at.x)
            }
            _ if self.options.is_some() => self.point_at_list(pointer),
            Screen::Menu => self.point_at_list(pointer),
            Screen::Life => self.life.point(pointer),
            Screen::Trilife => self.trilife.point(pointer),
            Screen::Twenty48 => self.solo.point(pointer),
            Screen::Room => self.shared.point(pointer),
        };
        if let Some(button) = button {
            self.press(button);
        }
    }

    /// The pointer on the menu or the options, as a button.
    fn point_at_list(&mut self, pointer: Pointer) -> Option<Button> {
        match (pointer, self.game().zip(self.options)) {
            (
                Pointer::Press(_) | Pointer::Drag(_) | Pointer::Release(_),
                Some((game, mut options)),
            ) => {
                let button = options.point(pointer, game, &self.layout);
                self.options = Some(options);
                button
            }
            (Pointer::Press(at), None) if Menu::is_title(&self.layout, at) => Some(Button::B),
            (Pointer::Press(at), None) => {
                self.menu.select(Menu::screen_at(&self.layout, at)?);
                Some(Button::A)
            }
            (Pointer::Zoom(_, 1..), _) => Some(Button::Up),
            (Pointer::Zoom(_, ..=-1), _) => Some(Button::Down),
            _ => None,
        }
    }

    /// Where the hints are shown, if they are.
    fn hint_bar(&self) -> Option<Rect> {
        let bar = self.layout.footer().inset(self.layout.gap(), 0);
        (!bar.is_empty() && !self.game().is_some_and(Play::fills_footer)).then_some(bar)
    }

    pub(super) fn hints(&self) -> &'static [Hint] {
        match (self.game(), self.options) {
            (None, _) => menu::hints(&self.layout),
            (Some(game), None) => game.hints(),
            (Some(game), Some(options)) => options.hints(game),
        }
    }
}

impl<S: Hooks> Scene for Screens<S> {
    fn show(&self, canvas: &mut Canvas) {
        let (layout, game) = (&self.layout, self.game());
        match (game, self.options) {
            (None, _) => self.menu.show(canvas, layout),
            (Some(game), None) => game.show(canvas),
            (Some(game), Some(options)) => {
                if !layout.is_tiny() {
                    game.show(canvas);
                }
                options.show(canvas, game, layout);
            }
        }
        if let Some(bar) = self.hint_bar() {
            chrome::hint_bar(canvas, &bar, layout.hint_font(), self.hints());
        }
    }
}
