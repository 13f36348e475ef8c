//! The autoplayers' strength over seeded games, beside a peer's at the same time a move.
//!
//! The peer is a program that plays 4×4 classic. Its argument is the mean time that it may take
//! for a move, in microseconds. For each line of 16 exponents that it reads, row by row and parted
//! by spaces, it writes a line: `up`, `down`, `left`, `right`, or `none` if the board is stuck.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result};
use clap::Parser;
use pocketgrid::autoplayer::choose;
use pocketgrid::commands::autoplay::{Report, Series};
use pocketgrid_core::twenty48::{Board, Merge, Search, Size};

#[derive(Parser)]
struct Options {
    /// A program that plays by nneonneo/2048-ai's search
    #[arg(long)]
    nneonneo: Option<PathBuf>,
    /// Games in each series on 4×4; larger boards get a tenth as many
    #[arg(long, default_value_t = 100)]
    games: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn play_peer(series: &Series, program: &Path, ours: &Report) -> Result<Report> {
    let mut peer = Command::new(program)
        .arg(ours.time_a_move().as_micros().to_string())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot start {}", program.display()))?;
    let input = peer.stdin.take().context("the peer has no input")?;
    let output = peer.stdout.take().context("the peer has no output")?;
    let pipes = Mutex::new((input, BufReader::new(output).lines()));
    let ask = move |board: Board| {
        let (input, answers) = &mut *pipes.lock().expect("one thread plays");
        let cells: Vec<_> = (0..16)
            .map(|n| board.exponent(n % 4, n / 4).to_string())
            .collect();
        let line = cells.join(" ") + "\n";
        input.write_all(line.as_bytes()).expect("the peer reads");
        let answer = answers
            .next()
            .and_then(Result::ok)
            .expect("the peer answers");
        let direction = serde_json::from_value(answer.into()).ok();
        let legal = direction.map_or(board.is_stuck(), |way| board.can_slide(way));
        assert!(legal, "the peer disagrees on the moves of {board:?}");
        direction
    };
    let report = series.play(ask, None)?;
    peer.wait()?;
    Ok(report)
}

fn main() -> Result<()> {
    let options = Options::parse();
    let classic = Series {
        games: options.games,
        seed: 0,
        size: Size::Four,
        merge: Merge::Classic,
        until: None,
        threads: 1,
    };
    let show = |title: &str, series: Series| -> Result<Report> {
        let report = series.play(|board| choose(board, series.merge), None)?;
        println!("{title}\n{report}");
        Ok(report)
    };

    let ours = show(
        "4×4 classic (targets: 2048 in 99%, 8192 in 70%, 16384 in 25%, 1 ms)",
        classic,
    )?;
    if let Some(program) = &options.nneonneo {
        let theirs = play_peer(&classic, program, &ours)?;
        let ratio = ours.mean_score() as f64 / theirs.mean_score() as f64;
        println!("nneonneo/2048-ai, given the same time\n{theirs}");
        println!("Pocketgrid's mean score is {ratio:.2} times the peer's\n");
    }
    let merge = Merge::Cascade;
    show(
        "4×4 cascade (target: as strong as classic)",
        Series { merge, ..classic },
    )?;
    for size in [Size::Five, Size::Six] {
        let (games, until) = (options.games.div_ceil(10), Some(16_384));
        let series = Series {
            games,
            size,
            merge,
            until,
            ..classic
        };
        show(&format!("{size}×{size} cascade, until 16384"), series)?;
    }
    for &merge in Merge::ALL {
        let series = Series {
            merge,
            until: Some(2048),
            ..classic
        };
        let small = |board| Search::new(board, merge, Search::BOARD_NODES).finish();
        let report = series.play(small, None)?;
        println!("4×4 {merge} as a Pico plays it, until 2048 (target: 90%)\n{report}");
    }
    Ok(())
}
