//! A widget's colours.
//!
//! Widgets paint in the app's inks, where a ramp is a thing and a level is how much of a pixel it
//! covers. A palette says what colour each thing is.

use embedded_graphics::pixelcolor::{BinaryColor, Rgb888};
use embedded_graphics::prelude::*;

use crate::draw::Ink;
use crate::draw::palette::{EMBER, SHADE, SLOT, tile_ink};
use crate::draw::squares::DEAD;
use crate::draw::triangles::{LEFT, RIGHT, TOP};

/// The ticks after which a cell's colour stops changing.
pub(super) const OLDEST: u8 = 7;
/// The age whose ink is the app's for any live cell.
const PRIME: u8 = Ink::ACCENT.ramp() - 1;
/// The ramp of cells that have just died. Those below it are the ages of live ones.
const TRAIL: u8 = OLDEST + 2;

/// The ink of a cell that has been alive, or dead, for `age` ticks.
pub(super) const fn aged(alive: bool, age: u8) -> Ink {
    match (alive, age) {
        (true, _) => Ink::new(age + 1, 15),
        (false, OLDEST) => DEAD,
        (false, _) => Ink::new(TRAIL, 15 - 2 * age),
    }
}

/// Colours for a display whose pixels are `C`: [`Colors`] or [`Mono`], or a reference to either.
pub trait Palette<C>: sealed::Inks<C> {}

impl<C, P: sealed::Inks<C>> Palette<C> for P {}

mod sealed {
    use super::Ink;

    pub trait Inks<C> {
        /// Whether there are only two colours.
        const MONO: bool;

        /// An ink's colour in Life and Trilife.
        fn cell(&self, ink: Ink) -> C;

        /// An ink's colour in 2048.
        fn tile(&self, ink: Ink) -> C;

        /// Whether any tile's numerals would not show in the background's colour.
        fn has_faint_tiles(&self) -> bool {
            false
        }

        /// An ink's colour where a tile has numerals.
        fn numeral(&self, ink: Ink) -> C {
            self.tile(ink)
        }
    }

    impl<C, P: Inks<C>> Inks<C> for &P {
        const MONO: bool = P::MONO;

        fn cell(&self, ink: Ink) -> C {
            P::cell(self, ink)
        }

        fn tile(&self, ink: Ink) -> C {
            P::tile(self, ink)
        }

        fn has_faint_tiles(&self) -> bool {
            P::has_faint_tiles(self)
        }

        fn numeral(&self, ink: Ink) -> C {
            P::numeral(self, ink)
        }
    }
}

/// Two colours of any `PixelColor`. The faces of cubes are patterns of dots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mono<C> {
    /// Live cells and tiles.
    pub on: C,
    /// Everything else.
    pub off: C,
}

impl Mono<BinaryColor> {
    /// `On` for live cells and tiles.
    pub const BINARY: Self = Self {
        on: BinaryColor::On,
        off: BinaryColor::Off,
    };
}

impl<C: PixelColor> sealed::Inks<C> for Mono<C> {
    const MONO: bool = true;

    fn cell(&self, ink: Ink) -> C {
        if ink.is_lit() { self.on } else { self.off }
    }

    fn tile(&self, ink: Ink) -> C {
        self.cell(ink)
    }
}

/// Colours for any display whose pixel converts from `Rgb888`, as all of embedded-graphics' own
/// colours and greys do. Start from a supplied palette to make your own:
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
/// use pocketgrid_core::widgets::Colors;
///
/// let mine = Colors { alive: Rgb888::RED, ..Colors::BLACK }.with_brightness(64);
/// assert_eq!((mine.alive, mine.dead), (Rgb888::new(64, 0, 0), Rgb888::BLACK));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    /// Behind everything, and the numerals on tiles that stand out from it. Other tiles get black
    /// numerals, or light ones if they are dark.
    pub background: Rgb888,
    /// A dead cell.
    pub dead: Rgb888,
    /// A live cell. In ambient Life, one that is three ticks old.
    pub alive: Rgb888,
    /// In ambient Life, a cell that has just been born.
    pub born: Rgb888,
    /// In ambient Life, a cell that is seven ticks old or more.
    pub old: Rgb888,
    /// In ambient Life, a cell that has just died. It fades from there.
    pub trail: Rgb888,
    /// A cube's top, left and right faces.
    pub cube: [Rgb888; 3],
    /// The board of 2048.
    pub board: Rgb888,
    /// An empty place on it.
    pub slot: Rgb888,
    /// The tiles from 2 to 4096, and then all that are larger.
    pub tiles: [Rgb888; 13],
}

