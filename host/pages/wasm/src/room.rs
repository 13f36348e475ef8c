//! The module of the 2048 page: where a player's moves will leave the tiles, before the host says.

use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Board, Merge};
use serde::Deserialize;

use crate::message::{Refusal, Reply, Service};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Request {
    /// Gives the tiles after these slides. None is added, since only the host knows where.
    Slide {
        board: Vec<Vec<u32>>,
        merge: Merge,
        directions: Vec<Direction>,
    },
}

#[derive(Default)]
pub(crate) struct Rules;

impl Service for Rules {
    type Request = Request;

    fn serve(&mut self, request: Request, _: &[u8]) -> Result<Reply, Refusal> {
        let Request::Slide {
            board,
            merge,
            directions,
        } = request;
        let slide = |board: Board, way| board.slide(way, merge).map_or(board, |slide| slide.board);
        let board = (directions.into_iter()).fold(Board::from_tiles(&board)?, slide);
        Ok(Reply::value(board.tiles()))
    }
}
