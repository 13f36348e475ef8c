//! `pocketgrid evolve`: run a pattern or a soup, and write the result.

mod camera;
mod crop;
mod options;
mod pictures;
mod runner;
mod start;

pub(crate) use options::Args;
use options::Format;
use pocketgrid_core::world::{self, World};
use pocketgrid_io::json::Listing;
use runner::Runner;

use super::destination::Destination;
use super::{resources, say};

/// Runs the command. All that can be refused without the run is refused before it.
pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    resources::fail_without_signals()?;
    let format = args.format()?;
    let is_picture = matches!(format, Format::Png | Format::Gif);
    let destination = Destination::check(args.output.as_deref(), is_picture)?;
    if let (Format::Png | Format::Gif | Format::Summary, Some(input)) = (format, &args.file) {
        destination.check_apart(input)?;
    }
    let world = start::world(&args, &destination)?;
    let format = match format {
        Format::Gif => return destination.copy(pictures::gif(world, &args)?),
        Format::Png => return destination.copy(pictures::png(world, &args)?),
        Format::Json | Format::Summary => {
            let world = evolved(world, &args)?;
            let listing = match format {
                Format::Json => Listing::new(&world)?,
                _ => Listing::summary(&world),
            };
            return destination.write(|out| listing.write(out, args.ticks, args.bare));
        }
        Format::Rle => world::Format::Rle,
        Format::Cells => world::Format::Plaintext,
        Format::Mc => world::Format::Macrocell,
    };
    let world = evolved(world, &args)?;
    let mut saved = if args.bare {
        world.export(format)?
    } else {
        world.save(format)?
    };
    if args.golly {
        saved = saved.for_golly();
    }
    destination.write(|out| write!(out, "{saved}"))?;
    if let Some(caveat) = saved.golly_caveat() {
        say(format_args!("warning: {caveat}"));
    }
    Ok(())
}

/// The cells to list, at the end of the run.
fn evolved(mut world: World, args: &Args) -> anyhow::Result<World> {
    args.crop.map(|crop| crop.area(&world, None)).transpose()?;
    Runner::new(args.ticks, args.threads).advance(&mut world, args.ticks)?;
    args.crop.map(|crop| crop.apply(&mut world)).transpose()?;
    Ok(world)
}
