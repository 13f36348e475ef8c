//! What a process takes, as the system counts it.

use std::fmt;
use std::io::read_to_string;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub(crate) struct Usage {
    /// In user code and in the kernel.
    pub seconds: f64,
    /// On the clock, from start to exit.
    pub elapsed: f64,
    /// The most that was resident.
    pub mebibytes: u64,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:6.3} s {:4} MiB", self.seconds, self.mebibytes)
    }
}

/// The fastest of `repeats` runs, with its output.
pub(crate) fn measure(command: &mut Command, repeats: usize) -> Result<(Usage, String)> {
    let mut best = run(command)?;
    for _ in 1..repeats {
        best = std::cmp::min_by(best, run(command)?, |a, b| {
            a.0.seconds.total_cmp(&b.0.seconds)
        });
    }
    Ok(best)
}

fn run(command: &mut Command) -> Result<(Usage, String)> {
    let start = Instant::now();
    let child = command.stdout(Stdio::piped()).spawn();
    let mut child = child.with_context(|| format!("cannot run {command:?}"))?;
    let text = read_to_string(child.stdout.take().context("no output")?)?;
    let end = child.wait4()?;
    ensure!(
        end.status.success(),
        "{command:?} ended with {}",
        end.status
    );
    let usage = Usage {
        seconds: (end.rusage.utime + end.rusage.stime).as_secs_f64(),
        elapsed: start.elapsed().as_secs_f64(),
        mebibytes: end.rusage.maxrss >> 20,
    };
    Ok((usage, text))
}
