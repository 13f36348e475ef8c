//! `pocketgrid evolve`: run a pattern or a soup, and write the result.

mod camera;
mod destination;
mod json;
mod options;
mod palette;
mod pictures;
mod resources;
mod runner;
mod start;

use destination::Destination;
use json::Json;
pub(crate) use options::Args;
use options::Format;
use pocketgrid_core::world;
use runner::Runner;

/// Runs the command.
pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    resources::fail_without_signals()?;
    let format = args.format()?;
    let destination = Destination::check(args.output.as_deref(), format)?;
    let mut world = start::world(&args)?;
    if format != Format::Gif {
        Runner::new(args.ticks, args.threads).advance(&mut world, args.ticks)?;
    }
    let format = match format {
        Format::Gif => return destination.copy(pictures::gif(world, &args)?),
        Format::Png => return destination.copy(&pictures::png(&world, &args.look)?[..]),
        Format::Json | Format::Summary => {
            let json = Json::new(&world, &args, format == Format::Json)?;
            return destination.write(|out| json.write(out));
        }
        Format::Rle => world::Format::Rle,
        Format::Cells => world::Format::Plaintext,
        Format::Mc => world::Format::Macrocell,
    };
    let mut saved = if args.extended {
        world.save(format)?
    } else {
        world.export(format)?
    };
    if args.golly {
        saved = saved.for_golly();
    }
    match world.boundary() {
        None => destination.write_unbounded(|out| write!(out, "{saved}")),
        Some(_) => destination.write(|out| write!(out, "{saved}")),
    }
}
