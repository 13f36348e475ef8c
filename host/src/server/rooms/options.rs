//! The rooms' part of the `serve` command line.

use std::ffi::OsStr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use anyhow::Context;
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;

use crate::server::store::Location;

const LONGEST_GRACE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The store, the grace and the rooms' limits.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "2048 rooms")]
pub struct Options {
    /// Where rooms are kept: `memory`, a file, or `redis://HOST` (`rediss://` for TLS) to share
    /// them among hosts
    /// [default: $POCKETGRID_STORE, or a file in your data folder]
    #[arg(long, value_parser = Unquoted)]
    pub store: Option<Location>,

    /// How long a disconnected player keeps the seat
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = grace)]
    pub grace: Duration,

    /// The most rooms with players
    #[arg(long, value_name = "N", default_value = "10000")]
    pub max_rooms: NonZeroUsize,

    /// The most seats in one room
    #[arg(long, value_name = "N", default_value = "5000")]
    pub max_seats: NonZeroUsize,

    /// The most that this host's rooms may store, chat included
    #[arg(long, value_name = "MIB", default_value = "256")]
    pub max_stored: NonZeroU32,

    /// The most rooms with autoplay on
    #[arg(long, value_name = "N", default_value = "100")]
    pub max_autoplay: usize,
}

impl Options {
    /// The store that was named, if any. The variable is not left to clap, which would read it for
    /// every command, and refuse an empty one.
    pub(super) fn named_store(&self) -> anyhow::Result<Option<Location>> {
        const VARIABLE: &str = "POCKETGRID_STORE";
        match std::env::var_os(VARIABLE) {
            Some(name) if self.store.is_none() && !name.is_empty() => {
                let location = Location::named(&name).map_err(anyhow::Error::msg);
                location.map(Some).context(VARIABLE)
            }
            _ => Ok(self.store.clone()),
        }
    }
}

/// The command line's defaults, but with the memory store.
#[cfg(test)]
impl Default for Options {
    fn default() -> Self {
        #[derive(clap::Parser)]
        struct Alone {
            #[command(flatten)]
            options: Options,
        }
        <Alone as clap::Parser>::parse_from(["", "--store", "memory"]).options
    }
}

/// Reads `--store`. clap's own parser would quote a refused value, password and all.
#[derive(Clone)]
struct Unquoted;

impl TypedValueParser for Unquoted {
    type Value = Location;

    fn parse_ref(
        &self,
        command: &clap::Command,
        _: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Location, clap::Error> {
        Location::named(value).map_err(|cause| {
            let message = format!("invalid value for '--store': {cause}");
            command.clone().error(ErrorKind::ValueValidation, message)
        })
    }
}

fn grace(seconds: &str) -> Result<Duration, String> {
    let longest = LONGEST_GRACE.as_secs();
    (seconds.parse().ok())
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|grace| *grace <= LONGEST_GRACE)
        .ok_or_else(|| format!("expected a number of seconds from 0 to {longest}"))
}
