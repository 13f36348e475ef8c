//! `pocketgrid census`: run soups, and count the objects that they leave.

mod json;
mod lock;
mod options;
mod ranges;
mod report;
mod search;
mod tally;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;
use pocketgrid_core::census::{Census, Soups};
use pocketgrid_io::files;

use super::destination::Destination;
use super::{resources, say};
use lock::Lock;
pub(crate) use options::Args;
use options::Format;
use ranges::Ranges;
use search::Search;
use tally::Tally;

/// Runs the command.
pub(crate) fn run(args: Args) -> Result<()> {
    resources::fail_without_signals()?;
    if let Some(index) = args.show {
        let rle = args.soups()?.rle(index);
        return Destination::Stdout.copy(rle.as_bytes());
    }
    let format = args.format()?;
    let destination = Destination::check(args.output.as_deref(), format == Format::Png)?;
    let _lock = match destination {
        Destination::File(path) if destination.is_replaceable() => Some(Lock::take(path)?),
        _ => None,
    };
    let write = |soups: &Soups, tally: &Tally| {
        destination.write(|out| match format {
            Format::Text => report::text(out, soups, tally),
            Format::Json => json::write(out, soups, tally),
            Format::Png => report::png(out, soups, tally),
        })
    };
    if !args.merge.is_empty() {
        let (soups, tally) = merge(&args.merge)?;
        if let Some((path, kept)) = census_at(destination, &soups, format)? {
            let is_covered = kept.ranges.without(&tally.ranges).is_empty();
            ensure!(
                is_covered,
                "{path} holds other soups, which would be lost: merge it too"
            );
        }
        return write(&soups, &tally);
    }

    let (soups, wanted) = (args.soups()?, Ranges::from(args.range()?));
    let mut tally = Tally::default();
    if let Some((path, kept)) = census_at(destination, &soups, format)? {
        say(format_args!(
            "adding to {path}, which has {}",
            report::soups(&kept.ranges)
        ));
        tally = kept;
    }
    let spinner = ProgressBar::new_spinner().with_message("trying the rule");
    spinner.enable_steady_tick(Duration::from_millis(200));
    let census = Census::new(soups.clone());
    spinner.finish_and_clear();
    let census = census.with_context(|| format!("no census of {}", soups.rule()))?;
    let mut search = Search::new(census, wanted.without(&tally.ranges), args.threads())?;
    while search.goes_on(&mut tally) {
        // A pipe or a device cannot be written again.
        if destination.is_replaceable() {
            write(&soups, &tally)?;
        }
    }
    let ending = search.finish();
    write(&soups, &tally)?;
    ending.with_context(|| format!("stopped at {}", report::soups(&tally.ranges)))
}

fn merge(paths: &[PathBuf]) -> Result<(Soups, Tally)> {
    let open = |path: &Path| {
        let census = files::open_text(path)
            .map_err(Into::into)
            .and_then(|text| json::read(&text));
        census.with_context(|| files::input_name(path))
    };
    let (soups, mut tally) = open(&paths[0])?;
    for path in &paths[1..] {
        let (others, more) = open(path)?;
        let cannot = || format!("cannot merge {}", files::input_name(path));
        check_same(&others, &soups).with_context(cannot)?;
        let shared = more.ranges.without(&more.ranges.without(&tally.ranges));
        if !shared.is_empty() {
            bail!(
                "{}: it overlaps the files before it, in {}",
                cannot(),
                report::soups(&shared)
            );
        }
        tally.merge(more);
    }
    Ok((soups, tally))
}

/// The census that the destination holds already, with the file's name. It fails unless writing a
/// census of `soups` there can keep it.
fn census_at(
    destination: Destination,
    soups: &Soups,
    format: Format,
) -> Result<Option<(String, Tally)>> {
    let (Destination::File(path), true) = (destination, destination.is_replaceable()) else {
        return Ok(None);
    };
    if !path.exists() {
        return Ok(None);
    }
    let name = files::input_name(path);
    let cannot = || format!("{name} would be lost, so give another name");
    let text = files::open_text(path).with_context(cannot)?;
    if text.trim().is_empty() || format != Format::Json && report::is_one(&text) {
        return Ok(None);
    }
    let (kept, tally) = json::read(&text).with_context(cannot)?;
    check_same(&kept, soups).with_context(cannot)?;
    ensure!(format == Format::Json, "{}: it is a census file", cannot());
    Ok(Some((name, tally)))
}

fn check_same(found: &Soups, wanted: &Soups) -> Result<()> {
    let facts = |soups: &Soups| {
        let root = format!("{:?}", soups.root());
        [soups.rule().to_string(), soups.symmetry().to_string(), root]
    };
    let pairs = facts(found).into_iter().zip(facts(wanted));
    for (what, (found, wanted)) in ["rule", "symmetry", "root"].into_iter().zip(pairs) {
        ensure!(found == wanted, "its {what} is {found}, not {wanted}");
    }
    Ok(())
}
