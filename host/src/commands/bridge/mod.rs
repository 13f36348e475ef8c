//! `pocketgrid bridge`: carries a board's serial port to a room, or sends the board a pattern.

mod pattern;
mod port;
mod room;

use std::path::PathBuf;

use pocketgrid_io::link::Address;

use super::say;
use port::Device;

/// Seat a board in a shared 2048 room, or send it a pattern, through its serial port
///
/// With a room's link, it runs until it is stopped. It waits for a device that is unplugged and for
/// a host that is down.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  pocketgrid bridge /dev/ttyACM0 'http://localhost:8000/?game=ID'
  pocketgrid bridge COM3 'https://example.org/games/?game=ID'
  pocketgrid bridge /dev/ttyACM0 --pattern gun.rle")]
pub(crate) struct Args {
    /// The board's serial port, or the pseudo-terminal of an emulator
    #[arg(value_hint = clap::ValueHint::FilePath)]
    device: String,
    /// The room's link, as the browser shows it
    #[arg(value_hint = clap::ValueHint::Url, required_unless_present = "pattern")]
    url: Option<Address>,
    /// Open a Life or Trilife pattern file on the board's screen ("-" is standard input)
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
    /// The port's speed, in bits a second
    #[arg(long, value_name = "RATE", default_value_t = 115_200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
}

/// Runs the command.
pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    // A fault in the file is told before any wait for the device.
    let upload = args.pattern.as_deref().map(pattern::open).transpose()?;
    let device = Device::new(args.device, args.baud);
    let mut port = device.open()?;
    if let Some(upload) = upload {
        pattern::send(&upload, &mut port)?;
    }
    let Some(address) = args.url else {
        return Ok(());
    };
    loop {
        say(format_args!("opened {device}"));
        let Err(error) = room::carry(port, &address);
        say(format_args!("lost {device}: {error}"));
        port = device.reopen();
    }
}
