//! `--screenshot`: plays the keys with no window, and writes the display's pixels.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use pocketgrid_core::link::{Client, Status};
use pocketgrid_core::world::Options;
use pocketgrid_io::files;

use crate::args::{Args, Start};
use crate::board::Board;
use crate::pixels::Pixels;
use crate::say;

/// How long a room may take to give a seat, or to answer a key.
const PATIENCE: Duration = Duration::from_secs(15);
const POLL: Duration = Duration::from_millis(4);

pub(crate) fn take(args: &Args, path: &Path) -> anyhow::Result<()> {
    let mut board = Board::new(args)?;
    board.start(args)?.iter().for_each(say);
    if let Some(Start::File(file)) = &args.start {
        let opened = files::open_world(file, &Options::default())?;
        opened.warnings.iter().for_each(say);
        board.open(opened.world, file)?;
    }
    if board.client().is_some() {
        play_in_room(&mut board)?;
    } else {
        play_alone(&mut board);
    }
    let mut pixels = Pixels::new(args.display.size());
    args.display.draw(&mut board.app, &mut pixels);
    files::replace(path, |out| pixels.write_png(out))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// On a virtual clock, which jumps to whatever is due next.
fn play_alone(board: &mut Board) {
    let mut now = 0;
    while !board.is_script_done() {
        // Work that is due at once takes a millisecond, or autoplay would stop the clock.
        now = board.update(now).unwrap_or(now).max(now + 1);
    }
}

/// On the real clock, which is the room's.
fn play_in_room(board: &mut Board) -> anyhow::Result<()> {
    let start = Instant::now();
    let mut answered_at = start;
    while !board.is_script_done() {
        board.update(start.elapsed().as_millis() as u64);
        if let Some(Status::Ended | Status::Full | Status::Incompatible) =
            board.client().map(Client::status)
        {
            bail!("no seat in the room");
        } else if !board.awaits_room() {
            answered_at = Instant::now();
        } else if answered_at.elapsed() > PATIENCE {
            bail!("the room has not answered for {PATIENCE:?}");
        }
        thread::sleep(POLL);
    }
    Ok(())
}
