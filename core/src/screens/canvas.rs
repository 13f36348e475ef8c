//! What screens draw on. A screen shows itself once to find what changed, then once for each strip.

use embedded_graphics::prelude::*;

use super::damage::Damage;
use crate::draw::font::Font;
use crate::draw::pen::Pen;
use crate::draw::{Ink, Picture, rect::Rect, strip::Strip, surface::Surface};
use crate::grid::Word;
use crate::hash::stir;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

/// How a line of text is set. Text in the background's ink is for bright surfaces.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))] // Passed in one register.
pub(super) struct Type(pub Font, pub Ink, pub Align);

enum Pass<'a, 'b> {
    Survey(&'a mut Damage<'b>),
    Paint(&'a mut Strip<'b>),
}

/// Tells apart the descriptions of shapes that cover the same rectangle.
#[derive(Clone, Copy)]
enum Shape {
    Round = 1,
    Dim,
    Line,
    Text,
    Picture,
}

pub(crate) struct Canvas<'a, 'b> {
    pass: Pass<'a, 'b>,
    /// Whether the display has only two colours.
    pub mono: bool,
}

impl<'a, 'b> Canvas<'a, 'b> {
    pub(super) fn survey(damage: &'a mut Damage<'b>, mono: bool) -> Self {
        Self {
            pass: Pass::Survey(damage),
            mono,
        }
    }

    pub(super) fn paint(strip: &'a mut Strip<'b>) -> Self {
        Self {
            mono: strip.mono,
            pass: Pass::Paint(strip),
        }
    }

    /// Whether anything drawn within `area` would count. Screens ask before costly work.
    pub(super) fn touches(&self, area: &Rect) -> bool {
        match &self.pass {
            Pass::Survey(_) => true,
            Pass::Paint(strip) => strip.touches(area),
        }
    }

    /// Records a shape in the survey, or else gives the strip to paint it on.
    fn claim(&mut self, area: &Rect, shape: Shape, detail: Word) -> Option<&mut Strip<'b>> {
        let touches = self.touches(area);
        match &mut self.pass {
            Pass::Survey(damage) => {
                let hash = stir(outline(area, shape), detail);
                damage.mark(area, &|_| hash);
                None
            }
            Pass::Paint(strip) => touches.then_some(strip),
        }
    }

    pub(super) fn fill(&mut self, area: &Rect, ink: Ink) {
        self.round(area, 0, ink);
    }

    pub(super) fn round(&mut self, area: &Rect, radius: i32, ink: Ink) {
        let detail = (radius as Word) << 8 | Word::from(ink.0);
        if let Some(strip) = self.claim(area, Shape::Round, detail) {
            strip.round(area, radius, ink);
        }
    }

    /// Fades what is drawn so far. With only two colours, it stays as it is.
    pub(super) fn dim(&mut self, area: &Rect) {
        if !self.mono
            && let Some(strip) = self.claim(area, Shape::Dim, 0)
        {
            let part = area.meet(&strip.area);
            for y in part.top..part.bottom {
                for pixel in strip.row(&part, y) {
                    let ink = Ink(*pixel);
                    *pixel = ink.at_level((ink.level() * 3 + 5) >> 3).0;
                }
            }
        }
    }

    /// A line between points in the pen's fine units, cut off outside the rows of `within`.
    pub(super) fn line(&mut self, [from, to]: [Point; 2], radius: i32, ink: Ink, within: &Rect) {
        let pen = Pen::new(radius, ink);
        let area = pen.bounds(from, to).meet(within);
        let values = [from.x, from.y, to.x, to.y, radius];
        let detail = values
            .iter()
            .fold(ink.0.into(), |hash, &value| stir(hash, value as Word));
        if let Some(mut strip) = self
            .claim(&area, Shape::Line, detail)
            .and_then(|strip| strip.rows(&area))
        {
            pen.line(&mut strip, from, to);
        }
    }

    /// Sets a line of text halfway down `area`, shortened to fit, and gives its width if it is
    /// among the rows being drawn.
    pub(super) fn text(&mut self, area: &Rect, style: Type, text: &str) -> i32 {
        let Type(font, ink, align) = style;
        let top = (area.top + area.bottom - font.height()) >> 1;
        // From the top of a capital to the foot of a "p", across the whole display.
        let band = Rect::new(0, top, i32::MAX, font.height() + (font.height() >> 2) + 1);
        if !self.touches(&band) {
            return 0;
        }
        let width = font.width(text);
        if width > area.width() {
            let dots = font.advance('…');
            let start = font.fit(text, area.width() - dots);
            let mut rest = Rect {
                left: area.left,
                right: area.right,
                ..band
            };
            let taken = rest.cut_left(font.width(start) + font.spacing());
            self.glyphs(&taken, font, ink, start);
            self.glyphs(&rest.cut_left(dots), font, ink, "…");
            return area.width();
        }
        let left = match align {
            Align::Left => area.left,
            Align::Centre => (area.left + area.right - width) >> 1,
            Align::Right => area.right - width,
        };
        self.glyphs(
            &Rect {
                left,
                right: left + width,
                ..band
            },
            font,
            ink,
            text,
        );
        width
    }

    /// Shows the part of `picture` that is in the rows of `within`.
    pub(super) fn picture(&mut self, picture: &Picture<'_>, within: &Rect) {
        if let Some(mut strip) = self.claim_picture(picture, within, 0) {
            picture.paint(&mut strip);
        }
    }

    /// Records a picture in the survey, with a byte that tells how it is shown, or else gives the
    /// rows to paint it on.
    pub(super) fn claim_picture(
        &mut self,
        picture: &Picture<'_>,
        within: &Rect,
        detail: Word,
    ) -> Option<Strip<'_>> {
        let (whole, projection) = (picture.area(), picture.projection);
        let area = Rect {
            top: within.top,
            bottom: within.bottom,
            ..whole
        }
        .meet(&whole);
        match &mut self.pass {
            Pass::Survey(damage) => {
                let look = (projection.pane.x as Word) << 16
                    | (projection.shrink as Word) << 8
                    | (projection.style as Word) << 4
                    | picture.edges as Word;
                let hash = stir(outline(&whole, Shape::Picture), look | detail << 24);
                damage.mark(&area, &|part| {
                    picture.fold(&picture.cells_under(part), hash, stir)
                });
                None
            }
            Pass::Paint(strip) => strip.rows(&area),
        }
    }
}

impl Surface for Canvas<'_, '_> {
    fn is_mono(&self) -> bool {
        self.mono
    }

    fn touches(&self, area: &Rect) -> bool {
        Canvas::touches(self, area)
    }

    fn round(&mut self, area: &Rect, radius: i32, ink: Ink) {
        Canvas::round(self, area, radius, ink);
    }

    fn glyphs(&mut self, area: &Rect, font: Font, ink: Ink, text: &str) {
        let style = (font.key() << 8 | u32::from(ink.0)) as Word;
        let detail = text
            .bytes()
            .fold(style, |hash, byte| stir(hash, byte.into()));
        // A pen as wide as its glyph may stray into the next pixel.
        if let Some(strip) = self.claim(&area.inset(-1, 0), Shape::Text, detail) {
            strip.glyphs(area, font, ink, text);
        }
    }
}

fn outline(area: &Rect, shape: Shape) -> Word {
    let edges = [area.left, area.top, area.right, area.bottom];
    edges
        .iter()
        .fold(shape as Word, |hash, &edge| stir(hash, edge as Word))
}
