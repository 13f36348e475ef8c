//! Ambient Life, which takes no input and keeps nothing.

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use pocketgrid_core::grid::Word;
use pocketgrid_core::screens::{Button, Pointer};
use pocketgrid_core::widgets::{self, Ambient, Mono, Palette, ambient_words};

use super::leds::Leds;
use super::{Glass, Program};
use crate::display::{Colors, Panel};
use crate::script::{Cue, Script};

struct Show<P, C> {
    life: Ambient<Vec<Word>, P, C>,
    panel: Panel,
    /// Only its pauses count.
    script: Script,
}

pub(super) fn start(panel: Panel, seed: u64, script: Script) -> anyhow::Result<Box<dyn Program>> {
    let colors = match panel.is_matrix() {
        true => widgets::Colors::BLACK,
        false => widgets::Colors::NIGHT,
    };
    match panel.colors {
        Colors::Mono => show::<_, BinaryColor>(panel, Mono::BINARY, seed, script),
        Colors::Grey => show::<_, Gray4>(panel, widgets::Colors::BLACK, seed, script),
        Colors::Rgb => show::<_, Rgb565>(panel, colors, seed, script),
    }
}

fn show<P: Palette<C> + 'static, C: PixelColor + Into<Rgb888> + 'static>(
    panel: Panel,
    palette: P,
    seed: u64,
    script: Script,
) -> anyhow::Result<Box<dyn Program>> {
    let area = Rectangle::new(Point::zero(), panel.size);
    let life = Ambient::new(vec![0; ambient_words(panel.size)], area, palette, seed)?;
    Ok(Box::new(Show {
        life,
        panel,
        script,
    }))
}

impl<P: Palette<C>, C: PixelColor + Into<Rgb888>> Program for Show<P, C> {
    fn press(&mut self, _: Button, _: u64) {}

    fn point(&mut self, _: Pointer, _: u64) {}

    fn update(&mut self, now: u64) -> Option<u64> {
        Some(self.life.update(now))
    }

    fn draw(&mut self, glass: &mut Glass) -> bool {
        let Ok(drawn) = if glass.size() == self.panel.size {
            self.life.draw_changes(&mut glass.color_converted())
        } else {
            let mut leds = Leds::new(glass, self.panel);
            self.life.draw_changes(&mut leds.color_converted())
        };
        drawn
    }

    fn play_out(&mut self) -> anyhow::Result<()> {
        let mut now = 0;
        loop {
            let wake = self.life.update(now);
            match self.script.cue(now, false) {
                Cue::Until(time) => now = time.min(wake),
                Cue::Press(_) => {}
                Cue::Done => return Ok(()),
            }
        }
    }

    fn power_off(&mut self) -> bool {
        true
    }
}
