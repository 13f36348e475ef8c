//! A picture in memory, which the app draws on and the window or a PNG shows.

use std::convert::Infallible;
use std::ops::Range;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::{prelude::*, primitives::Rectangle};

/// Blue, green, red and opacity: the order that screens take without converting.
type Bgra = [u8; 4];

pub(crate) struct Pixels {
    size: Size,
    rows: Vec<Bgra>,
    /// The rows drawn on since [`take_changes`](Self::take_changes).
    changed: Option<Range<u32>>,
}

impl Pixels {
    /// A black picture.
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            rows: vec![bgra(Rgb888::BLACK); size.width as usize * size.height as usize],
            changed: Some(0..size.height),
        }
    }

    /// Lets what lies behind show through at both ends of each row, as far as they have this colour.
    pub(crate) fn make_clear(&mut self, color: Rgb888) {
        let is_ground = |pixel: &&mut Bgra| **pixel == bgra(color);
        let clear = |pixel: &mut Bgra| pixel[3] = 0;
        for row in self.rows.chunks_mut(self.size.width.max(1) as usize) {
            row.iter_mut().take_while(is_ground).for_each(clear);
            row.iter_mut().rev().take_while(is_ground).for_each(clear);
        }
    }

    /// The band of rows that has changed since the last call, and its bytes.
    pub(crate) fn take_changes(&mut self) -> Option<(Range<u32>, &[u8])> {
        let rows = self.changed.take()?;
        let start = |row: u32| row as usize * self.size.width as usize;
        let band = &self.rows[start(rows.start)..start(rows.end)];
        Some((rows, band.as_flattened()))
    }

    pub(crate) fn to_rgb(&self) -> Vec<u8> {
        let rgb = |&[blue, green, red, _]: &Bgra| [red, green, blue];
        self.rows.iter().flat_map(rgb).collect()
    }
}

fn bgra(color: Rgb888) -> Bgra {
    [color.b(), color.g(), color.r(), u8::MAX]
}

impl OriginDimensions for Pixels {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Pixels {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb888>>,
    {
        let whole = self.bounding_box();
        for Pixel(at, color) in pixels.into_iter().filter(|pixel| whole.contains(pixel.0)) {
            self.fill_contiguous(&Rectangle::new(at, Size::new(1, 1)), [color])?;
        }
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Rgb888>,
    {
        if area.is_zero_sized() {
            return Ok(());
        }
        if area.intersection(&self.bounding_box()) != *area {
            return self.draw_iter(area.points().zip(colors).map(|(at, c)| Pixel(at, c)));
        }
        let (left, top) = (area.top_left.x as usize, area.top_left.y as u32);
        let rows = top..top + area.size.height;
        let mut colors = colors.into_iter();
        for row in rows.clone() {
            let start = row as usize * self.size.width as usize + left;
            let span = &mut self.rows[start..start + area.size.width as usize];
            for (pixel, color) in span.iter_mut().zip(&mut colors) {
                *pixel = bgra(color);
            }
        }
        let before = self.changed.take().unwrap_or(rows.clone());
        self.changed = Some(before.start.min(rows.start)..before.end.max(rows.end));
        Ok(())
    }
}
