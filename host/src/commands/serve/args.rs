//! The options of `pocketgrid serve`.

use std::net::IpAddr;
use std::time::Duration;

use clap::value_parser;

use super::logs;
use crate::server::limits::Settings;
use crate::server::origin::Origin;
use crate::server::rooms;

const EXAMPLES: &str = "\
Examples:
  pocketgrid                                 Play at http://localhost:8000
  pocketgrid --bind 0.0.0.0                  Let phones on the local network join
  pocketgrid --port 9000 --store memory      Another port, and rooms that end with the process
  pocketgrid --store redis://127.0.0.1       Share the rooms with other hosts";

/// A browser's timers overflow past this, and fire at once.
const MAX_MS: u64 = i32::MAX as u64 / 2;

/// Serve the games' pages, 2048 rooms and Life streams
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Port to listen on; may be repeated, and 0 picks a free one [default: $PORT, or 8000 and 4000]
    #[arg(long = "port", value_name = "N")]
    pub(super) ports: Vec<u16>,

    /// IP address to listen on; may be repeated [default: 127.0.0.1 and ::1]
    #[arg(long = "bind", value_name = "ADDR", value_parser = parse_address)]
    pub(super) addresses: Vec<IpAddr>,

    /// Let only this site's pages connect, beside the server's own; may be repeated [default: any]
    #[arg(long = "allow-origin", value_name = "ORIGIN")]
    pub(super) origins: Vec<Origin>,

    /// How to write the log, on standard error; RUST_LOG sets its level
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub(super) log_format: logs::Format,

    #[command(flatten)]
    pub(super) rooms: rooms::Options,

    #[command(flatten)]
    pub(super) limits: LimitArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Events a second from one client, which may send ten seconds' worth at once; 0 lifts it
    #[arg(long, value_name = "EVENTS_PER_SECOND", default_value_t = Settings::DEFAULT.rate)]
    rate: u32,

    /// socket.io clients and links at once
    #[arg(long, value_name = "N", default_value_t = Settings::DEFAULT.connections as u32)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    max_connections: u32,

    /// Life cells sent a second, to all clients together; 0 lifts it
    #[arg(long, value_name = "CELLS_PER_SECOND", default_value_t = Settings::DEFAULT.life_work)]
    life_work: u64,

    /// Time between heartbeats
    #[arg(long, value_name = "MS", default_value_t = millis(Settings::DEFAULT.ping_interval))]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_MS))]
    ping_interval: u64,

    /// Time that a client has to answer a heartbeat
    #[arg(long, value_name = "MS", default_value_t = millis(Settings::DEFAULT.ping_timeout))]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_MS))]
    ping_timeout: u64,
}

impl From<&LimitArgs> for Settings {
    fn from(args: &LimitArgs) -> Self {
        Self {
            connections: args.max_connections as usize,
            rate: args.rate,
            life_work: args.life_work,
            ping_interval: Duration::from_millis(args.ping_interval),
            ping_timeout: Duration::from_millis(args.ping_timeout),
            ..Self::DEFAULT
        }
    }
}

fn millis(duration: Duration) -> u64 {
    duration.as_millis() as u64
}

/// Also takes an address as it is written in a URL.
fn parse_address(text: &str) -> Result<IpAddr, &'static str> {
    let bare = match text {
        "localhost" => "127.0.0.1",
        _ => text.trim_start_matches('[').trim_end_matches(']'),
    };
    bare.parse()
        .map_err(|_| "expected an IP address with no port, such as 0.0.0.0 or ::1")
}
