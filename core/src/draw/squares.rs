//! Cells as squares.

use core::ops::Range;

use super::palette::Ink;
use super::picture::{Picture, is_alive};
use super::rect::Rect;
use super::strip::Strip;

pub(crate) const DEAD: Ink = Ink::shade(2);

/// From this side up, squares have round corners.
const ROUNDED: i32 = 8;

/// The space to the right of and below a square of this side.
pub(crate) const fn gap(side: i32) -> i32 {
    if side < 4 { 0 } else { 1 + (side >> 4) }
}

pub(super) fn paint(picture: &Picture<'_>, strip: &mut Strip<'_>, panes: &Rect) {
    let projection = picture.projection;
    let shrink = projection.shrink;
    for down in panes.top..panes.bottom {
        let (row, span) = (picture.grid.row(down as u32), picture.span(down << shrink));
        let first = panes.left.max(span.start >> shrink);
        let end = panes.right.min(((span.end - 1) >> shrink) + 1);
        paint_row(strip, &picture.pane(first, down), first..end, |across| {
            let alive = if shrink == 0 {
                is_alive(row, across)
            } else {
                let cells = projection.cells_in(&Rect::new(across, down, 1, 1));
                picture.fold(&cells, 0, |any, word| any | word) != 0
            };
            if alive { Ink::ACCENT } else { DEAD }
        });
    }
}

/// Paints a square for each of `columns`, from the pane `first` on, which must reach the strip.
#[inline]
pub(crate) fn paint_row(
    strip: &mut Strip<'_>,
    first: &Rect,
    columns: Range<i32>,
    ink: impl Fn(i32) -> Ink,
) {
    let (left, top, side) = (first.left, first.top, first.width());
    let solid = side - gap(side);
    let band = Rect::new(left, top, (columns.end - columns.start) * side, solid).meet(&strip.area);
    if band.is_empty() {
        return;
    }
    if side >= ROUNDED {
        for across in columns.clone() {
            let square = Rect::new(left + (across - columns.start) * side, top, solid, solid);
            match ink(across) {
                // Too small and faint for its corners to show.
                DEAD if side < 2 * ROUNDED => strip.fill(&square, DEAD),
                ink => strip.round(&square, side >> 2, ink),
            }
        }
        return;
    }
    // Every row of pixels is the same, so one is drawn and then copied.
    let (mut across, mut phase, mut current) =
        (columns.start, band.left - left, ink(columns.start));
    for pixel in strip.row(&band, band.top) {
        if phase == side {
            (across, phase) = (across + 1, 0);
            current = ink(across);
        }
        if phase < solid {
            *pixel = current.0;
        }
        phase += 1;
    }
    strip.repeat_first_row(&band);
}
