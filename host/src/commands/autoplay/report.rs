//! The table that a series of games ends with.

use std::fmt;
use std::time::Duration;

use pocketgrid_core::twenty48::Game;

/// The exponent of 2048, whose rate is shown even when every game went further.
const WIN: usize = 11;

/// One game at its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// The game.
    pub game: Game,
    /// The time spent choosing its moves.
    pub thinking: Duration,
}

/// Tile rates, scores and time, over any number of games.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many games ended with each exponent as their largest.
    largest: [u32; 32],
    games: u32,
    total_score: u128,
    best_score: u64,
    moves: u64,
    thinking: Duration,
}

impl Report {
    pub(super) fn add(&mut self, Outcome { game, thinking }: &Outcome) {
        self.largest[game.board().largest().ilog2() as usize] += 1;
        self.games += 1;
        self.total_score += u128::from(game.score());
        self.best_score = self.best_score.max(game.score());
        self.moves += game.moves();
        self.thinking += *thinking;
    }

    /// The mean of the games' scores, rounded down.
    pub fn mean_score(&self) -> u128 {
        self.total_score / u128::from(self.games.max(1))
    }

    /// The mean time taken to choose a move.
    pub fn time_a_move(&self) -> Duration {
        self.thinking.div_f64(self.moves.max(1) as f64)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ended = |&games: &u32| games > 0;
        let lowest = self.largest.iter().position(ended).unwrap_or(WIN);
        let highest = self.largest.iter().rposition(ended).unwrap_or(WIN);
        writeln!(f, "{:>11} {:>9} {:>8}", "tile", "games", "rate")?;
        for exponent in lowest.min(WIN)..=highest {
            let games: u32 = self.largest[exponent..].iter().sum();
            let rate = 100.0 * f64::from(games) / f64::from(self.games.max(1));
            writeln!(f, "{:>11} {games:>9} {rate:>7.1}%", 1_u32 << exponent)?;
        }
        let milliseconds = self.time_a_move().as_secs_f64() * 1e3;
        writeln!(f)?;
        writeln!(f, "games       {:>9}", self.games)?;
        writeln!(f, "moves       {:>9}", self.moves)?;
        writeln!(f, "mean score  {:>9}", self.mean_score())?;
        writeln!(f, "best score  {:>9}", self.best_score)?;
        writeln!(f, "time a move {milliseconds:>9.3} ms")
    }
}
