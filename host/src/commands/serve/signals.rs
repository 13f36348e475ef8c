//! The signals that stop the server, and one that must not.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// The same number on Linux (but for MIPS), macOS and the BSDs.
#[cfg(unix)]
const SIGXFSZ: i32 = 25;

/// Makes a write past the limit on a file's size fail, as on a full disk, and not end the process.
pub(super) fn survive_file_size_limit() -> io::Result<()> {
    // The handler stays when its listener is dropped.
    #[cfg(unix)]
    drop(signal(SignalKind::from_raw(SIGXFSZ))?);
    Ok(())
}

/// Catches SIGTERM and Ctrl-C from now on, and returns the wait for either.
#[cfg(unix)]
pub(super) fn catch() -> io::Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Catches Ctrl-C from now on, and returns the wait for it.
#[cfg(windows)]
pub(super) fn catch() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
