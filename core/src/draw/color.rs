//! The palette on each kind of display.

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, PixelColor, Rgb565, Rgb888};

use super::palette::{CHANNELS, Ink};

/// A display colour that Pocketgrid can draw in: `BinaryColor`, `Gray4`, `Rgb565`, `Rgb888` or
/// [`Ink`]. For any other, wrap the display in embedded-graphics' `color_converted`.
pub trait Color: PixelColor + sealed::FromInk {}

pub(crate) mod sealed {
    pub trait FromInk: Sized {
        /// Whether shades must be shown as patterns of dots.
        const MONO: bool = false;

        fn from_ink(ink: super::Ink) -> Self;
    }
}

/// Converts the whole palette at compile time, so that a pixel costs one load.
macro_rules! table {
    (|$red:ident, $green:ident, $blue:ident| $color:expr) => {{
        let mut table = [{
            let [$red, $green, $blue] = CHANNELS[0];
            $color
        }; 256];
        let mut index = 0;
        while index < table.len() {
            let [$red, $green, $blue] = CHANNELS[index];
            table[index] = $color;
            index += 1;
        }
        table
    }};
}

/// The nearest of `0..=top` to a channel of `0..=255`.
const fn narrow(channel: u8, top: u32) -> u8 {
    ((channel as u32 * top + 127) / 255) as u8
}

/// Brightness in sixteen steps, stretched so that the background is black and text is white.
const fn grey(red: u8, green: u8, blue: u8) -> u8 {
    let luma = (77 * red as u32 + 150 * green as u32 + 29 * blue as u32) >> 8;
    ((luma.saturating_sub(18) * 15 + 112) / 224) as u8
}

impl Color for Ink {}
impl sealed::FromInk for Ink {
    #[inline(always)]
    fn from_ink(ink: Ink) -> Self {
        ink
    }
}

impl Color for Rgb888 {}
impl sealed::FromInk for Rgb888 {
    #[inline(always)]
    fn from_ink(ink: Ink) -> Self {
        static TABLE: [Rgb888; 256] = table!(|r, g, b| Rgb888::new(r, g, b));
        TABLE[usize::from(ink.0)]
    }
}

impl Color for Rgb565 {}
impl sealed::FromInk for Rgb565 {
    #[inline(always)]
    fn from_ink(ink: Ink) -> Self {
        // Green leans up, or the background would round to purple.
        static TABLE: [Rgb565; 256] = table!(|r, g, b| Rgb565::new(
            narrow(r, 31),
            narrow(g.saturating_add(1), 63),
            narrow(b, 31)
        ));
        TABLE[usize::from(ink.0)]
    }
}

impl Color for Gray4 {}
impl sealed::FromInk for Gray4 {
    #[inline(always)]
    fn from_ink(ink: Ink) -> Self {
        static TABLE: [Gray4; 256] = table!(|r, g, b| Gray4::new(grey(r, g, b)));
        TABLE[usize::from(ink.0)]
    }
}

impl Color for BinaryColor {}
impl sealed::FromInk for BinaryColor {
    const MONO: bool = true;

    #[inline(always)]
    fn from_ink(ink: Ink) -> Self {
        ink.is_lit().into()
    }
}