const fn hex(code: u32) -> Rgb888 {
    Rgb888::new((code >> 16) as u8, (code >> 8) as u8, code as u8)
}

const fn hexes<const N: usize>(codes: [u32; N]) -> [Rgb888; N] {
    let (mut colors, mut index) = ([Rgb888::BLACK; N], 0);
    while index < N {
        colors[index] = hex(codes[index]);
        index += 1;
    }
    colors
}

impl Colors {
    /// The app's own, on dark blue: for LCDs.
    pub const NIGHT: Self = Self {
        background: Ink::BACKGROUND.rgb(),
        dead: DEAD.rgb(),
        alive: Ink::ACCENT.rgb(),
        born: hex(0xEAFFF6),
        old: hex(0x7C8CFF),
        trail: hex(0x3A3F86),
        cube: [TOP[1].rgb(), LEFT[1].rgb(), RIGHT[1].rgb()],
        board: Ink::PANEL.rgb(),
        slot: SLOT.rgb(),
        tiles: {
            let (mut tiles, mut index) = ([Rgb888::BLACK; 13], 0);
            while index < tiles.len() {
                tiles[index] = tile_ink(index as u8 + 1).rgb();
                index += 1;
            }
            tiles
        },
    };

    /// Strong colours on true black: for LEDs and OLEDs, where a dead cell must be off.
    pub const BLACK: Self = Self {
        background: Rgb888::BLACK,
        dead: Rgb888::BLACK,
        alive: hex(0x00D0C0),
        born: hex(0x90FF70),
        old: hex(0x3050FF),
        trail: hex(0x280858),
        cube: hexes([0xFFD070, 0xFF5820, 0x801040]),
        board: Rgb888::BLACK,
        slot: Rgb888::BLACK,
        tiles: hexes([
            0x2040FF, 0x00A0FF, 0x00E0B0, 0x00D000, 0xA0E000, 0xFFC000, 0xFF6000, 0xFF0010,
            0xFF0090, 0xA020FF, 0xFFFFFF, 0xFFA0A0, 0xA0FFC0,
        ]),
    };

    /// As [`BLACK`](Self::BLACK), with Life in the colours of a fire.
    pub const FIRE: Self = Self {
        alive: hex(0xFF8000),
        born: hex(0xFFE080),
        old: hex(0xE01800),
        trail: hex(0x480400),
        ..Self::BLACK
    };

    /// Dark inks on white: for e-paper with greys, and for light interfaces.
    pub const PAPER: Self = Self {
        background: Rgb888::WHITE,
        dead: Rgb888::WHITE,
        alive: hex(0x14324F),
        born: hex(0x1B8A8F),
        old: hex(0x101018),
        trail: hex(0xC4D4E0),
        cube: hexes([0xE8B060, 0xB85030, 0x501830]),
        board: hex(0xF0F0F0),
        // Dark enough to show among four greys.
        slot: hex(0xCED2D9),
        tiles: hexes([
            0x77819C, 0x4A78C8, 0x1684A8, 0x12876C, 0x4E8020, 0xB06A10, 0xC04C18, 0xC02848,
            0xA02880, 0x6038B8, 0x705400, 0x283090, 0x101018,
        ]),
    };

    /// These colours at `brightness` 255ths of their light. A channel that had any keeps some,
    /// unless the brightness is 0.
    #[must_use]
    pub fn with_brightness(self, brightness: u8) -> Self {
        let channel = |value: u8| (u32::from(value) * u32::from(brightness)).div_ceil(255) as u8;
        let dim =
            |color: Rgb888| Rgb888::new(channel(color.r()), channel(color.g()), channel(color.b()));
        Self {
            background: dim(self.background),
            dead: dim(self.dead),
            alive: dim(self.alive),
            born: dim(self.born),
            old: dim(self.old),
            trail: dim(self.trail),
            cube: self.cube.map(dim),
            board: dim(self.board),
            slot: dim(self.slot),
            tiles: self.tiles.map(dim),
        }
    }
}

