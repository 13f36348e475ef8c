//! The screens' boxes and typeface, for a window to draw its own bar and dialogs with.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::draw::font::Font;
use crate::draw::{Color, Ink, strip};
use crate::screens::canvas::{Align, Canvas, Type};
use crate::screens::chrome;
use crate::screens::input::Hint;
use crate::screens::layout;

/// A well or a chosen row on a panel.
pub const SLOT: Ink = crate::draw::palette::SLOT;
/// Outlines and key caps.
pub const LINE: Ink = layout::LINE;
/// What went wrong.
pub const WARNING: Ink = layout::WARNING;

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
        let mut canvas = Canvas::paint(strip);
        for (area, shape) in shapes {
            let area = &(*area).into();
            match shape {
                Shape::Box(radius, ink) => canvas.round(area, *radius, *ink),
                Shape::Text(face, ink, text) => {
                    canvas.text(area, Type(face.0, *ink, Align::Left), text.as_ref());
                }
                Shape::Hints(face, hints) => {
                    chrome::hint_bar(&mut canvas, area, face.0, hints.as_ref());
                }
            }
        }
    })
}
