//! The app on a display in memory, under a clock that only moves when told.

use embedded_graphics::prelude::*;
use pocketgrid_core::draw::Color;
use pocketgrid_core::sandbox::Lent;
use pocketgrid_core::screens::{self, App, Button, Platform};

use super::panel::Panel;

pub(crate) struct Session<C, S: Platform = Lent<'static>> {
    pub app: App<'static, S>,
    pub panel: Panel<C>,
    pub now: u64,
}

impl<C: Color> Session<C> {
    /// `blank` is what the display shows before anything is drawn.
    pub(crate) fn new(width: u32, height: u32, blank: C, seed: u64) -> Self {
        let size = Size::new(width, height);
        let storage = vec![0; screens::words(size)].leak();
        Self {
            app: App::new(storage, size, seed).expect("the storage fits"),
            panel: Panel::new(size, blank),
            now: 0,
        }
    }
}

#[cfg(feature = "plane")]
impl<C: Color> Session<C, pocketgrid_core::sandbox::heap::Heap> {
    pub(crate) fn desktop(width: u32, height: u32, blank: C, seed: u64) -> Self {
        let size = Size::new(width, height);
        Self {
            app: App::on_heap(size, seed),
            panel: Panel::new(size, blank),
            now: 0,
        }
    }
}

impl<C: Color, S: Platform> Session<C, S> {
    /// Presses a button for each of `↑↓←→AB`, letting animations finish after each.
    pub(crate) fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars().filter(|&key| key != ' ') {
            self.press(key);
            while self.app.is_animating() {
                self.wait(16);
            }
        }
        self
    }

    pub(crate) fn press(&mut self, key: char) {
        let button = match key {
            '↑' => Button::Up,
            '↓' => Button::Down,
            '←' => Button::Left,
            '→' => Button::Right,
            'A' => Button::A,
            'B' => Button::B,
            _ => panic!("{key} is no button"),
        };
        self.app.press(button, self.now);
    }

    /// Lets time go by, waking the app whenever it asks.
    pub(crate) fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + milliseconds;
        while let Some(wake) = self.app.update(self.now).filter(|_| self.now < end) {
            self.now = wake.min(end);
        }
        self.now = end;
        self
    }

    /// Draws a frame. The panel's counts of writes are then that frame's.
    pub(crate) fn draw(&mut self) -> &Panel<C> {
        self.panel.writes.fill(0);
        let Ok(_) = self.app.draw(&mut self.panel);
        &self.panel
    }
}
