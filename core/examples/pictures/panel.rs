//! A display in memory.

use std::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// A display that counts how often each pixel is written, and refuses any off its edge.
#[derive(Clone)]
pub(crate) struct Panel<C> {
    size: Size,
    pub pixels: Vec<C>,
    pub writes: Vec<u8>,
}

impl<C: PixelColor> Panel<C> {
    pub(crate) fn new(size: Size, color: C) -> Self {
        let count = (size.width * size.height) as usize;
        Self {
            size,
            pixels: vec![color; count],
            writes: vec![0; count],
        }
    }
}

impl<C> OriginDimensions for Panel<C> {
    fn size(&self) -> Size {
        self.size
    }
}

impl<C: PixelColor> DrawTarget for Panel<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, _: I) -> Result<(), Infallible> {
        panic!("single pixels are too slow for a board");
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        assert_eq!(area.intersection(&self.bounding_box()), *area);
        let mut colors = colors.into_iter();
        for y in area.rows() {
            let start = y as usize * self.size.width as usize + area.top_left.x as usize;
            for index in start..start + area.size.width as usize {
                self.pixels[index] = colors.next().expect("a colour for each pixel");
                self.writes[index] = self.writes[index].saturating_add(1);
            }
        }
        Ok(())
    }
}
