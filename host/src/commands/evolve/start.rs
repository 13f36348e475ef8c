//! The world before its first tick.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use pocketgrid_core::Rng;
use pocketgrid_core::pattern::Position;
use pocketgrid_core::world::{Opened, Options, World, WorldError};
use pocketgrid_io::files::LoadError;

use super::options::{Args, Past};
use crate::commands::destination::Destination;
use crate::commands::input;
use crate::commands::usage;

/// Its tick is the file's own generation, unless the output is bare.
pub(super) fn world(args: &Args, destination: &Destination) -> Result<World> {
    let mut options = input::options(args.rule, args.memory);
    match args.edges {
        Some(Past::Edges(edges)) => (options.edges, options.plane) = (Some(edges), false),
        Some(Past::Plane) => (options.edges, options.size, options.plane) = (None, None, true),
        None => options.plane &= args.size.is_none() || args.soup.is_some(),
    }
    options.size = args.size.or(options.size);
    // Positions on a torus matter only to output that gives them.
    options.at = args.at.or(args.bare.then_some(Position::Centre));

    let mut world = match args.soup {
        Some(_) if options.size.is_none() => return Err(needs_grid("--soup")),
        Some(density) => World::soup(&mut Rng::new(args.seed), density, &options)?,
        None if options.plane && options.size.is_some() => {
            return Err(usage("the plane has no --size: --crop picks a part of it"));
        }
        None => {
            let opened = open(args, &options)?;
            // The output may be that very file, under any name. A pipe may have dropped the rest.
            if opened.omitted.is_some() || args.file.as_deref().is_none_or(|path| path == "-") {
                destination.check_nothing_lost()?;
            }
            opened.world
        }
    };
    if args.bare {
        world.set_tick(0);
    }
    ensure!(
        world.tick().checked_add(args.ticks).is_some(),
        "the file's generation and --ticks add up to more than 2^64 - 1: --bare counts from 0"
    );
    Ok(world)
}

fn open(args: &Args, options: &Options) -> Result<Opened> {
    if args.file.is_none() && io::stdin().is_terminal() {
        return Err(usage(
            "give a pattern FILE, - for standard input, or --soup",
        ));
    }
    let path = args.file.as_deref().unwrap_or(Path::new("-"));
    input::open(path, options).map_err(|error| match error.downcast_ref() {
        Some(LoadError::World(WorldError::NoGrid)) if options.edges.is_some() => {
            needs_grid("--edges")
        }
        Some(LoadError::World(WorldError::NoGrid)) => needs_grid("--at"),
        _ => error,
    })
}

fn needs_grid(option: &str) -> anyhow::Error {
    usage(&format!("{option} needs a bounded grid: give --size WxH"))
}
