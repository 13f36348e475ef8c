//! `pocketgrid bridge`: carries a board's serial port to a room.

use std::convert::Infallible;
use std::fmt::Display;
use std::io::{self, ErrorKind, Read, Write};
use std::thread;
use std::time::Duration;

use anyhow::anyhow;
use pocketgrid_core::link::Lines;
use pocketgrid_core::link::message::Reply;
use pocketgrid_io::link::{Address, Incoming, LinkConnection};
use serialport::{ClearBuffer, SerialPort};

const REOPEN_AFTER: Duration = Duration::from_millis(250);
/// A board speaks once a second, so one that is quiet for this long is not running.
const QUIET: Duration = Duration::from_secs(5);
/// A line that the board does not take in this time is dropped; the link repeats it.
const WRITE_WITHIN: Duration = Duration::from_millis(100);

/// Seat a board in a shared 2048 room, through its serial port
///
/// Runs until it is stopped. It waits for a device that is unplugged and for a host that is down.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  pocketgrid bridge /dev/ttyACM0 'http://localhost:8000/?game=ID'
  pocketgrid bridge COM3 'https://example.org/games/?game=ID'")]
pub struct Args {
    /// The board's serial port, or the pseudo-terminal of an emulator
    #[arg(value_hint = clap::ValueHint::FilePath)]
    device: String,
    /// The room's link, as the browser shows it
    #[arg(value_hint = clap::ValueHint::Url)]
    url: Address,
    /// The port's speed, in bits a second
    #[arg(long, value_name = "RATE", default_value_t = 115_200)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
}

/// Runs the command.
pub fn run(args: Args) -> anyhow::Result<()> {
    let mut port = match open(&args) {
        Ok(port) => port,
        Err(error) if is_absent(&error) => wait_for(&args),
        Err(error) => return Err(explain(&args.device, &error)),
    };
    loop {
        say(format_args!("opened {}", args.device));
        let Err(error) = carry(port, &args);
        say(format_args!("lost {}: {error}", args.device));
        thread::sleep(REOPEN_AFTER);
        port = wait_for(&args);
    }
}

fn open(args: &Args) -> serialport::Result<Box<dyn SerialPort>> {
    serialport::new(&args.device, args.baud)
        .timeout(QUIET)
        // A USB board learns from this that someone is listening.
        .dtr_on_open(true)
        .open()
}

fn is_absent(error: &serialport::Error) -> bool {
    match error.kind() {
        serialport::ErrorKind::Io(kind) => kind == ErrorKind::NotFound,
        // Elsewhere this means that another program holds the port.
        serialport::ErrorKind::NoDevice => cfg!(windows),
        _ => false,
    }
}

fn explain(device: &str, error: &serialport::Error) -> anyhow::Error {
    let advice = match error.kind() {
        serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => {
            "join the group that owns it, often dialout"
        }
        serialport::ErrorKind::NoDevice => "is another program using it?",
        _ => "is it a serial port?",
    };
    anyhow!("cannot open {device}: {error}; {advice}")
}

/// Tries until the device opens. Any error may pass: a new device gets its permissions late.
fn wait_for(args: &Args) -> Box<dyn SerialPort> {
    let mut last = None;
    loop {
        match open(args) {
            Ok(port) => return port,
            Err(error) if last.replace(error.kind()) != Some(error.kind()) => {
                say(format_args!("waiting for {}: {error}", args.device));
            }
            Err(_) => {}
        }
        thread::sleep(REOPEN_AFTER);
    }
}

/// Carries lines both ways until the device fails.
fn carry(mut port: Box<dyn SerialPort>, args: &Args) -> io::Result<Infallible> {
    // What the board said while no one listened is out of date.
    port.clear(ClearBuffer::Input)?;
    let mut writer = port.try_clone()?;
    writer.set_timeout(WRITE_WITHIN)?;
    let connection = LinkConnection::new(args.url.clone(), move |incoming| match incoming {
        // A device that has gone fails the read below too.
        Incoming::Line(line) => drop(writer.write_all(line)),
        Incoming::News(news) => say(news),
    })?;

    let mut lines = Lines::new();
    let mut buffer = [0; 256];
    let mut is_quiet = false;
    loop {
        let bytes = match port.read(&mut buffer) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(length) => &buffer[..length],
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) if error.kind() == ErrorKind::TimedOut => &[],
            Err(error) => return Err(error),
        };
        if bytes.is_empty() && !is_quiet {
            say(format_args!("{} is quiet; is the board on?", args.device));
        }
        is_quiet = bytes.is_empty();
        for &byte in bytes {
            // A port that echoes would have the host answer its own answers for ever.
            if let Some(line) = lines.push(byte).filter(|line| Reply::parse(line).is_none()) {
                connection.send(line);
            }
        }
    }
}

fn say(news: impl Display) {
    // The bridge is of use even with no one to read this.
    let _ = writeln!(io::stderr(), "pocketgrid: {news}");
}
