//! Where a board's cells are.

use crate::draw::{Ink, rect::Rect};

#[derive(Clone, Copy)]
pub(crate) struct Slots {
    pub board: Rect,
    /// The board's own ink.
    pub ink: Ink,
    /// The space between tiles.
    pub gap: i32,
    /// The top-left tile.
    first: Rect,
}

impl Slots {
    /// The largest board of `side` cells each way, in the middle of `area`. One that is not
    /// `framed` has no ink or rim of its own, which leaves more for the tiles.
    pub(crate) fn new(area: &Rect, side: u32, framed: bool) -> Self {
        let shorter = area.width().min(area.height()) as u32;
        let (gap, rim, ink) = if framed {
            let gap = (shorter / (9 * side + 4)).max(1) as i32;
            (gap, gap, Ink::PANEL)
        } else {
            // Tiles of one pixel have none to spare.
            ((shorter + 1 >= 3 * side).into(), 0, Ink::BACKGROUND)
        };
        let pitch = |length: i32| ((length + gap - 2 * rim) as u32 / side) as i32;
        let (width, height) = (pitch(area.width()), pitch(area.height()));
        let outer = |pitch: i32| pitch * side as i32 - gap + 2 * rim;
        let board = area.centred(outer(width), outer(height));
        Self {
            board,
            ink,
            gap,
            first: Rect::new(board.left + rim, board.top + rim, width - gap, height - gap),
        }
    }

    pub(super) fn cell(&self, x: usize, y: usize) -> Rect {
        let (width, height) = (self.first.width(), self.first.height());
        let left = self.first.left + x as i32 * (width + self.gap);
        let top = self.first.top + y as i32 * (height + self.gap);
        Rect::new(left, top, width, height)
    }
}
