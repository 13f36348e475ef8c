//! Sends a pattern file to a board's screen.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use pocketgrid_core::draw;
use pocketgrid_core::life::Rule;
use pocketgrid_core::link::upload::{Answer, Piece};
use pocketgrid_core::world::{Options, World};
use pocketgrid_io::files;

use super::port::Port;
use crate::commands::{input, say};

const REPEAT_AFTER: Duration = Duration::from_millis(500);
/// How long a board may go without taking a further piece.
const PATIENCE: Duration = Duration::from_secs(10);

/// A pattern that a board could run, if it has the room.
pub(crate) struct Upload {
    name: String,
    world: World,
    rule: Rule,
    /// The cells to send: the whole of a bounded grid, or else the box around the live ones.
    corner: (i64, i64),
    size: (u64, u64),
}

impl Upload {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        let name = files::input_name(path);
        let world = input::open(path, &Options::default())?.world;
        let Some(rule) = world.rule().totalistic() else {
            bail!(
                "{name}: a board cannot run {}; its rules only count neighbours, as B3/S23 does",
                world.rule()
            );
        };
        let (corner, size) = match (world.boundary(), world.bounds()) {
            (Some(grid), _) => ((0, 0), (grid.width.into(), grid.height.into())),
            (None, Some(live)) => {
                let (columns, rows) = draw::period(rule.lattice());
                let left = live.left - live.left.rem_euclid(columns.into());
                let top = live.top - live.top.rem_euclid(rows.into());
                let size = (live.right.abs_diff(left), live.bottom.abs_diff(top));
                ((left, top), size)
            }
            (None, None) => bail!("{name} has no live cells"),
        };
        Ok(Self {
            name,
            world,
            rule,
            corner,
            size,
        })
    }

    /// Sends the pieces that the board asks for, until it has opened or refused the pattern.
    pub(crate) fn send(&self, port: &mut Port) -> anyhow::Result<()> {
        let (name, device) = (&self.name, port.device);
        let (mut from, mut furthest, mut furthest_at) = (0, 0, Instant::now());
        while furthest_at.elapsed() < PATIENCE {
            let answer = self.ask(port, from);
            match answer.with_context(|| format!("lost {device}"))? {
                None => {}
                Some(Answer::Next(next)) => from = next,
                Some(Answer::Opened) => {
                    say(format_args!("{name} is on the board's screen"));
                    return Ok(());
                }
                Some(Answer::TooLarge { width, height }) => bail!(
                    "{name} does not fit: it is {}x{} cells, and the board has room for \
                     {width}x{height}",
                    self.size.0,
                    self.size.1
                ),
                Some(Answer::Refused) => bail!("{name}: the board cannot run that rule and grid"),
            }
            if from > furthest {
                (furthest, furthest_at) = (from, Instant::now());
            }
        }
        bail!("{device} does not take the pattern; is the board on?")
    }

    /// Sends one piece, and gives the answer if it comes in time.
    fn ask(&self, port: &mut Port, from: u32) -> std::io::Result<Option<Answer>> {
        let side = |side| u32::try_from(side).unwrap_or(u32::MAX);
        let (size, (left, top)) = ((side(self.size.0), side(self.size.1)), self.corner);
        let edges = self.world.boundary().map(|grid| grid.edges);
        let piece = Piece::new(self.rule, size, edges, from, |x, y| {
            self.world.get(left + i64::from(x), top + i64::from(y))
        });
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
}
