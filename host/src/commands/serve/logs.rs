//! The log, on standard error.

use std::io::{self, IsTerminal};

use tracing_subscriber::EnvFilter;
use tracing_subscriber::filter::LevelFilter;

/// The form of a line in the log.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

pub(super) fn start(format: Format) {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::INFO.into());
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let logger = tracing_subscriber::fmt()
        .with_env_filter(filter.from_env_lossy())
        .with_writer(io::stderr)
        .with_target(false)
        // It would report a closed standard error on standard error, and panic.
        .log_internal_errors(false);
    // Libraries' `log` lines are left out, since they may quote what users have sent.
    let installed = match format {
        Format::Text => tracing::subscriber::set_global_default(logger.with_ansi(colour).finish()),
        Format::Json => {
            tracing::subscriber::set_global_default(logger.json().flatten_event(true).finish())
        }
    };
    installed.expect("the log is started once");
}
