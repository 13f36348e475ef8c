//! A matrix of round LEDs, which the simulator's square pixels cannot show.

use std::convert::Infallible;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};

use super::Glass;
use crate::display::{Colors, Panel};

/// The grey of the circuit board, and of an unlit lens.
const BOARD: f32 = 8.0;
const LENS: f32 = 26.0;
/// A lens's radius, where the next LED is 1 away.
const RADIUS: f32 = 0.36;
/// The colour of a monochrome matrix.
const RED: Rgb888 = Rgb888::new(255, 36, 16);

/// Draws each of a panel's pixels as an LED, on a glass that is some times its size.
pub(super) struct Leds<'a> {
    glass: &'a mut Glass,
    panel: Panel,
}

impl<'a> Leds<'a> {
    pub(super) fn new(glass: &'a mut Glass, panel: Panel) -> Self {
        Self { glass, panel }
    }
}

impl OriginDimensions for Leds<'_> {
    fn size(&self) -> Size {
        self.panel.size
    }
}

impl DrawTarget for Leds<'_> {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let pitch = self.glass.size().width / self.panel.size.width;
        for Pixel(place, color) in pixels {
            let is_red = self.panel.colors == Colors::Mono && color != Rgb888::BLACK;
            let light = if is_red { RED } else { color };
            let square = Rectangle::new(place * pitch as i32, Size::new_equal(pitch));
            let colors = square
                .points()
                .map(|at| shade(light, at - square.top_left, pitch as f32));
            self.glass.fill_contiguous(&square, colors)?;
        }
        Ok(())
    }
}

/// One pixel of an LED's square: a lens that is whiter at its centre, and a glow around it.
fn shade(light: Rgb888, at: Point, pitch: f32) -> Rgb888 {
    let offset = |pixel: i32| (pixel as f32 + 0.5) / pitch - 0.5;
    let distance = offset(at.x).hypot(offset(at.y));
    let in_lens = ((RADIUS - distance) * pitch + 0.5).clamp(0.0, 1.0);
    let glow = 0.4
        * ((0.55 - distance) / (0.55 - RADIUS))
            .clamp(0.0, 1.0)
            .powi(2);
    let brightest = f32::from(light.r().max(light.g()).max(light.b()));
    let white = 0.5 * brightest * (1.0 - distance / RADIUS).max(0.0);
    let channel = |value: u8| {
        let value = f32::from(value);
        ((LENS + value + white) * in_lens + (BOARD + value * glow) * (1.0 - in_lens)) as u8
    };
    Rgb888::new(channel(light.r()), channel(light.g()), channel(light.b()))
}
