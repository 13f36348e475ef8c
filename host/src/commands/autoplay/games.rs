//! Plays a series of games on several threads, and takes in their moves in order.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SendError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pocketgrid_core::Direction;
use pocketgrid_core::twenty48::{Board, Game, Merge, Size};
use serde::Serialize;

use super::Report;

/// How many moves a thread may play ahead of the trace.
const BACKLOG: usize = 1 << 14;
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

/// One game at its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// The game.
    pub game: Game,
    /// The time spent choosing its moves.
    pub thinking: Duration,
}

enum Event {
    Move(Board, Direction),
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
        let (player, traced) = (&player, trace.is_some());
        thread::scope(|scope| {
            let spawn = |first: usize| {
                let (sender, receiver) = mpsc::sync_channel(BACKLOG);
                thread::Builder::new().spawn_scoped(scope, move || {
                    let mut share = (0..self.games).skip(first).step_by(threads);
                    share.try_for_each(|number| self.play_one(number, player, traced, &sender))
                })?;
                Ok(receiver)
            };
            // On an error the receivers are dropped, which stops the threads.
            let receivers = (0..threads).map(spawn).collect::<io::Result<Vec<_>>>()?;
            self.gather(&receivers, trace)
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
        let mut thinking = Duration::ZERO;
        while self.until.is_none_or(|tile| game.board().largest() < tile) {
            let (board, start) = (game.board(), Instant::now());
            let choice = player(board);
            thinking += start.elapsed();
            let Some(direction) = choice.filter(|&way| game.play(way).is_some()) else {
                break;
            };
            if traced {
                send(Event::Move(board, direction))?;
            }
        }
        send(Event::End(Outcome { game, thinking }))
    }

    fn gather(
        &self,
        receivers: &[Receiver<Event>],
        mut trace: Option<&mut dyn Write>,
    ) -> io::Result<Report> {
        let style = ProgressStyle::with_template(PROGRESS).expect("the template is well formed");
        let bar = ProgressBar::new(self.games.into()).with_style(style);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(200));

        let mut report = Report::default();
        for (game, events) in (0..self.games).zip(receivers.iter().cycle()) {
            for event in events {
                match (event, &mut trace) {
                    (Event::Move(board, direction), Some(trace)) => {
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
                    (Event::Move(..), None) => {}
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
