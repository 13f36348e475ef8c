//! `pocketgrid autoplay`: a series of games, and a report.

mod games;
mod report;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use anyhow::Context;
use clap::value_parser;
use pocketgrid_core::twenty48::{Expert, Merge, Size};
use pocketgrid_io::files;

use crate::autoplayer;
pub use games::Series;
pub use report::Report;

/// Larger boards last for days, so their games stop at this tile unless told otherwise.
const LARGE_BOARD_GOAL: u32 = 16_384;

/// Let the autoplayer play 2048, and report how far it gets
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  pocketgrid autoplay --games 100 --merge classic
  pocketgrid autoplay --size 5 --until 65536 --games 1
  pocketgrid autoplay --games 1 --seed 7 --trace moves.jsonl")]
pub struct Args {
    /// How many games to play, up to 1,000,000
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first game's seed; each later game takes the next number
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The board's side: 4, 5 or 6
    #[arg(long, value_name = "N", default_value_t)]
    size: Size,
    /// The merge rule: cascade or classic
    #[arg(long, value_name = "RULE", default_value_t)]
    merge: Merge,
    /// The most slides to try for one move, up to 100,000,000
    #[arg(long, value_name = "N", default_value_t = Expert::NODES)]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000_000))]
    nodes: u32,
    /// Stop each game at this tile [default: 16384 above 4×4, else play to the end]
    #[arg(long, value_name = "TILE", value_parser = parse_tile)]
    until: Option<u32>,
    /// How many games to play at once, up to 1,024 [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write each move to FILE as a line of JSON, with the board before it
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

fn parse_tile(text: &str) -> Result<u32, &'static str> {
    let tile = text.parse::<u32>().ok();
    tile.filter(|&tile| tile >= 2 && tile.is_power_of_two())
        .ok_or("a tile is a power of two from 2 to 2147483648")
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<()> {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let goal = (args.size != Size::Four).then_some(LARGE_BOARD_GOAL);
    let series = Series {
        games: args.games,
        seed: args.seed,
        size: args.size,
        merge: args.merge,
        until: args.until.or(goal),
        threads: args.threads.map_or_else(cores, usize::from),
    };
    let player = |board| autoplayer::choose_within(board, args.merge, args.nodes);

    let mut report = Report::default();
    match &args.trace {
        Some(path) => files::replace(path, |file| {
            report = series.play(player, Some(file))?;
            Ok(())
        })
        .with_context(|| format!("cannot write {}", path.display()))?,
        None => report = series.play(player, None)?,
    }
    let (size, merge, nodes) = (args.size, args.merge, args.nodes);
    let heading = format!("{size}×{size} {merge}, at most {nodes} nodes a move");
    Ok(write!(io::stdout(), "{heading}\n\n{report}")?)
}
