//! What is being run: a bounded field or the unbounded plane.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::Path;
use std::thread;

use anyhow::{Result, ensure};
use pocketgrid_core::Rng;
use pocketgrid_core::grid::MAX_SIDE;
use pocketgrid_core::life::{Edges, Rule};
use pocketgrid_core::pattern::{MAX_CELLS, Position, within_limit};
use pocketgrid_io::files::{self, Loaded};

use super::options::{Args, usage};
use super::plane::Plane;
use super::progress::Progress;
use crate::parallel::{self, Field};

#[derive(Clone)]
pub(super) struct World {
    pub space: Space,
    threads: NonZeroUsize,
}

#[derive(Clone)]
pub(super) enum Space {
    Bounded(Field),
    Unbounded(Plane),
}

impl World {
    /// The world at tick 0.
    pub fn start(args: &Args) -> Result<Self> {
        let threads = args
            .threads
            .or_else(|| thread::available_parallelism().ok());
        Ok(Self {
            space: Space::start(args)?,
            threads: threads.unwrap_or(NonZeroUsize::MIN),
        })
    }

    pub fn rule(&self) -> Rule {
        match &self.space {
            Space::Bounded(field) => field.rule(),
            Space::Unbounded(plane) => plane.rule(),
        }
    }

    pub fn advance(&mut self, mut ticks: u64, progress: &Progress) -> Result<()> {
        while ticks > 0 {
            let done = match &mut self.space {
                Space::Unbounded(plane) => plane.advance(ticks, self.threads)?,
                Space::Bounded(field) => {
                    let chunk = ticks.min(chunk(field));
                    parallel::advance(field, chunk, self.threads);
                    chunk
                }
            };
            progress.add(done);
            ticks -= done;
        }
        Ok(())
    }
}

/// Ticks between two reports of progress: about a tenth of a second's worth, and always enough for
/// the engine's fastest kernel.
fn chunk(field: &Field) -> u64 {
    const UPDATES: u64 = 1 << 33;
    // A narrow or shallow field does not fill the kernel's vectors.
    let cells = u64::from(field.width().max(256)) * u64::from(field.height().max(64));
    (UPDATES / cells).max(1).next_multiple_of(64)
}

impl Space {
    fn start(args: &Args) -> Result<Self> {
        let (rule, boundary) = args.rule.unzip();
        let pattern = args.soup.is_none().then(|| load(args, rule)).transpose()?;
        let rule = (rule.or_else(|| pattern.as_ref()?.rule())).unwrap_or(Rule::LIFE);
        let boundary = boundary.flatten().or_else(|| pattern.as_ref()?.boundary());
        let size = args.size.or(boundary.map(|grid| (grid.width, grid.height)));

        let Some((width, height)) = size else {
            let option = match (pattern, args.edges, args.at) {
                (None, ..) => "--soup",
                (_, Some(_), _) => "--edges",
                (.., Some(_)) => "--at",
                (Some(pattern), None, None) => return Ok(Self::Unbounded(plane(&pattern, rule)?)),
            };
            return Err(usage(&format!(
                "{option} needs a bounded grid: give --size WxH"
            )));
        };
        ensure!(
            within_limit(width, height),
            "a {width}x{height} grid is too large: the limit is {MAX_CELLS} cells (32768x32768), \
             and {MAX_SIDE} on a side"
        );
        let edges = args.edges.or(boundary.map(|grid| grid.edges));
        let mut field = parallel::field(width, height, rule, edges.unwrap_or(Edges::Torus))?;
        if let Some(pattern) = pattern {
            pattern.place(&mut field, args.at.unwrap_or(Position::Centre))?;
        }
        if let Some(density) = args.soup {
            field.edit(|cells| cells.soup(&mut Rng::new(args.seed), density));
        }
        Ok(Self::Bounded(field))
    }
}

fn load(args: &Args, rule: Option<Rule>) -> Result<Loaded> {
    if args.file.is_none() && io::stdin().is_terminal() {
        return Err(usage(
            "give a pattern FILE, - for standard input, or --soup",
        ));
    }
    files::open_with_rule(args.file.as_deref().unwrap_or(Path::new("-")), rule)
}

fn plane(pattern: &Loaded, rule: Rule) -> Result<Plane> {
    // The spare column lets triangles keep their orientation.
    let (width, height) = ((pattern.width() + 1).min(MAX_SIDE), pattern.height().max(1));
    let mut seed = parallel::field(width, height, rule, Edges::Dead)?;
    pattern.place(&mut seed, Position::Centre)?;
    Ok(Plane::new(seed.grid(), rule))
}
