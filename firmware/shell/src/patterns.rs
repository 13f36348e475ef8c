//! Opens the patterns that come in on the serial port.

use embedded_graphics::prelude::Size;
use pocketgrid_core::grid::{self, Word};
use pocketgrid_core::life::Lattice;
use pocketgrid_core::link::upload::{Answer, Assembler, Piece, Progress};
use pocketgrid_core::link::{Line, Lines};
use pocketgrid_core::sandbox::Error;
use pocketgrid_core::screens::{App, largest_field};

/// Where a pattern from the computer is put together.
pub struct Patterns<'a> {
    lines: Lines,
    assembler: Assembler<'a>,
}

impl<'a> Patterns<'a> {
    /// The storage that the largest field on a display of this size needs.
    pub const fn words(display: Size) -> usize {
        let squares = largest_field(display, Lattice::Square);
        let triangles = largest_field(display, Lattice::Triangle);
        let squares = grid::words(squares.width, squares.height);
        let triangles = grid::words(triangles.width, triangles.height);
        if squares > triangles {
            squares
        } else {
            triangles
        }
    }

    /// `storage` is [`words`](Self::words) long.
    pub fn new(storage: &'a mut [Word]) -> Self {
        Self {
            lines: Lines::new(),
            assembler: Assembler::new(storage),
        }
    }
}

/// [`Patterns`], in a form that links no code into a board that has none.
pub(crate) trait Inbox {
    /// Takes a byte from the port, and gives the line to answer with.
    fn receive(&mut self, byte: u8, app: &mut App, display: Size) -> Option<Line>;
}

impl Inbox for Patterns<'_> {
    fn receive(&mut self, byte: u8, app: &mut App, display: Size) -> Option<Line> {
        let piece = Piece::parse(self.lines.push(byte)?)?;
        let Some(rule) = piece.rule() else {
            return Answer::Refused.to_line();
        };
        let answer = match self.assembler.push(&piece) {
            Progress::Partial(next) => Answer::Next(next),
            Progress::TooLarge => {
                let Size { width, height } = largest_field(display, rule.lattice());
                Answer::TooLarge { width, height }
            }
            Progress::Whole(cells) => match app.open_cells(rule, piece.boundary(), cells) {
                Ok(()) => Answer::Opened,
                Err(Error::DoesNotFit { width, height }) => Answer::TooLarge { width, height },
                Err(_) => Answer::Refused,
            },
        };
        answer.to_line()
    }
}
