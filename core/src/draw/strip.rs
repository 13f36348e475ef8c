//! A small rectangle of pixels, composed in memory and then sent whole.

use embedded_graphics::prelude::*;

use super::color::{Color, sealed::FromInk};
use super::palette::{EMBER, Ink, OPAQUE};
use super::rect::Rect;

/// The pixels in a strip, a byte each.
pub(crate) const CAPACITY: usize = 2048;

/// A window onto a picture. Everything drawn on it is clipped to its area.
pub(crate) struct Strip<'a> {
    pub inks: &'a mut [u8],
    pub area: Rect,
    pub mono: bool,
}

/// Paints `area` a strip at a time and sends each to `target`, so that no pixel is sent twice.
pub(crate) fn compose<D: DrawTarget<Color: Color>>(
    target: &mut D,
    area: Rect,
    paint: &mut dyn FnMut(&mut Strip<'_>),
) -> Result<(), D::Error> {
    let mut buffer = [0; CAPACITY];
    for part in Cuts::new(area.meet(&target.bounding_box().into())) {
        let inks = painted(&mut buffer, part, D::Color::MONO, &mut *paint);
        let colors = inks.iter().map(|&ink| D::Color::from_ink(Ink(ink)));
        target.fill_contiguous(&part.into(), colors)?;
    }
    Ok(())
}

/// Paints one strip in `buffer`, and gives its inks row by row.
pub(crate) fn painted(
    buffer: &mut [u8],
    area: Rect,
    mono: bool,
    paint: impl FnOnce(&mut Strip<'_>),
) -> &[u8] {
    let inks = &mut buffer[..(area.width() * area.height()) as usize];
    let mut strip = Strip { inks, area, mono };
    strip.compose(paint);
    strip.inks
}

/// The strips that an area is cut into, in reading order.
#[derive(Default)]
pub(crate) struct Cuts {
    area: Rect,
    next: Rect,
}

impl Cuts {
    pub(crate) fn new(area: Rect) -> Self {
        // The squarer a strip is, the fewer shapes are cut by its edges and so drawn twice.
        let height = area.bottom.saturating_sub(area.top).clamp(1, 32);
        Self::of_size(area, (CAPACITY as u32 / height as u32) as i32, height)
    }

    /// Strips of at most this width and height.
    pub(crate) fn of_size(area: Rect, width: i32, height: i32) -> Self {
        let next = Rect::new(area.left, area.top, width, height);
        Self { area, next }
    }
}

impl Iterator for Cuts {
    type Item = Rect;

    fn next(&mut self) -> Option<Rect> {
        let Self { area, next } = self;
        let part = next.meet(area);
        if part.is_empty() {
            return None;
        }
        *next = if next.right < area.right {
            Rect::new(next.right, next.top, next.width(), next.height())
        } else {
            Rect::new(area.left, next.bottom, next.width(), next.height())
        };
        Some(part)
    }
}

impl Strip<'_> {
    /// Paints the strip afresh, ready to be sent.
    #[inline(always)]
    pub(crate) fn compose(&mut self, paint: impl FnOnce(&mut Self)) {
        let mono = self.mono;
        self.inks.fill(Ink::BACKGROUND.0);
        paint(self);
        if mono {
            self.dither();
        }
    }

    /// Where the pixel (x, y) is in `inks`.
    #[inline(always)]
    pub(crate) fn offset(&self, x: i32, y: i32) -> usize {
        ((y - self.area.top) * self.area.width() + x - self.area.left) as usize
    }

    /// Row `y` of `part`, which must lie within the strip.
    #[inline(always)]
    pub(crate) fn row(&mut self, part: &Rect, y: i32) -> &mut [u8] {
        let start = self.offset(part.left, y);
        let end = start + part.width() as usize;
        self.inks.get_mut(start..end).unwrap_or_default()
    }

    /// The rows that `within` has too.
    #[allow(dead_code, reason = "only features use it")]
    pub(crate) fn rows(&mut self, within: &Rect) -> Option<Strip<'_>> {
        let Rect { top, bottom, .. } = within.meet(&self.area);
        let area = Rect {
            top,
            bottom,
            ..self.area
        };
        if area.is_empty() {
            return None;
        }
        let start = self.offset(area.left, top);
        Some(Strip {
            inks: self.inks.get_mut(start..)?,
            area,
            mono: self.mono,
        })
    }

    pub(crate) fn fill(&mut self, rect: &Rect, ink: Ink) {
        let part = rect.meet(&self.area);
        if !part.is_empty() {
            for y in part.top..part.bottom {
                self.row(&part, y).fill(ink.0);
            }
        }
    }

    /// Copies the first row of `part`, which must lie within the strip, to its other rows.
    pub(crate) fn repeat_first_row(&mut self, part: &Rect) {
        let (start, stride) = (self.offset(part.left, part.top), self.area.width() as usize);
        let width = part.width() as usize;
        let inks = self.inks.get_mut(start..).unwrap_or_default();
        let Some((first, mut rest)) = inks.split_at_mut_checked(stride) else {
            return;
        };
        for _ in 1..part.height() {
            if let (Some(copy), Some(first)) = (rest.get_mut(..width), first.get(..width)) {
                copy.copy_from_slice(first);
            }
            rest = rest.get_mut(stride..).unwrap_or_default();
        }
    }

    /// Fills a rectangle with round corners.
    pub(crate) fn round(&mut self, rect: &Rect, radius: i32, ink: Ink) {
        let part = rect.meet(&self.area);
        if part.is_empty() {
            return;
        }
        let radius = radius.min(rect.width().min(rect.height()) >> 1);
        // Near the circle, the distance inside it is about (r² - d²) / 2r, which needs no root.
        // Lengths are in half pixels, so that pixels' centres are whole numbers.
        let gain = (OPAQUE << 9) as u32 / radius.max(1) as u32;
        let rim = (2 * radius + 1) * (2 * radius + 1);
        for y in part.top..part.bottom {
            let rise = 2 * (radius - (y - rect.top).min(rect.bottom - 1 - y)) - 1;
            let mut inset = 0;
            while rise > 0 && inset < radius {
                let run = 2 * (radius - inset) - 1;
                let weight = ((rim - rise * rise - run * run) * gain as i32) >> 12;
                if weight >= OPAQUE {
                    break;
                }
                if weight > 0 {
                    self.blend(rect.left + inset, y, ink, weight);
                    self.blend(rect.right - 1 - inset, y, ink, weight);
                }
                inset += 1;
            }
            let span = Rect {
                left: part.left.max(rect.left + inset),
                right: part.right.min(rect.right - inset),
                ..part
            };
            if span.left < span.right {
                self.row(&span, y).fill(ink.0);
            }
        }
    }

    fn blend(&mut self, x: i32, y: i32, ink: Ink, weight: i32) {
        let offset = self.offset(x, y);
        if (self.area.left..self.area.right).contains(&x)
            && let Some(pixel) = self.inks.get_mut(offset)
        {
            *pixel = Ink(*pixel).mix(ink, weight).0;
        }
    }

    /// Turns the shades of cubes into patterns of dots: a quarter, a half or all of them lit.
    fn dither(&mut self) {
        const THRESHOLDS: [[u8; 2]; 2] = [[4, 13], [13, 9]];
        let area = self.area;
        for y in area.top..area.bottom {
            for (x, pixel) in (area.left..).zip(self.row(&area, y)) {
                let ink = Ink(*pixel);
                if ink.ramp() == EMBER {
                    let lit = ink.level() >= THRESHOLDS[y as usize & 1][x as usize & 1];
                    *pixel = if lit { Ink::TEXT } else { Ink::BACKGROUND }.0;
                }
            }
        }
    }
}
