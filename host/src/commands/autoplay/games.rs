//! Plays a series of games on several threads, and takes in their moves in order.

use std::io::{self, Write};
use std::mem;
use std::sync::mpsc::{self, Receiver, SendError, SyncSender};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Board, Game, Merge, Size};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde::Serialize;

use super::report::{Outcome, Report};

/// Moves go to the trace in batches of this many, and a game may be `BACKLOG` batches ahead of it.
const BATCH: usize = 64;
const BACKLOG: usize = 256;
/// How many games each thread may start before an earlier one ends.
const GAMES_AHEAD: usize = 8;
const PROGRESS: &str = "{spinner} {human_pos} of {human_len} games {wide_bar} {elapsed}";

/// Which games to play. The results do not depend on the number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Series {
    /// How many.
    pub games: u32,
    /// The first game's seed.
    pub seed: u64,
    /// The boards' size.
    pub size: Size,
    /// The merge rule.
    pub merge: Merge,
    /// The tile at which a game stops.
    pub until: Option<u32>,
    /// How many games to play at once: at least one.
    pub threads: usize,
}

enum Event {
    Moves(Vec<(Board, Direction)>),
    End(Outcome),
}

#[derive(Serialize)]
struct TraceLine<B> {
    game: u32,
    board: B,
    direction: Direction,
}

impl Series {
    /// Plays every game by `player`, with a progress bar on a terminal.
    pub fn play(
        &self,
        player: impl Fn(Board) -> Option<Direction> + Sync,
        trace: Option<&mut dyn Write>,
    ) -> io::Result<Report> {
        let threads = self.threads.min(self.games as usize);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let (player, traced) = (&player, trace.is_some());
        // Each game has a channel of its own. As the games start, their channels queue up in order.
        let (queue, channels) = mpsc::sync_channel(GAMES_AHEAD * threads);
        let games = (0..self.games).map_while(move |number| {
            let (sender, receiver) = mpsc::sync_channel(if traced { BACKLOG } else { 1 });
            queue.send(receiver).ok().map(|()| (number, sender))
        });
        pool.map_err(io::Error::other)?.in_place_scope(|scope| {
            scope.spawn(|_| {
                // After an error the receivers are dropped, which stops the games.
                let play = |(number, sender)| self.play_one(number, player, traced, &sender);
                let _ = games.par_bridge().try_for_each(play);
            });
            self.gather(channels, trace)
        })
    }

    fn play_one(
        &self,
        number: u32,
        player: impl Fn(Board) -> Option<Direction>,
        traced: bool,
        events: &SyncSender<Event>,
    ) -> Result<(), SendError<()>> {
        let send = |event| events.send(event).map_err(|_| SendError(()));
        let mut game = Game::new(self.size, self.merge, self.seed.wrapping_add(number.into()));
        let (mut thinking, mut moves) = (Duration::ZERO, Vec::new());
        while self.until.is_none_or(|tile| game.board().largest() < tile) {
            let (board, start) = (game.board(), Instant::now());
            let choice = player(board);
            thinking += start.elapsed();
            let Some(direction) = choice.filter(|&way| game.play(way).is_some()) else {
                break;
            };
            if traced {
                moves.push((board, direction));
            }
            if moves.len() == BATCH {
                send(Event::Moves(mem::take(&mut moves)))?;
            }
        }
        if traced {
            send(Event::Moves(moves))?;
        }
        send(Event::End(Outcome { game, thinking }))
    }

    fn gather(
        &self,
        channels: Receiver<Receiver<Event>>,
        mut trace: Option<&mut dyn Write>,
    ) -> io::Result<Report> {
        let style = ProgressStyle::with_template(PROGRESS).expect("the template is well formed");
        let bar = ProgressBar::new(self.games.into()).with_style(style);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(200));

        let mut report = Report::default();
        for (game, events) in (0..self.games).zip(channels) {
            for event in events {
                match (event, &mut trace) {
                    (Event::Moves(moves), Some(trace)) => {
                        for (board, direction) in moves {
                            let board = board.tiles();
                            serde_json::to_writer(
                                &mut *trace,
                                &TraceLine {
                                    game,
                                    board,
                                    direction,
                                },
                            )?;
                            writeln!(trace)?;
                        }
                    }
                    (Event::Moves(_), None) => {}
                    (Event::End(outcome), _) => {
                        report.add(&outcome);
                        break;
                    }
                }
            }
            bar.inc(1);
        }
        Ok(report)
    }
}
