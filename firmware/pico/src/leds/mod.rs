//! Matrices of LEDs, which show ambient Life.

mod hub75;
mod max7219;
mod ws2812;

use core::convert::Infallible;

use embedded_graphics::prelude::*;
use pocketgrid_core::grid::Word;
use pocketgrid_core::widgets::{Palette, ambient_words};
use pocketgrid_shell::{Button, Matrix, Sign};
use static_cell::ConstStaticCell;

pub use self::hub75::Hub75;
pub use self::max7219::Max7219;
pub use self::ws2812::Ws2812;
use crate::buttons;
use crate::pico::Pico;
use crate::wiring::Taken;

/// Enough for any matrix of 4,096 LEDs that is 16 or more wide.
const WORDS: usize = 2 * ambient_words(Size::new(64, 64));

static STORAGE: ConstStaticCell<[Word; WORDS]> = ConstStaticCell::new([0; _]);

/// One kind of LEDs.
trait Driver {
    type Color: PixelColor;

    /// Sets an LED of a module. Both are counted as [`Matrix::locate`] counts them.
    fn set(&mut self, module: u32, led: u32, color: Self::Color);

    /// Shows what has been set.
    fn flush(&mut self);
}

struct Display<D> {
    driver: D,
    matrix: Matrix,
}

impl<D> OriginDimensions for Display<D> {
    fn size(&self) -> Size {
        self.matrix.size()
    }
}

impl<D: Driver> DrawTarget for Display<D> {
    type Color = D::Color;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<D::Color>>,
    {
        for Pixel(pixel, color) in pixels {
            if let Some((module, led)) = self.matrix.locate(pixel) {
                self.driver.set(module, led, color);
            }
        }
        Ok(())
    }
}

/// What every kind of matrix must meet.
const fn check(matrix: &Matrix, palettes: usize, button: Option<u8>) -> Taken {
    let size = matrix.size();
    assert!(size.width > 0 && size.height > 0, "the matrix has no LEDs");
    assert!(ambient_words(size) <= WORDS, "the matrix has too many rows");
    assert!(palettes > 0, "there is no palette");
    Taken::NONE.and(button.as_slice())
}

fn run<D: Driver>(
    pico: Pico,
    driver: D,
    matrix: Matrix,
    palettes: &[impl Palette<D::Color>],
    button: Option<u8>,
) -> ! {
    buttons::wire(button.map(|gpio| (Button::A, gpio)).as_slice());
    Sign {
        clock: pico.clock.clone(),
        display: &mut Display { driver, matrix },
        flush: &mut |display| display.driver.flush(),
        storage: STORAGE.take(),
        palettes,
        noise: &mut |clock| pico.noise.sample(clock),
    }
    .run()
}
