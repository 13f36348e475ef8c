//! `pocketgrid serve`: the process around the games, from binding its ports to draining them.

mod args;
mod logs;
mod signals;

use std::io::{self, Write};
use std::time::Duration;
use std::{process, thread};

use anyhow::Context;

use crate::server::accept::{self, Descriptors};
use crate::server::app::App;
use crate::server::limits::Settings;
use crate::server::{listen, monitor};
pub(crate) use args::Args;

/// How long the runtime's threads get to finish, after the drain.
const EXIT_TIME: Duration = Duration::from_millis(250);

/// When the process ends even if the drain has not: the drain's own timers need the very threads
/// that a crowd of closing sockets keeps busy. All that was acknowledged is in the store already.
const LAST_MOMENT: Duration = Duration::from_secs(4);

/// Serves until SIGTERM or Ctrl-C.
pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    logs::start(args.log_format);
    let descriptors = Descriptors::claim();
    let runtime = tokio::runtime::Runtime::new().context("cannot start the server's threads")?;
    let outcome = runtime.block_on(serve(args, descriptors));
    runtime.shutdown_timeout(EXIT_TIME);
    outcome
}

async fn serve(args: Args, descriptors: Descriptors) -> anyhow::Result<()> {
    // Before the store, so that a second copy is told of the port and not of a locked file.
    let listeners = listen::bind(&args.ports, &args.addresses)?;
    let metrics = monitor::start()?;
    signals::survive_file_size_limit().context("cannot catch signals")?;

    let mut settings = Settings::from(&args.limits);
    settings.connections = settings.connections.min(descriptors.clients());
    let app = App::open(settings, args.rooms).await?;
    let router = app.router(args.origins).merge(metrics);

    let stop = signals::catch().context("cannot catch signals")?;
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        max_connections = settings.connections,
        "serving"
    );
    let mut announcement = String::new();
    for listener in listeners {
        announcement += &format!("Listening on http://{}\n", listener.local_addr()?);
        tokio::spawn(accept::run(
            listener,
            router.clone(),
            settings.idle_timeout(),
            descriptors.clone(),
        ));
    }
    // A server whose output no one reads still serves.
    let _ = io::stdout().write_all(announcement.as_bytes());

    stop.await;
    // With no thread to be had, the drain's timers are still there.
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(LAST_MOMENT);
        process::exit(0)
    });
    tracing::info!("stopping");
    app.drain().await;
    Ok(())
}
