//! Sends a pattern file to a board's screen.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use pocketgrid_core::link::upload::Answer;
use pocketgrid_core::world::Options;
use pocketgrid_io::{files, link::Upload};

use super::port::Port;
use crate::commands::{input, say};

const REPEAT_AFTER: Duration = Duration::from_millis(500);
/// How long a board may go without taking a further piece.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) fn open(path: &Path) -> anyhow::Result<Upload> {
    let world = input::open(path, &Options::default())?.world;
    Upload::new(files::input_name(path), world)
}

/// Sends the pieces that the board asks for, until it has opened or refused the pattern.
pub(super) fn send(upload: &Upload, port: &mut Port) -> anyhow::Result<()> {
    let device = port.device;
    let (mut from, mut furthest, mut furthest_at) = (0, 0, Instant::now());
    while furthest_at.elapsed() < PATIENCE {
        if let Some(answer) = ask(upload, port, from).with_context(|| format!("lost {device}"))? {
            let Some(next) = upload.next(answer)? else {
                say(format_args!("{} is on the board's screen", upload.name));
                return Ok(());
            };
            from = next;
        }
        if from > furthest {
            (furthest, furthest_at) = (from, Instant::now());
        }
    }
    bail!("{device} does not take the pattern; is the board on?")
}

/// Sends one piece, and gives the answer if it comes in time.
fn ask(upload: &Upload, port: &mut Port, from: u32) -> std::io::Result<Option<Answer>> {
    let piece = upload.piece(from);
    // A line feed first ends any half of a line that the board has been left with.
    port.write(&[b"\n", &*piece.to_line().unwrap_or_default()].concat());

    let sent_at = Instant::now();
    while sent_at.elapsed() < REPEAT_AFTER {
        let lines = port.read_lines()?;
        let mut answers = lines.iter().filter_map(|line| Answer::parse(line));
        // Being asked for this very piece is the late answer to one that was sent twice.
        if let Some(answer) = answers.find(|&answer| answer != Answer::Next(from)) {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}
