use core::mem;
use core::ops::Range;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use pocketgrid_shell::Light;

use super::bus::{NoAnswer, OledBus};

const WIDTH: usize = 128;
/// A page is eight rows, with a byte for each column.
const PAGES: usize = 8;

const COLUMN_LOW: u8 = 0x00;
const COLUMN_HIGH: u8 = 0x10;
const CONTRAST: u8 = 0x81;
const DISPLAY_OFF: u8 = 0xAE;
const DISPLAY_ON: u8 = 0xAF;
const PAGE: u8 = 0xB0;

const FULL_CONTRAST: u8 = 0x7F;
const DIM_CONTRAST: u8 = 0x01;

/// A module is not reset with the Pico, so this leaves nothing to its defaults.
#[rustfmt::skip]
const SET_UP: &[u8] = &[
    DISPLAY_OFF,
    0xD5, 0x80, // The clock, undivided.
    0xA8, 63, 0xDA, 0x12, // 64 rows, wired to alternate sides.
    0xD3, 0, 0x40, // No offset, and no scrolling.
    0xA1, 0xC8, // Columns and rows reversed, which is upright with the pins at the top.
    0xA4, 0xA6, // Show the memory, not inverted.
    CONTRAST, FULL_CONTRAST,
];

/// A copy of the module's memory, since eight pixels share a byte and it cannot be read back.
pub struct Screen {
    bus: OledBus,
    set_up: &'static [u8],
    first_column: u8,
    pages: [[u8; WIDTH]; PAGES],
    /// The columns of each page that have changed since the last flush.
    stale: [Range<u8>; PAGES],
    /// A module that did not answer may have lost its power, and with it its settings.
    is_lit: bool,
}

impl Screen {
    pub fn new(bus: OledBus, set_up: &'static [u8], first_column: u8) -> Self {
        Self {
            bus,
            set_up,
            first_column,
            pages: [[0; _]; _],
            stale: Default::default(),
            is_lit: false,
        }
    }

    /// Sends what has changed, after setting the module up if it is dark.
    pub fn flush(&mut self) -> Result<(), NoAnswer> {
        let was_lit = mem::take(&mut self.is_lit);
        if !was_lit {
            self.bus.send_commands(SET_UP)?;
            self.bus.send_commands(self.set_up)?;
            self.stale.fill(0..WIDTH as u8);
        }
        for (number, (page, stale)) in (0..).zip(self.pages.iter().zip(&mut self.stale)) {
            let Range { start, end } = mem::take(stale);
            if let Some(columns @ [_, ..]) = page.get(start.into()..end.into()) {
                let x = self.first_column + start;
                let place = [PAGE | number, COLUMN_LOW | x & 0xF, COLUMN_HIGH | x >> 4];
                self.bus.send_commands(&place)?;
                self.bus.send_pixels(columns)?;
            }
        }
        // Its memory is noise at power-on, so it lights only once it has the picture.
        if !was_lit {
            self.bus.send_commands(&[DISPLAY_ON])?;
        }
        self.is_lit = true;
        Ok(())
    }

    /// After `Light::Off`, the next flush lights the module.
    pub fn set_light(&mut self, light: Light) {
        let commands: &[u8] = match light {
            Light::Full => &[CONTRAST, FULL_CONTRAST],
            Light::Dim => &[CONTRAST, DIM_CONTRAST],
            Light::Off => &[DISPLAY_OFF],
        };
        self.is_lit &= self.bus.send_commands(commands).is_ok() && light != Light::Off;
    }
}

impl OriginDimensions for Screen {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, 8 * PAGES as u32)
    }
}

impl DrawTarget for Screen {
    type Color = BinaryColor;
    type Error = NoAnswer;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), NoAnswer>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(point, color) in pixels {
            let (x, y) = (point.x as usize, point.y as usize);
            if x >= WIDTH || y >= 8 * PAGES {
                continue;
            }
            let (column, bit) = (&mut self.pages[y / 8][x], 1 << (y % 8));
            if color.is_on() != (*column & bit != 0) {
                *column ^= bit;
                let (x, stale) = (x as u8, &mut self.stale[y / 8]);
                let start = if stale.end == 0 {
                    x
                } else {
                    stale.start.min(x)
                };
                *stale = start..stale.end.max(x + 1);
            }
        }
        Ok(())
    }
}
