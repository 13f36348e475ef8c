//! The palette: sixteen ramps that each climb in sixteen levels from the background to a colour.
//!
//! Since every ramp starts at the background, a smooth edge is only a lower level of the same
//! ramp. So pictures are composed at one byte a pixel, and never hold more than 256 colours.

use embedded_graphics::pixelcolor::{PixelColor, Rgb888, raw::RawU8};

/// A colour of Pocketgrid's palette, as its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink(pub(crate) u8);

/// The weight at which [`Ink::mix`] gives the upper ink alone.
pub(crate) const OPAQUE: i32 = 16;

const NIGHT: u32 = 0x0E1220;

const NEUTRAL: u8 = 0;
/// Ramps 1 to 12 are the tiles 2 to 4096.
const TILES: [u32; 12] = [
    0xAEB9D6, 0x8FB4F5, 0x5FC9E8, 0x52DDB8, 0xA5E075, 0xFFB86B, 0xFF9466, 0xFF7085, 0xF27BC4,
    0xB794FF, 0xFFD84D, 0x7C8CFF,
];
/// The three faces of a cube lie on this one ramp, so that their edges blend into each other.
pub(crate) const EMBER: u8 = 13;
/// Finer steps just above the background, for dead cells.
pub(crate) const SHADE: u8 = 14;

/// An empty slot on a 2048 board.
pub(crate) const SLOT: Ink = Ink::new(NEUTRAL, 2);

/// The colour of the tile 2^`exponent`.
pub(crate) const fn tile_ink(exponent: u8) -> Ink {
    if exponent as usize <= TILES.len() {
        Ink::new(exponent, 15)
    } else {
        Ink::TEXT
    }
}

impl Ink {
    /// Behind everything.
    pub const BACKGROUND: Self = Self::new(NEUTRAL, 0);
    /// A surface raised from the background.
    pub const PANEL: Self = Self::new(NEUTRAL, 1);
    /// Labels and other quiet text.
    pub const MUTED: Self = Self::new(NEUTRAL, 10);
    /// Text.
    pub const TEXT: Self = Self::new(NEUTRAL, 15);
    /// Life's cells, and whatever is selected.
    pub const ACCENT: Self = Self::new(4, 15);

    pub(crate) const fn new(ramp: u8, level: u8) -> Self {
        Self(ramp << 4 | level)
    }

    pub(crate) const fn shade(level: u8) -> Self {
        Self::new(SHADE, level)
    }

    /// The ink with this index. Every index is one.
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// This ink's place in the palette.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// This ink's colour.
    pub const fn rgb(self) -> Rgb888 {
        let [red, green, blue] = CHANNELS[self.0 as usize];
        Rgb888::new(red, green, blue)
    }

    pub(crate) const fn ramp(self) -> u8 {
        self.0 >> 4
    }

    pub(crate) const fn level(self) -> u8 {
        self.0 & 15
    }

    /// Whether this is the brighter of two colours.
    pub(crate) const fn is_lit(self) -> bool {
        self.level() >= 8
    }

    pub(crate) const fn at_level(self, level: u8) -> Self {
        Self(self.0 & 0xF0 | level)
    }

    /// This ink under `weight` sixteenths of `over`, on the ramp of whichever gives more light.
    #[inline(always)]
    pub(crate) const fn mix(self, over: Self, weight: i32) -> Self {
        let below = self.level() as i32 * (OPAQUE - weight);
        let above = over.level() as i32 * weight;
        let brighter = if above >= below { over } else { self };
        brighter.at_level(((below + above + OPAQUE / 2) >> 4) as u8)
    }
}

impl PixelColor for Ink {
    type Raw = RawU8;
}

impl From<Ink> for Rgb888 {
    fn from(ink: Ink) -> Self {
        ink.rgb()
    }
}

/// Red, green and blue for every ink.
pub(super) const CHANNELS: [[u8; 3]; 256] = {
    let mut table = [[0; 3]; 256];
    let mut index = 0;
    while index < table.len() {
        let ink = Ink(index as u8);
        let stops: &[(u8, u32)] = match ink.ramp() {
            EMBER => &[
                (6, 0xB5486E),
                (11, 0xFF9466),
                (13, 0xFFB86B),
                (15, 0xFFE0A3),
            ],
            SHADE => &[(3, 0x1E2438), (15, 0x6F7BA3)],
            ramp @ 1..=12 => &[(15, TILES[ramp as usize - 1])],
            _ => &[(1, 0x1A1F30), (2, 0x262C41), (10, 0x939DBD), (15, 0xEEF2FF)],
        };
        table[index] = gradient(stops, ink.level());
        index += 1;
    }
    table
};

/// The colour at `level` on the way from the background through `stops`.
const fn gradient(stops: &[(u8, u32)], level: u8) -> [u8; 3] {
    let (mut from, mut next) = ((0, NIGHT), 0);
    while stops[next].0 < level {
        from = stops[next];
        next += 1;
    }
    let to = stops[next];
    let (gone, left) = ((level - from.0) as u32, (to.0 - level) as u32);
    let mut channels = [0; 3];
    let mut channel = 0;
    while channel < 3 {
        let shift = 16 - 8 * channel;
        let sum = (from.1 >> shift & 0xFF) * left + (to.1 >> shift & 0xFF) * gone;
        channels[channel] = (sum / (gone + left)) as u8;
        channel += 1;
    }
    channels
}
