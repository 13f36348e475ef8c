//! What each of the programs has around its widget: a clock, an input and a display.
//!
//! They do no more than keep the optimiser from knowing what goes in, or dropping what comes out.

#![no_std]

use core::convert::Infallible;
use core::hint::black_box;
use core::marker::PhantomData;
use core::panic::PanicInfo;

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// A display that forgets its pixels.
pub struct Display<C>(Size, PhantomData<C>);

impl<C> Display<C> {
    /// One of this size.
    pub const fn new(size: Size) -> Self {
        Self(size, PhantomData)
    }
}

impl<C> OriginDimensions for Display<C> {
    fn size(&self) -> Size {
        self.0
    }
}

impl<C: PixelColor> DrawTarget for Display<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|pixel| _ = black_box(pixel));
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        black_box(area);
        colors.into_iter().for_each(|color| _ = black_box(color));
        Ok(())
    }
}

/// Calls `frame` for ever, with the milliseconds and a number that stands for the buttons.
#[inline(always)]
pub fn run(mut frame: impl FnMut(u64, u32)) -> ! {
    let (mut now, mut buttons) = (0, 1_u32);
    loop {
        now += 50;
        buttons = buttons.wrapping_mul(0x915F_77F5).wrapping_add(1);
        frame(black_box(now), black_box(buttons >> 24));
    }
}

#[panic_handler]
fn halt(_: &PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
