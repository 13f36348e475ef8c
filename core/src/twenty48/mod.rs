//! 2048: the board, a game on it, votes for a shared board, and autoplay.
//!
//! ```
//! use pocketgrid_core::twenty48::{Game, Merge, Search, Size};
//!
//! let mut game = Game::new(Size::Four, Merge::Classic, 7);
//! while game.board().largest() < 256 {
//!     let direction = Search::new(game.board(), game.merge(), 500).finish();
//!     game.play(direction.expect("the game is not over"));
//! }
//! assert!(game.score() > 1_500);
//! ```
//!
//! [`Board`], [`Game`] and [`Search`] need no tables and suit the smallest processors. Where there
//! are megabytes to spare, [`SlideTable`] slides faster and [`Expert`] plays better.
//!
//! A tile is named by its value (2, 4, 8…) or by its *exponent* (1, 2, 3…). Either way, 0 is an
//! empty cell. Coordinates are (x, y) from the top left.

mod board;
mod cells;
mod expert;
mod game;
mod heuristic;
mod nibbles;
mod rows;
mod rules;
mod search;
mod slide_table;
mod tuples;
mod vote;

pub use board::{Board, BoardError, Motion, Slide};
pub use expert::Expert;
pub use game::{Game, Turn};
pub use rules::{Merge, MergeError, Size};
pub use search::Search;
pub use slide_table::SlideTable;
pub use vote::{Mode, Tally, Vote};
