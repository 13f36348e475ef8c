//! A progress bar that appears only on a terminal, and only once a run proves long.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(400);
const TEMPLATE: &str = "tick {human_pos} of {human_len} {wide_bar} {eta} left";

/// The bar is erased when this is dropped.
pub(super) struct Progress(ProgressBar);

impl Progress {
    pub fn new(ticks: u64) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = ProgressBar::with_draw_target(Some(ticks), ProgressDrawTarget::hidden());
        Self(bar.with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn add(&self, ticks: u64) {
        if self.0.is_hidden() && self.0.elapsed() > PATIENCE {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(ticks);
    }
}
