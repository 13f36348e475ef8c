//! The board's end of `pocketgrid bridge --pattern`.

use embedded_graphics::geometry::Size;
use pocketgrid_core::grid;
use pocketgrid_core::life::Lattice;
use pocketgrid_core::link::upload::{Answer, Assembler, Piece, Progress};
use pocketgrid_core::sandbox::Error;
use pocketgrid_core::screens::{App, largest_field};
use pocketgrid_io::link::Upload;

/// Opens the pattern, paused, in an app on a display of this size.
pub(super) fn receive(upload: &Upload, app: &mut App<'_>, display: Size) -> anyhow::Result<()> {
    let rooms = [Lattice::Square, Lattice::Triangle].map(|it| largest_field(display, it));
    let [squares, triangles] = rooms.map(|room| grid::words(room.width, room.height));
    let mut storage = vec![0; squares.max(triangles)];
    let mut assembler = Assembler::new(&mut storage);
    let mut answer = |piece: Piece| {
        let rule = piece.rule()?;
        let Size { width, height } = largest_field(display, rule.lattice());
        Some(match assembler.push(&piece) {
            Progress::Partial(next) => Answer::Next(next),
            Progress::TooLarge => Answer::TooLarge { width, height },
            Progress::Whole(cells) => match app.open_cells(rule, piece.boundary(), cells) {
                Ok(()) => Answer::Opened,
                Err(Error::DoesNotFit { width, height }) => Answer::TooLarge { width, height },
                Err(_) => Answer::Refused,
            },
        })
    };
    let mut wanted = Some(0);
    while let Some(from) = wanted {
        wanted = upload.next(answer(upload.piece(from)).unwrap_or(Answer::Refused))?;
    }
    Ok(())
}
