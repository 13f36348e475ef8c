//! `pocketgrid evolve`: run a pattern or a soup, and write the result.

mod area;
mod destination;
mod options;
mod outcome;
mod pictures;
mod plane;
mod progress;
mod world;

use destination::Destination;
pub use options::Args;
use options::Format;
use outcome::Outcome;
use progress::Progress;
use world::World;

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<()> {
    let format = args.format();
    let destination = Destination::check(args.output.as_deref(), format)?;
    let mut world = World::start(&args)?;
    if format != Format::Gif {
        world.advance(args.ticks, &Progress::new(args.ticks))?;
    }
    let text = match format {
        Format::Gif => return destination.copy(pictures::gif(world, args.ticks, &args.look)?),
        Format::Png => return destination.copy(&pictures::png(&world, &args.look)?[..]),
        Format::Rle => Outcome::rle,
        Format::Cells => Outcome::plaintext,
        Format::Json => Outcome::json,
        Format::Summary => Outcome::summary,
    };
    let outcome = Outcome::of(world, args.ticks)?;
    match format {
        Format::Rle | Format::Cells if outcome.edges().is_none() => {
            destination.write_unbounded(|out| text(&outcome, out))
        }
        _ => destination.write(|out| text(&outcome, out)),
    }
}
