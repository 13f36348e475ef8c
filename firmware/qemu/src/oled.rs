use core::convert::Infallible;

use embedded_graphics::pixelcolor::Gray4;
use embedded_graphics::prelude::*;
use pocketgrid_shell::Light;

use crate::registers::{Gpio, Pins, RCGC1, SSI_CPSR, SSI_CR0, SSI_CR1, SSI_DR, SSI_SR};

const WIDTH: usize = 128;
const HEIGHT: usize = 64;

/// High for pixels, low for commands.
const DATA: Pins = Pins(Gpio::C, 1 << 7);
/// Low for the SD card that shares the bus, high for the panel.
const SELECT: Pins = Pins(Gpio::D, 1 << 0);
const RECEIVED: u32 = 1 << 2;

const SET_COLUMNS: u8 = 0x15;
const SET_ROWS: u8 = 0x75;
const SET_REMAP: u8 = 0xA0;
const DISPLAY_ON: u8 = 0xAF;

/// The 128×64 panel of 16 greys, an SSD0323 on SSI0.
///
/// Two pixels share a byte and the panel cannot be read, so drawing goes to a copy in RAM.
pub struct Oled {
    rows: [[u8; WIDTH / 2]; HEIGHT],
    /// The rows that were drawn on since the last flush.
    stale: [bool; HEIGHT],
}

impl Oled {
    /// The panel's size.
    pub const SIZE: Size = Size::new(WIDTH as u32, HEIGHT as u32);
    /// A black picture.
    pub const BLANK: Self = Self {
        rows: [[0; WIDTH / 2]; HEIGHT],
        stale: [false; HEIGHT],
    };

    /// Sets the bus and the panel up.
    pub fn switch_on(&mut self) {
        RCGC1.set(1 << 4);
        Pins(Gpio::A, 0b11_1100).make_alternate();
        SSI_CPSR.write(4);
        SSI_CR0.write(0xC7); // SPI mode 3, eight bits.
        SSI_CR1.write(1 << 1); // Enable.
        for pin in [SELECT, DATA] {
            pin.make_output();
            pin.drive(true);
        }
        // Rows run left to right, the left pixel of each pair in the high nibble.
        send(false, &[SET_REMAP, 0x52, DISPLAY_ON]);
    }

    /// Sends the whole picture at another brightness, since QEMU's panel ignores the commands that
    /// would dim it. The copy in RAM changes too: the shell draws it afresh on waking.
    pub fn set_light(&mut self, light: Light) {
        let mask = match light {
            Light::Full => return,
            Light::Dim => 0x33,
            Light::Off => 0,
        };
        for pair in self.rows.as_flattened_mut() {
            *pair = *pair >> 2 & mask;
        }
        self.stale = [true; HEIGHT];
        let Ok(()) = self.flush();
    }

    /// Sends the rows that were drawn on.
    pub fn flush(&mut self) -> Result<(), Infallible> {
        for (y, (row, stale)) in (0..).zip(self.rows.iter().zip(&mut self.stale)) {
            if core::mem::take(stale) {
                send(
                    false,
                    &[SET_COLUMNS, 0, row.len() as u8 - 1, SET_ROWS, y, y],
                );
                send(true, row);
            }
        }
        Ok(())
    }
}

fn send(pixels: bool, bytes: &[u8]) {
    DATA.drive(pixels);
    for &byte in bytes {
        SSI_DR.write(byte.into());
        while SSI_SR.read() & RECEIVED == 0 {}
        SSI_DR.read();
    }
}

impl OriginDimensions for Oled {
    fn size(&self) -> Size {
        Self::SIZE
    }
}

impl DrawTarget for Oled {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray4>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, grey) in pixels {
            let (x, y) = (point.x as usize, point.y as usize);
            if x < WIDTH && y < HEIGHT {
                let shift = if x % 2 == 0 { 4 } else { 0 };
                let pair = &mut self.rows[y][x / 2];
                *pair = *pair & !(0xF << shift) | grey.luma() << shift;
                self.stale[y] = true;
            }
        }
        Ok(())
    }
}
