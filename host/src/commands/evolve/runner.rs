//! Running a world, with a progress bar that appears on a terminal once the run proves long.

use std::num::NonZeroUsize;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use pocketgrid_core::world::{Space, World};

use crate::parallel;

const PATIENCE: Duration = Duration::from_millis(400);
const TEMPLATE: &str = "tick {human_pos} of {human_len} {wide_bar} {elapsed}";
/// The work between two reports of progress, in microseconds.
const SLICE: u32 = 100_000;

/// The bar is erased when this is dropped.
pub(super) struct Runner {
    bar: ProgressBar,
    threads: NonZeroUsize,
}

impl Runner {
    /// For a run of `ticks` in all, on up to `threads`, or else one for each core.
    pub(crate) fn new(ticks: u64, threads: Option<NonZeroUsize>) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = ProgressBar::with_draw_target(Some(ticks), ProgressDrawTarget::hidden());
        let threads = threads.or_else(|| thread::available_parallelism().ok());
        Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            threads: threads.unwrap_or(NonZeroUsize::MIN),
        }
    }

    pub(crate) fn advance(&self, world: &mut World, mut ticks: u64) -> Result<()> {
        while ticks > 0 {
            let done = match &mut world.space {
                Space::Plane(plane) => (plane.advance_within(ticks, SLICE))
                    .with_context(|| format!("stopped after {} ticks", self.bar.position()))?,
                Space::Field(field) => parallel::advance_within(field, ticks, SLICE, self.threads),
            };
            if self.bar.is_hidden() && self.bar.elapsed() > PATIENCE {
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            self.bar.inc(done);
            ticks -= done;
        }
        Ok(())
    }
}
