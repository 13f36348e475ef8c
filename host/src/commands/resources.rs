//! Keeping within `--memory`, and the limits that `ulimit` sets.

use std::io;

use pocketgrid_core::grid::Word;
use pocketgrid_core::life;
use pocketgrid_core::world::World;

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

/// The most that cells should take, so that they meet their own limit before the system's.
pub(super) fn room() -> usize {
    #[cfg(unix)]
    if let Ok(limit) = rlimit::Resource::AS.get_soft() {
        // The rest is for the program, the file and the tables as they grow.
        return usize::try_from(limit / 2).unwrap_or(usize::MAX);
    }
    usize::MAX
}

/// The bytes that a world's field takes. The plane keeps to its limit by itself.
pub(super) fn field_bytes(world: &World) -> usize {
    (world.boundary()).map_or(0, |grid| {
        life::words(grid.width, grid.height) * size_of::<Word>()
    })
}

/// Fails if `what` needs more bytes than `memory`, or than the system allows.
pub(super) fn ensure_room(what: &str, bytes: usize, memory: usize) -> anyhow::Result<()> {
    let (limit, whose) = match room() {
        room if room < memory => (room, "the system leaves"),
        _ => (memory, "--memory allows"),
    };
    anyhow::ensure!(
        bytes <= limit,
        "out of memory: {what} needs {} MiB, and {whose} {}",
        bytes.div_ceil(1 << 20),
        limit >> 20
    );
    Ok(())
}
