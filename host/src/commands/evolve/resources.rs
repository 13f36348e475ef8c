//! Keeping within the limits that the system sets, as `ulimit` does.

use std::io;

/// Makes a limit on file size or on memory end the command with an error and status 1.
pub(super) fn fail_without_signals() -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::sync::Arc;

        use signal_hook::consts::{SIGABRT, SIGXFSZ};
        use signal_hook::flag;

        // With this signal caught, the write that went too far fails like any other.
        flag::register(SIGXFSZ, Arc::default())?;
        // The largest allocations are checked. Rust reports any other that fails, then aborts.
        flag::register_conditional_shutdown(SIGABRT, 1, Arc::new(true.into()))?;
    }
    Ok(())
}

/// The most that the plane should take, so that it collects garbage before the system refuses it.
pub(super) fn room_for_plane() -> usize {
    #[cfg(unix)]
    if let Ok(limit) = rlimit::Resource::AS.get_soft() {
        // The rest is for the program, the file and the tables as they grow.
        return usize::try_from(limit / 2).unwrap_or(usize::MAX);
    }
    usize::MAX
}
