//! The main loop for a display that is too small for the app.

use core::convert::Infallible;

use embedded_graphics::prelude::*;
use pocketgrid_core::Rng;
use pocketgrid_core::grid::Word;
use pocketgrid_core::widgets::{Ambient, Palette};

use crate::clock::Clock;
use crate::{keypad, seed};

/// A board that shows only ambient Life.
pub struct Sign<'a, D, P> {
    /// The running clock.
    pub clock: Clock,
    /// The LEDs.
    pub display: &'a mut D,
    /// Called after each frame, to show it if drawing alone does not.
    pub flush: &'a mut dyn FnMut(&mut D),
    /// `pocketgrid_core::widgets::ambient_words` of the display's size.
    pub storage: &'a mut [Word],
    /// Any button goes on to the next of these. If there is only one, it starts a new soup.
    pub palettes: &'a [P],
    /// As a [`Board`](crate::Board)'s.
    pub noise: &'a mut dyn FnMut(&Clock) -> u32,
}

impl<D: DrawTarget<Error = Infallible>, P: Palette<D::Color>> Sign<'_, D, P> {
    /// Runs until the power goes.
    ///
    /// # Panics
    ///
    /// If there is no palette, or the storage is too small for the display.
    pub fn run(mut self) -> ! {
        let mut seed = seed::choose(|| (self.noise)(&self.clock));
        loop {
            self.show(seed);
            seed = Rng::new(seed).next_u64();
        }
    }

    /// Returns when a new soup is asked for.
    fn show(&mut self, seed: u64) {
        let (area, palettes) = (self.display.bounding_box(), self.palettes);
        let Ok(mut life) = Ambient::new(&mut *self.storage, area, &palettes[0], seed) else {
            panic!("the storage does not fit the display");
        };
        let (start, mut chosen) = (self.clock.now(), 0);
        loop {
            let wake = start + life.update(self.clock.now() - start);
            if life.draw_changes(self.display) == Ok(true) {
                (self.flush)(self.display);
            }
            loop {
                if keypad::take_press().is_some() {
                    if palettes.len() == 1 {
                        return;
                    }
                    chosen = (chosen + 1) % palettes.len();
                    life.set_palette(&palettes[chosen]);
                    break;
                }
                if self.clock.now() >= wake {
                    break;
                }
                self.clock.sleep();
            }
        }
    }
}
