//! A board of tiles that slide, then pop where they merged and grow where they are new.

use embedded_graphics::prelude::*;

use super::arrangement::Arrangement;
use super::tile;
use crate::Direction;
use crate::draw::{Ink, rect::Rect};
use crate::screens::canvas::Canvas;
use crate::screens::layout::SLOT;
use crate::screens::play::FRAME;
use crate::twenty48::{Board, Merge};

/// How long tiles slide, in milliseconds.
const SLIDE: u32 = 96;
/// How long they then pop and grow.
const POP: u32 = 128;
/// A whole animation's progress.
const DONE: i32 = 256;

/// Something for each cell of the largest board, by row and then column.
type Cells<T> = [[T; 6]; 6];

pub(in crate::screens) struct Tiles {
    board: Board,
    before: Board,
    /// The cell that each tile of `before` slides to, with the row in the upper four bits.
    targets: Cells<u8>,
    /// How many tiles slid into each cell.
    arrivals: Cells<u8>,
    /// Milliseconds since the move.
    age: u32,
}

impl Tiles {
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            before: board,
            targets: Cells::default(),
            arrivals: Cells::default(),
            age: SLIDE + POP,
        }
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    /// Shows `board` at once.
    pub(super) fn jump(&mut self, board: Board) {
        self.board = board;
        self.settle();
    }

    /// Shows the move that makes `board` out of the present one.
    pub(super) fn slide(&mut self, direction: Direction, merge: Merge, board: Board) {
        (self.before, self.board, self.age) = (self.board, board, 0);
        self.arrivals = Cells::default();
        for motion in self.before.motions(direction, merge) {
            let ((x, y), (to_x, to_y)) = (motion.from, motion.to);
            self.targets[y][x] = (to_y << 4 | to_x) as u8;
            self.arrivals[to_y][to_x] += 1;
        }
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.age < SLIDE + POP
    }

    pub(crate) fn settle(&mut self) {
        self.age = SLIDE + POP;
    }

    pub(super) fn pass(&mut self, elapsed: u32) {
        self.age = (self.age + elapsed).min(SLIDE + POP);
    }

    /// The time until the next frame.
    pub(super) fn wait(&self) -> Option<u32> {
        self.is_moving().then_some(FRAME)
    }

    pub(super) fn show(&self, canvas: &mut Canvas, arrangement: &Arrangement) {
        if !canvas.touches(&arrangement.board.inset(-1, -1)) {
            return;
        }
        let side = self.board.size().side();
        canvas.round(
            &arrangement.board,
            tile::radius(&arrangement.cell(0, 0)) + arrangement.gap,
            arrangement.ink(),
        );
        let sliding = self.age < SLIDE;
        for y in 0..side {
            for x in 0..side {
                let slot = arrangement.cell(x, y);
                if !canvas.touches(&slot) {
                    continue;
                }
                if canvas.mono {
                    canvas.fill(&slot.centred(1, 1), Ink::TEXT);
                } else {
                    canvas.round(&slot, tile::radius(&slot), SLOT);
                }
            }
        }
        // Fast at first and gentle at the end, so that a key feels instant.
        let left = DONE - ((self.age * (256 * 256 / SLIDE)) >> 8).min(256) as i32;
        let slid = DONE - ((left * left) >> 8);
        let popped = (self.age.saturating_sub(SLIDE) * (256 / POP)) as i32;
        let board = if sliding { &self.before } else { &self.board };
        for (y, (targets, arrivals)) in self
            .targets
            .iter()
            .zip(&self.arrivals)
            .enumerate()
            .take(side)
        {
            for (x, (&target, &arrivals)) in targets.iter().zip(arrivals).enumerate().take(side) {
                let mut area = arrangement.cell(x, y);
                if sliding {
                    let to = arrangement.cell((target & 15).into(), (target >> 4).into());
                    let by = Point::new(to.left - area.left, to.top - area.top) * slid;
                    area = Rect::new(
                        area.left + (by.x >> 8),
                        area.top + (by.y >> 8),
                        area.width(),
                        area.height(),
                    );
                } else if arrivals == 0 {
                    let rest = (DONE - popped) * (DONE - popped);
                    area = area.inset((area.width() * rest) >> 17, (area.height() * rest) >> 17);
                } else if arrivals > 1 {
                    let swell = (arrangement.gap * popped * (DONE - popped) + 0x2000) >> 14;
                    area = area.inset(-swell, -swell);
                }
                if canvas.touches(&area)
                    && let exponent @ 1.. = board.exponent(x, y)
                {
                    tile::show(canvas, &area, exponent);
                }
            }
        }
    }
}
