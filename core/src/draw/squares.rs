//! Cells as squares.

use super::palette::Ink;
use super::picture::{Picture, is_alive};
use super::rect::Rect;
use super::strip::Strip;

pub(super) const DEAD: Ink = Ink::shade(2);

/// From this side up, squares have round corners.
const ROUNDED: i32 = 8;

/// The space to the right of and below a square of this side.
pub(crate) const fn gap(side: i32) -> i32 {
    if side < 4 { 0 } else { 1 + (side >> 4) }
}

pub(super) fn paint(picture: &Picture<'_>, strip: &mut Strip<'_>, panes: &Rect) {
    let projection = picture.projection;
    let (side, shrink) = (projection.pane.x, projection.shrink);
    let solid = side - gap(side);
    for down in panes.top..panes.bottom {
        let (row, span) = (picture.grid.row(down as u32), picture.span(down << shrink));
        let first = panes.left.max(span.start >> shrink);
        let end = panes.right.min(((span.end - 1) >> shrink) + 1);
        let Rect { left, top, .. } = picture.pane(first, down);
        let band = Rect::new(left, top, (end - first) * side, solid).meet(&strip.area);
        if band.is_empty() {
            continue;
        }
        let ink = |across| {
            let alive = if shrink == 0 {
                is_alive(row, across)
            } else {
                let cells = projection.cells_in(&Rect::new(across, down, 1, 1));
                picture.fold(&cells, 0, |any, word| any | word) != 0
            };
            if alive { Ink::ACCENT } else { DEAD }
        };
        if side >= ROUNDED {
            for across in first..end {
                let square = Rect::new(left + (across - first) * side, top, solid, solid);
                match ink(across) {
                    // Too small and faint for its corners to show.
                    DEAD if side < 2 * ROUNDED => strip.fill(&square, DEAD),
                    ink => strip.round(&square, side >> 2, ink),
                }
            }
            continue;
        }
        // Every row of pixels is the same, so one is drawn and then copied.
        let (mut across, mut phase, mut current) = (first, band.left - left, ink(first));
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
}
