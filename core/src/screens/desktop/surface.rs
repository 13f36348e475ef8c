//! The screens' boxes and typeface, for a window to draw its own bar and dialogs with.

use alloc::vec::Vec;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::draw::font::Font;
use crate::draw::pen::FINE;
use crate::draw::{Color, Ink, strip};
use crate::screens::canvas::{Align, Canvas, Type};
use crate::screens::chrome;
use crate::screens::input::Hint;
use crate::screens::layout;
use crate::world::Portrait;

/// A well or a chosen row on a panel.
pub const SLOT: Ink = crate::draw::palette::SLOT;
/// Outlines and key caps.
pub const LINE: Ink = layout::LINE;
/// What went wrong.
pub const WARNING: Ink = layout::WARNING;

/// The parts of a pixel that a [`Shape::Curve`] is measured in.
pub const SUBPIXELS: i32 = FINE;

/// The typeface at one size and weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face(Font);

impl Face {
    /// With capitals of `height` pixels.
    pub const fn regular(height: i32) -> Self {
        Self(Font::regular(height))
    }

    /// The same, with a broader pen.
    pub const fn bold(height: i32) -> Self {
        Self(Font::bold(height))
    }

    /// The width of `text` in pixels.
    pub fn width(self, text: &str) -> i32 {
        self.0.width(text)
    }

    /// Breaks `text` into lines of at most `width` pixels.
    pub fn lines(self, text: &str, width: i32) -> impl Iterator<Item = &str> {
        chrome::lines(self.0, text, width)
    }
}

/// What fills a rectangle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape<T, H> {
    /// A box whose corners have this radius.
    Box(i32, Ink),
    /// A line of text, from the left and halfway down, shortened to fit.
    Text(Face, Ink, T),
    /// As many key caps with their words as fit.
    Hints(Face, H),
    /// An object in a square, as large as fits with cells of up to this many pixels.
    Portrait(u32, Portrait),
    /// A line with this radius through points that count from the corner, all in [`SUBPIXELS`].
    Curve(i32, Ink, Vec<Point>),
}

/// Fills the whole target with the background, and draws the shapes on it in order.
///
/// # Errors
///
/// Only the target's own.
pub fn draw<D: DrawTarget<Color: Color>>(
    target: &mut D,
    shapes: &[(Rectangle, Shape<impl AsRef<str>, impl AsRef<[Hint]>>)],
) -> Result<(), D::Error> {
    strip::compose(target, target.bounding_box().into(), &mut |strip| {
        for (area, shape) in shapes {
            let area = &(*area).into();
            let mut canvas = Canvas::paint(strip);
            match shape {
                Shape::Box(radius, ink) => canvas.round(area, *radius, *ink),
                Shape::Text(face, ink, text) => {
                    canvas.text(area, Type(face.0, *ink, Align::Left), text.as_ref());
                }
                Shape::Hints(face, hints) => {
                    chrome::hint_bar(&mut canvas, area, face.0, hints.as_ref());
                }
                Shape::Portrait(largest, portrait) => portrait.paint(strip, area, *largest),
                Shape::Curve(radius, ink, points) => {
                    let corner = Point::new(area.left, area.top) * FINE;
                    let reach = radius / FINE + 1;
                    let within = area.inset(-reach, -reach);
                    for &[from, to] in points.array_windows() {
                        canvas.line([corner + from, corner + to], *radius, *ink, &within);
                    }
                }
            }
        }
    })
}
