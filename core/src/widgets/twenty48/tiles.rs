//! A board of tiles that slide, then pop where they merged and grow where they are new.

use embedded_graphics::prelude::*;

use super::slots::Slots;
use super::tile;
use crate::Direction;
use crate::draw::{Ink, palette::SLOT, rect::Rect, surface::Surface};
use crate::twenty48::{Board, Merge};

/// The time between frames, in milliseconds.
const FRAME: u32 = 16;
/// How long tiles slide.
const SLIDE: u32 = 96;
/// How long they then pop and grow.
const POP: u32 = 128;
/// A whole animation's progress.
const DONE: i32 = 256;

/// Something for each cell of the largest board, by row and then column.
type Cells<T> = [[T; 6]; 6];

/// What a move does at one cell, in a byte. From the top: two bits for how many tiles slide into
/// it, and three each for the row and the column that its own tile slides to.
#[derive(Clone, Copy, Default)]
struct Cell(u8);

impl Cell {
    fn arrivals(self) -> u8 {
        self.0 >> 6
    }

    fn target(self) -> (usize, usize) {
        ((self.0 & 7).into(), (self.0 >> 3 & 7).into())
    }
}

pub(crate) struct Tiles {
    board: Board,
    before: Board,
    cells: Cells<Cell>,
    /// Milliseconds since the move.
    age: u32,
}

impl Tiles {
    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            before: board,
            cells: Cells::default(),
            age: SLIDE + POP,
        }
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Shows `board` at once.
    pub(crate) fn jump(&mut self, board: Board) {
        self.board = board;
        self.settle();
    }

    /// Shows the move that makes `board` out of the present one.
    pub(crate) fn slide(&mut self, direction: Direction, merge: Merge, board: Board) {
        (self.before, self.board, self.age) = (self.board, board, 0);
        self.cells = Cells::default();
        for motion in self.before.motions(direction, merge) {
            let ((x, y), (to_x, to_y)) = (motion.from, motion.to);
            self.cells[y][x].0 |= (to_y << 3 | to_x) as u8;
            let target = &mut self.cells[to_y][to_x];
            target.0 += u8::from(target.arrivals() < 2) << 6;
        }
    }

    /// Sets the bit of each cell that the move changes, or slides a tile over.
    pub(super) fn mark_paths(&self, rows: &mut [u8; 6]) {
        for (y, cells) in self.cells.iter().enumerate() {
            for (x, cell) in cells.iter().enumerate() {
                let (mut to_x, mut to_y) = cell.target();
                let before = self.before.exponent(x, y);
                if before == 0 || (to_x, to_y) == (x, y) {
                    if before == self.board.exponent(x, y) {
                        continue;
                    }
                    (to_x, to_y) = (x, y);
                }
                let columns = (2 << x.max(to_x)) - (1 << x.min(to_x));
                for row in rows.iter_mut().take(y.max(to_y) + 1).skip(y.min(to_y)) {
                    *row |= columns;
                }
            }
        }
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.age < SLIDE + POP
    }

    pub(crate) fn settle(&mut self) {
        self.age = SLIDE + POP;
    }

    pub(crate) fn pass(&mut self, elapsed: u32) {
        self.age = self.age.saturating_add(elapsed).min(SLIDE + POP);
    }

    /// The time until the next frame.
    pub(crate) fn wait(&self) -> Option<u32> {
        self.is_moving().then_some(FRAME)
    }

    pub(crate) fn show(&self, surface: &mut impl Surface, slots: &Slots) {
        if !surface.touches(&slots.board.inset(-1, -1)) {
            return;
        }
        let side = self.board.size().side();
        show_slots(surface, slots, side);
        let board = if self.age < SLIDE {
            &self.before
        } else {
            &self.board
        };
        for (y, cells) in self.cells.iter().enumerate().take(side) {
            for (x, &cell) in cells.iter().enumerate().take(side) {
                let area = self.place(slots, x, y, cell);
                if surface.touches(&area)
                    && let exponent @ 1.. = board.exponent(x, y)
                {
                    tile::show(surface, &area, exponent);
                }
            }
        }
    }

    /// Where the tile of a cell is just now.
    #[inline(never)] // Its stack is free again for the numerals.
    fn place(&self, slots: &Slots, x: usize, y: usize, cell: Cell) -> Rect {
        let area = slots.cell(x, y);
        let Some(popping) = self.age.checked_sub(SLIDE) else {
            // Fast at first and gentle at the end, so that a key feels instant.
            let left = DONE - ((self.age * (256 * 256 / SLIDE)) >> 8) as i32;
            let (to_x, to_y) = cell.target();
            let to = slots.cell(to_x, to_y);
            let by =
                Point::new(to.left - area.left, to.top - area.top) * (DONE - ((left * left) >> 8));
            return area.moved(Point::new(by.x >> 8, by.y >> 8));
        };
        let popped = (popping * (256 / POP)) as i32;
        match cell.arrivals() {
            0 => {
                let rest = (DONE - popped) * (DONE - popped);
                area.inset((area.width() * rest) >> 17, (area.height() * rest) >> 17)
            }
            1 => area,
            _ => {
                let swell = (slots.gap * popped * (DONE - popped) + 0x2000) >> 14;
                area.inset(-swell, -swell)
            }
        }
    }
}

/// Shows the empty board.
#[inline(never)] // Likewise.
fn show_slots(surface: &mut impl Surface, slots: &Slots, side: usize) {
    let radius = tile::radius(&slots.cell(0, 0));
    surface.round(&slots.board, radius + slots.gap, slots.ink);
    for y in 0..side {
        for x in 0..side {
            let slot = slots.cell(x, y);
            if !surface.touches(&slot) {
                continue;
            }
            if !surface.is_mono() {
                surface.round(&slot, radius, SLOT);
            } else if slot.width().min(slot.height()) > 2 {
                surface.round(&slot.centred(1, 1), 0, Ink::TEXT);
            }
        }
    }
}
