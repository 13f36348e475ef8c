//! What the commands that read a pattern share.

use std::path::Path;
use std::str::FromStr;

use pocketgrid_core::life::{AnyRule, RuleError};
use pocketgrid_core::pattern::{Boundary, parse_any_rule};
use pocketgrid_core::world::{Opened, Options};
use pocketgrid_io::files;

use super::{resources, say};

/// The value of `--rule`.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChosenRule {
    rule: AnyRule,
    grid: Option<Boundary>,
    /// Whether it ends in `:T0,0`. With no suffix at all, a file keeps its grid.
    is_on_plane: bool,
}

impl FromStr for ChosenRule {
    type Err = RuleError;

    fn from_str(spelling: &str) -> Result<Self, RuleError> {
        let (rule, grid) = parse_any_rule(spelling)?;
        let is_on_plane = grid.is_none() && spelling.trim_end().trim_end_matches(':').contains(':');
        Ok(Self {
            rule,
            grid,
            is_on_plane,
        })
    }
}

/// Reads the value of `--memory`, as bytes.
pub(super) fn mebibytes(text: &str) -> Result<usize, &'static str> {
    let mebibytes = text.trim().parse().ok().filter(|&it: &usize| it > 0);
    (mebibytes.map(|it| it.saturating_mul(1 << 20)))
        .ok_or("expected a whole number of MiB, at least 1")
}

/// The options for a rule, and for at most `memory` bytes.
pub(super) fn options(chosen: Option<ChosenRule>, memory: usize) -> Options {
    let mut options = Options::default();
    options.memory = Some(memory.min(resources::room()));
    if let Some(ChosenRule {
        rule,
        grid,
        is_on_plane,
    }) = chosen
    {
        (options.rule, options.plane) = (Some(rule), is_on_plane);
        options.size = grid.map(|grid| (grid.width, grid.height));
        options.edges = grid.map(|grid| grid.edges);
    }
    options
}

/// Opens a file, and tells its warnings.
pub(super) fn open(path: &Path, options: &Options) -> anyhow::Result<Opened> {
    let opened = files::open_world(path, options)?;
    for warning in &opened.warnings {
        say(format_args!(
            "warning: {}: {warning}",
            files::input_name(path)
        ));
    }
    Ok(opened)
}
