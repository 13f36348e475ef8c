//! A frame's changes, a strip at a time, for a driver that awaits between them.

use core::marker::PhantomData;

use embedded_graphics::primitives::Rectangle;

use super::canvas::Canvas;
use super::damage::{Damage, Runs};
use crate::draw::strip::{self, CAPACITY, Cuts};
use crate::draw::{Color, Ink};

/// All that is on the display.
pub(super) trait Scene: Sync {
    fn show(&self, canvas: &mut Canvas);
}

/// Finds where `scene` differs from the last frame.
pub(super) fn survey<'a>(scene: &dyn Scene, damage: &'a mut Damage, mono: bool) -> Runs<'a> {
    damage.begin();
    scene.show(&mut Canvas::survey(damage, mono));
    damage.runs()
}

/// What has changed on the display, from [`App::frame`](super::App::frame). It holds one strip, in
/// 2 KiB.
#[must_use = "nothing is painted until the strips are taken"]
pub struct Frame<'a, C> {
    scene: &'a dyn Scene,
    runs: Runs<'a>,
    cuts: Cuts,
    buffer: [u8; CAPACITY],
    color: PhantomData<C>,
}

impl<'a, C: Color> Frame<'a, C> {
    pub(super) fn new(scene: &'a dyn Scene, damage: &'a mut Damage) -> Self {
        Self {
            scene,
            runs: survey(scene, damage, C::MONO),
            cuts: Cuts::default(),
            buffer: [0; CAPACITY],
            color: PhantomData,
        }
    }

    /// Paints the next strip, or gives `None` once the display is up to date. No two overlap.
    pub fn next_strip(&mut self) -> Option<Strip<'_, C>> {
        let area = loop {
            match self.cuts.next() {
                Some(area) => break area,
                None => self.cuts = Cuts::new(self.runs.next()?),
            }
        };
        let inks = strip::painted(&mut self.buffer, area, C::MONO, |strip| {
            self.scene.show(&mut Canvas::paint(strip));
        });
        Some(Strip {
            area: area.into(),
            inks,
            color: PhantomData,
        })
    }
}

/// A rectangle of the display and its new pixels.
#[derive(Clone, Copy, Debug)]
pub struct Strip<'a, C> {
    area: Rectangle,
    inks: &'a [u8],
    color: PhantomData<C>,
}

impl<'a, C: Color> Strip<'a, C> {
    /// The most pixels in a strip, to size a driver's buffer by.
    pub const MAX_PIXELS: usize = CAPACITY;

    /// Where it goes. It is never empty, and lies within the display.
    pub fn area(&self) -> Rectangle {
        self.area
    }

    /// Its pixels, row by row.
    pub fn colors(&self) -> impl ExactSizeIterator<Item = C> + use<'a, C> {
        self.inks.iter().map(|&ink| C::from_ink(Ink(ink)))
    }
}
