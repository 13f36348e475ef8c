//! The displays that `--display` names.

use clap::ValueEnum;
use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565};
use embedded_graphics::prelude::*;
use pocketgrid_core::screens::App;

use crate::pixels::Pixels;

/// The longest side of `--display WxH`, which is the longest that the app lays out.
const MAX_SIDE: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Display {
    /// The whole window, in full colour
    Desktop,
    /// Monochrome, as on an SSD1306
    #[value(name = "128x64")]
    Mono,
    /// 16 greys, as on QEMU's board
    #[value(name = "128x64-grey", alias = "128x64-gray")]
    Grey,
    /// 16-bit colour, as on an ST7735
    #[value(name = "160x128")]
    Small,
    /// 16-bit colour, as on the Pico-LCD-1.3
    #[value(name = "240x240")]
    Square,
    /// 16-bit colour, as on an ILI9341
    #[value(name = "320x240")]
    Wide,
    /// The desktop's app on exactly this many pixels.
    #[value(skip)]
    Sized(Size),
}

impl Display {
    /// Reads `WxH`. Text of any other shape gives `None`.
    pub(crate) fn sized(text: &str) -> Option<Result<Self, String>> {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        let side = |side: &str| {
            side.trim()
                .parse()
                .ok()
                .filter(|n| (1..=MAX_SIDE).contains(n))
        };
        Some(match (side(width), side(height)) {
            (Some(width), Some(height)) => Ok(Self::Sized(Size::new(width, height))),
            _ => Err(format!(
                "a size is WxH, with sides of 1 to {MAX_SIDE} pixels"
            )),
        })
    }

    /// Its pixels. The desktop starts with these, and then follows the window.
    pub(crate) const fn size(self) -> Size {
        match self {
            Self::Desktop => Size::new(960, 640),
            Self::Mono | Self::Grey => Size::new(128, 64),
            Self::Small => Size::new(160, 128),
            Self::Square => Size::new(240, 240),
            Self::Wide => Size::new(320, 240),
            Self::Sized(size) => size,
        }
    }

    /// Whether the app on it has a board's memory and speed.
    pub(crate) const fn is_board(self) -> bool {
        !matches!(self, Self::Desktop | Self::Sized(_))
    }

    /// Whether its board has the memory to undo a change to a field. QEMU's has not.
    pub(crate) const fn keeps_undo(self) -> bool {
        !matches!(self, Self::Grey)
    }

    /// A board's name, or else `desktop`.
    pub(crate) fn name(self) -> String {
        let value = self.to_possible_value();
        (value.as_ref().map_or("desktop", |value| value.get_name())).to_owned()
    }

    /// Draws what has changed in the app, in this display's colours.
    pub(crate) fn draw(self, app: &mut App<'_>, pixels: &mut Pixels) {
        let Ok(_) = match self {
            Self::Mono => app.draw(&mut pixels.color_converted::<BinaryColor>()),
            Self::Grey => app.draw(&mut pixels.color_converted::<Gray4>()),
            Self::Small | Self::Square | Self::Wide => {
                app.draw(&mut pixels.color_converted::<Rgb565>())
            }
            Self::Desktop | Self::Sized(_) => app.draw(pixels),
        };
    }
}
