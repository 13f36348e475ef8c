//! The displays that `--display` names.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use embedded_graphics::prelude::*;
use pocketgrid_core::grid::SizeError;
use pocketgrid_core::screens::App;

/// The longest side of a display, which is the longest that the app lays out.
const MAX_SIDE: u32 = 4096;
/// The widest that a board's pixel is drawn.
pub(crate) const MAX_SCALE: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Display {
    /// The editor, and the size that it opens with.
    Editor(Size),
    Board(Panel),
    /// Each of [`Panel::BUILT_IN`].
    All,
}

/// A board's display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Panel {
    pub size: Size,
    pub colors: Colors,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Colors {
    Mono,
    #[value(alias = "gray")]
    Grey,
    Rgb,
}

impl Panel {
    pub(crate) const QEMU: Self = Self::new(128, 64, Colors::Grey);
    /// The displays that there is firmware or a driver for, their names, and what they are.
    pub(crate) const BUILT_IN: [(Self, &str, &str); 5] = [
        (
            Self::new(128, 64, Colors::Mono),
            "128x64",
            "Monochrome, as on an SSD1306",
        ),
        (Self::QEMU, "128x64-grey", "16 greys, as on QEMU's board"),
        (
            Self::new(160, 128, Colors::Rgb),
            "160x128",
            "16-bit colour, as on an ST7735",
        ),
        (
            Self::new(240, 240, Colors::Rgb),
            "240x240",
            "16-bit colour, as on the Pico-LCD-1.3",
        ),
        (
            Self::new(320, 240, Colors::Rgb),
            "320x240",
            "16-bit colour, as on an ILI9341",
        ),
    ];

    /// A common panel of LEDs.
    pub(crate) const HUB75: Self = Self::new(64, 32, Colors::Rgb);

    const fn new(width: u32, height: u32, colors: Colors) -> Self {
        let size = Size::new(width, height);
        Self { size, colors }
    }

    /// Whether it is too small for the app, and so taken for a matrix of LEDs.
    pub(crate) fn is_matrix(self) -> bool {
        App::new(&mut [], self.size, 0).err() == Some(SizeError::DisplayNeedsWidgets)
    }

    fn built_in(self) -> Option<PossibleValue> {
        let (_, name, help) = Self::BUILT_IN.into_iter().find(|it| it.0 == self)?;
        Some(PossibleValue::new(name).help(help))
    }

    /// One name for each panel, however it was spelt.
    pub(crate) fn name(self) -> String {
        let Size { width, height } = self.size;
        match self.built_in() {
            Some(value) => value.get_name().to_owned(),
            None => format!("{width}x{height}-{:?}", self.colors).to_lowercase(),
        }
    }
}

impl Display {
    pub(crate) const DESKTOP: Self = Self::Editor(Size::new(960, 640));

    /// Reads `WxH` or `WxH-COLOURS`. Text of any other shape gives `None`.
    pub(crate) fn sized(text: &str) -> Option<Result<Self, String>> {
        let (width, rest) = text.split_once(['x', 'X', '×'])?;
        let (height, colors) = rest
            .split_once('-')
            .map_or((rest, None), |(a, b)| (a, Some(b)));
        let side = |side: &str| {
            side.trim()
                .parse()
                .ok()
                .filter(|n| (1..=MAX_SIDE).contains(n))
        };
        let (Some(width), Some(height)) = (side(width), side(height)) else {
            return Some(Err(format!(
                "a size is WxH, with sides of 1 to {MAX_SIDE} pixels"
            )));
        };
        Some(
            match colors.map(|colors| Colors::from_str(colors.trim(), true)) {
                None => Ok(Self::Editor(Size::new(width, height))),
                Some(Ok(colors)) => Ok(Self::Board(Panel::new(width, height, colors))),
                Some(Err(_)) => Err("a panel is WxH-mono, WxH-grey or WxH-rgb".into()),
            },
        )
    }
}

impl ValueEnum for Display {
    fn value_variants<'a>() -> &'a [Self] {
        const fn board(index: usize) -> Display {
            Display::Board(Panel::BUILT_IN[index].0)
        }
        const {
            &[
                Self::DESKTOP,
                board(0),
                board(1),
                board(2),
                board(3),
                board(4),
                Self::All,
            ]
        }
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Editor(_) => Some(PossibleValue::new("desktop").help("The resizable editor")),
            Self::Board(panel) => panel.built_in(),
            Self::All => Some(PossibleValue::new("all").help("Those five boards, side by side")),
        }
    }
}