/// How light a colour looks, in 256ths of a channel's step.
fn luma(color: Rgb888) -> u32 {
    77 * u32::from(color.r()) + 150 * u32::from(color.g()) + 29 * u32::from(color.b())
}

impl Colors {
    /// Whether a tile has less contrast with the background than large text needs.
    fn is_faint(&self, tile: Rgb888) -> bool {
        let (own, ground) = (luma(tile), luma(self.background));
        3 * own.max(ground) < 5 * own.min(ground)
    }

    /// The colour of a tile's numerals. It goes by ratios, so that it follows the brightness.
    fn numerals_on(&self, tile: Rgb888) -> Rgb888 {
        if !self.is_faint(tile) {
            return self.background;
        }
        let (own, ground) = (luma(tile), luma(self.background));
        let lightest = self
            .tiles
            .iter()
            .fold(ground, |most, &it| most.max(luma(it)));
        let grey = if 2 * own < lightest {
            (lightest >> 8) as u8
        } else {
            0
        };
        Rgb888::new(grey, grey, grey)
    }
}

/// The colour at `at` on the line through two `stops`, which may be past them.
fn between((start, from): (u8, Rgb888), (end, to): (u8, Rgb888), at: u8) -> Rgb888 {
    let way = (u32::from(at - start) << 12) / u32::from(end - start).max(1);
    let channel = |from: u8, to: u8| {
        let change = (i32::from(to) - i32::from(from)) * way as i32;
        (i32::from(from) + ((change + 0x800) >> 12)).clamp(0, 255) as u8
    };
    Rgb888::new(
        channel(from.r(), to.r()),
        channel(from.g(), to.g()),
        channel(from.b(), to.b()),
    )
}

/// The colour at `at` on the way through `stops`, the first of which is at 0.
fn gradient(stops: &[(u8, Rgb888)], at: u8) -> Rgb888 {
    let mut color = Rgb888::BLACK;
    for pair in stops.windows(2) {
        if pair[0].0 <= at {
            color = between(pair[0], pair[1], at);
        }
    }
    color
}

impl<C: From<Rgb888>> sealed::Inks<C> for Colors {
    const MONO: bool = false;

    fn cell(&self, ink: Ink) -> C {
        let (ground, level) = ((0, self.background), ink.level());
        let [top, left, right] = self.cube;
        C::from(match ink.ramp() {
            SHADE => between(ground, (DEAD.level(), self.dead), level),
            EMBER => {
                let right = (RIGHT[1].level(), right);
                let (left, top) = ((LEFT[1].level(), left), (TOP[1].level(), top));
                gradient(&[ground, right, left, top], level)
            }
            TRAIL => between((0, self.dead), (15, self.trail), level),
            ramp => {
                let ages = [(0, self.born), (PRIME, self.alive), (OLDEST, self.old)];
                between(ground, (15, gradient(&ages, ramp.saturating_sub(1))), level)
            }
        })
    }

    fn tile(&self, ink: Ink) -> C {
        let (ground, [.., largest]) = ((0, self.background), self.tiles);
        let index = usize::from(ink.ramp()).wrapping_sub(1);
        C::from(match self.tiles.get(index) {
            Some(&tile) => between(ground, (15, tile), ink.level()),
            None => {
                let (board, slot) = ((Ink::PANEL.level(), self.board), (SLOT.level(), self.slot));
                gradient(&[ground, board, slot, (15, largest)], ink.level())
            }
        })
    }

    fn has_faint_tiles(&self) -> bool {
        self.tiles.iter().any(|&tile| self.is_faint(tile))
    }

    fn numeral(&self, ink: Ink) -> C {
        let [.., largest] = self.tiles;
        let index = usize::from(ink.ramp()).wrapping_sub(1);
        let tile = self.tiles.get(index).copied().unwrap_or(largest);
        C::from(between(
            (0, self.numerals_on(tile)),
            (15, tile),
            ink.level(),
        ))
    }
}
