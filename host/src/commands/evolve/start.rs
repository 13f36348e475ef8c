//! The world before its first tick.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use pocketgrid_core::Rng;
use pocketgrid_core::pattern::Position;
use pocketgrid_core::world::{Options, Space, World, WorldError};
use pocketgrid_io::files::{self, LoadError};

use super::destination::warn;
use super::options::{Args, Format, usage};
use super::resources;

/// Its tick is the file's own generation only if the output keeps that.
pub(super) fn world(args: &Args) -> Result<World> {
    let (rule, grid) = args.rule.unzip();
    let grid = grid.flatten();
    let mut options = Options::default();
    options.rule = rule;
    options.size = args.size.or(grid.map(|grid| (grid.width, grid.height)));
    options.edges = args.edges.or(grid.map(|grid| grid.edges));
    options.at = args.at;
    options.memory = Some(args.memory.saturating_mul(1 << 20));

    let is_extended = args.extended || args.format()? == Format::Mc;
    // Positions on a torus matter only to output that gives them.
    if !is_extended {
        options.at.get_or_insert(Position::Centre);
    }
    let mut world = match args.soup {
        Some(density) => soup(&options, density, args.seed)?,
        None => open(args, &options)?,
    };
    if !is_extended {
        world.set_tick(0);
    }
    ensure!(
        world.tick().checked_add(args.ticks).is_some(),
        "the file's generation and --ticks add up to more than 2^64 - 1"
    );
    if let Space::Plane(plane) = &mut world.space {
        plane.set_memory_limit(plane.memory_limit().min(resources::room_for_plane()));
    }
    Ok(world)
}

fn soup(options: &Options, density: f32, seed: u64) -> Result<World> {
    if options.size.is_none() {
        return Err(needs_grid("--soup"));
    }
    Ok(World::soup(&mut Rng::new(seed), density, options)?)
}

fn open(args: &Args, options: &Options) -> Result<World> {
    if args.file.is_none() && io::stdin().is_terminal() {
        return Err(usage(
            "give a pattern FILE, - for standard input, or --soup",
        ));
    }
    let path = args.file.as_deref().unwrap_or(Path::new("-"));
    let opened = files::open_world(path, options).map_err(|error| match error.downcast_ref() {
        Some(LoadError::World(WorldError::NoGrid)) if args.edges.is_some() => needs_grid("--edges"),
        Some(LoadError::World(WorldError::NoGrid)) => needs_grid("--at"),
        _ => error,
    })?;
    for warning in opened.warnings {
        warn(format_args!("{}: {warning}", files::input_name(path)));
    }
    Ok(opened.world)
}

fn needs_grid(option: &str) -> anyhow::Error {
    usage(&format!("{option} needs a bounded grid: give --size WxH"))
}
