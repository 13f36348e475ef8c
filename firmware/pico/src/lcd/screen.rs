use core::convert::Infallible;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use mipidsi::{Display, models::Model};
use pocketgrid_shell::{Clock, Light};

use super::{backlight::Backlight, bus::LcdBus};
use crate::wiring::Output;

/// A panel that has been set up, and its backlight.
pub struct Screen<M: Model<ColorFormat = Rgb565>> {
    pub display: Display<LcdBus, M, Output>,
    pub backlight: Backlight,
    pub clock: Clock,
}

impl<M: Model<ColorFormat = Rgb565>> Screen<M> {
    /// Waits until the last pixel has left.
    pub fn flush(&mut self) -> Result<(), Infallible> {
        // SAFETY: this sends no command.
        unsafe { self.display.dcs() }.drain();
        Ok(())
    }

    /// Going to sleep and waking each take the controller 120 ms. It keeps its picture meanwhile.
    pub fn set_light(&mut self, light: Light) {
        if self.display.is_sleeping() {
            let Ok(()) = self.display.wake(&mut self.clock);
        }
        self.backlight.set(light);
        if light == Light::Off {
            let Ok(()) = self.display.sleep(&mut self.clock);
        }
    }
}

impl<M: Model<ColorFormat = Rgb565>> OriginDimensions for Screen<M> {
    fn size(&self) -> Size {
        self.display.size()
    }
}

impl<M: Model<ColorFormat = Rgb565>> DrawTarget for Screen<M> {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        self.display.draw_iter(pixels)
    }

    /// The app sends only whole strips within the display. mipidsi's own method would clip them
    /// and count their pixels, which takes a tenth of a frame.
    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        let (first, last) = (area.top_left, area.top_left + area.size - Point::new(1, 1));
        let [left, top, right, bottom] = [first.x, first.y, last.x, last.y].map(|at| at as u16);
        self.display.set_pixels(left, top, right, bottom, colors)
    }
}
