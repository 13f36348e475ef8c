//! From a widget's inks to a display's pixels.

use embedded_graphics::prelude::*;

use crate::draw::strip::{self, Cuts, Strip};
use crate::draw::{Ink, rect::Rect};

/// The size of a widget's strip, which is on the stack.
const COLUMNS: i32 = 8;
const ROWS: i32 = 8;

/// A bit for each pixel of a strip, in the order of its inks.
pub(super) type Marks = u64;

/// What a widget shows.
pub(super) trait Scene {
    type Color: PixelColor;
    /// Whether shades must be shown as patterns of dots.
    const DITHERS: bool;

    fn paint(&self, strip: &mut Strip<'_>);

    fn color(&self, ink: Ink) -> Self::Color;

    /// The pixels of a strip whose inks stand for a [`marked_color`](Self::marked_color).
    fn marks(&self, _strip: &Rect) -> Marks {
        0
    }

    fn marked_color(&self, ink: Ink) -> Self::Color {
        self.color(ink)
    }

    /// Sends each pixel of `area` that is on the target, once.
    #[inline(never)]
    fn send<D>(&self, area: &Rect, target: &mut D) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = Self::Color>,
    {
        let area = area.meet(&target.bounding_box().into());
        let mut strip = Strip {
            inks: &mut [0; (COLUMNS * ROWS) as usize],
            area,
            mono: Self::DITHERS,
        };
        for part in Cuts::of_size(area, COLUMNS, ROWS) {
            strip.area = part;
            strip.compose(|strip| self.paint(strip));
            self.flush(&strip, target)?;
        }
        Ok(())
    }

    #[inline(never)] // Its stack is free again for painting.
    fn flush<D>(&self, strip: &Strip<'_>, target: &mut D) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = Self::Color>,
    {
        let mut marks = self.marks(&strip.area);
        // A colour may take some working out, and most are the one before.
        let mut last = (Ink::BACKGROUND, self.color(Ink::BACKGROUND));
        let colors = strip
            .inks
            .iter()
            .take((strip.area.width() * strip.area.height()) as usize)
            .map(|&ink| {
                let is_marked = marks & 1 == 1;
                marks >>= 1;
                if is_marked {
                    return self.marked_color(Ink(ink));
                }
                if Ink(ink) != last.0 {
                    last = (Ink(ink), self.color(Ink(ink)));
                }
                last.1
            });
        target.fill_contiguous(&strip.area.into(), colors)
    }

    /// The colour of a pixel, which outside `area` is the background's.
    fn sample(&self, area: &Rect, pixel: Point) -> Self::Color {
        let mut ink = [Ink::BACKGROUND.0];
        if area.contains(pixel) {
            let pixel = Rect::new(pixel.x, pixel.y, 1, 1);
            strip::painted(&mut ink, pixel, Self::DITHERS, |strip| self.paint(strip));
            if self.marks(&pixel) != 0 {
                return self.marked_color(Ink(ink[0]));
            }
        }
        self.color(Ink(ink[0]))
    }
}
