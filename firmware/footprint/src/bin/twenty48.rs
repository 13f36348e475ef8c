//! 2048 in colour on 240×240, with numerals, animation, undo and restart.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::mem::MaybeUninit;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use pocketgrid_core::Direction;
use pocketgrid_core::widgets::{Colors, Twenty48};
use pocketgrid_footprint::{Display, run};

const SIZE: Size = Size::new(240, 240);

type Board = Twenty48<&'static Colors, Rgb565>;

/// On `main`'s stack, what the board is made from would stay there beside it.
#[inline(never)]
fn start(place: &mut MaybeUninit<Board>) -> &mut Board {
    let area = Rectangle::new(Point::zero(), SIZE);
    place.write(Twenty48::new(area, &Colors::NIGHT, black_box(1)).unwrap())
}

#[inline(never)]
fn play(board: &mut Board, now: u64, buttons: u32) {
    match buttons {
        _ if board.game().over() => board.restart(),
        ..64 => _ = board.slide(Direction::ALL[buttons as usize % 4], now),
        64 => _ = board.undo(),
        _ => {}
    }
    board.update(now);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut BOARD: MaybeUninit<Board> = MaybeUninit::uninit();
    let (board, mut display) = (start(BOARD), Display::new(SIZE));
    run(|now, buttons| {
        play(board, now, buttons);
        let Ok(_) = board.draw_changes(&mut display);
    })
}
