//! QEMU's `bochs-display`, the first device on the PCI bus, shown as a 16-bit LCD would be.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use pocketgrid_shell::Light;

use crate::register::Register;

pub const SIZE: Size = Size::new(320, 240);

/// The device's PCI configuration, and the addresses that its memory and registers are given.
const CONFIGURATION: usize = 0x3000_8000;
const PIXELS: usize = 0x4000_0000;
const REGISTERS: usize = 0x5000_0000;

pub struct Screen(());

impl Screen {
    pub fn start() -> Self {
        Register::at(CONFIGURATION + 0x10).write(PIXELS as u32);
        Register::at(CONFIGURATION + 0x18).write(REGISTERS as u32);
        Register::at(CONFIGURATION + 0x04).write(0b10_u16); // Answer at those addresses.
        // The width, the height, the bits in a pixel, and on.
        for (index, value) in (1..).zip([SIZE.width as u16, SIZE.height as u16, 32, 1]) {
            Register::at(REGISTERS + 0x500 + 2 * index).write(value);
        }
        Self(())
    }

    /// There is no backlight, so this darkens the pixels. The shell draws them afresh on waking.
    pub fn set_light(&mut self, light: Light) {
        let mask = match light {
            Light::Full => return,
            Light::Dim => 0x3F_3F3F,
            Light::Off => 0,
        };
        for pixel in self.bounding_box().points().map(pixel_at) {
            pixel.write(pixel.read() >> 2 & mask);
        }
    }
}

fn pixel_at(Point { x, y }: Point) -> Register<u32> {
    Register::at(PIXELS + 4 * (y as usize * SIZE.width as usize + x as usize))
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        SIZE
    }
}

impl DrawTarget for Screen {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        for Pixel(point, color) in pixels {
            if (point.x as u32) < SIZE.width && (point.y as u32) < SIZE.height {
                pixel_at(point).write(Rgb888::from(color).into_storage());
            }
        }
        Ok(())
    }
}
