//! The measures and inks that every screen shares.

use embedded_graphics::prelude::*;

use crate::draw::font::Font;
use crate::draw::palette::tile_ink;
use crate::draw::{Ink, rect::Rect};

/// Outlines and key caps.
pub(super) const LINE: Ink = Ink::new(0, 3);
pub(super) const WARNING: Ink = tile_ink(8);
pub(super) const GOLD: Ink = tile_ink(11);

/// Displays that are laid out alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Such as 128×64: no room for key hints.
    Tiny,
    /// Such as 160×128.
    Small,
    /// Such as 240×240 and 320×240.
    Medium,
    /// A window or a touch panel, which shows its own key hints or has no keys.
    Large,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub width: i32,
    pub height: i32,
    pub class: Class,
    /// Pixels to a point, each way. Measures are given in points.
    pub density: u8,
}

impl Layout {
    /// The longest side that a display may have.
    pub(super) const MAX_SIDE: u32 = 4096;

    /// The smallest display that there is a layout for.
    pub(super) const LEAST: Size = Size::new(128, 64);

    /// A window or a message that has less than [`LEAST`](Self::LEAST) shows the top left of that.
    pub(super) const fn new(display: Size) -> Self {
        const fn within(side: u32, least: u32) -> i32 {
            let side = if side < least { least } else { side };
            (if side > Layout::MAX_SIDE {
                Layout::MAX_SIDE
            } else {
                side
            }) as i32
        }
        let (width, height) = (
            within(display.width, Self::LEAST.width),
            within(display.height, Self::LEAST.height),
        );
        let class = match (width, height) {
            (_, ..128) => Class::Tiny,
            (..240, _) | (_, ..200) => Class::Small,
            (..480, _) | (_, ..400) => Class::Medium,
            _ => Class::Large,
        };
        Self {
            width,
            height,
            class,
            density: 1,
        }
    }

    /// The pixels in so many points.
    pub(super) const fn scale(&self, points: i32) -> i32 {
        // Only a desktop is dense, and a board is spared the multiplication.
        if cfg!(feature = "plane") {
            points * self.density as i32
        } else {
            points
        }
    }

    /// One of four numbers, by class.
    pub(super) const fn choose(&self, numbers: [u8; 4]) -> i32 {
        numbers[self.class as usize] as i32
    }

    /// One of four measures, by class, in pixels.
    pub(super) const fn pick(&self, points: [u8; 4]) -> i32 {
        self.scale(self.choose(points))
    }

    pub(super) fn is_tiny(&self) -> bool {
        self.class == Class::Tiny
    }

    /// The space between things.
    pub(super) const fn gap(&self) -> i32 {
        self.pick([1, 3, 5, 14])
    }

    /// The radius of a card's corners.
    pub(super) const fn radius(&self) -> i32 {
        self.pick([2, 3, 6, 12])
    }

    pub(super) const fn font(&self) -> Font {
        Font::regular(self.pick([7, 7, 10, 14]))
    }

    pub(super) const fn hint_font(&self) -> Font {
        Font::regular(self.pick([7, 7, 9, 13]))
    }

    pub(super) const fn title_font(&self) -> Font {
        Font::bold(self.pick([7, 9, 14, 24]))
    }

    /// The height of a row in a list.
    pub(super) const fn row(&self) -> i32 {
        self.pick([10, 12, 22, 36])
    }

    pub(super) const fn screen(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    pub(super) const fn header(&self) -> Rect {
        Rect::new(0, 0, self.width, self.pick([10, 13, 22, 48]))
    }

    /// Where the key hints go. It is empty on displays that show none.
    pub(super) const fn footer(&self) -> Rect {
        let height = self.pick([0, 13, 20, 0]);
        Rect::new(0, self.height - height, self.width, height)
    }

    /// What is left between the header and the footer.
    pub(super) const fn body(&self) -> Rect {
        Rect {
            top: self.header().bottom,
            bottom: self.footer().top,
            ..self.screen()
        }
    }
}

impl Rect {
    /// Takes a band off the top.
    pub(super) fn cut_top(&mut self, height: i32) -> Self {
        let band = Self::new(self.left, self.top, self.width(), height);
        self.top = band.bottom;
        band
    }

    /// Takes a column off the left.
    pub(super) fn cut_left(&mut self, width: i32) -> Self {
        let column = Self::new(self.left, self.top, width, self.height());
        self.left = column.right;
        column
    }

    pub(super) fn centre(&self) -> Point {
        Point::new((self.left + self.right) >> 1, (self.top + self.bottom) >> 1)
    }
}
